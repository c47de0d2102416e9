"""The copy of a lesson that students get: its questions, without answers or explanations."""

from msgspec import structs

from gui.lessons.lesson import Bilingual, Lesson, Move, Page
from gui.lessons.question import ChoiceQuestion, NumberQuestion


def students_copy(lesson: Lesson) -> Lesson:
    pages = tuple(map(_without_answers, lesson.pages))
    return structs.replace(lesson, pages=pages, id=lesson.identity, students_copy=True)


def _without_answers(page: Page) -> Page:
    """Readings and later scenes stay, since they decide what the page has to withhold."""
    if not (question := page.question):
        return structs.replace(page, answer="")
    question = structs.replace(question, explanation=Bilingual())
    if isinstance(question, ChoiceQuestion):
        options = (structs.replace(it, reply=Bilingual(), right=False) for it in question.options)
        question = structs.replace(question, options=tuple(options))
    elif isinstance(question, NumberQuestion):
        question = structs.replace(question, value=None)
    later = (Move(it.scene, it.picture, clicks=it.clicks) for it in page.moves[question.after :])
    moves = *page.moves[: question.after], *later
    return structs.replace(page, answer="", question=question, moves=moves)
