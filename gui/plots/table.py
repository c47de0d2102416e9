"""A table that scrolls. Only the part in sight is measured and painted."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from typing import Any, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainterPath
from PySide6.QtWidgets import QGraphicsSceneWheelEvent

from gui.plots.drawing import Drawing
from gui.plots.painter import LEFT, RIGHT, Font, Painter
from gui.plots.prose import as_span
from gui.spec.cards import Span, Table
from gui.theme import Theme

PADDING = 6.0
BAR = 10.0  # the room that a scroll bar takes
_WIDEST, _LOWEST_ROW = 190.0, 15.5


class Scroll(NamedTuple):
    row: int = 0
    column: int = 0  # how many after the first are out of sight


@dataclass(frozen=True)
class Grid:
    rect: QRectF
    size: int
    row_height: float
    rows: range
    columns: list[tuple[int, float, float]]  # number, left edge and width
    scroll: Scroll
    most: Scroll

    def cell_at(self, point: QPointF) -> tuple[int, int] | None:
        row = self.rows.start + int((point.y() - self.rect.top()) // self.row_height) - 1
        found = [j for j, left, width in self.columns if left <= point.x() < left + width]
        return (row, found[0]) if found and row in self.rows else None


class TableItem(Drawing):
    edited = Signal(object)
    changed = Signal()  # it has scrolled, and has to be set again

    table: Table
    grid: Grid
    scroll: Scroll | None = None
    _unspent = 0.0  # of a row or column, so that a trackpad's small turns add up

    def set_table(self, table: Table, rect: QRectF, theme: Theme) -> None:
        self.table, self.grid = table, grid_of(table, rect, self.scroll)
        self.set_drawing(self._paint, rect, theme)

    def _paint(self, painter: Painter) -> None:
        paint_table(painter, self.table, self.grid)
        _paint_scroll_bars(painter, self.table, self.grid)

    def shape(self) -> QPainterPath:
        path = QPainterPath()
        path.addRect(self.boundingRect())
        return path

    def hover(self, at: QPointF | None) -> tuple[Qt.CursorShape, str]:
        """The cursor for this place, and the whole text of a cell that is cut short."""
        if at is None or not (cell := self.grid.cell_at(at)):
            return Qt.CursorShape.ArrowCursor, ""
        text = as_span(self.table.rows[cell[0]][cell[1]]).text
        return (
            Qt.CursorShape.PointingHandCursor if self.table.click else Qt.CursorShape.ArrowCursor,
            text[:400] if f"cut short: {text}" in self.blemishes else "",
        )

    def mouseClickEvent(self, event: Any) -> None:
        if self._follow_scroll_bar(event.pos(), event.pos()):
            return
        if self.table.click and (cell := self.grid.cell_at(event.pos())):
            self.scroll = self.grid.scroll
            self.edited.emit(self.table.click(*cell))

    def mouseDragEvent(self, event: Any) -> None:
        event.accept()
        self._follow_scroll_bar(event.buttonDownPos(), event.pos())

    def wheelEvent(self, event: QGraphicsSceneWheelEvent) -> None:
        shift = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        down = event.orientation() == Qt.Orientation.Vertical and self.grid.most.row and not shift
        self._unspent += event.delta() / (40 if down else 120)
        self._unspent -= (steps := round(self._unspent))
        row, column = self.grid.scroll
        self._scroll_to(Scroll(row - steps, column) if down else Scroll(row, column - steps))

    def _follow_scroll_bar(self, pressed: QPointF, at: QPointF) -> bool:
        rect, most, (row, column) = self.grid.rect, self.grid.most, self.grid.scroll
        if most.row and pressed.x() > rect.right() - BAR:
            row = round((at.y() - rect.top() - 12) / (rect.height() - 24) * most.row)
        elif most.column and pressed.y() > rect.bottom() - BAR:
            column = round((at.x() - rect.left() - 12) / (rect.width() - 24) * most.column)
        else:
            return False
        self._scroll_to(Scroll(row, column))
        return True

    def _scroll_to(self, scroll: Scroll) -> None:
        self.scroll = scroll
        self.changed.emit()


def grid_of(table: Table, rect: QRectF, scroll: Scroll | None = None) -> Grid:
    """Without a `scroll`, the current row is brought into sight."""
    count, column_count = len(table.rows), len(table.header)
    width_of = _measurer(table, max(_WIDEST, rect.width() / 3))
    room = rect.width() - (BAR if rect.height() / (count + 1) < _LOWEST_ROW else 0)

    def fits(size: int) -> bool:
        edges = accumulate(width_of(j, size) for j in range(column_count))
        return all(edge <= room for edge in edges)

    size = next(filter(fits, (13, 12, 11)), None)
    last_column = 0 if size else _last_scroll(column_count, room, lambda j: width_of(j, 13))
    height = rect.height() - (0 if size else BAR)
    row_height = min(height / (count + 1), 26.0)
    if row_height < _LOWEST_ROW:
        row_height = max(height, 30) / max(height // 21, 2)
    size = min(size or 13, int(row_height - 3))
    shown = min(count, max(round(height / row_height) - 1, 1))

    most = Scroll(count - shown, last_column)
    scroll = scroll or Scroll((table.current or 0) - shown + 2, 0)
    scroll = Scroll(*(max(0, min(at, end)) for at, end in zip(scroll, most, strict=True)))

    widths: dict[int, float] = {}
    for j in chain(range(min(column_count, 1)), range(1 + scroll.column, column_count)):
        if len(widths) > 1 and sum(widths.values()) + width_of(j, size) > room:
            break
        widths[j] = width_of(j, size)
    columns, left = [], rect.left()
    spare = (room - sum(widths.values())) / max(len(widths), 1)
    for j, width in widths.items():
        columns.append((j, left, width + spare))
        left += width + spare
    rows = range(scroll.row, scroll.row + shown)
    return Grid(rect, size, row_height, rows, columns, scroll, most)


def _measurer(table: Table, widest: float) -> Callable[[int, int], float]:
    """A column's width at a size of text, judged by its heading and its first and last rows."""
    count = len(table.rows)
    sample = [table.header, *(table.rows[i] for i in {*range(min(count, 20)), count - 1} - {-1})]
    known: dict[int, float] = {}

    def width_of(j: int, size: int) -> float:
        if j not in known:
            cells = (as_span(row[j]) for row in sample)
            known[j] = max(Font(13, it.bold or not i).width(it.text) for i, it in enumerate(cells))
        return min(known[j] * size / 13, widest) + 2 * PADDING

    return width_of


def _last_scroll(count: int, room: float, width_of: Callable[[int], float]) -> int:
    """How far to scroll for the last column to come into sight."""
    room -= width_of(0)
    for j in range(count - 1, 0, -1):
        room -= width_of(j)
        if room < 0:
            return min(j, count - 2)
    return 0


def paint_table(painter: Painter, table: Table, grid: Grid) -> None:
    rect, height = grid.rect, grid.row_height
    width = sum(width for _, _, width in grid.columns)
    for place, index in enumerate([None, *grid.rows]):
        strip = QRectF(rect.left(), rect.top() + place * height, width, height)
        if index is not None and index == table.current:
            painter.fill(strip, "wash", radius=3)
        elif place and place % 2 == 0:
            painter.fill(strip, "desk", 0.7)
        row = table.header if index is None else table.rows[index]
        for j, left, cell_width in grid.columns:
            cell = row[j]
            if index is None:
                cell = (
                    Span(cell, "muted", True) if isinstance(cell, str) else replace(cell, bold=True)
                )
            box = QRectF(left, strip.top(), cell_width, height)
            _paint_cell(painter, as_span(cell), box, grid.size, j < table.text_columns)
    y = rect.top() + height
    painter.line(painter.pen("faint", 1), rect.left(), y, rect.left() + width, y)


def _paint_cell(painter: Painter, cell: Span, box: QRectF, size: int, flush_left: bool) -> None:
    if cell.fill:
        painter.fill(box.adjusted(1, 1, -1, -1), cell.fill, 0.18, radius=3)
    x, align = (box.left() + PADDING, LEFT) if flush_left else (box.right() - PADDING, RIGHT)
    room = box.width() - PADDING - 1
    painter.text(cell.text, x, box.center().y(), Font(size, cell.bold), cell.color, align, room)


def _paint_scroll_bars(painter: Painter, table: Table, grid: Grid) -> None:
    rect = grid.rect
    if grid.most.row:
        length = max(rect.height() * len(grid.rows) / len(table.rows), 24)
        top = rect.top() + (rect.height() - length) * grid.scroll.row / grid.most.row
        painter.fill(QRectF(rect.right() - 6, top, 6, length), "faint", radius=3)
    if grid.most.column:
        length = max(rect.width() * len(grid.columns) / len(table.header), 24)
        left = rect.left() + (rect.width() - length) * grid.scroll.column / grid.most.column
        painter.fill(QRectF(left, rect.bottom() - 6, length, 6), "faint", radius=3)
