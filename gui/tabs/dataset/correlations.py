"""The cards that show columns in pairs. The target is the column after the features."""

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.exploration import Summary, strips
from core.selection.filter import dense_columns
from gui.language import tr
from gui.numbers import fixed
from gui.tabs.dataset.parts import point_look, some_rows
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


def correlation_card(dataset: Dataset, summary: Summary, across: int, up: int) -> Card:
    all_names, paired, r = dataset.column_names, summary.paired.tolist(), summary.correlations
    names, target = [all_names[j] for j in paired], paired[-1]

    def choose(at: Pointer) -> Edit:
        row, column = divmod(at.item, len(paired))
        x, y = paired[column], paired[row]
        x, y = (y, x) if x == target else (x, y)
        return {"across": x, "up": None if y in (x, target) else y} if x != target else {}

    marks: list[Mark] = [
        Cells(
            r,
            color="blue",
            texts=[list(map(_short, row)) for row in r.tolist()] if len(r) <= 20 else (),
            row_names=names,
            column_names=names,
            click=choose,
        )
    ]
    if across in paired:
        x, y = paired.index(across), paired.index(up)
        marks.append(Area(x + _CORNERS[0], y + _CORNERS[1], edge=2, opacity=0))

    if len(paired) <= len(summary.order):
        subtitle = tr("of the {count} features closest to the target", count=len(paired) - 1)
    elif pair := summary.closest_pair:
        subtitle = tr(
            "closest: {one} and {other}, {r}",
            one=all_names[pair[0]][:22],
            other=all_names[pair[1]][:22],
            r=fixed(pair[2], 2),
        )
    else:
        subtitle = ""
    numbers = [*map(str, range(1, len(names))), "t"]
    ends = (-0.5, len(names) - 0.5)
    plot = Plot(
        marks,
        Axis("", ends, ticks=tuple(enumerate(numbers))),
        Axis("", ends[::-1], ticks=tuple(enumerate(map("{}  {}".format, names, numbers)))),
    )
    return Card(tr("Correlations"), subtitle, plot)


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
    remarks = [f"r = {fixed(summary.correlation(across, up), 3)}"]
    if len(rows) < len(dataset.y):
        remarks.append(tr("{shown:,} of {rows:,} rows shown", shown=len(rows), rows=len(dataset.y)))
    return Card(
        tr("Scatter plot"),
        " · ".join(remarks),
        Plot(marks, x_axis, y_axis),
        columns=lambda: {names[j]: column(j) for j in (across, up)},
    )
