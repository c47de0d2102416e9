"""Arrays as Qt shapes, in bulk."""

from functools import lru_cache
from typing import Any

import numpy as np
import pyqtgraph as pg
from numpy.typing import ArrayLike
from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from pyqtgraph.Qt.internals import PrimitiveArray
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

from core.arrays import Floats
from gui.spec.marks import Symbol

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
    path: QPainterPath = QTransform.fromScale(size * factor, size * factor).map(Symbols[name])
    return path


def polygon(x: Floats, y: Floats) -> QPolygonF:
    points: QPolygonF = pg.functions.arrayToQPolygonF(x, y)
    return points


def broken_path(x: Floats, y: Floats) -> QPainterPath:
    path: QPainterPath = pg.arrayToQPath(x, y, connect="finite")
    return path


def primitives(kind: type, *columns: ArrayLike) -> Any:
    """Many lines or pixmap fragments for one call, as `painter.draw…(*result.drawargs())`."""
    array = PrimitiveArray(kind, len(columns))
    array.resize(np.size(columns[0]))
    table = array.ndarray()
    for index, column in enumerate(columns):
        table[:, index] = column
    return array


def thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A curve in pixels, without the points that would not change its picture."""
    if len(x) < 100:
        return x, y
    if len(x) > 600 and (np.diff(x) >= 0).all() and not np.isnan(y).any():
        starts = np.flatnonzero(np.diff(np.floor(x), prepend=-np.inf))
        if 2 * len(starts) < len(x):  # each column of pixels shows only its lowest and highest
            low, high = np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)
            falls = y[starts] > y[np.append(starts[1:], len(y)) - 1]
            pairs = np.where(falls, [high, low], [low, high])
            return np.repeat(x[starts], 2), pairs.T.ravel()
    keep = np.ones(len(x), dtype=bool)
    cells = np.floor(x / 1.5) + 1j * np.floor(y / 1.5)
    keep[1:-1] = cells[1:-1] != cells[:-2]
    return x[keep], y[keep]
