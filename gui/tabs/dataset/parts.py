"""What several views of this tab draw alike."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from core.arrays import Floats, Ints
from core.exploration import Errors
from gui.language import tr
from gui.numbers import number
from gui.views import (
    Control,
    Data,
    Gesture,
    Heading,
    Line,
    Mark,
    Points,
    Rule,
    source_controls,
    split_controls,
)

T = TypeVar("T")

MOST_POINTS = 2000  # in a scatter plot


class Lazy(Sequence[T]):
    """Items that are made only when they are looked at, and kept for a while."""

    def __init__(self, length: int, item: Callable[[int], T]) -> None:
        self._places, self._item = range(length), lru_cache(256)(item)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        place = self._places[index]
        return list(map(self._item, place)) if isinstance(place, range) else self._item(place)


def data_controls(data: Data) -> list[Control]:
    """The data set's dials, and its split if they leave room."""
    controls: list[Control] = []
    if dials := source_controls(data):
        controls += [Heading(tr("Data")), *dials]
    if len(dials) < 3:
        controls += [Heading(tr("Split and scale")), *split_controls(data)]
    return controls


def some_rows(rows: int) -> Ints:
    """All the rows, or as many as a scatter plot takes, evenly spaced."""
    return np.linspace(0, rows - 1, min(rows, MOST_POINTS)).round().astype(np.intp)


def sample_words(rows: int) -> list[str]:
    """A remark, if `some_rows` leaves any out."""
    words = tr("{shown:,} of {rows:,} rows shown", shown=MOST_POINTS, rows=rows)
    return [words] if rows > MOST_POINTS else []


def point_look(count: int) -> tuple[float, float]:
    """The size and opacity at which this many points still show their density."""
    return (7.5, 0.9) if count <= 120 else (6, 0.7) if count <= 600 else (4.5, 0.55)


def span_of(values: Floats) -> tuple[float, float]:
    """From 0 to round numbers past the values, so that small changes leave an axis still."""
    low, high = float(values.min(initial=0)), float(values.max(initial=0))
    if low == high:
        return -1.0, 1.0
    step = 10.0 ** math.floor(math.log10((high - low) / 2.5))
    return math.floor(low / step) * step, math.ceil(high / step) * step


def error_words(errors: Errors) -> str:
    train, test = map(number, errors)
    if math.isnan(errors.test):
        return tr("training MSE {train} · no test rows", train=train)
    return tr("training MSE {train} · test MSE {test}", train=train, test=test)


def error_curves(train: Floats, test: Floats, at: int, drag: Gesture) -> list[Mark]:
    """Errors against a count from 0 up, with a cursor to drag."""
    counts = np.arange(len(train))
    marks: list[Mark] = [
        Line(counts, train, 2, "dashed", "end", color="muted", name=tr("train")),
    ]
    if not np.isnan(test).all():
        marks.append(Line(counts, test, named_at="end", name=tr("test")))
    return [
        *marks,
        Rule(x=at, drag=drag),
        Points(at, train[at], 9, color="muted"),
        Points(at, test[at], 9),
    ]
