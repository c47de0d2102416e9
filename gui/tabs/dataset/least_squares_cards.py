"""The cards of a least-squares model: its weights, and its predictions."""

import math
from dataclasses import replace
from typing import Any

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.data.split import Split
from core.models import Fit
from core.studies.errors import Errors, r_squared
from core.studies.strips import strips
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Axis, Card, Notice, Plot
from gui.spec.context import Context
from gui.spec.marks import Bars, Line, Mark, Rule
from gui.tabs.shared.errors import error_words
from gui.tabs.shared.features import feature_colors
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.ranges import padded, rounded_out
from gui.tabs.shared.scatter import cloud, sample_words, some_rows
from gui.tabs.shared.shapes import X_IS_ZERO, lanes, named_bars

MOST_BARS = 20
NOISE_BARS = 3


def weights_card(context: Context[Any], model: Fit, noise: int, reach: Floats) -> Card:
    """The largest weights in order, with the largest that the noise features have got.

    The axis leaves room for `reach`, the weights on the way here, so that it never shrinks back.
    """
    split, real = context.split, len(context.split.names)
    subtitle = tr("intercept {value}", value=number(model.intercept, 4))
    if not real + noise:
        notice = Notice(tr("There are no features, so the model predicts the mean."))
        return Card(tr("Weights"), subtitle, notice, key="weights")

    w, true = model.weights[: real + noise], np.zeros(real + noise)
    if known := split.dataset.true_weights is not None:
        true[:real] = split.scale * np.asarray(split.dataset.true_weights)
    by_size = np.argsort(-np.maximum(np.abs(w), np.abs(true)), kind="stable")
    largest = [*by_size[by_size < real][:MOST_BARS], *by_size[by_size >= real][:NOISE_BARS]]
    shown = sorted(map(int, largest), key=lambda j: -w[j])
    if len(shown) < len(w):
        part = tr("{shown} of {count:,} weights shown", shown=len(shown), count=len(w))
        subtitle = joined(subtitle, part)

    def name(j: int) -> str:
        return split.names[j] if j < real else tr("noise {number}", number=j - real + 1)

    span = rounded_out(np.append(reach, true))
    decimals = min(max(0, 2 - math.floor(math.log10(max(-span[0], span[1])))), 4)
    names, places, colors = list(map(name, shown)), np.arange(len(shown)), feature_colors(context)
    # In raw units the weights differ by decades, so each needs digits of its own.
    raw = context.data.source.can_scale and not context.data.standardise
    texts = [number(it) if raw else fixed(it, decimals) for it in w[shown]]
    tints = [colors.get(j, "faint" if j < real else "muted") for j in shown]
    estimates = named_bars(
        names, w[shown], color="faint", colors=tints, name=tr("estimate"), key="estimates"
    )
    marks = [replace(estimates, texts=texts)]
    if known:
        truth = Bars(places + 0.27, true[shown], thickness=0.18, names=names, key="truth")
        # An unseen bar carries each text, so that it stands past the longer of the two.
        ends = np.where(w * true > w * w, true, w)[shown]
        marks = [
            Bars(places, ends, texts=texts, opacity=0, key="estimates"),
            replace(estimates, positions=places - 0.12, thickness=0.5, legend=True),
            replace(truth, name=tr("true weight"), legend=True),
        ]
        truths = [fixed(it, decimals) if it else "0" for it in true[shown]]
        names = [
            tr("{name} (true {weight})", name=name, weight=weight)
            for name, weight in zip(names, truths, strict=True)
        ]
    unit = (
        tr("weight per standard deviation") if context.data.standardise else tr("weight per unit")
    )
    return Card(
        tr("Weights"),
        subtitle,
        Plot([*marks, X_IS_ZERO], Axis(unit, span), lanes(names, 5)),
        columns=lambda: {
            tr("feature"): [tr("intercept"), *map(name, range(len(w)))],
            tr("estimate"): [model.intercept, *w],
            **({tr("true weight"): ["", *true]} if known else {}),
        },
        key="weights",
    )


def predictions_card(split: Split, predicted: Floats, errors: Errors) -> Card:
    """`predicted` is for the training rows, and then the test rows."""
    actual = np.append(split.y, split.y_test)
    rows = some_rows(len(actual))
    x, y, trained = actual[rows], predicted[rows], rows < len(split.y)
    target, low, high = split.dataset.target_name, actual.min(), actual.max()
    label, margin, whole = tr("actual {target}", target=target), 0.04 * (high - low), False
    if (offsets := strips(x)) is not None:
        label = tr("actual {target} (spread sideways)", target=target)
        margin, whole = margin + np.abs(offsets).max(), not (x % 1).any()
        # Training rows go to the left of their level and test rows to the right.
        x = x + (np.abs(offsets) * np.where(trained, -1, 1) if split.has_test else offsets)
    ends = (low - margin, high + margin)
    name = tr("perfect prediction")
    perfect = Line(ends, ends, 2, color="sky", name=name, legend=True, key="perfect")
    axes = Axis(label, ends, whole=whole), Axis(tr("predicted"), _widened(ends, y))
    plot = Plot([*_clouds(split, rows, x, y), perfect], *axes)
    columns = {tr("actual"): actual, tr("predicted"): predicted}
    return _rows_card(tr("Predictions"), split, errors, plot, columns)


def residuals_card(split: Split, predicted: Floats, errors: Errors) -> Card:
    actual = np.append(split.y, split.y_test)
    rows, residuals = some_rows(len(actual)), predicted - actual
    x, e, half = predicted[rows], residuals[rows], float(np.ptp(actual)) / 2 or 1.0
    across = Axis(tr("predicted"), _widened(padded(actual, 0.04), x))
    up = Axis(tr("residual e = y − t"), _widened((-half, half), e))
    plot = Plot([*_clouds(split, rows, x, e), Rule(y=0, color="sky", key="perfect")], across, up)
    columns = {tr("actual"): actual, tr("predicted"): predicted, tr("residual"): residuals}
    return _rows_card(tr("Residuals"), split, errors, plot, columns)


def r_squared_text(value: float) -> str:
    return fixed(round(value, 3))


def _rows_card(
    title: str, split: Split, errors: Errors, plot: Plot, columns: dict[str, Floats]
) -> Card:
    train, test = len(split.y), len(split.y_test)
    both = error_words({"train": errors.train, "test": errors.test})
    explained = zip((tr("train"), tr("test")), r_squared(errors, split), strict=True)
    shares = joined(*(f"{part} {r_squared_text(it)}" for part, it in explained if not np.isnan(it)))
    return Card(
        title,
        joined(tr("MSE: {errors}", errors=both), "" if test else tr("no test rows")),
        plot,
        joined(shares and tr("R²: {shares}", shares=shares), sample_words(train + test)),
        columns=lambda: {tr("part"): [tr("train")] * train + [tr("test")] * test, **columns},
        key="predictions",
    )


def _clouds(split: Split, rows: Ints, x: Floats, y: Floats) -> list[Mark]:
    """The training and the test rows among `rows`, which are at these places."""
    labels, numbers = split.dataset.row_labels, np.append(split.train_rows, split.test_rows)
    trained = rows < len(split.y)
    few = 2 * len(split.y) < len(split.y_test)  # they must not be buried under the many

    def points(chosen: Bools, **look: Any) -> list[Mark]:
        names = [labels[n] for n in numbers[rows[chosen]]] if labels else ()
        mark = cloud(
            x[chosen], y[chosen], 0 if few else len(rows), names=names, legend=True, **look
        )
        return [mark] if chosen.any() else []

    marks = points(trained, name=tr("train"), key="train")
    marks += points(~trained, name=tr("test"), key="test", color="ink", symbol="diamond")
    return marks[::-1] if few else marks


def _widened(ends: tuple[float, float], values: Floats) -> tuple[float, float]:
    """To take in the values, by whole quarters so that it seldom moves, and at most fivefold."""
    low, high = ends
    quarter = (high - low) / 4 or 1.0
    under, over = np.ceil(np.array([low - values.min(), values.max() - high]) / quarter).clip(0, 8)
    return low - quarter * under, high + quarter * over
