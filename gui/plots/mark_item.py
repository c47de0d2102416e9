"""What all the items that show marks have in common."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QPainterPath, QPen

from core.arrays import Floats
from gui.plots.drawing import CACHED, UNCACHED
from gui.plots.frame import Frame
from gui.plots.geometry import distances_to_segments
from gui.plots.painter import Font, make_pen
from gui.spec.equality import looks_same
from gui.spec.marks import Dash
from gui.theme import Theme

REACH = 9.0  # how near the mouse has to come to a mark, in pixels

PlacedText = tuple[str, float, float, Font, str, float]  # as `Painter.text` takes it


class Style(NamedTuple):
    theme: Theme
    pixel_ratio: float = 1.0
    vector: bool = False  # for a file, where nothing may be a bitmap
    draft: bool = False  # while things move, a slightly rougher line will do

    @property
    def finished(self) -> "Style":
        return Style(self.theme, self.pixel_ratio, self.vector)


@lru_cache(maxsize=512)
def pen_of(
    style: Style, color: str, width: float, dash: Dash = "solid", opacity: float = 1
) -> QPen:
    """pyqtgraph's pens are cosmetic: they keep their width in a zoom, in device pixels."""
    pen = make_pen(style.theme.color(color, opacity), width, dash)
    pen.setCosmetic(True)
    pen.setWidthF(width * style.theme.zoom * style.pixel_ratio)
    return pen


@lru_cache(maxsize=512)
def brush_of(theme: Theme, color: str, opacity: float = 1) -> QBrush:
    return QBrush(theme.color(color, opacity))


class MarkItem(pg.GraphicsObject):
    """What is added to each stock item: it shows a mark, and can say how near the mouse is.

    Its bounds are the plot's, since stock items measure their data again for each frame.
    """

    mark: Any = None
    frame: Frame
    style: Style
    pixels: tuple[Floats, Floats] = np.empty(0), np.empty(0)  # its points or its outline
    named_end: tuple[float, float] | None = None  # the last pixel in sight, of a line named there
    overhang = 0.0  # how far it may reach out of the plot, so that what is on the edge shows whole
    costly = True  # whether a cached picture of it is quicker than painting it again
    _clip = QRectF()
    _cached = False

    def set_mark(self, mark: Any, frame: Frame, style: Style) -> None:
        """An item that looks right already keeps its data, and Qt keeps its picture."""
        before, self.mark = self.mark, mark
        settled = before and frame is self.frame and self.style in (style, style.finished)
        if settled and looks_same(before, mark):
            if self.costly and not self._cached:
                self._cache(True)
            return
        self.frame, self.style = frame, style
        if not before:
            self.show()
        try:
            self.refresh()
        except Exception:
            self.put_away()  # or it would fail again while it paints, which crashes PySide
            raise
        self._cache(self.costly and not style.draft)

    def put_away(self) -> None:
        if self.mark:
            self._cache(False)
            self.mark = None
            self.hide()

    def _cache(self, wanted: bool) -> None:
        """A cached picture is copied whole for each frame, so it gets no more room than needed."""
        frame = self.frame
        clip = frame.view_rect(self.extent()) if wanted else frame.view_area(self.overhang)
        if wanted or self._cached:
            self.setCacheMode(CACHED if wanted else UNCACHED)
            self.update()
        if clip is not self._clip:
            self.prepareGeometryChange()
        self._clip, self._cached = clip, wanted

    def refresh(self) -> None:
        """Hand the mark's data to the stock item."""
        raise NotImplementedError

    def extent(self) -> QRectF:
        """The pixels that it may paint."""
        out = self.overhang
        return self.frame.area.adjusted(-out, -out, out, out)

    def distances(self, point: QPointF) -> Floats:
        """From a pixel to each of the mark's segments, points, bars or cells."""
        return distances_to_segments(*self.pixels, point)

    def description(self, index: int) -> str:
        return str(self.mark.name)

    def texts(self) -> Iterator[PlacedText]:
        yield from ()

    def itemChange(self, change: object, value: object) -> object:
        return value  # `set_mark` tells it of a new range, so it need not follow the ViewBox

    def informViewBoundsChanged(self) -> None:
        """The plot sets the ViewBox's range."""

    def viewRect(self) -> QRectF:
        if not self.mark:
            return QRectF()
        return QRectF(self.mapRectFromParent(self.frame.view_area(self.overhang)))

    def boundingRect(self) -> QRectF:
        return self._clip

    def shape(self) -> QPainterPath:
        return QPainterPath()  # the plot picks the nearest mark, where Qt would pick the topmost
