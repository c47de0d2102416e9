"""Data made to trip up one way of choosing features each."""

from typing import Annotated

import numpy as np
from msgspec import Meta

from core.arrays import Floats
from core.data.dataset import Dataset, Source
from core.data.generated import Draw, Generated, Rows, numbered
from core.messages import Message

Features = Annotated[
    int, Meta(ge=1, le=60, title="Features D", description="How many features to draw.")
]


def _linear(X: Floats, leading_weights: list[float], noise: Floats) -> Dataset:
    w = np.zeros(X.shape[1])
    w[: len(leading_weights)] = leading_weights
    return Dataset(X, X @ w + noise, numbered("x", len(w)), "t", true_weights=w)


class HiddenPair(Source, frozen=True, tag="hidden-pair"):
    """x₁ and x₂ are nearly equal, and their small difference is most of the target.

    Alone, each says almost nothing about it, so a filter prefers the weak x₃, x₄ and x₅.
    """

    title = Message("Hidden pair")

    rows: Rows = 600
    draw: Draw = 0

    def load(self) -> Dataset:
        random = np.random.RandomState(self.draw)
        X = random.standard_normal((self.rows, 8))
        shared, difference = X[:, 0].copy(), 0.05 * X[:, 1]
        X[:, 0], X[:, 1] = shared + difference, shared - difference
        return _linear(X, [10, -10, 0.4, -0.35, 0.3], random.normal(0, 0.3, self.rows))


class Decoy(Source, frozen=True, tag="decoy"):
    """The target is x₁ + x₂, and x₃ is a blurred copy of that sum.

    x₃ is the best single feature, so forward search takes it first and can never give it back.
    """

    title = Message("Decoy")

    rows: Rows = 200
    draw: Draw = 0

    def load(self) -> Dataset:
        random = np.random.RandomState(self.draw)
        X = random.standard_normal((self.rows, 8))
        X[:, 2] = X[:, 0] + X[:, 1] + 0.7 * X[:, 2]
        return _linear(X, [1, 1], random.normal(0, 0.3, self.rows))


class Twins(Source, frozen=True, tag="twins"):
    """x₁ and x₂ are two measurements of one thing, and so are x₃ and x₄. The rest are noise.

    Either twin predicts as well as the other, so the lasso's choice between them is luck.
    """

    title = Message("Twins")

    rows: Rows = 100
    difference: Annotated[
        float,
        Meta(
            ge=0,
            le=1,
            title="Twins' difference",
            description="The standard deviation of the difference between two twins.",
        ),
    ] = 0.01
    draw: Draw = 1

    def load(self) -> Dataset:
        random = np.random.RandomState(self.draw)
        X = random.standard_normal((self.rows, 8))
        for j in (0, 2):
            shared, half = X[:, j].copy(), self.difference / 2 * X[:, j + 1]
            X[:, j], X[:, j + 1] = shared + half, shared - half
        return _linear(X, [1, 1, -0.6, -0.6], random.standard_normal(self.rows))


class PureNoise(Source, frozen=True, tag="pure-noise"):
    """The target has nothing to do with any feature. Whatever a search finds is luck."""

    title = Message("Pure noise")
    test_share = 0.75

    rows: Rows = 120
    features: Features = 20
    draw: Draw = 2

    def load(self) -> Dataset:
        return Generated(self.rows, self.features, 0, correlation=0, draw=self.draw).load()


class ManyFeatures(Source, frozen=True, tag="many-features"):
    """Twelve of the features matter. Among 24 there are 2,704,156 ways to choose twelve."""

    title = Message("Many features")

    features: Features = 24
    draw: Draw = 0

    def load(self) -> Dataset:
        return Generated(400, self.features, 12, draw=self.draw).load()
