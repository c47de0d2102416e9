"""A canvas that turns the mouse into edits, and into zooming, scrolling and hovering."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from gui.plots.canvas import Canvas, Hover
from gui.plots.card import body_rect
from gui.plots.frame import Frame
from gui.plots.hits import Hit, hit_at
from gui.plots.prose import as_span
from gui.plots.table import BAR, Grid, Scroll
from gui.spec.cards import Card, Plot, Table
from gui.spec.marks import Gesture, Pointer, Points, Rule
from gui.theme import Theme

Cursor = Qt.CursorShape


class PointingCanvas(Canvas):
    edited = Signal(object)
    dragging = Signal(bool)
    menu_wanted = Signal(object)  # where, on the desktop

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._pressed: QPointF | None = None  # where, for as long as it could be a click
        self._follow: Callable[[QPointF], None] | None = None

    def show_card(self, card: Card, theme: Theme, *, afresh: bool) -> None:
        if afresh:
            self.let_go()
        super().show_card(card, theme, afresh=afresh)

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
        self.let_go()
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

    def let_go(self) -> None:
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
