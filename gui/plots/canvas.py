"""A card on the screen. It paints what it is given, and turns the mouse into edits."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QPainter, QWheelEvent
from PySide6.QtWidgets import QWidget

from gui.plots.backdrop import Backdrop
from gui.plots.card import body_rect, finish_plot, paint_border, paint_card, paint_heading
from gui.plots.frame import Frame, Ranges, frame_of
from gui.plots.hits import Hit, hit_at
from gui.plots.hover import paint_hover
from gui.plots.paper import Paper
from gui.plots.prose import as_span
from gui.plots.table import BAR, Grid, Scroll, grid_of, paint_table
from gui.plots.zoom import Zoom
from gui.theme import Theme
from gui.views.cards import Card, Plot, Table
from gui.views.compare import looks_same
from gui.views.marks import Gesture, Pointer, Points, Rule

REST = 150  # milliseconds without a change, after which the card is painted with care

Cursor = Qt.CursorShape
Hover = tuple[QPointF, str, Hit | None]


class Canvas(pg.GraphicsView):
    edited = Signal(object)
    dragging = Signal(bool)
    menu_wanted = Signal(object)  # where, on the desktop
    zoomed = Signal()

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, background=None)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAcceptDrops(False)  # they are the window's
        self.card: Card | None = None
        self.theme = Theme()
        self.blemishes: list[str] = []
        self._place: Frame | Grid | None = None
        self._backdrop = Backdrop()
        self._zoom = Zoom(self.scene(), self._zoom_changed)
        self._scroll: Scroll | None = None
        self._held: Ranges | None = None  # the axes, which keep still during a drag
        self._pressed: QPointF | None = None
        self._follow: Callable[[QPointF], None] | None = None
        self._hover: Hover | None = None
        self._hurried = False
        self._moving = QTimer(self, singleShot=True, interval=REST)
        self._moving.timeout.connect(self._come_to_rest)

    def show_card(self, card: Card, theme: Theme, *, afresh: bool) -> None:
        """`afresh` forgets the zoom, scroll and any drag, as when the view or the data changes."""
        before, self.card = self.card, card
        if afresh or not before or not _same_axes(before, card):
            self._zoom.reset()
            self._scroll = None
        if afresh:
            self._end_drag()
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

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton:
            return
        self._pressed = at = self._at(event)
        place = self.place
        if isinstance(place, Grid):
            self._follow = self._scroll_bar_at(place, at)
        elif isinstance(place, Frame) and (found := self._gesture_at(at, "drag")):
            self._follow = self._mover(place, at, *found)
        elif isinstance(place, Frame) and self.is_zoomed:
            self._follow = self._zoom.panner(place, at)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._at(event)
        if self._pressed is not None and (at - self._pressed).manhattanLength() > 2:
            self._pressed = None  # it is no click
        if not self._follow:
            self._look_at(at)
        elif self._pressed is None:
            self._follow(at)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked, self._pressed = self._pressed, None
        self._end_drag()
        if clicked is None or not self.card:
            return
        body, place = self.card.body, self.place
        if isinstance(body, Table) and isinstance(place, Grid):
            if body.click and (cell := place.cell_at(clicked)):
                self._scroll = place.scroll
                self.edited.emit(body.click(*cell))
        else:
            self._perform(clicked, "click")

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if not self._perform(QPointF(event.pos()) / self.theme.zoom, "right_click"):
            self.menu_wanted.emit(event.globalPos())

    def wheelEvent(self, event: QWheelEvent) -> None:
        place, turn = self.place, event.angleDelta()
        if isinstance(place, Frame) and not self._follow:
            self._zoom.turn(place, self._at(event), turn.y() / 120)
        elif isinstance(place, Grid):
            sideways = event.modifiers() & Qt.KeyboardModifier.ShiftModifier or not place.most.row
            down, across = (0, turn.x() + turn.y()) if sideways else (turn.y(), turn.x())
            row, column = place.scroll
            self._scroll_to(Scroll(row - round(down / 40), column - round(across / 120)))

    def leaveEvent(self, event: QEvent) -> None:
        self._set_hover(None)

    def _at(self, event: QMouseEvent | QWheelEvent) -> QPointF:
        return event.position() / self.theme.zoom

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

    def _gesture_at(self, at: QPointF, kind: str) -> tuple[Gesture, Hit | None] | None:
        """What a drag, click or right click would do here: a mark's doing, or else the plot's."""
        plot, frame = self.card and self.card.body, self.place
        if not (isinstance(plot, Plot) and isinstance(frame, Frame)):
            return None
        if not frame.box.adjusted(-9, -9, 9, 9).contains(at):
            return None
        if hit := hit_at(plot, frame, at.x(), at.y(), lambda mark: getattr(mark, kind)):
            return getattr(hit.mark, kind), hit
        on_a_handle = kind == "click" and hit_at(plot, frame, at.x(), at.y(), lambda it: it.drag)
        gesture = getattr(plot, kind, None)
        return (gesture, None) if gesture and not on_a_handle else None

    def _perform(self, at: QPointF, kind: str) -> bool:
        frame, found = self.place, self._gesture_at(at, kind)
        if found and isinstance(frame, Frame):
            gesture, hit = found
            place = frame.x.value(at.x()), frame.y.value(at.y())
            self.edited.emit(gesture(Pointer(*place, hit.item if hit else 0)))
        return found is not None

    def _mover(
        self, frame: Frame, start: QPointF, gesture: Gesture, hit: Hit | None
    ) -> Callable[[QPointF], None]:
        grip = QPointF()  # a point taken off its centre does not jump to the mouse
        if hit and isinstance(hit.mark, Points):
            x, y = frame.pixels(hit.mark.x, hit.mark.y)
            grip = QPointF(x[hit.item], y[hit.item]) - start

        def follow(at: QPointF) -> None:
            if not self._held:
                self._held, self._hover = frame.ranges, None
                self.dragging.emit(True)
            to, moved, area = at + grip, at - start, frame.area
            travel = moved.x() / area.width(), -moved.y() / area.height()
            place = frame.x.value(to.x()), frame.y.value(to.y())
            self.edited.emit(gesture(Pointer(*place, hit.item if hit else 0, *travel)))

        return follow

    def _end_drag(self) -> None:
        self._follow = None
        if self._held:
            self._held = None
            self._refresh()
            self.dragging.emit(False)

    def _scroll_bar_at(self, grid: Grid, start: QPointF) -> Callable[[QPointF], None] | None:
        rect = grid.rect
        upright = bool(grid.most.row) and start.x() > rect.right() - BAR
        if not upright and not (grid.most.column and start.y() > rect.bottom() - BAR):
            return None

        def follow(at: QPointF) -> None:
            row = round((at.y() - rect.top() - 12) / (rect.height() - 24) * grid.most.row)
            column = round((at.x() - rect.left() - 12) / (rect.width() - 24) * grid.most.column)
            self._scroll_to(
                Scroll(row, grid.scroll.column) if upright else Scroll(grid.scroll.row, column)
            )

        self._pressed = None
        follow(start)
        return follow

    def _scroll_to(self, scroll: Scroll) -> None:
        self._scroll, self._hover = scroll, None
        self._refresh()

    def _look_at(self, at: QPointF) -> None:
        """Show by the cursor what can be done here, and name what lies beneath."""
        card, place = self.card, self.place
        cursor = Cursor.ArrowCursor
        hover: Hover | None = None
        if card and at.y() < body_rect(card, self.sheet).top() - 4:
            heading = f"{card.title}  {card.subtitle}  {card.note or ''}".strip()
            hover = (at, heading, None) if self.blemishes else None
        elif card and isinstance(card.body, Table) and isinstance(place, Grid):
            if cell := place.cell_at(at):
                cursor = Cursor.PointingHandCursor if card.body.click else cursor
                text = as_span(card.body.rows[cell[0]][cell[1]]).text
                hover = (at, text[:400], None) if f"cut short: {text}" in self.blemishes else None
        elif card and isinstance(card.body, Plot) and isinstance(place, Frame):
            drag, click = self._gesture_at(at, "drag"), self._gesture_at(at, "click")
            if click and click[1] and not (drag and drag[1]):
                cursor = Cursor.PointingHandCursor
            elif drag:
                cursor = _drag_cursor(drag[1])
            elif click:
                cursor = Cursor.CrossCursor
            hit = hit_at(card.body, place, at.x(), at.y(), _is_named)
            if hit and place.box.contains(at):
                hover = at, hit.description(), hit
        self.viewport().setCursor(cursor)
        self._set_hover(hover)

    def _set_hover(self, hover: Hover | None) -> None:
        if hover or self._hover:
            self._hover = hover
            self.viewport().update()


def _is_named(mark: Any) -> bool:
    return bool(mark.name or len(getattr(mark, "names", getattr(mark, "row_names", ()))))


def _drag_cursor(hit: Hit | None) -> Cursor:
    if hit and isinstance(hit.mark, Rule):
        return Cursor.SizeVerCursor if hit.mark.x is None else Cursor.SizeHorCursor
    return Cursor.OpenHandCursor


def _same_axes(before: Card, after: Card) -> bool:
    """Whether a zoom or scroll made on one card still means something on the other."""
    a, b = before.body, after.body
    if isinstance(a, Plot) and isinstance(b, Plot):
        return all(
            replace(p, range=None, ticks=None) == replace(q, range=None, ticks=None)
            for p, q in ((a.x, b.x), (a.y, b.y))
        )
    return isinstance(a, Table) and isinstance(b, Table) and a.current == b.current
