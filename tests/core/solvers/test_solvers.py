"""The solvers against independent answers, on well-behaved and on degenerate data."""

import threading
from concurrent.futures import ThreadPoolExecutor
from decimal import Decimal, localcontext

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge, lars_path

from core import background
from core.data.sine import Sine
from core.messages import InputError
from core.solvers import fit, fitting, regularization_path, ridge
from core.solvers.bases import FactorBasis
from core.work import Progress


def degenerate(seed, kind):
    """Small data that is full of ties, with duplicate and constant columns, tall or wide."""
    random = np.random.RandomState(seed)
    rows, features = random.randint(1, 20), random.randint(0, 20)
    X = {
        "normal": random.randn(rows, features),
        "words": 1.0 * (random.rand(rows, features) < 0.3),
        "signs": 1.0 * random.randint(-1, 2, (rows, features)),
        "rank two": random.randn(rows, 2) @ random.randn(2, features),
        "any units": random.randn(rows, features) * 10.0 ** random.randint(-12, 13, features),
    }[kind]
    if features > 3:
        X[:, 0] = X[:, 1] * random.choice([1, -1, 2])
        X[:, 2] = 0.1
    noise_free = X @ (random.rand(features) < 0.3)
    targets = random.randn(rows), 1.0 * random.randint(0, 2, rows), noise_free, np.full(rows, 0.1)
    return X, targets[random.choice(4, p=[0.3, 0.4, 0.25, 0.05])]


def assert_optimal(X, y, model, lam, penalise_intercept=False):
    w, residuals = np.append(model.weights, model.intercept), y - model.predict(X)
    Z = np.c_[X, np.ones(len(y))]
    lams = np.append(np.full(X.shape[1], lam), lam * penalise_intercept)
    pull, lengths = 2 * residuals @ Z, np.linalg.norm(Z, axis=0)
    miss = np.where(w != 0, np.abs(pull - lams * np.sign(w)), np.abs(pull) - lams)
    assert (miss <= 1e-10 * lengths * (np.linalg.norm(y) + np.abs(w) @ lengths)).all()


@settings(max_examples=250)
@given(
    st.integers(0, 10**6),
    st.sampled_from(["normal", "words", "signs", "rank two", "any units"]),
    st.booleans(),
    st.booleans(),
)
def test_the_whole_lasso_path_is_optimal_on_degenerate_data(seed, kind, sparse, penalise):
    X, y = degenerate(seed, kind)
    given_X = csr_array(X) if sparse and kind != "any units" else X
    path = regularization_path(given_X, y, "lasso", penalise_intercept=penalise)
    assert path.lowest == 0
    corners = path.corner_lams
    for lam in [2 * corners[0], *corners, *(corners[1:] + corners[:-1]) / 2]:
        assert_optimal(X, y, path.at(lam), lam, penalise)


@settings(max_examples=100)
@given(st.integers(0, 10**6), st.sampled_from(["normal", "words", "rank two"]), st.booleans())
def test_ridge_and_least_squares_on_degenerate_data(seed, kind, sparse):
    X, y = degenerate(seed, kind)
    centred, given_X = X - X.mean(axis=0), csr_array(X) if sparse else X
    centred[:, np.ptp(X, axis=0) == 0] = 0
    smallest = np.linalg.pinv(centred, rtol=1e-10) @ (y - y.mean())
    assert_allclose(fit(given_X, y).weights, smallest, atol=1e-6)
    shrunk = np.linalg.solve(centred.T @ centred + 0.5 * np.eye(X.shape[1]), y @ centred)
    assert_allclose(fit(given_X, y, "ridge", 0.5).weights, shrunk, atol=1e-8)
    assert_allclose(regularization_path(given_X, y, "ridge").at(0.5).weights, shrunk, atol=1e-6)


@pytest.mark.parametrize("shape", [(80, 30), (30, 80), (3000, 25)])
def test_paths_match_scikit_learn(shape):
    random = np.random.RandomState(1)
    X = random.randn(*shape) + random.randn(shape[0], 1) + 5
    y = X[:, :4].sum(axis=1) + random.randn(shape[0])
    alphas, _, weights = lars_path(X - X.mean(axis=0), y - y.mean(), method="lasso")
    lasso = regularization_path(X, y, "lasso")
    assert_allclose(lasso.weights_at(2 * len(y) * alphas[:-1]), weights.T[:-1], atol=1e-8)
    theirs = Ridge(3.0).fit(X, y)
    for ours in fit(X, y, "ridge", 3.0), regularization_path(X, y, "ridge").at(3.0):
        assert_allclose(ours.weights, theirs.coef_, atol=1e-10)
        assert ours.intercept == pytest.approx(theirs.intercept_)


def exact_weights(X, y, lam=0):
    """Of ridge, by Gauss-Jordan elimination with 300 digits."""
    with localcontext(prec=300):
        Z = np.array([[Decimal(v) for v in row] for row in np.c_[np.ones(len(y)), X, y]])
        system = Z.T[:-1] @ Z
        for i in range(len(system)):
            system[i, i] += Decimal(lam) * (i > 0)
        for i in range(len(system)):
            row = system[i] / system[i, i]
            system -= np.outer(system[:, i], row)
            system[i] = row
    return system[1:, -1].astype(float)


@pytest.mark.parametrize("shape", [(6, 10), (14, 20), (19, 23), (20, 9), (40, 45)])
@pytest.mark.parametrize("decades", [3, 12])
def test_a_duplicate_among_columns_in_any_units(shape, decades):
    random = np.random.RandomState(0)
    for _ in range(3):
        X = random.randn(*shape) * 10.0 ** random.randint(-decades, decades + 1, shape[1])
        X[:, 0], y = -X[:, X.std(axis=0).argmax()], random.randn(len(X))
        path, spread = regularization_path(X, y, "ridge"), X.std(axis=0)
        for model, lam in (fit(X, y), 1e-100), (path.at(1), 1):
            exact = exact_weights(X, y, lam)
            assert_allclose(model.weights * spread, exact * spread, atol=1e-9)


@pytest.mark.parametrize(
    ("count", "degree", "accuracy"), [(10, 5, 1e-9), (10, 9, 1e-9), (16, 15, 1e-4), (40, 15, 1e-4)]
)
def test_ill_conditioned_polynomials_keep_their_digits(count, degree, accuracy):
    data = Sine(degree=degree, count=count).load()
    exact = exact_weights(data.X, data.y)
    ends = [regularization_path(data.X, data.y, it).at(0) for it in ("ridge", "lasso")]
    for model in (fit(data.X, data.y), *ends):
        assert_allclose(model.weights, exact, atol=accuracy * np.abs(exact).max())
        if count == degree + 1:
            assert model.mse(data.X, data.y) < 1e-8


def test_units_from_1e_minus_12_to_1e12_change_only_the_measuring_units_least_squares(wine):
    units = 10.0 ** np.array([12, -12, 0, 6, -6, 3, -3, 9, -9, 1, -1])
    expected = fit(wine.X, wine.y).weights
    ends = [regularization_path(wine.X * units, wine.y, it).at(0) for it in ("ridge", "lasso")]
    for model in (fit(wine.X * units, wine.y), *ends):
        assert_allclose(model.weights * units, expected, rtol=1e-9)
    between = regularization_path(wine.X * units, wine.y, "ridge").at(50).weights
    assert_allclose(between, fit(wine.X * units, wine.y, "ridge", 50).weights, rtol=1e-8)


def test_duplicates_share_under_ridge_and_the_first_takes_all_under_the_lasso(wine):
    x, y = wine.X[:, -1:], wine.y
    twice = np.c_[x, x, np.full(len(y), 0.1)]
    half = fit(x, y, "ridge", 50).weights[0] / 2
    assert_allclose(fit(twice, y, "ridge", 100).weights, [half, half, 0])
    assert_allclose(fit(twice, y, "lasso", 100).weights, [*fit(x, y, "lasso", 100).weights, 0, 0])


def test_orthonormal_features_are_scaled_by_ridge_and_thresholded_by_the_lasso():
    X = np.array([[1, 1], [1, -1], [-1, 1], [-1, -1]]) / 2
    assert_allclose(fit(X, X @ [2, 4], "ridge", 1).weights, [1, 2])
    assert_allclose(fit(X, X @ [0.1, 4], "lasso", 0.4).weights, [0, 3.8])
    tied = regularization_path(X, X @ [3, 3], "lasso").knots
    assert tied == ((6, 0, True), (6, 1, True))


def test_a_path_that_stops_early_says_so(wine):
    path = regularization_path(wine.X, wine.y, "lasso", max_features=3)
    assert path.lowest == pytest.approx(272.9306424923483)
    assert np.count_nonzero(path.at(path.lowest).weights) == 3
    with pytest.raises(InputError, match=r"only down to λ = 272\.9"):
        path.at(100)


def test_corners_that_are_not_optimal_are_never_given_out(monkeypatch):
    X, y = np.random.RandomState(0).randn(8, 20), np.arange(8.0)
    add = FactorBasis.add
    monkeypatch.setattr(FactorBasis, "add", lambda b, j, sign: b.size < 3 and add(b, j, sign))
    path = regularization_path(X, y, "lasso")
    assert path.lowest > 0
    assert_optimal(X, y, path.at(path.lowest), path.lowest)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda X, y: fit(X, y, "elastic", 1), "no penalty elastic"),
        (lambda X, y: fit(X, y, "ridge", -1), "0 or more"),
        (lambda X, y: fit(X, y[1:]), "rows"),
        (lambda X, y: fit(X * np.nan, y), "missing"),
        (lambda X, y: regularization_path(X, y, None), "no λ to vary"),
        (lambda X, y: regularization_path(X, y, "lasso", max_features=0), "one feature"),
        (lambda X, y: regularization_path(X, y, "lasso").weights_at([1, np.nan]), "finite"),
        (lambda X, y: regularization_path(X, y, "ridge").at("large"), "finite number"),
        (lambda X, y: regularization_path(X, y, "ridge").at([1, 2]), "finite number"),
        (lambda X, y: regularization_path(X, y, "ridge").weights_at(["x"]), "a number"),
    ],
)
def test_bad_input_is_named(wine, call, cause):
    with pytest.raises(InputError, match=cause):
        call(wine.X, wine.y)


def test_work_can_be_dropped_in_the_middle_of_a_long_decomposition(wine, monkeypatch):
    begun, released, gram_fit = threading.Event(), threading.Event(), ridge.gram_fit
    expected = fit(wine.X, wine.y).weights

    def slow(*arguments):
        begun.set()
        assert released.wait(10)
        return gram_fit(*arguments)

    with ThreadPoolExecutor(1) as pool:
        monkeypatch.setattr(background, "_SPARE_THREAD", pool)
        monkeypatch.setattr(background, "_BRIEF", 0)
        monkeypatch.setattr(ridge, "gram_fit", slow)
        work = fitting(wine.X, wine.y)
        while not begun.is_set():
            assert isinstance(next(work), Progress)
        work.close()
        released.set()
        assert_allclose(fit(wine.X, wine.y).weights, expected)
