"""A question's right answer as it now stands, in words for its author."""

from gui.language import tr
from gui.lessons.question import (
    ChoiceQuestion,
    GoalQuestion,
    NumberQuestion,
    PlaceQuestion,
    Question,
)
from gui.numbers import number
from gui.spec.markup import Words, escaped
from gui.tabs import VIEWS
from gui.worker.screen import Screen


def right_answer(question: Question, screen: Screen | None) -> Words:
    """`screen` has the question's readings. It is None on a page of text alone."""
    values, texts = (screen.readings, screen.reading_texts) if screen else ({}, {})
    known = VIEWS[screen.scene.view].readings if screen else {}
    if missing := [it for it in question.readings if it not in known]:
        return _fault(tr("This view has no reading called “{name}”.", name=missing[0]))
    if isinstance(question, ChoiceQuestion):
        if (right := question.right_option(values)) is None:
            return _fault(tr("No option is right."))
        return _answer(f"({right + 1}) {question.options[right].text}")
    if isinstance(question, NumberQuestion):
        value = values.get(question.reading) if question.reading else question.value
        if value is None or isinstance(value, str | tuple) or value != value:
            return _fault(tr("The right answer is not a number here."))
        margin = question.tolerance * (abs(value) if question.relative else 1)
        return _answer(f"{number(value, 6)} ± {number(margin)}")
    if isinstance(question, PlaceQuestion):
        if values.get(question.reading) is None:
            return _fault(tr("There is no such point here."))
        return _answer(escaped(texts[question.reading]))
    if isinstance(question, GoalQuestion):
        if all(it.holds(values) for it in question.conditions):
            return _fault(tr("The goal is met before the student does anything."))
        now = "; ".join(f"{tr(known[it].title)} = {texts[it]}" for it in question.readings)
        return Words(escaped(tr("Not met at the start: {readings}", readings=now)), "green")
    return Words(tr("You read these answers yourself."), "muted")


def _answer(markup: str) -> Words:
    return Words(tr("Right answer now: {answer}", answer=markup), "green", bold=True)


def _fault(text: str) -> Words:
    return Words(escaped(text), "vermilion", bold=True)
