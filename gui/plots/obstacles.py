"""The marks of a plot as dots, for labels to keep clear of."""

import numpy as np

from core.arrays import Floats
from gui.plots.frame import Frame
from gui.plots.marks import rule_ends
from gui.spec.cards import Plot
from gui.spec.marks import Area, Arrow, Line, Mark, Points, Rule

SPACING = 6.0  # pixels between the dots of a curve
_BREAK = np.array([np.nan])


def obstacles(plot: Plot, frame: Frame) -> Floats:
    """Rows of x, y, radius and the cost of hiding the dot. Thin and faint curves may be hidden."""
    dots, xs, ys = [], [_BREAK], [_BREAK]
    for mark in plot.marks:
        if isinstance(mark, Points):
            x, y = frame.pixels(mark.x, mark.y)
            stride = 1 + len(x) // 300
            dots.append(_dots(x[::stride], y[::stride], mark.size / 2, 40 if mark.size >= 9 else 2))
        elif mark.color != "faint" and (stroke := _stroke_of(mark, frame)):
            stride = 1 + len(stroke[0]) // 500
            xs += stroke[0][::stride], _BREAK
            ys += stroke[1][::stride], _BREAK
    area = frame.area
    x = np.concatenate(xs).clip(area.left() - 500, area.right() + 500)
    y = np.concatenate(ys).clip(area.top() - 500, area.bottom() + 500)
    distance = np.zeros(len(x))
    distance[1:] = np.fmax(np.hypot(x[1:] - x[:-1], y[1:] - y[:-1]), 0).cumsum()
    stops = np.arange(0, distance[-1], max(SPACING, distance[-1] / 3000))
    dots.append(_dots(np.interp(stops, distance, x), np.interp(stops, distance, y), 1, 2))
    return np.hstack(dots)


def _dots(x: Floats, y: Floats, radius: float, cost: float) -> Floats:
    dots = np.empty((4, len(x)))
    dots[0], dots[1], dots[2], dots[3] = x, y, radius, cost
    return dots


def _stroke_of(mark: Mark, frame: Frame) -> tuple[Floats, Floats] | None:
    match mark:
        case Line() if mark.width >= 1.5:
            return frame.pixels(mark.x, mark.y)
        case Area() if mark.edge >= 1.5:
            x, y = frame.pixels(mark.x, mark.y)
            return np.append(x, x[:1]), np.append(y, y[:1])
        case Arrow():
            return frame.pixels(*zip(mark.start, mark.end, strict=True))
        case Rule():
            return rule_ends(mark, frame)
    return None
