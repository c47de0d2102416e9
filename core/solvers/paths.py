"""Regularization paths: the fits of one model at every λ."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, Matrix
from core.checks import checked_data, checked_lam, checked_lams, checked_rows
from core.messages import InputError
from core.models import Fit
from core.solvers.data import Layout
from core.work import Progress, Work, finish, relay

_ROWS_AT_ONCE = 512  # so that their predictions at every λ stay in the processor's cache


@dataclass(frozen=True, eq=False)
class Path:
    """The fits at every λ from `lowest` up."""

    layout: Layout
    lowest: float  # 0 unless the solver stopped early

    @property
    def highest(self) -> float:
        """The λ from which up every weight is 0. Ridge's is infinite."""
        return math.inf

    def coefficients(self, lams: Floats) -> Floats:
        raise NotImplementedError

    def solving(self, lams: ArrayLike) -> Work["Path"]:
        """Do the work for these λ now, so that reading them off, or any λ between, is quick.

        It gives this same path. An exact one has nothing left to do.
        """
        yield self

    def locating_knots(self, lams: ArrayLike) -> Work[tuple["Knot", ...]]:
        """The entries and exits from the largest λ down, at least as far as these λ go."""
        yield ()

    def at(self, lam: float) -> Fit:
        return self.layout.fit(self.coefficients(self._reached(checked_lam(lam)))[0])

    def models_at(self, lams: ArrayLike) -> tuple[Ints, Floats, Floats]:
        """The features in use, a row of their weights for each λ, and the intercepts."""
        return self.layout.models(self.coefficients(self._reached(lams)))

    def weights_at(self, lams: ArrayLike) -> Floats:
        used, values, _ = self.models_at(lams)
        weights = np.zeros((len(values), self.layout.features))
        weights[:, used] = values
        return weights

    def error_at(self, X: Matrix, y: ArrayLike, lams: ArrayLike) -> Floats:
        """The mean loss on these rows at each λ."""
        return finish(self.measuring(*checked_data(checked_rows(X, self.layout.features), y), lams))

    def measuring(self, X: Matrix, y: Floats, lams: ArrayLike) -> Work[Floats]:
        """The same, or NaN when there are no rows."""
        loss = self.layout.loss
        loss.checked(y)
        yield from relay(self.solving(lams), 0, 0.5)
        used, weights, intercepts = self.models_at(lams)
        weights = np.ascontiguousarray(weights.T)
        total = np.zeros(len(intercepts))
        for start in range(0, len(y), _ROWS_AT_ONCE):
            rows = slice(start, start + _ROWS_AT_ONCE)
            z = (X[rows] if len(used) == X.shape[1] else X[rows][:, used]) @ weights
            z += intercepts
            total += loss.value(z, y[rows, None]).sum(axis=0)
            yield Progress(0.5 + 0.5 * start / len(y))
        yield total / (len(y) or np.nan)

    def _reached(self, lams: ArrayLike) -> Floats:
        values = checked_lams(lams)
        if values.min(initial=np.inf) < self.lowest:
            raise InputError(
                "This data was solved only down to λ = {lowest:.4g}. Use a larger λ.",
                lowest=self.lowest,
            )
        return values


@dataclass(frozen=True, eq=False)
class RidgePath(Path):
    """w(λ) = Σᵢ cᵢ / (sᵢ + λ) vᵢ over the eigenvalues sᵢ and eigenvectors vᵢ of XᵀX."""

    eigenvalues: Floats
    loadings: Floats
    directions: tuple[Floats, ...]  # factors whose product has the rows vᵢ

    def coefficients(self, lams: Floats) -> Floats:
        w = self.loadings / (self.eigenvalues + lams[:, None])
        for factor in self.directions:
            w = w @ factor
        return w


class Knot(NamedTuple):
    """As λ falls past `lam`, a feature enters the model or leaves it."""

    lam: float
    feature: int
    enters: bool


@dataclass(frozen=True, eq=False)
class LassoPath(Path):
    """Straight lines between corners. Above the first corner every weight is 0."""

    corner_lams: Floats  # falling; the last is `lowest`
    corners: Floats  # a row of coefficients for each

    def coefficients(self, lams: Floats) -> Floats:
        rising, corners = self.corner_lams[::-1], self.corners[::-1]
        below = np.maximum(rising.searchsorted(lams, "right") - 1, 0)
        above = np.minimum(below + 1, len(rising) - 1)
        start = rising[below]
        width = rising[above] - start
        width[width == 0] = np.inf
        share, low = ((lams - start) / width)[:, None], corners.take(below, axis=0)
        return np.asarray(low + share * (corners.take(above, axis=0) - low))

    @property
    def highest(self) -> float:
        return float(self.corner_lams[0])

    def locating_knots(self, lams: ArrayLike) -> Work[tuple[Knot, ...]]:
        yield self.knots

    @property
    def depth(self) -> float:
        """The λ of the last corner above 0 over that of the first; 1 if there is none."""
        lams = self.corner_lams[self.corner_lams > 0]
        return float(lams[-1] / lams[0]) if len(lams) else 1.0

    @cached_property
    def knots(self) -> tuple[Knot, ...]:
        """Every entry and exit, from the largest λ down."""
        used, weights, _ = self.layout.models(self.corners)
        inside = (weights[:-1] != 0) | (weights[1:] != 0)  # on the stretch below each corner
        corners, columns = np.diff(inside, axis=0, prepend=False).nonzero()
        return tuple(
            Knot(float(self.corner_lams[i]), int(used[j]), bool(inside[i, j]))
            for i, j in zip(corners, columns, strict=True)
        )
