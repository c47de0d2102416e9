"""The expected test error of a polynomial, as bias² + variance + noise.

Think of many samples, each with the same x and fresh noise of standard deviation σ. Each gives a
fit y(x). With f the true curve and ȳ the mean fit, the error on a new target t is on average

    E (y - t)²  =  (ȳ - f)²  +  E (y - ȳ)²  +  σ²

Least squares and ridge are linear in the targets: y(x) = Σₙ sₙ(x) tₙ. So the mean fit is the fit
to the targets without noise, and the variance is σ² Σₙ sₙ(x)². Nothing has to be simulated.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.data.sine import MOST_DEGREE, powers, true_curve
from core.linalg import DEPENDENT

GRID = (np.arange(400) + 0.5) / 400  # each term is averaged over these x


class Parts(NamedTuple):
    bias: float  # squared
    variance: float
    noise: float


class Smoother:
    """Ridge of one degree at the points x, from X = U diag(d) Vᵀ. At λ = 0 it is least squares."""

    def __init__(self, x: Floats, degree: int, standardise: bool) -> None:
        X = powers(x, degree)
        mean, deviation = X.mean(axis=0), X.std(axis=0)
        scale = np.where(standardise & (deviation > DEPENDENT), deviation, 1)
        U, d, Vt = np.linalg.svd((X - mean) / scale, full_matrices=False)
        real = d > DEPENDENT * np.abs(X / scale).max(initial=0)
        self.x, self._U, self._d = x, U[:, real], d[real]
        self._curves = Vt[real] @ ((powers(GRID, degree) - mean) / scale).T

    def fits(self, T: Floats, lam: float) -> Floats:
        """The fitted curve on GRID for the targets in each row of T."""
        means = T.mean(axis=-1, keepdims=True)
        return np.asarray(means + ((T - means) @ self._U * self._gains(lam)) @ self._curves)

    def mean_fit(self, lam: float) -> Floats:
        return self.fits(true_curve(self.x), lam)

    def variance(self, lam: float, noise: float) -> Floats:
        """At each x of GRID. The intercept gives 1/N of it, and each column of U the rest."""
        return np.asarray(noise**2 * (1 / len(self.x) + self._gains(lam) ** 2 @ self._curves**2))

    def parts(self, lam: float, noise: float) -> Parts:
        bias = np.mean((self.mean_fit(lam) - true_curve(GRID)) ** 2)
        return Parts(float(bias), float(self.variance(lam, noise).mean()), noise**2)

    def _gains(self, lam: float) -> Floats:
        return np.asarray(self._d / (self._d**2 + lam))


def smoothers(x: Floats, standardise: bool) -> list[Smoother]:
    """One for each degree from 0 up."""
    return [Smoother(x, degree, standardise) for degree in range(MOST_DEGREE + 1)]


def parts_by_degree(by_degree: list[Smoother], lam: float, noise: float) -> Floats:
    return np.array([it.parts(lam, noise) for it in by_degree])


def parts_by_lam(smoother: Smoother, lams: Floats, noise: float) -> Floats:
    return np.array([smoother.parts(lam, noise) for lam in lams])


def samples(x: Floats, noise: float, draw: int, count: int) -> Floats:
    """A row of targets for each sample."""
    standard = np.random.RandomState([draw, 4]).standard_normal((count, len(x)))
    return true_curve(x) + noise * standard
