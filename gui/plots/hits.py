"""Which mark lies under the mouse."""

import math
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from gui.numbers import number
from gui.plots.frame import Frame
from gui.plots.marks import bar_edges, rule_ends
from gui.spec.cards import Plot
from gui.spec.marks import Area, Arrow, Bars, Cells, Line, Mark, Points, Rule

REACH = 9.0  # pixels


class Hit(NamedTuple):
    mark: Mark
    item: int

    def description(self) -> str:
        mark, item = self
        match mark:
            case Points():
                place = f"({number(np.ravel(mark.x)[item])}, {number(np.ravel(mark.y)[item])})"
                return f"{mark.names[item] if len(mark.names) else mark.name} {place}".strip()
            case Bars():
                name = mark.names[item] if len(mark.names) else mark.name
                return f"{name}: {number(np.ravel(mark.values)[item], 4)}"
            case Cells() if len(mark.row_names) and len(mark.column_names):
                row, column = divmod(item, len(mark.column_names))
                value = number(np.ravel(mark.values)[item])
                text = mark.texts[row][column] if len(mark.texts) else value
                return f"{mark.row_names[row]} · {mark.column_names[column]}  {text}"
        return mark.name


def hit_at(
    plot: Plot, frame: Frame, x: float, y: float, wanted: Callable[[Mark], object]
) -> Hit | None:
    """The nearest wanted mark within reach. Points win over lines, and later marks over earlier."""
    best, nearest = None, REACH
    for mark in filter(wanted, plot.marks):
        distances = np.nan_to_num(_distances(mark, frame, x, y), nan=math.inf)
        if len(distances) and distances.min() <= nearest:
            best, nearest = Hit(mark, int(distances.argmin())), distances.min()
    return best


def _distances(mark: Mark, frame: Frame, x: float, y: float) -> Floats:
    match mark:
        case Points():
            px, py = frame.pixels(mark.x, mark.y)
            return np.hypot(px - x, py - y) - mark.size / 2 - 2
        case Line() | Area():
            return _to_segments(*frame.pixels(mark.x, mark.y), x, y)
        case Arrow():
            return _to_segments(*frame.pixels(*zip(mark.start, mark.end, strict=True)), x, y)
        case Rule():
            return _to_segments(*rule_ends(mark, frame), x, y)
        case Bars():  # anywhere along its lane, so that a short bar is as easy to hit as a long one
            low, high, _, _ = bar_edges(mark, frame)
            across = y if mark.horizontal else x
            return np.asarray(REACH - 1 + 0.2 * np.maximum(low - across, across - high).clip(0))
        case Cells():
            rows, columns = np.shape(mark.values)
            row, column = round(frame.y.value(y)), round(frame.x.value(x))
            under = np.outer(np.arange(rows) == row, np.arange(columns) == column)
            return np.where(under.ravel(), REACH - 1, math.inf)
    return np.empty(0)


def _to_segments(px: Floats, py: Floats, x: float, y: float) -> Floats:
    starts, steps = (px + 1j * py)[:-1] - complex(x, y), np.diff(px + 1j * py)
    with np.errstate(all="ignore"):
        along = np.nan_to_num(-(starts / steps).real).clip(0, 1)
    return np.asarray(np.abs(starts + along * steps))
