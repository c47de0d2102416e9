"""Noisy points on a sine curve, with the powers of x as features."""

from dataclasses import replace
from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from core.arrays import Floats
from core.data.dataset import Dataset, Source
from core.data.generated import Draw
from core.messages import Message

MOST_DEGREE = 15
MOST_POINTS = 200
FRESH_POINTS = 1000

_SUPERSCRIPTS = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")

_Point = tuple[Annotated[float, Meta(ge=0, le=1)], Annotated[float, Meta(ge=-10, le=10)]]
REDRAWS = Meta(extra={"clears": ["placed"]})


def true_curve(x: Floats) -> Floats:
    return np.sin(2 * np.pi * x)


def powers(x: Floats, degree: int) -> Floats:
    """The columns x, x², … up to the degree."""
    return np.asarray(x[:, None] ** np.arange(1, degree + 1))


@lru_cache(32)  # seeding takes longer than fitting, and each ghost has its own draw
def _standard_noise(draw: int) -> Floats:
    return np.random.RandomState(draw).standard_normal(MOST_POINTS)


@lru_cache(1)  # they stay the same while a point is dragged
def _fresh_draws(draw: int, noise: float) -> tuple[Floats, Floats]:
    random = np.random.RandomState([draw, 1])
    x = random.uniform(0, 1, FRESH_POINTS)
    return powers(x, MOST_DEGREE), true_curve(x) + noise * random.normal(size=FRESH_POINTS)


class Sine(Source, frozen=True, tag="sine"):
    """t = sin 2πx + noise. It trains on all its points and tests on fresh draws."""

    title = Message("Sine polynomial")
    test_share = 0.0
    standardise = False
    can_split = False

    degree: Annotated[
        int, Meta(ge=0, le=MOST_DEGREE, title="Degree M", description="The highest power of x.")
    ] = 9
    count: Annotated[
        int,
        Meta(ge=2, le=MOST_POINTS, title="Points N", description="How many points to draw."),
        REDRAWS,
    ] = 10
    noise: Annotated[
        float,
        Meta(
            ge=0, le=1, title="Noise", description="The standard deviation of the target's noise."
        ),
        REDRAWS,
    ] = 0.2
    draw: Annotated[Draw, REDRAWS] = 1
    # Points placed by hand, which stand in for the drawn ones.
    placed: Annotated[tuple[_Point, ...], Meta(min_length=2, max_length=MOST_POINTS)] | None = None

    def points(self) -> tuple[Floats, Floats]:
        if self.placed is not None:
            x, t = np.array(self.placed).T
            return x, t
        x = np.linspace(0, 1, self.count)
        return x, true_curve(x) + self.noise * _standard_noise(self.draw)[: self.count]

    def sample(self) -> Dataset:
        """The training points alone."""
        exponents = ["", *map(str, range(2, self.degree + 1))][: self.degree]
        names = tuple("x" + exponent.translate(_SUPERSCRIPTS) for exponent in exponents)
        x, t = self.points()
        return Dataset(powers(x, self.degree), t, names, "t")

    def load(self) -> Dataset:
        sample, (X, t) = self.sample(), _fresh_draws(self.draw, self.noise)
        return replace(sample, fresh=replace(sample, X=X[:, : self.degree], y=t))
