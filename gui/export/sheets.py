"""Text, figures and tables flowed over sheets of paper, and sheets as a PDF."""

from collections.abc import Callable, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple, TypeAlias

from PySide6.QtCore import QBuffer, QRectF, QSizeF

from core.work import Work, relay
from gui.export.figure import Figure, paint_figure
from gui.export.pictures import pdf_document
from gui.export.window_thread import later_on_window_thread, on_window_thread
from gui.plots.markup_layout import TextLine, laying_out
from gui.plots.painter import CENTER, Font, Painter
from gui.plots.table import Scroll, grid_of, paint_table
from gui.spec.cards import Table
from gui.spec.markup import Words
from gui.theme import Theme

A4, MARGIN = QSizeF(794, 1123), 52.0
WIDTH = A4.width() - 2 * MARGIN
TABLE_ROW = 16.0
_PATIENCE = 0.01  # seconds to wait for a formula before letting the window work


class Prose(NamedTuple):
    words: Sequence[Words]
    readings: Mapping[str, str] = {}
    size: int = 12

    def lines(self, width: float) -> Generator[None, None, list[TextLine]]:
        lines = []
        for line in laying_out(self.words, width, self.size, self.readings, _PATIENCE):
            if line:
                lines.append(line)
            else:
                yield None
        return lines


class NewSheet(NamedTuple):
    heading: str  # of this sheet and those that follow


class Together(NamedTuple):
    """Parts that begin a new sheet, rather than be divided between two."""

    parts: Sequence[Prose | Figure | float]


# A figure is scaled to the sheet's width, a table is printed whole, and a number is a blank height.
Part: TypeAlias = Prose | Figure | Table | NewSheet | Together | float


@dataclass
class Sheet:
    size: QSizeF
    colour: bool = True
    strokes: list[Callable[[Painter], object]] = field(default_factory=list)

    def add_figure(self, figure: Figure, x: float, y: float, scale: float = 1.0) -> None:
        def paint(painter: Painter) -> None:
            with painter.saved() as qt:
                qt.translate(x, y)
                qt.scale(scale, scale)
                paint_figure(painter, figure)

        self.strokes.append(paint)

    def add_lines(self, lines: Iterable[TextLine], x: float, top: float) -> None:
        for line in lines:
            self.strokes.append(partial(_paint_line, line, x, top))
            top += line.height

    def add_remark(self, text: str, x: float, y: float, align: float = 0.0) -> None:
        self.strokes.append(lambda it: it.text(text, x, y, Font(11), "muted", align, WIDTH))

    def paint(self, painter: Painter) -> None:
        painter.theme = Theme(colour=self.colour)
        painter.fill(QRectF(0, 0, *self.size.toTuple()), "paper")
        for stroke in self.strokes:
            stroke(painter)


def _paint_line(line: TextLine, x: float, top: float, painter: Painter) -> None:
    line.paint(painter, x, top)


# Sheets are made on the window's thread. A None is a pause, for the window's other work.
Sheets: TypeAlias = Iterator[Sheet | None]


def flowed(parts: Iterable[Part], *, colour: bool = True) -> Sheets:
    """The parts down sheets of A4. A figure stays with the lines just before and after it."""
    sheet, count, heading, y = Sheet(A4, colour), 0, "", MARGIN
    waiting: list[TextLine] = []  # a heading, which goes wherever the next part goes

    def room_for(height: float) -> Iterator[Sheet]:
        nonlocal sheet, count, y
        height += sum(it.height for it in waiting)
        if y + height > A4.height() - MARGIN and sheet.strokes:
            yield sheet
            sheet, y = Sheet(A4, colour), MARGIN
        if not sheet.strokes and height < A4.height():
            count += 1
            sheet.add_remark(heading, MARGIN, MARGIN - 20)
            sheet.add_remark(str(count), A4.width() / 2, A4.height() - MARGIN / 2, CENTER)
        sheet.add_lines(waiting, MARGIN, y)
        y += sum(it.height for it in waiting)
        waiting.clear()

    for part in _unpacked(parts):
        yield None
        match part:
            case Together():
                yield from room_for(min((yield from _height_of(part)), A4.height() - 2 * MARGIN))
            case NewSheet():
                yield from room_for(A4.height())
                heading = part.heading
            case Figure():
                scale = (WIDTH + 12) / part.size.width()
                yield from room_for(scale * part.size.height() + 40)
                sheet.add_figure(part, MARGIN - 6, y, scale)
                y += scale * part.size.height()
            case Prose() if all(it.bold for it in part.words):
                waiting += (yield from part.lines(WIDTH))[:4]
            case Prose():
                for line in (yield from part.lines(WIDTH)):
                    yield from room_for(line.height)
                    sheet.add_lines([line], MARGIN, y)
                    y += line.height
            case Table():
                scroll: Scroll | None = Scroll()
                while scroll:
                    yield from room_for(min(len(part.rows) - scroll.row + 2, 8) * TABLE_ROW)
                    fitting = int((A4.height() - MARGIN - y) / TABLE_ROW)
                    height = min(len(part.rows) - scroll.row + 2, fitting) * TABLE_ROW
                    scroll = _add_table(sheet, part, QRectF(MARGIN, y, WIDTH, height), scroll)
                    y += height + 6
            case _:
                yield from room_for(0)
                y += part
    if waiting:
        yield from room_for(0)
    if sheet.strokes:
        yield sheet


def _unpacked(parts: Iterable[Part]) -> Iterator[Part]:
    for part in parts:
        yield from (part, *part.parts) if isinstance(part, Together) else [part]


def _height_of(together: Together) -> Generator[None, None, float]:
    height = 0.0
    for part in together.parts:
        if isinstance(part, Prose):
            height += sum(it.height for it in (yield from part.lines(WIDTH)))
        elif isinstance(part, Figure):
            height += (WIDTH + 12) * part.size.height() / part.size.width()
        else:
            height += part
    return height


def _add_table(sheet: Sheet, table: Table, rect: QRectF, scroll: Scroll) -> Scroll | None:
    """As much as fits from `scroll` on. Gives where to go on: down first, and then across."""
    rows = range(scroll.row, min(scroll.row + int(rect.height() / TABLE_ROW) - 2, len(table.rows)))
    columns = [0, *range(1 + scroll.column, len(table.header))]
    header, texts = [table.header[j] for j in columns], max(table.text_columns - scroll.column, 1)
    # Every stretch of rows is measured by the whole table, so that all have the same columns.
    whole = Table(header, [[row[j] for j in columns] for row in table.rows], texts)
    grid = grid_of(whole, QRectF(rect.topLeft(), QSizeF(WIDTH, 30 * len(table.rows) + 60)))
    grid = replace(grid, rect=rect, rows=rows, row_height=TABLE_ROW, size=min(grid.size, 11))
    sheet.strokes.append(lambda painter: paint_table(painter, whole, grid))
    if rows.stop < len(table.rows):
        return Scroll(rows.stop, scroll.column)
    shown = scroll.column + max(len(grid.columns) - 1, 1)
    return Scroll(0, shown) if shown + 1 < len(table.header) else None


def first_of(sheets: Sheets) -> Work[Sheet]:
    while not (sheet := (yield from relay(on_window_thread(next, sheets), 1, 1))):
        pass
    yield sheet


def printing(sheets: Sheets, size: QSizeF, title: str) -> Work[bytes]:
    """A PDF of the sheets, which all have this size."""

    def pages() -> Generator[bytes, None, None]:
        buffer, first = QBuffer(), True
        with pdf_document(buffer, size, title) as (painter, writer):
            for sheet in sheets:
                if sheet:
                    if not first:
                        writer.newPage()
                    first = False
                    sheet.paint(painter)
                yield b""
        yield bytes(buffer.data().data())

    writing = pages()
    try:
        while not (file := (yield from relay(on_window_thread(next, writing)))):
            pass
        yield file
    finally:
        later_on_window_thread(writing.close)
