"""A page's words, styled the same in the window and on paper."""

from gui.language import tr
from gui.lessons.lesson import Slide
from gui.spec.markup import Words, escaped


def caption_words(slide: Slide, title: str = "", *, task: bool = True) -> list[Words]:
    words = [Words(escaped(title), bold=True), Words(slide.caption)]
    return [*words, Words(slide.task, "blue")] if task else words


def answer_words(answer: str | None) -> list[Words]:
    return [] if answer is None else [Words(tr("Answer"), "green", True), Words(escaped(answer))]
