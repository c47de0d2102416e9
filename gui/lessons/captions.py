"""A page's words, styled the same in the window and in a hand-out."""

from gui.language import tr
from gui.lessons.lesson import Page
from gui.spec.cards import Paragraph, Span
from gui.spec.markup import plain


def page_words(page: Page, *, titled: bool = True, task: bool = True) -> list[Paragraph]:
    title = [Span(f"{page.title}   ", bold=True)] if titled else []
    caption, to_try = plain(str(page.caption)), plain(str(page.task))
    return [[*title, f"{caption} ", Span(to_try if task else "", "blue")]]


def answer_words(answer: str | None) -> list[Paragraph]:
    if answer is None:
        return []
    first, *rest = answer.split("\n")
    return [[Span(tr("Answer") + "   ", "green", bold=True), first], *rest]
