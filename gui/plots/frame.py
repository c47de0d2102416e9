"""Where a plot's parts go, in pixels. The margins depend on the text that they hold."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF

from core.arrays import Bools, Floats
from gui.plots.painter import Font
from gui.plots.scales import FAR, Ranges, Scale
from gui.plots.ticks import ticks_of
from gui.spec.cards import Plot
from gui.spec.marks import Bars, Line

TICK, AXIS_LABEL, NAME, VALUE = Font(13), Font(13), Font(13, bold=True), Font(12)
LEGEND_ROW, TICK_LINE = 18.0, 14.0
SWATCH = 26.0
FLAT = 160.0  # the height under which a plot is short of it


@dataclass(frozen=True)
class Frame:
    rect: QRectF  # everything
    box: QRectF  # inside the axes
    area: QRectF  # the box without its margins for names
    x: Scale
    y: Scale
    x_lines: int  # names too wide to stand side by side take turns on two lines
    label_at_end: bool  # the x axis has its label to the right, and not beneath
    legend: tuple[tuple[int, float, float], ...]  # which mark, and where

    @property
    def ranges(self) -> Ranges:
        return Ranges((self.x.first, self.x.last), (self.y.first, self.y.last))

    def pixels(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        """Points very far out are drawn in along their direction, so lines to them stay true."""
        px, py = self.x.unbounded(x), self.y.unbounded(y)
        if np.vdot(px, px) + np.vdot(py, py) < FAR**2:
            return px, py
        px, py = px.clip(-1e300, 1e300), py.clip(-1e300, 1e300)
        shrink = FAR / np.maximum(np.hypot(px, py), FAR)
        return px * shrink, py * shrink

    def in_sight(self, x: Floats, y: Floats) -> Bools:
        area = self.area
        return (
            (x >= area.left() - 1)
            & (x <= area.right() + 1)
            & (y >= area.top() - 1)
            & (y <= area.bottom() + 1)
        )

    def to_view(self, x: Floats, y: Floats) -> tuple[Floats, Floats]:
        return self.x.to_view(x), self.y.to_view(y)

    @cached_property
    def view_area(self) -> Callable[[float], QRectF]:
        """Gives the area in the ViewBox, grown by some pixels."""
        return cache(lambda by: self.view_rect(self.area.adjusted(-by, -by, by, by)))

    def view_rect(self, rect: QRectF) -> QRectF:
        (left, right), (top, bottom) = (
            sorted(map(self.x.to_view, (rect.left(), rect.right()))),
            sorted(map(self.y.to_view, (rect.top(), rect.bottom()))),
        )
        return QRectF(left, top, right - left, bottom - top)


def frame_of(plot: Plot, rect: QRectF, ranges: Ranges) -> Frame:
    xs, ys = ranges
    legend = _legend(plot, rect)
    top = max((y + LEGEND_ROW / 2 + 2 for _, _, y in legend), default=rect.top() + 2)
    x_lines, end_room = _lines_for(plot, rect), _room_for_label(plot, rect)
    beneath = 18 if plot.x.label and not end_room else 0
    below = 0 if plot.x.hidden else 6 + TICK_LINE * x_lines + beneath
    bottom = max(rect.bottom() - below, top + 20)

    left = rect.left()
    if not plot.y.hidden:
        ticks = ticks_of(plot.y, ys, bottom - top, across=False)
        widest = max((TICK.width(text) for _, text in ticks), default=0)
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
    return Frame(rect, box, area, x, y, x_lines, bool(end_room), legend)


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
    return _widest_line(*names, *plot.room_for) + 14 if names else 0.0


@lru_cache(maxsize=64)
def _widest_line(*names: str) -> float:
    return max(NAME.width(line) for name in names for line in name_lines(name))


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
