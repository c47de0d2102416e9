"""Rows of data as points: a sample that is quick to paint, spread out where they would pile up."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from core.arrays import Floats, Ints
from core.studies.strips import strips
from gui.language import tr
from gui.spec.cards import Axis, Plot
from gui.spec.marks import Line, Points

MOST_POINTS = 2000


def some_rows(rows: int) -> Ints:
    """All the rows, or as many as a scatter plot takes, evenly spaced."""
    return np.linspace(0, rows - 1, min(rows, MOST_POINTS)).round().astype(np.intp)


def sample_words(rows: int) -> str:
    """A remark, if `some_rows` leaves any out."""
    words = tr("{shown:,} of {rows:,} rows shown", shown=MOST_POINTS, rows=rows)
    return words if rows > MOST_POINTS else ""


def cloud(x: Floats, y: Floats, among: int = 0, **options: Any) -> Points:
    """Small and pale enough to show their density, alone or `among` so many in all."""
    count = among or len(x)
    size, opacity = (7.5, 0.9) if count <= 120 else (6, 0.7) if count <= 600 else (4.5, 0.55)
    return Points(x, y, size, opacity=opacity, **{"color": "grey", **options})


def scatter_plot(
    x: Floats, y: Floats, labels: Sequence[str], trend: tuple[Floats, Floats], **options: Any
) -> Plot:
    """Two sampled columns, with the ends of their least-squares line."""
    # Multiples of these two fill a square evenly.
    (x, across), (y, up) = _spread(x, labels[0], 0.754878), _spread(y, labels[1], 0.569840)
    return Plot([cloud(x, y, **options), Line(*trend, name=tr("least squares"))], across, up)


def _spread(values: Floats, name: str, step: float) -> tuple[Floats, Axis]:
    if (offsets := strips(values, step)) is None:
        return values, Axis(name)
    return values + offsets, Axis(
        tr("{name} (spread out)", name=name), whole=not (values % 1).any()
    )
