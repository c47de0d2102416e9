"""A card on the screen. It repaints only what has changed."""

from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from gui.plots.backdrop import Backdrop
from gui.plots.card import body_rect, finish_plot, paint_border, paint_card, paint_heading
from gui.plots.frame import Frame, Ranges, frame_of
from gui.plots.hits import Hit
from gui.plots.hover import paint_hover
from gui.plots.paper import Paper
from gui.plots.table import Grid, Scroll, grid_of, paint_table
from gui.plots.zoom import Zoom
from gui.spec.cards import Card, Plot, Table
from gui.spec.equality import looks_same
from gui.theme import Theme

REST = 150  # milliseconds without a change, after which the card is painted with care

Hover = tuple[QPointF, str, Hit | None]


class Canvas(pg.GraphicsView):
    zoomed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.viewport().setAutoFillBackground(False)
        self.setAcceptDrops(False)  # they are the window's
        self.card: Card | None = None
        self.theme = Theme()
        self.blemishes: list[str] = []
        self._place: Frame | Grid | None = None
        self._backdrop = Backdrop()
        self._zoom = Zoom(self.scene(), self._zoom_changed)
        self._scroll: Scroll | None = None
        self._held: Ranges | None = None  # the axes, which keep still during a drag
        self._hover: Hover | None = None
        self._hurried = False
        self._places: dict[str, int] = {}
        self._moving = QTimer(self, singleShot=True, interval=REST)
        self._moving.timeout.connect(self._come_to_rest)

    def show_card(self, card: Card, theme: Theme, *, afresh: bool) -> None:
        """`afresh` forgets the zoom and the scroll, as when the view or the data changes."""
        before, self.card = self.card, card
        if afresh or not before or not _same_axes(before, card):
            self._zoom.reset()
            self._scroll = None
        if afresh or theme != self.theme or not looks_same(before, card):
            self.theme, self._hover = theme, None
            self._hurried = self._moving.isActive() and not afresh
            self._moving.start()
            self.setAccessibleName(card.title)
            self.setAccessibleDescription(card.subtitle)
            self._refresh()

    @property
    def is_zoomed(self) -> bool:
        return self._zoom.ranges is not None

    @property
    def sight(self) -> Ranges | Scroll | None:
        return self._zoom.ranges or self._scroll

    def reset_zoom(self) -> None:
        self._zoom.reset()
        self._zoom_changed()

    @property
    def sheet(self) -> QRectF:
        """The card's rectangle in the units that it is painted in."""
        return QRectF(0, 0, self.width() / self.theme.zoom, self.height() / self.theme.zoom)

    @property
    def place(self) -> Frame | Grid | None:
        if self._place is None and self.card:
            body, inner = self.card.body, body_rect(self.card, self.sheet)
            if isinstance(body, Plot):
                self._place = frame_of(body, inner, self._held or self._zoom.ranges)
            elif isinstance(body, Table):
                self._place = grid_of(body, inner, self._scroll)
        return self._place

    def point_of(self, x: float, y: float) -> QPointF:
        """Where a point of the plot lies in this widget."""
        assert isinstance(self.place, Frame)
        return QPointF(self.place.x.pixel(x), self.place.y.pixel(y)) * self.theme.zoom

    def paintEvent(self, event: QEvent) -> None:
        if not self.card:
            return
        with QPainter(self.viewport()) as painter:
            painter.scale(self.theme.zoom, self.theme.zoom)
            paper, body, place = Paper(painter, self.theme, "screen"), self.card.body, self.place
            paper.hurried = self._hurried
            self._places = paper.places = self._places if self._hurried else {}
            if isinstance(body, Plot) and isinstance(place, Frame):
                kept = self._backdrop.paint(
                    paper, body, place, self.sheet, self.devicePixelRatioF()
                )
                paint_heading(paper, self.card, self.sheet)
                finish_plot(paper, body, place, kept)
            else:
                painter.fillRect(self.sheet, self.theme.color("desk"))
                paint_border(paper, self.sheet)
                if isinstance(body, Table) and isinstance(place, Grid):
                    paint_heading(paper, self.card, self.sheet)
                    paint_table(paper, body, place)
                else:
                    paint_card(paper, self.card, self.sheet)
            self.blemishes = list(paper.blemishes)
            if self._hover:
                paint_hover(paper, self.sheet, place, *self._hover)

    def resizeEvent(self, event: Any) -> None:
        super().resizeEvent(event)
        self._place = None

    def _refresh(self) -> None:
        self._place = None
        self.viewport().update()

    def _come_to_rest(self) -> None:
        if self._hurried:
            self._hurried = False
            self.viewport().update()

    def _zoom_changed(self) -> None:
        self._hover = None
        self._refresh()
        self.zoomed.emit()


def _same_axes(before: Card, after: Card) -> bool:
    """Whether a zoom or scroll made on one card still means something on the other."""
    a, b = before.body, after.body
    if isinstance(a, Plot) and isinstance(b, Plot):
        return all(
            replace(p, range=None, ticks=None) == replace(q, range=None, ticks=None)
            for p, q in ((a.x, b.x), (a.y, b.y))
        )
    return isinstance(a, Table) and isinstance(b, Table) and a.current == b.current
