"""A question's right answer as it now stands, in words for its author."""

from gui.language import tr
from gui.lessons.asking import LETTERS, Key, values_of
from gui.lessons.question import (
    ChoiceQuestion,
    GoalQuestion,
    NumberQuestion,
    Question,
    SentencesQuestion,
)
from gui.numbers import number
from gui.spec.markup import Words, escaped
from gui.tabs import VIEWS
from gui.worker.screen import Screen


def right_answer(question: Question, key: Key, screen: Screen | None) -> Words:
    """`screen` is the page as the question is asked. A page of text alone has none."""
    known = VIEWS[screen.scene.view].readings if screen else {}
    if missing := [it for it in question.readings if it not in known]:
        return _fault(tr("This view has no reading called “{name}”.", name=missing[0]))
    match question:
        case SentencesQuestion():
            return Words(tr("You read these answers yourself."), "muted")
        case ChoiceQuestion() if key.option in range(len(question.options)):
            assert key.option is not None
            return _answer(f"{LETTERS[key.option]}\u2002{question.options[key.option].text}")
        case ChoiceQuestion():
            return _fault(tr("No option is right."))
        case NumberQuestion() if key.value is not None:
            margin = question.tolerance * (abs(key.value) if question.relative else 1)
            return _answer(f"{number(key.value, 6)} ± {number(margin)}")
        case NumberQuestion():
            return _fault(tr("The right answer is not a number here."))
        case GoalQuestion():
            values = values_of(screen) if screen else {}
            if all(it.holds(values) for it in question.conditions):
                return _fault(tr("The goal is met before the student does anything."))
    return _answer(escaped(key.text)) if key.text else _fault(tr("There is no such point here."))


def _answer(markup: str) -> Words:
    return Words(tr("Right answer now: {answer}", answer=markup), "green", bold=True)


def _fault(text: str) -> Words:
    return Words(escaped(text), "vermilion", bold=True)
