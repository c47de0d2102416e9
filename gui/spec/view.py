"""A view: two functions of a scene, one for its controls and one for its cards."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic

from core.data.dataset import Dataset, Source
from core.messages import Message
from gui.spec.cards import Board
from gui.spec.context import Context, S
from gui.spec.controls import Control
from gui.spec.readings import Reading
from gui.spec.script import Script

_BUILT_ON_SQUARES = Message("This view is built on the squared error.")


@dataclass(frozen=True, eq=False)
class View(Generic[S]):
    key: str  # its name in lesson files, such as "race.step"
    title: Message
    question: Message  # the one question that it answers
    settings: type[S]  # views with the same class share their values
    controls: Callable[[Context[S]], Sequence[Control]]
    board: Callable[[Context[S]], Board]
    # The hidden answers of exercises, by the name that a lesson's page gives.
    answers: Mapping[str, Callable[[Context[S]], str]] = field(default_factory=dict)
    # Whether it has anything to say about a table that the user opens.
    shows: Callable[[Dataset], bool] = lambda _: True
    readings: Mapping[str, Reading[S]] = field(default_factory=dict)
    script: Callable[[Context[S]], Script] | None = None  # if it fits, selects or descends
    # Why it cannot take the logistic loss. None if it can, by way of `context.loss`.
    squared_only: Message | None = _BUILT_ON_SQUARES


@dataclass(frozen=True, eq=False)
class Tab:
    title: Message
    views: Sequence[View[Any]]


class Unsuitable(Exception):
    """Raised by a view that cannot use the current data: why not, and what would suit it."""

    def __init__(self, reason: str, *offers: Source) -> None:
        super().__init__(reason)
        self.offers = offers
