"""Where a plot's parts go, and the map from data to pixels."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from core.arrays import Floats
from gui.plots.paper import Type
from gui.plots.ticks import Ticks, linear_ticks, log_ticks
from gui.spec.cards import Axis, Plot
from gui.spec.marks import Area, Arrow, Band, Bars, Cells, Line, Mark, Points, Quads

TICK, AXIS_LABEL, NAME, VALUE = Type(13), Type(13), Type(13, bold=True), Type(12)
FAR = 1e6  # pixels. Qt cannot draw much farther out.
LEGEND_ROW, TICK_LINE = 18.0, 14.0
SWATCH = 26.0
FLAT = 160.0  # the height under which a plot is short of it


class Ranges(NamedTuple):
    """What is in sight on each axis; on a log axis, as powers of ten."""

    x: tuple[float, float]
    y: tuple[float, float]


@dataclass(frozen=True)
class Scale:
    first: float
    last: float
    start: float  # the pixel of `first`
    end: float
    log: bool

    @cached_property
    def slope(self) -> float:
        return (self.end - self.start) / (self.last - self.first)

    def unbounded(self, values: ArrayLike) -> Floats:
        with np.errstate(all="ignore"):
            return self.start + (_along(values, self.log) - self.first) * self.slope

    def pixels(self, values: ArrayLike) -> Floats:
        return np.minimum(np.maximum(self.unbounded(values), -FAR), FAR)

    def pixel(self, value: float) -> float:
        if self.log:
            value = -math.inf if value <= 0 else math.log10(value)
        return min(max(self.start + (float(value) - self.first) * self.slope, -FAR), FAR)

    def value(self, pixel: float) -> float:
        """The value at a pixel, or at the nearer end if it lies outside."""
        pixel = min(max(pixel, min(self.start, self.end)), max(self.start, self.end))
        along = self.first + (pixel - self.start) / self.slope
        return float(10.0**along if self.log else along)


@dataclass(frozen=True)
class Frame:
    rect: QRectF  # everything
    box: QRectF  # inside the axes
    area: QRectF  # the box without its margins for names
    x: Scale
    y: Scale
    x_ticks: Ticks
    y_ticks: Ticks
    x_lines: int  # names too wide to stand side by side take turns on two lines
    label_at_end: bool  # the x axis has its label to the right, and not beneath
    legend: tuple[tuple[int, float, float], ...]  # which mark, and where

    @property
    def ranges(self) -> Ranges:
        return Ranges((self.x.first, self.x.last), (self.y.first, self.y.last))

    def pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        """Points very far out are drawn in along their direction, so lines to them stay true."""
        px, py = self.x.unbounded(x), self.y.unbounded(y)
        if not np.fmax.reduce(np.hypot(px, py), axis=None, initial=0) > FAR:
            return px, py
        px, py = px.clip(-1e300, 1e300), py.clip(-1e300, 1e300)
        shrink = FAR / np.maximum(np.hypot(px, py), FAR)
        return px * shrink, py * shrink


def frame_of(plot: Plot, rect: QRectF, ranges: Ranges | None = None) -> Frame:
    """`ranges`, from a zoom or held during a drag, stand in for the plot's own."""
    xs, ys = ranges or (_range(plot.x, plot.marks, 0), _range(plot.y, plot.marks, 1))
    legend = _legend(plot, rect)
    top = max((y + LEGEND_ROW / 2 + 2 for _, _, y in legend), default=rect.top() + 2)
    x_lines, end_room = _lines_for(plot, rect), _room_for_label(plot, rect)
    beneath = 18 if plot.x.label and not end_room else 0
    below = 0 if plot.x.hidden else 6 + TICK_LINE * x_lines + beneath
    bottom = max(rect.bottom() - below, top + 20)

    left = rect.left()
    if not plot.y.hidden:
        widest = max(
            (TICK.width(text) for _, text in _ticks(plot.y, ys, bottom - top, 0)), default=0
        )
        widest = max(widest, 44 if plot.room_for else 24 if plot.equal else 30)
        left += min(widest, 0.42 * rect.width()) + 9 + (18 if plot.y.label else 0)
    box = QRectF(left, top, max(rect.right() - end_room - left, 20), bottom - top)

    before, after = (min(_margin(plot, side), 0.36 * box.width()) for side in ("start", "end"))
    area = box.adjusted(before, 0, -after, 0)
    across, up = _room_for_values(plot, xs, ys, area)
    x = Scale(*xs, area.left() + across[0], area.right() - across[1], plot.x.log)
    y = Scale(*ys, area.bottom() - up[0], area.top() + up[1], plot.y.log)
    if plot.equal:
        slope = min(abs(x.slope), abs(y.slope))
        x, y = _widened(x, slope), _widened(y, slope)
    x_ticks = _ticks(plot.x, (x.first, x.last), x.end - x.start, 1)
    y_ticks = _ticks(plot.y, (y.first, y.last), y.start - y.end, 0)
    if plot.equal and not (plot.x.ticks or plot.y.ticks):  # and so with one step for both
        y_ticks = _ticks(plot.y, (y.first, y.last), y.start - y.end, 1)
    return Frame(rect, box, area, x, y, x_ticks, y_ticks, x_lines, bool(end_room), legend)


def _along(values: ArrayLike, log: bool) -> Floats:
    array = np.array(values, dtype=float, ndmin=1, copy=None)
    if not log:
        return array
    with np.errstate(all="ignore"):
        return np.asarray(np.log10(np.maximum(array, 0)))  # zero lies infinitely far down


def _extent(mark: Mark) -> tuple[Any, Any]:
    match mark:
        case Line() | Area() | Points() | Quads():
            return mark.x, mark.y
        case Band():
            return mark.x, np.append(mark.low, mark.high)
        case Arrow():
            return (mark.start[0], mark.end[0]), (mark.start[1], mark.end[1])
        case Bars():
            reach = 0.6 * mark.thickness
            places = np.append(np.subtract(mark.positions, reach), np.add(mark.positions, reach))
            lengths = np.append(mark.values, 0)
            return (lengths, places) if mark.horizontal else (places, lengths)
        case Cells():
            rows, columns = np.shape(mark.values)
            return (-0.5, columns - 0.5), (-0.5, rows - 0.5)
    return (), ()


def _range(axis: Axis, marks: Any, which: int) -> tuple[float, float]:
    pad = 0.0
    if axis.range:
        first, last = map(float, _along(axis.range, axis.log))
    else:
        values = _along(
            np.concatenate([[], *(np.ravel(_extent(m)[which]) for m in marks)]), axis.log
        )
        values = values[np.abs(values) < 1e300]
        first, last = (float(values.min()), float(values.max())) if len(values) else (0.0, 1.0)
        pad = 0.05 * (last - first)
    if not math.isfinite(last - first):
        return 0.0, 1.0
    if abs(last - first) <= 1e-13 * abs(first) + 1e-290:
        pad = 1.0 if axis.log or abs(first) < 1e-280 else abs(first) / 2
    from_zero = first == 0 < last and any(isinstance(mark, Bars) for mark in marks)
    return first if from_zero else first - pad, last + pad


def _ticks(axis: Axis, ends: tuple[float, float], length: float, across: int) -> Ticks:
    low, high = sorted(ends)
    if axis.ticks is not None:
        places = _along([value for value, _ in axis.ticks], axis.log)
        slack = 1e-9 * (high - low)
        inside = np.flatnonzero((low - slack <= places) & (places <= high + slack))
        return tuple(axis.ticks[i] for i in inside[:: 1 + len(inside) // 120])
    if axis.log:
        return log_ticks(low, high, length / (46 if across else 24))
    return linear_ticks(low, high, length / (62 if across else 34), whole=axis.whole)


def _lines_for(plot: Plot, rect: QRectF) -> int:
    if not plot.x.ticks or plot.x.log or not 1 < len(plot.x.ticks) <= 30:
        return 1
    beside = max((TICK.width(text) for _, text in (plot.y.ticks or ())[:60]), default=45)
    pitch = (rect.width() - min(beside, 0.42 * rect.width()) - 14) / (len(plot.x.ticks) + 0.2)
    widths = [TICK.width(text) for _, text in plot.x.ticks]
    return 1 if max(map(sum, pairwise(widths))) / 2 + 6 <= pitch else 2


def _room_for_label(plot: Plot, rect: QRectF) -> float:
    """A flat plot can spare width but not height, so a short label goes at the end of its axis."""
    room = AXIS_LABEL.width(plot.x.label) + 10
    flat = rect.height() < FLAT and room < 0.2 * rect.width()
    return room if flat and plot.x.label and not (plot.x.hidden or plot.room_for) else 0.0


def _margin(plot: Plot, side: str) -> float:
    names = [m.name for m in plot.marks if isinstance(m, Line) and m.named_at == side]
    lines = [line for name in (*names, *plot.room_for) for line in name_lines(name)]
    return max(map(NAME.width, lines)) + 14 if names else 0.0


def name_lines(name: str) -> list[str]:
    """A long name takes two lines in the margin, broken at the space nearest its middle."""
    spaces = [index for index, letter in enumerate(name) if letter == " "]
    if NAME.width(name) <= 128 or not spaces:
        return [name]
    at = min(spaces, key=lambda index: abs(2 * index - len(name)))
    return [name[:at], name[at + 1 :]]


def _room_for_values(
    plot: Plot, xs: tuple[float, float], ys: tuple[float, float], area: QRectF
) -> tuple[list[float], list[float]]:
    """Pixels to keep free at each end of each axis, for the texts of bars."""
    across, up = [0.0, 0.0], [0.0, 0.0]
    for mark in plot.marks:
        if isinstance(mark, Bars) and len(mark.texts) and mark.horizontal:
            widest = max(map(VALUE.width, mark.texts[:100]))
            room = min(20 * math.ceil(max(widest + 6, 41) / 20) - 8, area.width() / 4)
            across = [room * (xs[0] < 0), room * (xs[1] > 0)]
        elif isinstance(mark, Bars) and len(mark.texts):
            up = [16.0 * (ys[0] < 0), 16.0 * (ys[1] > 0)] if area.height() > 60 else up
    return across, up


def _widened(scale: Scale, slope: float) -> Scale:
    middle = (scale.first + scale.last) / 2
    half = (scale.last - scale.first) / 2 * abs(scale.slope) / slope
    return replace(scale, first=middle - half, last=middle + half)


def _legend(plot: Plot, rect: QRectF) -> tuple[tuple[int, float, float], ...]:
    entries: list[tuple[int, float, float]] = []
    x, y = rect.left() + 4, rect.top() + LEGEND_ROW / 2
    for index, mark in enumerate(plot.marks):
        if mark.legend:
            width = SWATCH + VALUE.width(mark.name)
            if x + width > rect.right() and entries:
                x, y = rect.left() + 4, y + LEGEND_ROW
            entries.append((index, x, y))
            x += width + 14
    return tuple(entries)
