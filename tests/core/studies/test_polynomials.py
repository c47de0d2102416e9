import numpy as np
import pytest

from core.data.sine import Sine
from core.data.split import split
from core.studies.polynomials import earlier_fits, fits_by_degree, polynomial_fit


@pytest.mark.parametrize("standardise", [False, True])
def test_every_degree_matches_numpy(standardise):
    source = Sine(count=40, draw=5)
    (x, t), fresh = source.points(), source.load().fresh
    for degree, fit in enumerate(fits_by_degree(source, standardise)):
        peer = np.polynomial.Chebyshev.fit(x, t, degree)
        np.testing.assert_allclose(fit(x), peer(x), atol=1e-4)
        errors = np.mean((peer(x) - t) ** 2), np.mean((peer(fresh.X[:, 0]) - fresh.y) ** 2)
        assert fit.errors == pytest.approx(errors, rel=1e-3)


@pytest.mark.parametrize("standardise", [False, True])
def test_more_weights_than_points_give_the_smallest_exact_fit(standardise):
    fits = fits_by_degree(Sine(), standardise)
    for degree in range(9, 16):
        powers = split(Sine(degree=degree).load(), 0, 0, standardise)
        alone = polynomial_fit(powers, None, 0.0, False)
        np.testing.assert_allclose(fits[degree].coefficients, alone.coefficients, rtol=1e-6)
        assert fits[degree].errors == pytest.approx((0, alone.errors.test))


def test_points_on_one_spot_are_fitted_by_their_mean():
    fits = fits_by_degree(Sine(placed=((0.5, 1.0), (0.5, 2.0), (1.0, 0.0))), False)
    for fit in fits[1:]:
        np.testing.assert_allclose(fit(np.array([0.5, 1.0])), [1.5, 0], atol=1e-9)


def test_earlier_fits_are_those_of_the_draws_before():
    earlier = earlier_fits(Sine(degree=2, draw=1), False, 2, None, 0.0, False)
    for fit, draw in zip(earlier, (0, 9999), strict=True):
        np.testing.assert_allclose(fit.coefficients[::-1], np.polyfit(*Sine(draw=draw).points(), 2))
