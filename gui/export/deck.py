"""Pages of a lesson as a 16:9 deck, with a slide for each click."""

from collections.abc import Generator, Sequence
from dataclasses import replace

from PySide6.QtCore import QSizeF

from core.work import Work, relay
from gui.export.printed_page import PrintChoices, Printed, clicks_of, solving
from gui.export.sheets import Prose, Sheet, Sheets
from gui.lessons.lesson import Lesson
from gui.plots.markup_layout import TextLine
from gui.plots.painter import RIGHT
from gui.spec.markup import Words, escaped
from gui.worker.jobs import Jobs

SLIDE, SIDE, HEAD, FOOT = QSizeF(1280, 720), 44.0, 62.0, 26.0
WIDTH, HEIGHT = SLIDE.width() - 2 * SIDE, SLIDE.height() - HEAD - FOOT
ZOOM = 1.3  # of the cards' text and lines


def deck(lesson: Lesson, choices: PrintChoices, jobs: Jobs, *, answers: bool) -> Work[Sheets]:
    pages = []
    for done, index in enumerate(choices.pages):
        work = solving(clicks_of(lesson.pages[index], answers=answers), jobs)
        share = done / len(choices.pages), (done + 1) / len(choices.pages)
        pages.append((yield from relay(work, *share)))

    def slides() -> Sheets:
        for index, clicks in zip(choices.pages, pages, strict=True):
            yield from _slides(index, str(lesson.pages[index].title), clicks, choices)

    yield slides()


def _slides(index: int, title: str, clicks: Sequence[Printed], choices: PrintChoices) -> Sheets:
    """The picture keeps its size from click to click."""
    heading = yield from _fitted([Prose([Words(escaped(title), bold=True)])], 28, HEAD - 16)
    words = []
    for it in clicks:
        if it.shown.screen:
            words.append((yield from _fitted([it.caption, *it.below], 21, 0.4 * HEIGHT)))
        else:
            texts = [it.caption, it.notes, *it.below]
            words.append((yield from _fitted(texts, 27, HEIGHT - 20, gaps=True)))
    room = max(map(_height, words)) if clicks[0].shown.screen else HEIGHT - 20
    for printed, lines in zip(clicks, words, strict=True):
        sheet = Sheet(SLIDE, choices.colour)
        if figure := printed.figure(QSizeF(WIDTH + 24, HEIGHT - room - 6), choices):
            sheet.add_figure(replace(figure, zoom=ZOOM), SIDE - 12, HEAD)
        sheet.add_lines(heading, SIDE, 14)
        sheet.add_lines(lines, SIDE, HEAD + HEIGHT - room)
        sheet.add_remark(str(index + 1), SLIDE.width() - 16, SLIDE.height() - 14, RIGHT)
        yield sheet


def _fitted(
    texts: Sequence[Prose], size: int, room: float, *, gaps: bool = False
) -> Generator[None, None, list[TextLine]]:
    """In type of this size, or as much smaller as it takes to fit."""
    while True:
        lines: list[TextLine] = []
        for text in texts:
            more = yield from text._replace(size=size).lines(WIDTH)
            if gaps and lines and more:
                more[0].space += size / 2
            lines += more
        if _height(lines) <= room or size <= 6:
            return lines
        size -= 1 + size // 16


def _height(lines: Sequence[TextLine]) -> float:
    return sum(line.height for line in lines)
