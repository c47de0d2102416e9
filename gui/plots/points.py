"""The item of Points, and their symbols."""

from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter, QPainterPath, QTransform

from core.arrays import Bools, Floats
from gui.numbers import number
from gui.plots.mark_item import MarkItem, brush_of, pen_of
from gui.plots.painter import NO_BRUSH, NO_PEN
from gui.spec.marks import Points, Symbol

RIMMED = 9.0  # the size from which a point gets a rim
RIM, RING = 1.5, 1.8  # the widths of a rim and of a ring's line

# pyqtgraph's name for each symbol, and how much to enlarge it so that all look equally heavy.
_SYMBOLS = {
    "circle": ("o", 1.0),
    "ring": ("o", 1.0),
    "square": ("s", 0.9),
    "diamond": ("d", 1.3),
    "triangle": ("t1", 1.05),
    "star": ("star", 1.3),
    "cross": ("x", 1.1),
}


@lru_cache(maxsize=64)
def symbol_path(symbol: Symbol, size: float) -> QPainterPath:
    name, factor = _SYMBOLS[symbol]
    return QTransform.fromScale(size * factor, size * factor).map(QPainterPath(Symbols[name]))


class PointsItem(MarkItem, pg.ScatterPlotItem):
    """The stock item stamps bitmaps on whole pixels, and is slow to set up however few they are.

    That suits a cloud of points on the screen. A few points, and those of a file, are outlines.
    """

    _look: object = None
    _spots: Any = ()

    def refresh(self) -> None:
        points: Points = self.mark
        style, color = self.style, points.color
        self.pixels = x, y = self.frame.pixels(points.x, points.y)
        seen = self.frame.in_sight(x, y)
        x, y = x[seen], y[seen]
        if len(x) > 3000:  # more points on one pixel than one would look no different
            columns, rows = np.rint(x).astype(int), np.rint(y).astype(int)
            taken = np.zeros((columns.max() + 1, rows.max() + 1), dtype=bool)
            taken[columns, rows] = True
            x, y = np.array(np.nonzero(taken), dtype=float)
        self._places = self.frame.to_view(x, y)
        self._layers = [(NO_PEN, brush_of(style.theme, color, points.opacity))]
        if points.symbol == "ring":
            self._layers = [(pen_of(style, color, RING, opacity=points.opacity), NO_BRUSH)]
        elif points.size >= RIMMED:
            self._layers.insert(0, (pen_of(style, "paper", 2 * RIM), NO_BRUSH))
        self.overhang, self.costly = points.size, len(x) > 8
        self._stamped = len(x) * len(self._layers) > 30 and not style.vector
        if self._stamped:
            (pen, brush), (symbol, factor) = self._layers[-1], _SYMBOLS[points.symbol]
            size = points.size * factor
            if len(self._layers) > 1:  # a stamp has its outline over its fill
                pen, size = pen_of(style, "paper", RIM), size + RIM
            self._set_spots(symbol=symbol, size=size * style.theme.zoom, pen=pen, brush=brush)

    def _set_spots(self, **look: object) -> None:
        """`setData` makes its array of spots anew, so it is called only when that will not do."""
        x, y = self._places
        if look != self._look or len(x) > len(self._spots):
            room = np.zeros(len(x) + len(x) // 4)
            self.setData(room, room, **look)
            self._look = look
        self.data = self._spots[: len(x)]
        self.data["x"], self.data["y"] = x, y

    def _maskAt(self, _: object) -> Bools:
        return np.ones(len(self.data), dtype=bool)  # it was given only the points in sight

    def updateSpots(self, dataSet: object = None) -> None:
        """All the points look alike, so only the first has its stamp looked up."""
        super().updateSpots(self.data[:1])
        self.data["sourceRect"] = self.data["sourceRect"][:1]
        self._spots = self.data

    def paint(self, qt: QPainter, option: object, _: object = None) -> None:
        if self._stamped:
            super().paint(qt, option, self.getViewWidget())  # which tells it the pixel ratio
            return
        symbol = symbol_path(self.mark.symbol, self.mark.size * self.style.theme.zoom)
        places = [*map(qt.transform().map, map(QPointF, *(it.tolist() for it in self._places)))]
        qt.resetTransform()
        for place in places:
            for pen, brush in self._layers:
                qt.setPen(pen)
                qt.setBrush(brush)
                qt.drawPath(symbol.translated(place))

    def distances(self, point: QPointF) -> Floats:
        x, y = self.pixels
        return np.asarray(np.hypot(x - point.x(), y - point.y()) - self.mark.size / 2 - 2)

    def description(self, index: int) -> str:
        points: Points = self.mark
        name = points.names[index] if len(points.names) else points.name
        x, y = np.ravel(points.x)[index], np.ravel(points.y)[index]
        return f"{name} ({number(x)}, {number(y)})".strip()
