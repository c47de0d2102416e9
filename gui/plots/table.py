"""Painting the part of a table that is in sight."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import accumulate, chain
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF

from gui.plots.paper import LEFT, RIGHT, Paper, Type
from gui.plots.prose import as_span
from gui.spec.cards import Span, Table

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
            known[j] = max(Type(13, it.bold or not i).width(it.text) for i, it in enumerate(cells))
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


def paint_table(paper: Paper, table: Table, grid: Grid) -> None:
    rect, height = grid.rect, grid.row_height
    width = sum(width for _, _, width in grid.columns)
    for place, index in enumerate([None, *grid.rows]):
        strip = QRectF(rect.left(), rect.top() + place * height, width, height)
        if index is not None and index == table.current:
            paper.wash(strip, "wash", radius=3)
        elif place and place % 2 == 0:
            paper.wash(strip, "desk", 0.7)
        row = table.header if index is None else table.rows[index]
        for j, left, cell_width in grid.columns:
            cell = row[j]
            if index is None:
                cell = (
                    Span(cell, "muted", True) if isinstance(cell, str) else replace(cell, bold=True)
                )
            box = QRectF(left, strip.top(), cell_width, height)
            _paint_cell(paper, as_span(cell), box, grid.size, j < table.text_columns)
    y = rect.top() + height
    paper.line(paper.pen("faint", 1), rect.left(), y, rect.left() + width, y)
    _paint_scroll_bars(paper, table, grid)


def _paint_cell(paper: Paper, cell: Span, box: QRectF, size: int, flush_left: bool) -> None:
    if cell.fill:
        paper.wash(box.adjusted(1, 1, -1, -1), cell.fill, 0.18, radius=3)
    x, align = (box.left() + PADDING, LEFT) if flush_left else (box.right() - PADDING, RIGHT)
    room = box.width() - PADDING - 1
    paper.text(cell.text, x, box.center().y(), Type(size, cell.bold), cell.color, align, room)


def _paint_scroll_bars(paper: Paper, table: Table, grid: Grid) -> None:
    rect = grid.rect
    if grid.most.row:
        length = max(rect.height() * len(grid.rows) / len(table.rows), 24)
        top = rect.top() + (rect.height() - length) * grid.scroll.row / grid.most.row
        paper.wash(QRectF(rect.right() - 6, top, 6, length), "faint", radius=3)
    if grid.most.column:
        length = max(rect.width() * len(grid.columns) / len(table.header), 24)
        left = rect.left() + (rect.width() - length) * grid.scroll.column / grid.most.column
        paper.wash(QRectF(left, rect.bottom() - 6, length, 6), "faint", radius=3)
