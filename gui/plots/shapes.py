"""The items of marks that are made of many flat shapes: bars, cells and the facets of a surface."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QTransform

from core.arrays import Floats
from gui.numbers import number
from gui.plots.frame import VALUE
from gui.plots.hatching import HATCHES, hatching
from gui.plots.mark_item import REACH, MarkItem, PlacedText, brush_of, pen_of
from gui.plots.painter import CENTER, LEFT, NO_BRUSH, NO_PEN, RIGHT, Font
from gui.spec.marks import Bars, Cells, Quads
from gui.theme import Theme

MANY_CELLS = 400  # from here on they have no gaps, and the screen shows them as an image


class RectanglesItem(MarkItem, pg.BarGraphItem):
    """Paints directly, since the stock item goes through a QPicture that a file cannot take."""

    def __init__(self) -> None:
        super().__init__(x0=[], x1=[], y0=[], y1=[])

    def set_rectangles(
        self, x: Floats, y: Floats, pens: Sequence[QPen], brushes: Sequence[QBrush]
    ) -> None:
        """`x` and `y` have two rows, for the two sides in pixels."""
        area = self.frame.area
        x, y = x.clip(area.left(), area.right()), y.clip(area.top(), area.bottom())
        seen = np.flatnonzero((x[0] != x[1]) & (y[0] != y[1])).tolist()
        (x0, x1), (y0, y1) = self.frame.to_view(x[:, seen], y[:, seen])
        outlines = [pens[i] for i in seen] if pens and len(seen) else None
        self.overhang, self.costly = 1.0, len(seen) > 12
        self.setOpts(
            x0=x0,
            x1=x1,
            y0=y0,
            y1=y1,
            pen=NO_PEN,
            pens=outlines,
            brushes=[brushes[i] for i in seen],
        )

    def paint(self, qt: QPainter, *_: object) -> None:
        self._render(qt)


class BarsItem(RectanglesItem):
    def refresh(self) -> None:
        bars: Bars = self.mark
        frame, style, half = self.frame, self.style, bars.thickness / 2
        along, across = (frame.x, frame.y) if bars.horizontal else (frame.y, frame.x)
        one, other = (across.pixels(np.add(bars.positions, side)) for side in (-half, half))
        self._middles, self._halves = (one + other) / 2, np.abs(other - one) / 2
        self._base = base = along.start if along.log else along.pixel(0)
        self._tips = tips = along.pixels(bars.values)

        shown = np.flatnonzero(np.isfinite(tips + one))
        if len(shown) > 600:  # thinner than a pixel: only the longest of each pixel and sign shows
            shown = shown[np.argsort(-np.abs(tips[shown] - base))]
            slots = 2 * np.floor(one[shown]) + (tips[shown] > base)
            shown = shown[np.unique(slots, return_index=True)[1]]
        sides = self._middles[shown] + np.outer([-1, 1], self._halves[shown].clip(0.5, 22))
        ends = np.array([np.full(len(shown), base), tips[shown]])
        colors = [bars.colors[i] if len(bars.colors) else bars.color for i in shown.tolist()]
        x, y = (ends, sides) if bars.horizontal else (sides, ends)
        self._hatching = QPainterPath()
        if not (style.theme.colour or bars.hollow):
            self._set_hatched(x, y, colors)
        elif bars.hollow:
            self.set_rectangles(
                x, y, [pen_of(style, it, 1.5) for it in colors], [NO_BRUSH] * len(colors)
            )
        else:
            self.set_rectangles(
                x, y, (), [brush_of(style.theme, it, bars.opacity) for it in colors]
            )

    def _set_hatched(self, x: Floats, y: Floats, colors: Sequence[str]) -> None:
        frame, style, lines = self.frame, self.style, QPainterPath()
        for (left, right), (top, bottom), color in zip(x.T, y.T, colors, strict=True):
            if color in HATCHES:
                bar = QRectF(QPointF(left, top), QPointF(right, bottom)).normalized()
                lines.addPath(hatching(bar & frame.area, color))
        (x0, x1), (y0, y1) = frame.to_view(np.array([0.0, 1]), np.array([0.0, 1]))
        self._hatching = QTransform(x1 - x0, 0, 0, y1 - y0, x0, y0).map(lines)
        fills = [brush_of(style.theme, "paper" if it in HATCHES else it) for it in colors]
        self.set_rectangles(x, y, [pen_of(style, "ink", 0.9)] * len(colors), fills)

    def paint(self, qt: QPainter, *_: object) -> None:
        super().paint(qt)
        if not self._hatching.isEmpty():
            qt.setPen(pen_of(self.style, "ink", 0.9))
            qt.drawPath(self._hatching)

    def distances(self, point: QPointF) -> Floats:
        """To each bar's lane, so that a short bar is as easy to hit as a long one."""
        across = point.y() if self.mark.horizontal else point.x()
        return np.asarray(REACH - 1 + 0.2 * (np.abs(self._middles - across) - self._halves).clip(0))

    def description(self, index: int) -> str:
        bars: Bars = self.mark
        name = bars.names[index] if len(bars.names) else bars.name
        return f"{name}: {number(np.ravel(bars.values)[index], 4)}"

    def texts(self) -> Iterator[PlacedText]:
        bars, area, base = self.mark, self.frame.area, self._base
        if (
            not len(bars.texts)
            or (pitch := np.diff(np.sort(self._middles)).min(initial=100)) < 10.5
        ):
            return
        for text, middle, tip in zip(bars.texts, self._middles, self._tips, strict=True):
            width = VALUE.width(text)
            if math.isnan(tip):
                continue
            if bars.horizontal and area.top() < middle < area.bottom():
                if tip >= base:
                    yield text, min(tip + 5, area.right() - width), middle, VALUE, "ink", LEFT
                else:
                    yield text, max(tip - 5, area.left() + width), middle, VALUE, "ink", RIGHT
            elif not bars.horizontal and width < pitch and area.left() < middle < area.right():
                y = max(tip - 9, area.top() + 6) if tip <= base else min(tip + 9, area.bottom() - 7)
                yield text, middle, y, VALUE, "ink", CENTER


def _tints(theme: Theme, color: str, amounts: Floats) -> Floats:
    """The red, green and blue of `color` mixed into the background, along a new last axis."""
    blank, full = (np.array(theme.color(it).getRgb())[:3] for it in ("paper", color))
    return np.asarray(blank + np.nan_to_num(amounts).clip(0, 1)[..., None] * (full - blank))


@lru_cache(maxsize=4096)
def _brush(argb: int) -> QBrush:
    return QBrush(QColor.fromRgba(argb))


class GridItem(MarkItem):
    """What the two ways of showing Cells share."""

    def colors(self) -> Floats:
        """The red, green, blue and alpha of each cell."""
        cells, theme = self.mark, self.style.theme
        values = np.nan_to_num(np.asarray(cells.values, dtype=float)) * cells.opacity
        below, above = _tints(theme, cells.negative, -values), _tints(theme, cells.color, values)
        return np.dstack([np.where(values[..., None] < 0, below, above), 255 * (values != 0)])

    def distances(self, point: QPointF) -> Floats:
        rows, columns = np.shape(self.mark.values)
        row, column = round(self.frame.y.value(point.y())), round(self.frame.x.value(point.x()))
        under = np.outer(np.arange(rows) == row, np.arange(columns) == column)
        return np.where(under.ravel(), REACH - 1, math.inf)

    def description(self, index: int) -> str:
        cells: Cells = self.mark
        if not (len(cells.row_names) and len(cells.column_names)):
            return cells.name
        row, column = divmod(index, len(cells.column_names))
        value = number(np.ravel(cells.values)[index])
        text = cells.texts[row][column] if len(cells.texts) else value
        return f"{cells.row_names[row]} · {cells.column_names[column]}  {text}"

    def texts(self) -> Iterator[PlacedText]:
        cells, frame = self.mark, self.frame
        width, height = abs(frame.x.slope) - 1, abs(frame.y.slope) - 1
        if not len(cells.texts) or height < 10:
            return
        values = np.nan_to_num(np.asarray(cells.values, dtype=float))
        for row, column in np.argwhere(values).tolist():
            text, x, y = cells.texts[row][column], frame.x.pixel(column), frame.y.pixel(row)
            font = VALUE if VALUE.width(text) < width - 2 else Font(10)
            half = font.width(text) / 2
            inside = frame.area.adjusted(half, 5, -half, -5).contains(x, y)
            if inside and 2 * half < width and font.size <= height:
                dark = abs(values[row, column]) * cells.opacity > 0.65
                yield text, x, y, font, "paper" if dark else "ink", CENTER


class CellsItem(GridItem, RectanglesItem):
    def refresh(self) -> None:
        frame, colors = self.frame, self.colors().astype(int)
        rows, columns = np.nonzero(colors[..., 3])
        gap = 0.5 if np.size(self.mark.values) <= MANY_CELLS else 0.0
        x, y = (
            scale.pixels(places) + np.array([[-1], [1]]) * (abs(scale.slope) / 2 - gap)
            for scale, places in ((frame.x, columns), (frame.y, rows))
        )
        self.set_rectangles(
            x, y, (), [QBrush(QColor(*it)) for it in colors[rows, columns].tolist()]
        )


class ImageItem(GridItem, pg.ImageItem):
    costly = False

    def refresh(self) -> None:
        self.setImage(self.colors().astype(np.uint8), autoLevels=False, axisOrder="row-major")
        across, down = 1 / self.frame.x.unit, 1 / self.frame.y.unit
        self.setTransform(QTransform(across, 0, 0, down, -across / 2, -down / 2))

    def boundingRect(self) -> QRectF:
        return self.viewRect()

    def paint(self, qt: QPainter, *options: object) -> None:
        qt.setClipRect(self.viewRect())
        super().paint(qt, *options)


class SurfaceItem(MarkItem):
    """Quads. pyqtgraph's own surfaces need OpenGL."""

    def refresh(self) -> None:
        quads: Quads = self.mark
        x, y = self.frame.to_view(*self.frame.pixels(quads.x, quads.y))
        known = np.isfinite(x + y).all(axis=1)
        self._corners = pg.functions.arrayToQPolygonF(x[known].ravel(), y[known].ravel())
        tints = _tints(self.style.theme, quads.color, np.asarray(quads.shade, dtype=float)[known])
        self._colors = tints.astype(int) @ [1 << 16, 1 << 8, 1] + (round(255 * quads.opacity) << 24)

    def paint(self, qt: QPainter, *_: object) -> None:
        qt.setClipRect(self.boundingRect())
        qt.setRenderHint(QPainter.RenderHint.Antialiasing, not self.style.draft)
        qt.setPen(pen_of(self.style, self.mark.color, 0.5, opacity=0.45))
        for i, color in enumerate(self._colors.tolist()):
            qt.setBrush(_brush(color))
            qt.drawConvexPolygon(self._corners.mid(4 * i, 4))
