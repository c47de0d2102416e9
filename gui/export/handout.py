"""Pages of a lesson as a hand-out on A4, with their notes and whole tables."""

from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF, QSizeF

from core.work import Work, relay
from gui.export.figure import MARGIN, Figure
from gui.export.printed_page import Click, PrintChoices, Printed, clicks_of, solving
from gui.export.sheets import NewSheet, Part, Prose, Sheets, flowed
from gui.language import tr
from gui.lessons.lesson import Lesson, Page
from gui.lessons.withholding import asked_click
from gui.plots.card import arrange, body_rect
from gui.plots.table import grid_of
from gui.spec.cards import Board, Card, Table
from gui.spec.markup import Words, escaped
from gui.worker.jobs import Jobs

PICTURE, FLAT_PICTURE = QSizeF(1006, 560), QSizeF(880, 370)  # for three or four cards; for fewer
MOST_ROWS, MOST_COLUMNS = 200, 40  # of a table that is printed whole


def handout(
    lesson: Lesson, title: str, choices: PrintChoices, jobs: Jobs, *, answers: bool
) -> Work[Sheets]:
    pages = []
    for done, index in enumerate(choices.pages):
        work = solving(_worth_printing(lesson.pages[index], answers=answers), jobs)
        share = done / len(choices.pages), (done + 1) / len(choices.pages)
        pages.append((yield from relay(work, *share)))

    def parts() -> Iterator[Part]:
        chapter = None
        for index, printed in zip(choices.pages, pages, strict=True):
            page = lesson.pages[index]
            if page.chapter != chapter:
                yield NewSheet(f"{title}   {(chapter := page.chapter)}")
            yield Prose([Words(escaped(f"{index + 1}\u2003{page.title}"), bold=True)], size=15)
            yield from _page(printed, choices)
            yield 18.0

    yield flowed(parts(), colour=choices.colour)


def _worth_printing(page: Page, *, answers: bool) -> list[Click]:
    """The first click or the one that asks, any that answers, and the last."""
    clicks, asked = clicks_of(page, answers=answers), asked_click(page)
    wanted = {asked, asked + bool(page.question), len(clicks) - 1}
    return [click for number, click in enumerate(clicks) if number in wanted]


def _page(clicks: Sequence[Printed], choices: PrintChoices) -> Iterator[Part]:
    """A picture or caption that is the same as the one before is not printed again."""
    before = None
    for printed in clicks:
        screen, slide = printed.shown.screen, printed.shown.slide
        size = PICTURE if screen and screen.board and len(screen.board.cards) > 2 else FLAT_PICTURE
        changed = not before or (before.scene, before.picture) != (slide.scene, slide.picture)
        figure = printed.figure(size, choices) if changed else None
        if figure:
            yield figure
        if changed or (before and before.caption != slide.caption):
            yield printed.caption
        yield from printed.below
        if figure:
            yield from _whole_tables(figure)
        yield 5.0
        before = slide
    if not clicks[-1].withholds:
        yield clicks[-1].notes._replace(size=11)


def _whole_tables(figure: Figure) -> Iterator[Part]:
    """Those that the figure has room for only a part of."""
    room = QRectF(0, 0, figure.size.width(), figure.size.height() - 80 - MARGIN)
    places = dict(arrange(figure.layout, room))
    for card in Board(figure.layout).cards:
        table = card.body
        if isinstance(table, Table) and any(grid_of(table, body_rect(card, places[card])).most):
            yield from _table(card, table)


def _table(card: Card, table: Table) -> Iterator[Part]:
    if len(table.rows) > MOST_ROWS or len(table.header) > MOST_COLUMNS:
        words = tr("“{table}” is too large to print whole. Export it as CSV.", table=card.title)
        yield Prose([Words(escaped(words), "muted")], size=11)
    else:
        yield 6.0
        yield Prose([Words(escaped(card.title), bold=True)])
        yield table
