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
    words = []
    for it in clicks:
        if it.shown.screen:
            texts = [*(it.recap or [it.caption]), *it.below]
            words.append((yield from _fitted(texts, 20, 0.34 * HEIGHT)))
        else:
            texts = [it.caption, *[it.notes] * (not it.withholds), *it.recap, *it.below]
            words.append((yield from _fitted(texts, 30, HEIGHT - 60, gaps=True)))
    room, named = max(map(_height, words)), [Prose([Words(escaped(title), "blue", True)])]
    heading = yield from _fitted(named, 26 if clicks[0].shown.screen else 34, HEAD - 12)
    for printed, lines in zip(clicks, words, strict=True):
        sheet, bottom = Sheet(SLIDE, choices.colour), HEAD + HEIGHT - room
        figure = printed.figure(QSizeF(WIDTH + 24, bottom - 6), choices)
        if figure and figure.formula and figure.titles:  # the formula shares the title's line
            taken = max((x + box.width for it in heading for x, box in it.boxes), default=0) / ZOOM
            sheet.add_figure(replace(figure, zoom=ZOOM, indent=taken), SIDE - 12, 4)
        elif figure:
            size = figure.size - QSizeF(0, HEAD - 6)
            sheet.add_figure(replace(figure, zoom=ZOOM, size=size), SIDE - 12, HEAD - 6)
        sheet.add_lines(heading, SIDE, 12 if figure else 26)
        sheet.add_lines(lines, SIDE, bottom if figure else HEAD + 40 + (HEIGHT - 60 - room) / 4)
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
