"""A whole lesson as a PDF hand-out on A4: each scene's picture, with its words beneath."""

from collections.abc import Generator, Sequence
from dataclasses import replace

from PySide6.QtCore import QBuffer, QRectF, QSizeF

from core.work import Work, relay
from gui.export.figure import Figure, paint_figure, view_figure
from gui.export.footer import footer_of
from gui.export.pictures import pdf_document
from gui.export.window_thread import later_on_window_thread, on_window_thread
from gui.lessons.captions import answer_words, caption_words
from gui.lessons.lesson import Lesson
from gui.lessons.showing import Shown, showing
from gui.plots.markup_layout import lay_out
from gui.plots.painter import CENTER, Font, Painter
from gui.spec.cards import Board, Card, Text
from gui.spec.markup import Words
from gui.worker.jobs import Jobs

A4 = QSizeF(794, 1123)
PICTURE = QSizeF(1006, 510)  # two scenes fit a sheet, with their answers
MARGIN, WORDS = 48.0, 12  # and the size of the captions


def page_drawing(
    lesson: Lesson, index: int, jobs: Jobs, *, answers: bool
) -> Work[tuple[Figure, Shown]]:
    """A page's picture as the hand-out prints it, and what it was made from."""
    page = lesson.pages[index]
    stepped = not page.answer and any(it.clicks > 1 for it in page.moves[:1])
    shown = yield from relay(showing(page, page.clicks_for(stepped), jobs, answer=answers))
    screen = shown.screen
    board = (screen and screen.board) or Board(Card("", "", Text([])))
    size = PICTURE if screen else QSizeF(PICTURE.width(), 0)
    figure = view_figure(board, f"{index + 1}   {page.title}", size)
    yield replace(figure, footer=footer_of(screen) if screen else ""), shown


def handout(lesson: Lesson, title: str, jobs: Jobs, *, answers: bool) -> Work[bytes]:
    drawings, count = [], len(lesson.pages)
    for index in range(count):
        work = page_drawing(lesson, index, jobs, answers=answers)
        drawings.append((yield from relay(work, 0.7 * index / count, 0.7 * (index + 1) / count)))
    printing = _printing(lesson, title, drawings)
    try:
        for index in range(count):
            done = 0.7 + 0.3 * index / count
            yield from relay(on_window_thread(next, printing), done, done)
        yield (yield from relay(on_window_thread(next, printing), 1, 1))
    finally:
        later_on_window_thread(printing.close)


def _printing(
    lesson: Lesson, title: str, drawings: Sequence[tuple[Figure, Shown]]
) -> Generator[bytes, None, None]:
    """Pauses after each page of the lesson, and gives the file at the end."""
    buffer, width = QBuffer(), A4.width() - 2 * MARGIN
    with pdf_document(buffer, A4, title) as (painter, writer):
        sheet, y = 1, MARGIN

        def make_room(height: float) -> None:
            nonlocal sheet, y
            if y + height > A4.height() - MARGIN and y > MARGIN:
                writer.newPage()
                sheet, y = sheet + 1, MARGIN
            if y == MARGIN:
                _paint_margins(painter, f"{title}   {page.chapter}", sheet)

        for index, (page, (figure, shown)) in enumerate(zip(lesson.pages, drawings, strict=True)):
            scale = width / figure.size.width()
            notes = [Words(page.slide(page.clicks).notes)]
            texts = (
                caption_words(shown.slide),
                answer_words(shown.screen.answer) if shown.screen else notes,
            )
            lines = [
                line for it in texts for line in lay_out(it, width - 16, WORDS, shown.readings)
            ]

            if index and page.chapter != lesson.pages[index - 1].chapter:
                make_room(A4.height())
            make_room(figure.size.height() * scale + sum(it.height for it in lines[:8]) + 8)
            with painter.saved() as qt:
                qt.translate(MARGIN, y)
                qt.scale(scale, scale)
                paint_figure(painter, figure)
            y += figure.size.height() * scale + 4
            for line in lines:
                make_room(line.height)
                line.paint(painter, MARGIN + 8, y)
                y += line.height
            y += 18
            yield b""
    yield bytes(buffer.data().data())


def _paint_margins(painter: Painter, heading: str, sheet: int) -> None:
    rect = QRectF(0, 0, A4.width(), A4.height()).adjusted(MARGIN + 8, 0, -MARGIN - 8, 0)
    painter.text(heading, rect.left(), MARGIN - 16, Font(11), "muted", room=rect.width())
    painter.text(
        str(sheet), rect.center().x(), rect.bottom() - MARGIN / 2 - 4, Font(11), "muted", CENTER
    )
