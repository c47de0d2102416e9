"""What each click of a page puts on paper, with its answer or without."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple, TypeAlias

from msgspec import structs
from PySide6.QtCore import QSizeF

from core.work import Work, relay
from gui.export.figure import Figure
from gui.export.footer import footer_of
from gui.export.sheets import Prose
from gui.language import tr
from gui.lessons.asking import posing, showing_unanswered
from gui.lessons.captions import answer_words
from gui.lessons.lesson import Page
from gui.lessons.question import ChoiceQuestion
from gui.lessons.showing import Shown, showing
from gui.lessons.withholding import asked_click, revealing_click
from gui.spec.markup import Words
from gui.worker.jobs import Jobs
from gui.worker.screen import solve


class PrintChoices(NamedTuple):
    pages: Sequence[int]  # of the lesson, from 0
    colour: bool = True
    titles: bool = True  # of the cards
    footer: bool = True


class Printed(NamedTuple):
    shown: Shown
    below: Sequence[Prose] = ()  # its question, or its answer
    recap: Sequence[Prose] = ()  # the question again, for an answer on a slide of its own
    withholds: bool = False  # its answer is yet to come, and the notes could give it away

    @property
    def caption(self) -> Prose:
        return Prose([Words(self.shown.slide.caption)], self.shown.readings)

    @property
    def notes(self) -> Prose:
        return Prose([Words(self.shown.slide.notes)], self.shown.readings)

    def figure(self, size: QSizeF, choices: PrintChoices) -> Figure | None:
        if not ((screen := self.shown.screen) and screen.board):
            return None
        footer = footer_of(screen) if choices.footer else ""
        return Figure(
            screen.board.layout,
            size,
            formula=screen.board.formula,
            footer=footer,
            titles=choices.titles,
            colour=choices.colour,
        )


Click: TypeAlias = Callable[[Jobs], Work[Printed]]


def clicks_of(page: Page, *, answers: bool) -> list[Click]:
    """In the order of the clicker. Without answers they stop where one would be given away."""
    if page.question:
        clicks: list[Click] = [partial(_before, page, it) for it in range(asked_click(page))]
        later = range(revealing_click(page) + 1, page.clicks + 1)
        after: list[Click] = [partial(_plain, page, it) for it in later]
        clicks.append(partial(_question, page))
        return [*clicks, partial(_reply, page), *after] if answers else clicks
    if page.answer:
        clicks = [partial(_exercise, page, it) for it in range(page.clicks + 1)]
        return [*clicks, partial(_answer, page)] if answers else clicks[:1]
    return [partial(_plain, page, it) for it in range(page.clicks + 1)]


def _plain(page: Page, click: int, jobs: Jobs) -> Work[Printed]:
    yield Printed((yield from relay(showing(page, click, jobs))))


def _before(page: Page, click: int, jobs: Jobs) -> Work[Printed]:
    """A click that leads up to the question."""
    yield Printed((yield from relay(showing_unanswered(page, click, jobs))))


def _question(page: Page, jobs: Jobs) -> Work[Printed]:
    posed = yield from relay(posing(page, jobs))
    prompt = [Words(tr("Question"), "blue", True), Words(posed.prompt)]
    texts = [prompt, *([Words(it)] for it in posed.options)]
    yield Printed(posed.shown, [Prose(it, posed.key.given) for it in texts], withholds=True)


def _reply(page: Page, jobs: Jobs) -> Work[Printed]:
    posed = yield from relay(posing(page, jobs, answered=True))
    right = Prose([Words(tr("Answer"), "green", True), Words(posed.right)], posed.key.given)
    reply = ""
    if isinstance(page.question, ChoiceQuestion) and posed.key.option is not None:
        reply = str(page.question.options[posed.key.option].reply)
    why = Prose([Words(f"{reply} {posed.explanation}".strip())], posed.key.found)
    yield Printed(posed.shown, [right, why], [Prose([Words(posed.prompt)], posed.key.given)])


def _exercise(page: Page, click: int, jobs: Jobs) -> Work[Printed]:
    """Its task is the question, and the cards' subtitles would answer it."""
    slide = page.slide(click)
    assert slide.scene
    picture = structs.replace(slide.picture, subtitles=False)
    work = solve(slide.scene, jobs, picture=picture, readings=slide.readings)
    shown = Shown(slide, (yield from relay(work)))
    yield Printed(shown, [Prose([Words(slide.task, "blue")], shown.readings)], withholds=True)


def _answer(page: Page, jobs: Jobs) -> Work[Printed]:
    shown = yield from relay(showing(page, page.clicks, jobs, answer=True))
    yield Printed(shown, [Prose(answer_words(shown.screen.answer if shown.screen else None))])


def solving(clicks: Sequence[Click], jobs: Jobs) -> Work[list[Printed]]:
    printed = []
    for done, click in enumerate(clicks):
        printed.append(
            (yield from relay(click(jobs), done / len(clicks), (done + 1) / len(clicks)))
        )
    yield printed
