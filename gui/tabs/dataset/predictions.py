"""The card of predicted against actual targets."""

import numpy as np

from core.arrays import Floats
from core.data.split import Split
from core.exploration import Errors, strips
from gui.language import tr
from gui.tabs.dataset.parts import error_words, point_look, sample_words, some_rows
from gui.views import Axis, Card, Color, Line, Mark, Plot, Points, Symbol


def predictions_card(split: Split, predicted: Floats, errors: Errors) -> Card:
    """`predicted` is for the training rows, and then the test rows."""
    actual, train, test = np.append(split.y, split.y_test), len(split.y), len(split.y_test)
    rows = some_rows(len(actual))
    x, y, trained = actual[rows], predicted[rows], rows < train
    target, low, high = split.dataset.target_name, actual.min(), actual.max()
    label, margin, whole = tr("actual {target}", target=target), 0.04 * (high - low), False
    if (offsets := strips(x)) is not None:
        label = tr("actual {target} (spread sideways)", target=target)
        margin, whole = margin + np.abs(offsets).max(), not (x % 1).any()
        # Training rows go to the left of their level and test rows to the right.
        x = x + (np.abs(offsets) * np.where(trained, -1, 1) if split.has_test else offsets)
    ends = (low - margin, high + margin)

    size, opacity = point_look(len(rows))
    labels = split.dataset.row_labels
    numbers = np.append(split.train_rows, split.test_rows)
    groups: list[tuple[str, Color, Symbol]] = [
        (tr("train"), "grey", "circle"),
        (tr("test"), "ink", "diamond"),
    ]
    marks: list[Mark] = [
        Points(
            x[chosen],
            y[chosen],
            size,
            symbol,
            [labels[n] for n in numbers[rows[chosen]]] if labels else (),
            color=color,
            opacity=opacity,
            name=name,
            legend=True,
        )
        for (name, color, symbol), chosen in zip(groups, (trained, ~trained), strict=True)
        if chosen.any()
    ]
    if 2 * train < test:  # the few must not be buried under the many
        marks.reverse()
    marks.append(Line(ends, ends, 2, color="sky", name=tr("perfect prediction"), legend=True))
    plot = Plot(marks, Axis(label, ends, whole=whole), Axis(tr("predicted"), _widened(ends, y)))
    return Card(
        tr("Predictions"),
        error_words(errors),
        plot,
        next(iter(sample_words(len(actual))), None),
        columns=lambda: {
            tr("part"): [tr("train")] * train + [tr("test")] * test,
            tr("actual"): actual,
            tr("predicted"): predicted,
        },
    )


def _widened(ends: tuple[float, float], values: Floats) -> tuple[float, float]:
    """To take in the values, by whole quarters so that it seldom moves, and at most fivefold."""
    low, high = ends
    quarter = (high - low) / 4 or 1.0
    under, over = np.ceil(np.array([low - values.min(), values.max() - high]) / quarter).clip(0, 8)
    return low - quarter * under, high + quarter * over
