"""A card on the screen: a pyqtgraph view, whose items are kept from one frame to the next."""

import math
from dataclasses import replace
from functools import partial

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPalette,
    QPixmapCache,
    QTransform,
)
from PySide6.QtWidgets import QGraphicsScene, QGraphicsView, QWidget

from gui.plots.card import body_rect, paint_border, paint_heading, paint_prose
from gui.plots.drawing import Drawing
from gui.plots.mark_item import Style
from gui.plots.painter import Font, Painter
from gui.plots.plot import PlotItem
from gui.plots.prose import paint_line, wrapped
from gui.plots.scales import Ranges, as_zoom, zoom_of
from gui.plots.table import Scroll, TableItem
from gui.spec.cards import Card, Notice, Plot, Span, Table, Text
from gui.spec.equality import looks_same
from gui.spec.picture import Zoom
from gui.theme import Theme

REST = 150  # milliseconds without a change, after which a draft is painted again with care
PICTURES = 200_000  # kilobytes, for Qt's cached pictures of the items that keep still

pg.setConfigOption("mouseRateLimit", 0)  # it would drop the last move of a drag


class Canvas(pg.GraphicsView):
    edited = Signal(object)
    dragging = Signal(bool)
    zoomed = Signal(object)  # the Zoom that the user has made, or None
    menu_wanted = Signal(object)  # where, on the desktop

    theme = Theme()
    card: Card | None = None
    body: PlotItem | TableItem | None = None
    _zoom: Zoom | None = None  # as last given or told
    _ranges: Ranges | None = None  # the same, as the plot has it
    _is_stale = False  # whether its size has changed since it was arranged

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        QPixmapCache.setCacheLimit(PICTURES)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)  # they are the window's
        self.viewport().setBackgroundRole(
            QPalette.ColorRole.Window
        )  # an opaque cache copies faster
        self.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        self.setViewportUpdateMode(QGraphicsView.ViewportUpdateMode.NoViewportUpdate)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        scene = self.scene()
        scene.setItemIndexMethod(QGraphicsScene.ItemIndexMethod.NoIndex)
        scene.setClickRadius(0)
        scene.setMoveDistance(3)
        scene.minDragTime = math.inf  # a slow click is still a click
        self.plot, self.table = PlotItem(scene), TableItem()
        self._heading, self._text, self._tip = Drawing(), Drawing(), Drawing()
        for item in (self.table, self._heading, self._text, self._tip):
            scene.addItem(item)
        for body in (self.plot, self.table):
            body.hide()
            body.edited.connect(self.edited)
            body.changed.connect(self._moved)
        self.plot.dragging.connect(self.dragging)
        self._draft = False
        self._moving = QTimer(self, singleShot=True, interval=REST)
        self._moving.timeout.connect(self._come_to_rest)

    def show_card(self, card: Card, theme: Theme, *, afresh: bool) -> None:
        """`afresh` starts from the card's own zoom, as when the view or the data changes."""
        if afresh:
            self.let_go()
        before, self.card = self.card, card
        afresh = afresh or not before or before.key != card.key
        plot = card.body if isinstance(card.body, Plot) else None
        zoom = plot.zoom if plot else None
        if afresh or zoom != self._zoom:
            self._zoom, self.table.scroll = zoom, None
            self._ranges = zoom_of(plot) if plot else None
            self.plot.set_zoom(self._ranges)
        elif before and self.sight and not _same_axes(before, card):
            self.plot.box.zoom = self.table.scroll = None
            self._tell_zoom()
        if theme != self.theme:
            self.theme = theme
            self._fit()
        elif not afresh and looks_same(before, card):  # but its gestures may be new
            if isinstance(card.body, Plot):
                self.plot.plot = card.body
            elif isinstance(card.body, Table):
                self.table.table = card.body
            return
        self.setAccessibleName(card.title)
        self.setAccessibleDescription(card.subtitle)
        self._draft = self._moving.isActive() and not afresh
        self._moving.start()
        self._refresh()

    @property
    def is_zoomed(self) -> bool:
        return self.plot.box.zoom is not None

    @property
    def sight(self) -> Ranges | Scroll | None:
        return self.plot.box.zoom or self.table.scroll

    @property
    def sheet(self) -> QRectF:
        """The card's rectangle in the scene, which the theme's zoom enlarges."""
        return QRectF(0, 0, self.width() / self.theme.zoom, self.height() / self.theme.zoom)

    @property
    def blemishes(self) -> list[str]:
        drawn = self._heading, self._text, self.table, *self.plot.axes, self.plot.labels
        return [blemish for item in drawn if item.isVisible() for blemish in item.blemishes]

    def point_of(self, x: float, y: float) -> QPointF:
        """Where a point of the plot lies in this widget."""
        return QPointF(self.plot.frame.x.pixel(x), self.plot.frame.y.pixel(y)) * self.theme.zoom

    def reset_zoom(self) -> None:
        self.plot.box.zoom = None
        self._moved()

    def let_go(self) -> None:
        self.plot.let_go()

    def _refresh(self) -> None:
        self._arrange()
        self.viewport().update()

    def _arrange(self) -> None:
        """A card out of sight waits until it is shown."""
        self._is_stale = False
        if not self.card:
            return
        self._hover(None)
        self.body = None
        if not self.isVisible():
            return
        card, sheet, theme = self.card, self.sheet, self.theme
        heading = card.title, card.subtitle, card.note, card.hint
        strip = QRectF(sheet.topLeft(), body_rect(card, sheet).topRight() + QPointF(12, 0))
        self._heading.set_drawing(
            partial(paint_heading, card=card, rect=sheet), strip, theme, heading
        )
        self._text.set_drawing(partial(paint_prose, card=card, rect=sheet), sheet, theme)
        self._text.setVisible(isinstance(card.body, Text | Notice))
        if isinstance(card.body, Plot):
            style = Style(theme, self.devicePixelRatioF(), draft=self._draft)
            self.plot.set_plot(card.body, body_rect(card, sheet), style)
            self.body = self.plot
        elif isinstance(card.body, Table):
            self.table.set_table(card.body, body_rect(card, sheet), theme)
            self.body = self.table
        for body in (self.plot, self.table):
            body.setVisible(body is self.body)

    def _fit(self) -> None:
        self.setSceneRect(self.sheet.adjusted(0, 0, -1, -1))  # so that nothing is left to scroll
        self.setTransform(QTransform.fromScale(self.theme.zoom, self.theme.zoom))
        self.resetCachedContent()

    def _moved(self) -> None:
        self._draft = self._moving.isActive()
        self._moving.start()
        self._refresh()
        self._tell_zoom()

    def _tell_zoom(self) -> None:
        ranges = self.plot.box.zoom
        if ranges != self._ranges:
            self._ranges, self._zoom = ranges, as_zoom(self.plot.plot, ranges) if ranges else None
            self.zoomed.emit(self._zoom)

    def _come_to_rest(self) -> None:
        if self._draft and self.body is self.plot:
            self._draft, at = False, self._hovered
            self._refresh()
            self._hover(at)

    def _hover(self, at: QPointF | None) -> None:
        """Show by the cursor what can be done here, and name what lies beneath."""
        self._hovered = at
        cursor, text = self.body.hover(at) if self.body else (Qt.CursorShape.ArrowCursor, "")
        if at is not None and (card := self.card):
            self.viewport().setCursor(cursor)
            if self._heading.blemishes and at.y() < body_rect(card, self.sheet).top() - 4:
                text = f"{card.title}  {card.subtitle}  {card.note or ''}".strip()
            tip = partial(_paint_tip, text=text, at=at, sheet=self.sheet)
            self._tip.set_drawing(tip, self.sheet, self.theme)
        if text or self._tip.isVisible():
            self._tip.setVisible(bool(text))
            self.viewport().update()

    def drawBackground(self, qt: QPainter, rect: QRectF) -> None:
        qt.fillRect(rect, self.theme.color("desk"))
        paint_border(Painter(qt, self.theme), self.sheet)

    def resizeEvent(self, event: QEvent | None) -> None:
        """A change of layout resizes a card many times, so it is arranged once, to be painted."""
        self._fit()
        self._is_stale = True
        self.viewport().update()

    def paintEvent(self, event: QEvent) -> None:
        if self._is_stale:
            self._arrange()
        super().paintEvent(event)

    def showEvent(self, event: QEvent) -> None:
        self._refresh()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.DevicePixelRatioChange:
            self.resizeEvent(None)
        elif isinstance(event, QNativeGestureEvent) and self.body is self.plot:
            if event.gestureType() == Qt.NativeGestureType.ZoomNativeGesture:
                self.plot.box.pinch(event.position() / self.theme.zoom, event.value())
            return True
        return bool(super().viewportEvent(event))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            scene = self.scene()  # it would go on with a drag whose release a dialog swallowed
            scene.clickEvents, scene.dragButtons, scene.dragItem, scene.lastDrag = (
                [],
                [],
                None,
                None,
            )
            self.let_go()
            super().mousePressEvent(event)
            event.accept()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            super().mouseMoveEvent(event)
        else:
            self._hover(event.position() / self.theme.zoom)

    def leaveEvent(self, event: QEvent) -> None:
        self._hover(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        at = self.mapToScene(event.pos())
        if not (self.body is self.plot and self.plot.click(at, "right_click")):
            self.menu_wanted.emit(event.globalPos())


def _paint_tip(painter: Painter, text: str, at: QPointF, sheet: QRectF) -> None:
    lines = list(wrapped([Span(text, "paper")], 13, sheet.width() - 32))
    width = max(sum(Font(13).width(run) for _, run in line) for line in lines) + 14
    height = 18 * len(lines) + 6
    left = max(min(at.x() + 12, sheet.right() - width - 4), 4)
    top = at.y() - height - 8 if at.y() > height + 12 else at.y() + 18
    painter.fill(QRectF(left, top, width, height), "ink", 0.92, radius=5)
    for i, line in enumerate(lines):
        paint_line(painter, line, left + 7, top + 12 + 18 * i, 13)


def _same_axes(before: Card, after: Card) -> bool:
    """Whether a zoom or scroll made on one card still means something on the other."""
    a, b = before.body, after.body
    if isinstance(a, Plot) and isinstance(b, Plot):
        return all(
            replace(p, range=None, ticks=None) == replace(q, range=None, ticks=None)
            for p, q in ((a.x, b.x), (a.y, b.y))
        )
    return isinstance(a, Table) and isinstance(b, Table) and a.current == b.current
