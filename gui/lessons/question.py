"""The five kinds of question that a page can ask. Their words are in `gui.spec.markup`'s form."""

import operator
import secrets
from collections.abc import Mapping
from typing import Annotated, Literal, TypeAlias

from msgspec import Meta, Struct

from gui.lessons.bilingual import Bilingual
from gui.spec.readings import Value

MOST_OPTIONS = 10
MOST_CONDITIONS = 10

Tolerance = Annotated[float, Meta(ge=0)]
Count = Annotated[int, Meta(ge=0)]

_ORDERS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def new_id() -> str:
    """An identity for a new question or lesson."""
    return secrets.token_hex(6)


class Condition(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    """Written as a list: ["nonzero", "=", 3], or ["lasso-error", "<", "ridge-error"]."""

    reading: str
    relation: Literal["=", "!=", "<", "<=", ">", ">=", "is"]
    other: float | str  # a number or another reading; after "is", the text that the reading has
    tolerance: Tolerance = 0.0  # of "=" and "!="

    @property
    def readings(self) -> tuple[str, ...]:
        if isinstance(self.other, str) and self.relation != "is":
            return self.reading, self.other
        return (self.reading,)

    def holds(self, values: Mapping[str, Value]) -> bool:
        """It never holds of a reading that has no value."""
        left, *rest = map(values.get, self.readings)
        right = rest[0] if rest else self.other
        if left is None or right is None:
            return False
        if isinstance(left, str | tuple) or isinstance(right, str | tuple):
            return self.relation not in _ORDERS and (left == right) != (self.relation == "!=")
        if self.relation in _ORDERS:
            return bool(_ORDERS[self.relation](left, right))
        gap = abs(left - right)
        return bool(gap > self.tolerance if self.relation == "!=" else gap <= self.tolerance)


Conditions = Annotated[tuple[Condition, ...], Meta(max_length=MOST_CONDITIONS)]


class Option(Struct, frozen=True, forbid_unknown_fields=True):
    text: Bilingual
    reply: Bilingual = Bilingual()  # to a student who picks it
    right: bool = False  # unless another option's `when` holds
    when: Conditions = ()  # it is the right one if all of these hold


class _Question(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, tag_field="kind"):
    id: Annotated[str, Meta(min_length=1, max_length=64)]  # unique in its lesson; answers name it
    prompt: Bilingual
    hint: Bilingual = Bilingual()
    explanation: Bilingual = Bilingual()
    after: Count = 0  # the moves made before it is asked; the later ones give the answer away
    read_after: Count | None = None  # the moves made before its readings are taken, if not `after`
    hide: tuple[str, ...] = ()  # parts that give it away, beside those that its readings name

    @property
    def readings(self) -> tuple[str, ...]:
        """The names of the readings that decide the right answer."""
        return ()


class ChoiceQuestion(_Question, frozen=True, kw_only=True, tag="choice"):
    options: Annotated[tuple[Option, ...], Meta(max_length=MOST_OPTIONS)]

    @property
    def readings(self) -> tuple[str, ...]:
        return _readings_of(tuple(it for option in self.options for it in option.when))

    def right_option(self, values: Mapping[str, Value]) -> int | None:
        """The first whose conditions hold, or else the first that is marked right."""
        options = list(enumerate(self.options))
        met = [i for i, it in options if it.when and all(each.holds(values) for each in it.when)]
        return next(iter(met or [i for i, it in options if it.right]), None)


class NumberQuestion(_Question, frozen=True, kw_only=True, tag="number"):
    reading: str = ""
    value: float | None = None  # the right answer, where there is no reading
    tolerance: Tolerance = 0.0
    relative: bool = False  # whether the tolerance is a share of the right answer

    @property
    def readings(self) -> tuple[str, ...]:
        return (self.reading,) if self.reading else ()


class PlaceQuestion(_Question, frozen=True, kw_only=True, tag="place"):
    """A prediction on a plot."""

    reading: str  # one whose value is a Place
    tolerance: Tolerance = 0.08  # a distance, in widths and heights of the plot

    @property
    def readings(self) -> tuple[str, ...]:
        return (self.reading,)


class GoalQuestion(_Question, frozen=True, kw_only=True, tag="goal"):
    conditions: Conditions  # all must hold of the scene that the student makes

    @property
    def readings(self) -> tuple[str, ...]:
        return _readings_of(self.conditions)


class SentencesQuestion(_Question, frozen=True, kw_only=True, tag="sentences"):
    """A few sentences, kept for the teacher to read."""


Question: TypeAlias = (
    ChoiceQuestion | NumberQuestion | PlaceQuestion | GoalQuestion | SentencesQuestion
)


def _readings_of(conditions: tuple[Condition, ...]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for it in conditions for name in it.readings))
