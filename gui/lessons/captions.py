"""A page's words, styled the same in the window and in a hand-out."""

from gui.language import tr
from gui.lessons.lesson import Page
from gui.spec.cards import Paragraph, Span


def page_words(page: Page, *, titled: bool = True, task: bool = True) -> list[Paragraph]:
    title = [Span(f"{page.title}   ", bold=True)] if titled else []
    return [[*title, f"{page.caption} ", Span(str(page.task) if task else "", "blue")]]


def answer_words(answer: str | None) -> list[Paragraph]:
    if answer is None:
        return []
    first, *rest = answer.split("\n")
    return [[Span(tr("Answer") + "   ", "green", bold=True), first], *rest]
