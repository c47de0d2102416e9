"""The cards that show columns in pairs. The target is the column after the features."""

import numpy as np

from core.arrays import dense_column
from core.data.dataset import Dataset
from core.studies.summary import Summary
from gui.language import tr
from gui.numbers import fixed
from gui.spec.cards import Axis, Card, Plot
from gui.spec.marks import Area, Cells, Mark, Pointer
from gui.spec.scene import Edit
from gui.tabs.shared.phrases import formatted, joined, whole
from gui.tabs.shared.scatter import sample_words, scatter_plot, some_rows

_CORNERS = np.array([[-0.5, 0.5, 0.5, -0.5], [-0.5, -0.5, 0.5, 0.5]])  # of a cell


def correlation_card(dataset: Dataset, summary: Summary, across: int, up: int, most: int) -> Card:
    """Of the `most` features that are closest to the target, and of the chosen pair."""
    places = summary.leading_places(most, across, up)
    paired, r = summary.paired[places].tolist(), summary.correlations[np.ix_(places, places)]
    all_names, target = dataset.column_names, paired[-1]
    names = [all_names[j] for j in paired]

    def choose(at: Pointer) -> Edit:
        row, column = divmod(at.item, len(paired))
        x, y = paired[column], paired[row]
        x, y = (y, x) if x == target else (x, y)
        return {"across": x, "up": None if y in (x, target) else y} if x != target else {}

    marks: list[Mark] = [
        Cells(
            r,
            color="blue",
            texts=[list(map(_short, row)) for row in r.tolist()] if len(r) <= 14 else (),
            row_names=names,
            column_names=names,
            click=choose,
            key="cells",
        )
    ]
    if across in paired:
        x, y = paired.index(across), paired.index(up)
        marks.append(Area(x + _CORNERS[0], y + _CORNERS[1], edge=2, opacity=0, key="pair"))

    if len(paired) <= len(summary.order):
        subtitle = tr("of the {count} features closest to the target", count=most)
    elif pair := summary.closest_pair:
        one, other, strength = all_names[pair[0]], all_names[pair[1]], fixed(pair[2], 2)
        subtitle = tr("strongest {r}: {one} and {other}", r=strength, one=one, other=other)
    else:
        subtitle = ""
    below = beside = names
    if max(map(len, names)) > 3:  # too long to stand side by side, so they are numbered
        below = [*map(str, range(1, len(names))), "t"]
        beside = [f"{short}. {name}" for short, name in zip(below, names, strict=True)]
    ends = (-0.5, len(names) - 0.5)
    x_axis = Axis("", ends, ticks=tuple(enumerate(below)))
    y_axis = Axis("", ends[::-1], ticks=tuple(enumerate(beside)))
    return Card(tr("Correlations"), subtitle, Plot(marks, x_axis, y_axis), key="correlations")


def _short(r: float) -> str:
    """−.68 for −0.68, which fits a small cell."""
    r = round(r, 2) + 0.0
    return whole(r) if r.is_integer() else formatted(r, ".2f").replace("0.", ".")


def scatter_card(dataset: Dataset, summary: Summary, across: int, up: int) -> Card:
    names, rows = dataset.column_names, some_rows(len(dataset.y))
    x, y = (dense_column(dataset.X, j) if j < len(names) - 1 else dataset.y for j in (across, up))
    labels = [dataset.row_labels[n] for n in rows] if dataset.row_labels else []
    axes = names[across], names[up]
    return Card(
        tr("Scatter plot"),
        joined(f"r = {fixed(summary.correlation(across, up))}", sample_words(len(y))),
        scatter_plot(x[rows], y[rows], axes, summary.trend(across, up), names=labels),
        columns=lambda: dict(zip(axes, (x, y), strict=True)),
        key="scatter",
    )
