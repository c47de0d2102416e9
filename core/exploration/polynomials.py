"""Polynomials fitted to the sine points."""

from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from core.arrays import Floats
from core.data.generated import DRAWS
from core.data.sine import MOST_DEGREE, Sine
from core.data.split import Split, split
from core.exploration.errors import Errors, errors_of
from core.regression import fit


@dataclass(frozen=True, eq=False)
class Polynomial:
    coefficients: Floats  # w₀, w₁, … of the raw powers of x, even if it was fitted standardised
    errors: Errors

    def __call__(self, x: Floats) -> Floats:
        return np.asarray(np.polyval(self.coefficients[::-1], x))


def polynomial_fit(
    powers: Split,
    degree: int,
    penalty: str | None = None,
    lam: float = 0.0,
    penalise_intercept: bool = False,
) -> Polynomial:
    """The fit to the first `degree` columns of a split of `Sine`."""
    lower = replace(
        powers,
        X=powers.X[:, :degree],
        X_test=powers.X_test[:, :degree],
        offset=powers.offset[:degree],
        scale=powers.scale[:degree],
    )
    model = fit(lower.X, lower.y, penalty, lam, penalise_intercept=penalise_intercept)
    weights, intercept = lower.in_raw_units(model.weights, model.intercept)
    return Polynomial(np.append(intercept, weights), errors_of(model, lower))


def fits_by_degree(source: Sine, standardise: bool) -> list[Polynomial]:
    """Least squares at every degree from 0 up, whatever the degree of `source`."""
    powers = split(structs.replace(source, degree=MOST_DEGREE).load(), 0, 0, standardise)
    return [polynomial_fit(powers, degree) for degree in range(MOST_DEGREE + 1)]


def earlier_fits(
    source: Sine,
    standardise: bool,
    count: int,
    penalty: str | None,
    lam: float,
    penalise_intercept: bool,
) -> list[Polynomial]:
    """The same model on each of the `count` draws before this one."""
    fits = []
    for back in range(1, count + 1):
        earlier = structs.replace(source, draw=(source.draw - back) % DRAWS, placed=None)
        powers = split(earlier.sample(), 0, 0, standardise)
        fits.append(polynomial_fit(powers, source.degree, penalty, lam, penalise_intercept))
    return fits
