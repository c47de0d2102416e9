"""A page's words, styled the same in the window and in a hand-out."""

from gui.language import tr
from gui.scenes.lesson import Page
from gui.views.cards import Paragraph, Span


def page_words(page: Page, answer: str | None, *, titled: bool = True) -> list[Paragraph]:
    title = [Span(f"{page.title}   ", bold=True)] if titled else []
    paragraphs: list[Paragraph] = [[*title, f"{page.caption} ", Span(str(page.task), "blue")]]
    if answer is not None:
        first, *rest = answer.split("\n")
        paragraphs += [[Span(tr("Answer") + "   ", "green", bold=True), first], *rest]
    return paragraphs
