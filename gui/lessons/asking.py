"""A page's question, worked out without the window: what it withholds, and its right answer."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np
from msgspec import structs

from core.work import Work, relay
from gui.language import language, tr
from gui.lessons.lesson import Page
from gui.lessons.question import (
    ChoiceQuestion,
    Condition,
    GoalQuestion,
    NumberQuestion,
    PlaceQuestion,
    Question,
)
from gui.lessons.showing import Shown, showing
from gui.lessons.withholding import (
    UNKNOWN,
    asked_click,
    concealed,
    plot_key,
    revealing_click,
    withholding,
)
from gui.numbers import number
from gui.plots.scales import along, ranges_of, zoom_of
from gui.spec.cards import Board, Card, Plot
from gui.spec.marks import Label, Mark, Points
from gui.spec.markup import escaped, readings_in
from gui.spec.names import glossary
from gui.spec.readings import Place, Value
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from gui.worker.screen import Screen, solve

LETTERS = "ABCDEFGHIJ"  # of the options


@dataclass(frozen=True)
class Key:
    """The right answer to a page's question, and the readings that its words quote."""

    given: Mapping[str, str] = field(default_factory=dict)  # for the prompt, options and hint
    found: Mapping[str, str] = field(default_factory=dict)  # for the replies and explanation
    text: str = ""  # the right answer as plain text; an option is its letter
    option: int | None = None
    value: float | None = None
    place: Place | None = None
    plot: Plot | None = None  # that the place lies in, as it was asked

    def distance(self, guess: Place) -> float:
        """From the right place, in widths and heights of the plot."""
        assert self.place and self.plot
        plot, ranges = self.plot, zoom_of(self.plot) or ranges_of(self.plot)
        sides = zip((plot.x, plot.y), guess, self.place, ranges, strict=True)
        with np.errstate(all="ignore"):
            gaps = [
                np.diff(along([a, b], axis.log))[0] / (last - first)
                for axis, a, b, (first, last) in sides
            ]
        return math.hypot(*gaps)


class Posed(NamedTuple):
    """A question as paper needs it. All its words are markup, with their readings filled in later.

    Lay out `prompt`, `options` and `hint` with `key.given`, and `explanation` with `key.found`.
    """

    shown: Shown  # the picture, caption and notes
    prompt: str
    options: tuple[str, ...]  # each begins with its letter
    hint: str
    right: str  # empty before the answer, and for sentences
    explanation: str  # empty before the answer
    key: Key


def posing(page: Page, jobs: Jobs, *, answered: bool = False) -> Work[Posed]:
    """A page that has a question, before the answer is given or after."""
    question = page.question
    assert question
    key = yield from relay(solving_key(page, jobs), 0, 0.5)
    if answered:
        slide, screen = yield from relay(showing(page, revealing_click(page), jobs), 0.5, 1)
        if key.place and screen and screen.board:
            board = with_marks(screen.board, plot_key(page), truth_marks(key.place))
            screen = replace(screen, board=board)
    else:
        slide, screen = yield from relay(showing_unanswered(page, asked_click(page), jobs), 0.5, 1)
    choices = question.options if isinstance(question, ChoiceQuestion) else ()
    options = tuple(f"**{LETTERS[i]}**\u2002{it.text}" for i, it in enumerate(choices))
    right = escaped(key.text) if key.option is None else options[key.option]
    words = (right, str(question.explanation)) if answered else ("", "")
    yield Posed(
        Shown(slide, screen), str(question.prompt), options, str(question.hint), *words, key
    )


def showing_unanswered(page: Page, click: int, jobs: Jobs) -> Work[Shown]:
    """As `showing`, without what gives away the answer to the page's question."""
    slide = page.slide(click)
    if not (slide.scene and page.question):
        yield from showing(page, click, jobs)
        return
    picture, names = withholding(page, slide.picture), (*slide.readings, *page.question.readings)
    screen = yield from relay(solve(slide.scene, jobs, picture=picture, readings=names))
    yield Shown(slide, concealed(page, screen))


def solving_key(page: Page, jobs: Jobs) -> Work[Key]:
    """It is of the page as it was written, whatever has been done to its controls since."""
    question = page.question
    assert question
    choices = question.options if isinstance(question, ChoiceQuestion) else ()
    before = readings_in(str(question.prompt), str(question.hint), *(str(o.text) for o in choices))
    after = readings_in(str(question.explanation), *(str(it.reply) for it in choices))
    asked = page.slide(asked_click(page))
    moves = question.after if question.read_after is None else question.read_after
    read = page.slide(page.clicks_for(moves))
    names = (*question.readings, *after, *before)
    if not (asked.scene and read.scene and names):
        yield _answered(page, Key(), {})
        return
    picture = withholding(page, asked.picture)
    first = yield from relay(solve(asked.scene, jobs, picture=picture, readings=names), 0, 0.5)
    last, given = first, first.reading_texts
    if read.scene != asked.scene:
        last = yield from relay(solve(read.scene, jobs, readings=names), 0.5, 1)
    elif isinstance(question, NumberQuestion | PlaceQuestion):
        given |= dict.fromkeys(question.readings, UNKNOWN)
    bodies = (
        (it.body for it in first.board.cards if it.key == plot_key(page)) if first.board else ()
    )
    plot = next((it for it in bodies if isinstance(it, Plot)), None)
    yield _answered(page, Key(given, last.reading_texts, plot=plot), values_of(last))


def values_of(screen: Screen) -> dict[str, Value]:
    """Its readings for conditions, which name a built-in feature in English in any language."""
    names = glossary(screen.scene.data.source, language())
    english = {translated: name for name, translated in names.items()}
    return {
        name: english.get(it, it) if isinstance(it, str) else it
        for name, it in screen.readings.items()
    }


def truth_marks(place: Place) -> list[Mark]:
    return [
        Points([place.x], [place.y], 22, "ring", color="green", name=tr("the answer")),
        Label(tr("the answer"), *place, "above", color="green"),
    ]


def with_marks(board: Board, card_key: str, marks: list[Mark]) -> Board:
    """The marks lie on top of the plot's own, and their labels find a place first."""
    labels = [it for it in marks if isinstance(it, Label)]
    shapes = [it for it in marks if not isinstance(it, Label)]

    def marked(card: Card) -> Card:
        if card.key != card_key or not isinstance(plot := card.body, Plot):
            return card
        return replace(card, body=replace(plot, marks=[*labels, *plot.marks, *shapes]))

    return board.with_cards(marked)


def _answered(page: Page, key: Key, values: Mapping[str, Value]) -> Key:
    question: Question | None = page.question
    match question:
        case ChoiceQuestion() if (option := question.right_option(values)) is not None:
            return replace(key, option=option, text=LETTERS[option])
        case NumberQuestion():
            value = values.get(question.reading) if question.reading else question.value
            if not isinstance(value, str | tuple | None) and math.isfinite(value):
                text = key.found[question.reading] if question.reading else number(value, 10)
                return replace(key, value=float(value), text=text)
        case PlaceQuestion() if key.plot and isinstance(at := values.get(question.reading), Place):
            return replace(key, place=at, text=key.found[question.reading])
        case GoalQuestion():
            return replace(key, text="; ".join(_in_words(page, it) for it in question.conditions))
    return key


def _in_words(page: Page, condition: Condition) -> str:
    known = VIEWS[page.scene.view].readings if page.scene else {}
    left, *right = (tr(known[it].title) if it in known else it for it in condition.readings)
    _, relation, other, tolerance = structs.astuple(condition)
    sign = {"!=": "≠", "<=": "≤", ">=": "≥", "is": "="}.get(relation, relation)
    other = right[0] if right else other if isinstance(other, str) else number(other, 6)
    return f"{left} {sign} {other}" + (f" ± {number(tolerance)}" if tolerance else "")
