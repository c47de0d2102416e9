"""The cards that show columns in pairs. The target is the column after the features."""

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.exploration import Summary, strips
from core.selection.filter import dense_columns
from gui.language import tr
from gui.numbers import fixed
from gui.tabs.dataset.parts import point_look, sample_words, some_rows
from gui.views import (
    Area,
    Axis,
    Card,
    Cells,
    Edit,
    Line,
    Mark,
    Plot,
    Pointer,
    Points,
)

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
        )
    ]
    if across in paired:
        x, y = paired.index(across), paired.index(up)
        marks.append(Area(x + _CORNERS[0], y + _CORNERS[1], edge=2, opacity=0))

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
    return Card(tr("Correlations"), subtitle, Plot(marks, x_axis, y_axis))


def _short(r: float) -> str:
    """−.68 for −0.68, which fits a small cell."""
    r = round(r, 2) + 0.0
    return (f"{r:.0f}" if r.is_integer() else f"{r:.2f}".replace("0.", ".")).replace("-", "−")


def scatter_card(dataset: Dataset, summary: Summary, across: int, up: int) -> Card:
    names, rows = dataset.column_names, some_rows(len(dataset.y))

    def column(j: int) -> Floats:
        return dense_columns(dataset.X, np.array([j]))[:, 0] if j < len(names) - 1 else dataset.y

    def axis(j: int, step: float) -> tuple[Floats, Axis]:
        values = column(j)[rows]
        if (offsets := strips(values, step)) is None:
            return values, Axis(names[j])
        label = tr("{name} (spread out)", name=names[j])
        return values + offsets, Axis(label, whole=not (values % 1).any())

    # Multiples of these two fill a square evenly.
    (x, x_axis), (y, y_axis) = axis(across, 0.754878), axis(up, 0.569840)
    size, opacity = point_look(len(rows))
    labels = [dataset.row_labels[n] for n in rows] if dataset.row_labels else []
    marks: list[Mark] = [
        Points(x, y, size, color="grey", opacity=opacity, names=labels),
        Line(*summary.trend(across, up), name=tr("least squares")),
    ]
    r = fixed(summary.correlation(across, up))
    return Card(
        tr("Scatter plot"),
        " · ".join([f"r = {r}", *sample_words(len(dataset.y))]),
        Plot(marks, x_axis, y_axis),
        columns=lambda: {names[j]: column(j) for j in (across, up)},
    )
