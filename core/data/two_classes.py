"""Two clouds of points in a plane, one for each class."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from core.arrays import Floats
from core.data.dataset import Dataset, Source
from core.data.generated import Draw
from core.data.sine import FRESH_POINTS, MOST_POINTS, REDRAWS
from core.messages import Message

REACH = 5.0  # no point is farther from 0 along either axis

_DIRECTION = np.array([0.88, 0.475])  # from the centre of class 0 to that of class 1
_Coordinate = Annotated[float, Meta(ge=-REACH, le=REACH)]
_Point = tuple[_Coordinate, _Coordinate, Literal[0, 1]]


@lru_cache(4)  # the fresh draws stay the same while a point is dragged
def _drawn(count: int, distance: float, draw: int, stream: int) -> Floats:
    """A row (x₁, x₂, t) for each point. The classes take turns."""
    t = np.arange(count) % 2
    X = np.random.RandomState([draw, stream]).standard_normal((count, 2))
    X += np.outer(t - 0.5, distance * _DIRECTION)
    return np.column_stack([X.clip(-REACH, REACH), t])


class TwoClasses(Source, frozen=True, tag="two-classes"):
    """Each class is a standard normal cloud. It trains on all points and tests on fresh ones."""

    title = Message("Two classes")
    test_share = 0.0
    standardise = False
    can_split = False

    count: Annotated[
        int,
        Meta(ge=4, le=MOST_POINTS, title="Points N", description="How many points to draw."),
        REDRAWS,
    ] = 30
    distance: Annotated[
        float,
        Meta(
            ge=0,
            le=6,
            title="Distance",
            description="How far apart the centres of the two classes are.",
        ),
        REDRAWS,
    ] = 2.5
    draw: Annotated[Draw, REDRAWS] = 0
    # Points placed by hand, which stand in for the drawn ones.
    placed: Annotated[tuple[_Point, ...], Meta(min_length=3, max_length=MOST_POINTS)] | None = None

    def points(self) -> Floats:
        if self.placed is not None:
            return np.array(self.placed, float)
        return _drawn(self.count, self.distance, self.draw, 0)

    def load(self) -> Dataset:
        rows, fresh = self.points(), _drawn(FRESH_POINTS, self.distance, self.draw, 1)
        sample = Dataset(rows[:, :2], rows[:, 2], ("x₁", "x₂"), "t")
        return replace(sample, fresh=replace(sample, X=fresh[:, :2], y=fresh[:, 2]))
