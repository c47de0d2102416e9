"""What an axis spans, and the maps between data, pixels and a ViewBox's coordinates."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from gui.spec.cards import Axis, Plot
from gui.spec.marks import Area, Arrow, Band, Bars, Cells, Line, Mark, Points, Quads
from gui.spec.picture import Zoom

FAR = 1e6  # pixels. Qt cannot draw much farther out.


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
        return self.start + (along(values, self.log) - self.first) * self.slope

    def pixels(self, values: ArrayLike) -> Floats:
        return np.minimum(np.maximum(self.unbounded(values), -FAR), FAR)

    def pixel(self, value: float) -> float:
        if self.log:
            value = -math.inf if value <= 0 else math.log10(value)
        return min(max(self.start + (float(value) - self.first) * self.slope, -FAR), FAR)

    def value(self, pixel: float) -> float:
        """The value at a pixel, or at the nearer end if it lies outside."""
        pixel = min(max(pixel, min(self.start, self.end)), max(self.start, self.end))
        place = self.first + (pixel - self.start) / self.slope
        return float(10.0**place if self.log else place)

    @cached_property
    def unit(self) -> float:
        """Of the ViewBox. It is 1 but for huge or tiny ranges, whose transform Qt cannot invert."""
        return 10.0 ** (6 * int(math.log10(abs(self.last - self.first)) / 6))

    def to_view(self, pixels: Any) -> Any:
        return (pixels + (self.first * self.slope - self.start)) / (self.slope * self.unit)


def along(values: ArrayLike, log: bool) -> Floats:
    array = np.array(values, dtype=float, ndmin=1, copy=None)
    return np.log10(np.maximum(array, 0)) if log else array  # zero lies infinitely far down


def ranges_of(plot: Plot) -> Ranges:
    """Those that the plot asks for, or else those that fit its marks."""
    marks = [*plot.marks, *plot.unseen]
    return Ranges(_range(plot.x, marks, 0), _range(plot.y, marks, 1))


@np.errstate(all="ignore")
def zoom_of(plot: Plot) -> Ranges | None:
    """The part that the plot's page zooms in on. Ends that its axis cannot have are ignored."""
    if plot.zoom is None:
        return None
    ranges = []
    for axis, ends, whole in zip(
        (plot.x, plot.y), (plot.zoom.x, plot.zoom.y), ranges_of(plot), strict=True
    ):
        low, high = sorted(along(ends or (0, 0), axis.log).tolist())
        span = abs(whole[1] - whole[0])
        usable = max(1e-9 * span, 1e-13 * abs(low)) < high - low < 1e6 * span
        usable = usable and (not axis.log or max(-low, high) < 300)
        ranges.append(whole if not usable else (low, high) if whole[0] < whole[1] else (high, low))
    return Ranges(*ranges)


def as_zoom(plot: Plot, ranges: Ranges) -> Zoom:
    x, y = (
        (10.0**first, 10.0**last) if axis.log else (float(first), float(last))
        for axis, (first, last) in zip((plot.x, plot.y), ranges, strict=True)
    )
    return Zoom(x, y)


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


def _range(axis: Axis, marks: Sequence[Mark], which: int) -> tuple[float, float]:
    pad = 0.0
    if axis.range:
        first, last = map(float, along(axis.range, axis.log))
    else:
        values = along(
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
