"""Polynomials fitted to the sine points."""

from dataclasses import dataclass

import numpy as np
from msgspec import structs

from core.arrays import Floats, without_rounding
from core.data.generated import DRAWS
from core.data.sine import MOST_DEGREE, Sine
from core.data.split import Split, split
from core.linalg import DEPENDENT
from core.models import Penalty
from core.solvers import fit, regularization_path
from core.studies.errors import Errors, errors_of


@dataclass(frozen=True, eq=False)
class Polynomial:
    coefficients: Floats  # w₀, w₁, … of the raw powers of x, even if it was fitted standardised
    errors: Errors

    def __call__(self, x: Floats) -> Floats:
        return np.asarray(np.polyval(self.coefficients[::-1], x))


def polynomial_fit(
    powers: Split, penalty: Penalty, lam: float, penalise_intercept: bool
) -> Polynomial:
    """`powers` is a split of `Sine`."""
    model = fit(powers.X, powers.y, penalty, lam, penalise_intercept=penalise_intercept)
    weights, intercept = powers.in_raw_units(model.weights, model.intercept)
    return Polynomial(np.append(intercept, weights), errors_of(model, powers))


def errors_by_lam(
    powers: Split, penalty: Penalty, lams: Floats, penalise_intercept: bool
) -> tuple[Floats, Floats]:
    """The training and the test error at each λ."""
    path = regularization_path(powers.X, powers.y, penalty, penalise_intercept=penalise_intercept)
    used, weights, intercepts = path.models_at(lams)
    train, test = (
        _mean_squares(weights, intercepts, X[:, used], t)
        for X, t in ((powers.X, powers.y), (powers.X_test, powers.y_test))
    )
    return train, test


def _mean_squares(W: Floats, intercepts: Floats, X: Floats, t: Floats) -> Floats:
    """The error of the model in each row of W."""
    residuals = W @ X.T + (intercepts[:, None] - t)
    return np.asarray(np.vecdot(residuals, residuals) / len(t))


def fits_by_degree(source: Sine, standardise: bool) -> list[Polynomial]:
    """Least squares at every degree from 0 up, whatever the degree of `source`.

    It is quick enough to follow a drag, as it solves them all in one call: w = VΣ⁻¹Uᵀt for a
    stack of matrices UΣVᵀ, each with zeros in place of the powers above its degree.
    """
    powers = split(structs.replace(source, degree=MOST_DEGREE).load(), 0, 0, standardise)
    X, t, has_power = powers.X, powers.y, np.tri(MOST_DEGREE + 1, MOST_DEGREE, -1)
    U, sigma, Vt = np.linalg.svd((X - X.mean(axis=0)) * has_power[:, None], full_matrices=False)
    sigma[sigma <= DEPENDENT * np.abs(X).max()] = np.inf
    W = np.vecmat(np.vecmat(t - t.mean(), U) / sigma, Vt) * has_power
    intercepts = t.mean() - W @ X.mean(axis=0)
    train, test = (
        without_rounding(_mean_squares(W, intercepts, rows, targets), t)
        for rows, targets in ((X, t), (powers.X_test, powers.y_test))
    )
    raw = map(powers.in_raw_units, W, intercepts)
    return [
        Polynomial(np.append(intercept, w[:degree]), Errors(train[degree], test[degree]))
        for degree, (w, intercept) in enumerate(raw)
    ]


def earlier_fits(
    source: Sine,
    standardise: bool,
    count: int,
    penalty: Penalty,
    lam: float,
    penalise_intercept: bool,
) -> list[Polynomial]:
    """The same model on each of the `count` draws before this one."""
    fits = []
    for back in range(1, count + 1):
        earlier = structs.replace(source, draw=(source.draw - back) % DRAWS, placed=None)
        powers = split(earlier.sample(), 0, 0, standardise)
        fits.append(polynomial_fit(powers, penalty, lam, penalise_intercept))
    return fits
