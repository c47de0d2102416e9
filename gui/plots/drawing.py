"""Items that are drawn in pixels with a `Painter`, for text that pyqtgraph would read as HTML."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPainterPath
from PySide6.QtWidgets import QGraphicsItem

from gui.plots.painter import Painter
from gui.theme import Theme

CACHED, UNCACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache, QGraphicsItem.CacheMode.NoCache


class Drawn(pg.GraphicsItem):
    """Makes an item paint itself by calling a function."""

    draw: Callable[[Painter], object] = staticmethod(lambda _: None)
    blemishes: Sequence[str] = ()  # as last painted
    _bounds, _theme = QRectF(), Theme()
    _key: Any = None

    def set_drawing(
        self, draw: Callable[[Painter], object], bounds: QRectF, theme: Theme, key: object = None
    ) -> None:
        """Given a `key`, all else that it depends on, Qt keeps the picture until that changes."""
        if key is None or (key, bounds, theme) != (self._key, self._bounds, self._theme):
            self.prepareGeometryChange()
            self.draw, self._key, self._bounds, self._theme = draw, key, bounds, theme
            if key is not None:
                self.setCacheMode(CACHED)
                self.update()

    def boundingRect(self) -> QRectF:
        return self._bounds

    def shape(self) -> QPainterPath:
        return QPainterPath()  # the mouse passes through

    def paint(self, qt: QPainter, *_: object) -> None:
        try:
            self.draw(painter := Painter(qt, self._theme))
            self.blemishes = painter.blemishes
        except Exception:  # PySide crashes on the next item if this one leaves an error pending
            sys.excepthook(*sys.exc_info())


class Drawing(Drawn, pg.GraphicsObject):
    pass
