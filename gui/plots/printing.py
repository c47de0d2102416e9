"""A card for a file: the screen's items, painted as vectors. This needs the window's thread.

pyqtgraph's own exporters crash on SVG and thin the lines of an enlarged PNG.
"""

import pyqtgraph as pg
import shiboken6
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QPainter, QPainterPath, QPen, QPolygonF, QTransform

from gui.language import tr
from gui.plots.card import body_rect, paint_heading, paint_prose
from gui.plots.drawing import Drawn
from gui.plots.mark_item import MarkItem, Style
from gui.plots.painter import RIGHT, Font, Painter
from gui.plots.plot import PlotItem
from gui.plots.scales import Ranges, zoom_of
from gui.plots.table import Scroll, grid_of, paint_table
from gui.spec.cards import Card, Plot, Table


def print_card(painter: Painter, card: Card, rect: QRectF, sight: Ranges | Scroll | None) -> None:
    """`sight` is the part of the body to show, if it has been zoomed or scrolled."""
    body, inner = card.body, body_rect(card, rect)
    paint_heading(painter, card, rect)
    paint_prose(painter, card, rect)
    if isinstance(body, Plot):
        _print_plot(painter, body, inner, sight if isinstance(sight, Ranges) else None)
    elif isinstance(body, Table):
        _print_table(painter, body, inner, sight if isinstance(sight, Scroll) else None)


def _print_table(painter: Painter, table: Table, rect: QRectF, scroll: Scroll | None) -> None:
    """Paper cannot scroll, so a table that does not fit says how much of it is shown."""
    grid = grid_of(table, rect, scroll)
    if any(grid.most):
        grid = grid_of(table, rect.adjusted(0, 0, 0, -14), scroll)
        rows = tr("{shown:,} of {count:,} rows", shown=len(grid.rows), count=len(table.rows))
        columns = tr(
            "{shown:,} of {count:,} columns", shown=len(grid.columns), count=len(table.header)
        )
        text = " · ".join([rows] * bool(grid.most.row) + [columns] * bool(grid.most.column))
        painter.text(text, rect.right() - 6, rect.bottom() - 5, Font(11), "muted", RIGHT)
    paint_table(painter, table, grid)


def _print_plot(painter: Painter, plot: Plot, rect: QRectF, zoom: Ranges | None) -> None:
    scene = pg.GraphicsScene()
    try:
        root = PlotItem(scene)
        root.set_zoom(zoom or zoom_of(plot))
        root.set_plot(plot, rect, Style(painter.theme, vector=True))
        for item in scene.items(Qt.SortOrder.AscendingOrder):
            if isinstance(item, Drawn) and item.isVisible():
                item.draw(painter)
            elif isinstance(item, MarkItem) and item.isVisible() and item.boundingRect().isValid():
                with painter.saved() as qt:
                    item.paint(VectorPainter(qt, item.sceneTransform()), None, None)
    finally:
        shiboken6.delete(scene)


class VectorPainter:
    """The part of QPainter that the items use. It maps their shapes to pixels before stroking them.

    Qt's SVG and PDF writers would stretch a cosmetic pen by the ViewBox's transform.
    """

    RenderHint = QPainter.RenderHint

    def __init__(self, qt: QPainter, transform: QTransform) -> None:
        self._qt, self._transform = qt, transform
        self.resetTransform, self.setBrush = transform.reset, qt.setBrush
        qt.setBrush(Qt.BrushStyle.NoBrush)

    def transform(self) -> QTransform:
        return self._transform

    def setRenderHint(self, *_: object) -> None:
        """A file is always smooth."""

    def setClipRect(self, rect: QRectF) -> None:
        self._qt.setClipRect(self._transform.mapRect(rect), Qt.ClipOperation.IntersectClip)

    def setPen(self, pen: QPen) -> None:
        pen = QPen(pen)
        pen.setCosmetic(False)
        self._qt.setPen(pen)

    def drawPath(self, path: QPainterPath) -> None:
        self._qt.drawPath(self._transform.map(path))

    def drawLine(self, start: QPointF, end: QPointF) -> None:
        self._qt.drawLine(self._transform.map(start), self._transform.map(end))

    def drawConvexPolygon(self, corners: QPolygonF) -> None:
        self._qt.drawConvexPolygon(self._transform.map(corners))

    def drawRect(self, rect: QRectF) -> None:
        self._qt.drawRect(self._transform.mapRect(rect))

    def fillRect(self, rect: QRectF, brush: QBrush) -> None:
        self._qt.fillRect(self._transform.mapRect(rect), brush)

    def fillPath(self, path: QPainterPath, brush: QBrush) -> None:
        self._qt.fillPath(self._transform.map(path), brush)
