"""Small arrangements of marks that many plots share."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from gui.spec.cards import Axis
from gui.spec.colors import Color
from gui.spec.marks import Area, Bars, Line, Mark, Rule, Zone

X_IS_ZERO = Rule(x=0, width=1, color="grey")
Y_IS_ZERO = Rule(y=0, width=1, color="grey")
CROSS_HAIRS = X_IS_ZERO, Y_IS_ZERO


def xy(points: Floats) -> tuple[Floats, Floats]:
    return points[..., 0], points[..., 1]


def strokes(curves: Iterable[Floats]) -> tuple[Floats, Floats]:
    """The x and y of one Line that holds several curves."""
    gap = np.full((1, 2), np.nan)
    return xy(np.concatenate([gap, *(part for curve in curves for part in (curve, gap))]))


def contour_marks(curves: Iterable[Floats], color: Color, wash: float, **line: Any) -> list[Mark]:
    """Washes that deepen towards the innermost curve, and their outlines."""
    curves = list(curves)
    fills = [Area(*xy(curve), color=color, opacity=wash) for curve in curves]
    return [*fills, Line(*strokes(curves), 1, color=color, **line)]


def named_bars(names: Sequence[str], values: ArrayLike, **options: Any) -> Bars:
    """One in each lane of `lanes(names)` or `Axis.of_names(names)`."""
    return Bars(np.arange(len(names)), values, names=names, **options)


def lanes(names: Sequence[str], at_least: int) -> Axis:
    """Names from the top, with empty lanes below so that a few bars do not grow fat."""
    return Axis("", (max(len(names), at_least) - 0.4, -0.6), ticks=tuple(enumerate(names)))


def lit_lane(features: Sequence[int], chosen: int) -> list[Zone]:
    """A wash behind the chosen feature's bar, if it has one."""
    rows = [row for row, j in enumerate(features) if j == chosen]
    return [Zone(y=(row - 0.5, row + 0.5), color="sky", opacity=0.15) for row in rows]
