"""Data drawn from a known linear model, so that estimates can be held against the truth."""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta

from core.data.dataset import Dataset, Source
from core.messages import Message
from core.work import Progress, Work

DRAWS = 10_000

Draw = Annotated[
    int,
    Meta(ge=0, le=DRAWS - 1, title="Draw", description="Each number gives another random sample."),
]
Noise = Annotated[
    float,
    Meta(ge=0, le=5, title="Noise", description="The standard deviation of the target's noise."),
]
Rows = Annotated[int, Meta(ge=5, le=10_000, title="Rows N", description="How many rows to draw.")]

_SUBSCRIPTS = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")


def numbered(stem: str, count: int) -> tuple[str, ...]:
    """The names x₁, x₂, … for the stem "x"."""
    return tuple(stem + str(j + 1).translate(_SUBSCRIPTS) for j in range(count))


class Line(Source, frozen=True, tag="line"):
    """t = 0.8 + 1.5 x + noise. Left raw: standardised, its contours would be circles."""

    title = Message("Line")
    test_share = 0.0
    standardise = False

    draw: Draw = 0

    def load(self) -> Dataset:
        random = np.random.RandomState(self.draw)
        x = random.uniform(-0.5, 2.0, 20).round(2)
        t = (0.8 + 1.5 * x + random.normal(0, 0.45, 20)).round(2)
        return Dataset(x[:, None], t, ("x",), "t", true_weights=np.array([1.5]))


class Generated(Source, frozen=True, tag="generated"):
    """Normal features, features i and j correlated by ρ^|i - j|. Only a few of them matter."""

    title = Message("Generated")

    rows: Rows = 100
    features: Annotated[
        int, Meta(ge=1, le=2000, title="Features D", description="How many features to draw.")
    ] = 20
    true_features: Annotated[
        int,
        Meta(
            ge=0,
            le=2000,
            title="True features",
            description="How many features the target really depends on.",
        ),
    ] = 5
    correlation: Annotated[
        float,
        Meta(
            ge=0,
            le=0.99,
            title="Correlation",
            description="The correlation between neighbouring features.",
        ),
    ] = 0.3
    noise: Noise = 1.0
    draw: Draw = 0

    def loading(self) -> Work[Dataset]:
        random = np.random.RandomState(self.draw)
        rho, X = self.correlation, np.empty((self.rows, self.features))
        column = random.standard_normal(self.rows)
        for j in range(self.features):
            if j:
                column = rho * column + math.sqrt(1 - rho**2) * random.standard_normal(self.rows)
            X[:, j] = column
            yield Progress(j / self.features)
        count = min(self.true_features, self.features)
        sizes, signs = np.linspace(2, 0.5, count), (-1.0) ** np.arange(count)
        w = np.zeros(self.features)
        w[random.permutation(self.features)[:count]] = sizes * signs
        t = X @ w + self.noise * random.standard_normal(self.rows)
        yield Dataset(X, t, numbered("x", self.features), "t", true_weights=w)
