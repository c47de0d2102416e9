"""Readings: a view's numbers by name, for captions, questions and marking."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeAlias

import numpy as np

from core.messages import Message
from gui.numbers import number
from gui.spec.context import Context, S


class Place(NamedTuple):
    """A point in a plot, in the units of its axes."""

    x: float
    y: float


# A text is the name of something, such as a feature. None means that this scene has no such thing.
Value: TypeAlias = float | str | Place | None


@dataclass(frozen=True, eq=False)
class Reading(Generic[S]):
    """Its name in `View.readings` is stored in lessons, and so never changes."""

    title: Message  # a noun phrase, such as "the lasso's test error"
    value: Callable[[Context[S]], Value]  # it may call `presume`, as an answer does
    digits: Callable[[float], str] = number  # prints a number as the view's cards do
    card: str = ""  # the key of the plot that a place lies in
    # The parts that give the value away, each a card's key or "card/mark". Subtitles need no entry.
    shown_by: tuple[str, ...] = ()

    def text(self, value: Value) -> str:
        if isinstance(value, Place):
            return f"({self.digits(value.x)}, {self.digits(value.y)})"
        if isinstance(value, str):
            return value
        return "–" if value is None or np.isnan(value) else self.digits(value)
