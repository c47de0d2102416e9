import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.linear_model import LassoLars, Ridge
from sklearn.model_selection import cross_val_score

from core import limits
from core.messages import InputError
from core.models import CrossValidation
from core.solvers import cross_validate, fit

LAMS = np.array([30, 0.05, 3, 1e4])


def table(kind):
    random = np.random.RandomState(3)
    width = {"wide": 80, "wide with an outlier": 80, "many": 24, "many in any units": 24}
    X = random.randn(36, width.get(kind, 6)) + random.randn(36, 1) + 100
    y = X[:, 0] - X[:, 1] + random.randn(36) * (kind != "noise-free")
    if kind == "duplicate":
        X[:, 2] = X[:, 0]
    if kind == "constant":
        X[:, 2] = 0.1
    if kind == "rare":
        X[:, 2] = np.arange(36) == 0  # constant wherever row 0 is held out
    if kind == "constant target in a fold":
        y = 1.0 * (np.arange(36) == 0)
    if kind == "many in any units":
        X *= np.logspace(-6, 6, 24)
    if kind.endswith("outlier"):
        X[0, 0] = 1e7
    if kind == "sparse":
        X = csr_array(X * (X > 100.5))
    return X[:, :1] if kind == "one feature" else X, y


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
@pytest.mark.parametrize("penalise", [False, True])
@pytest.mark.parametrize(
    "kind",
    [
        *("plain", "wide", "duplicate", "constant", "rare", "constant target in a fold"),
        *("noise-free", "outlier", "sparse", "one feature"),
        *("wide with an outlier", "many", "many in any units"),
    ],
)
def test_each_fold_is_a_fit_to_the_other_folds(kind, penalty, penalise):
    X, y = table(kind)
    folds = np.arange(36) % 5
    result = cross_validate(X, y, penalty, LAMS, folds, penalise_intercept=penalise)
    for fold, errors in enumerate(result.fold_errors):
        rest = folds != fold
        models = [
            fit(X[rest], y[rest], penalty, lam * rest.mean(), penalise_intercept=penalise)
            for lam in LAMS
        ]
        assert_allclose(errors, [it.mse(X[~rest], y[~rest]) for it in models], 1e-5, 1e-11)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_wine_matches_scikit_learn(wine, penalty):
    X, y = wine.X[:1590], wine.y[:1590]
    result = cross_validate(X, y, penalty, LAMS, 10)
    for lam, mean, error in zip(LAMS, result.mean, result.standard_error, strict=True):
        model = Ridge(0.9 * lam) if penalty == "ridge" else LassoLars(lam / (2 * len(y)))
        errors = -cross_val_score(model, X, y, cv=10, scoring="neg_mean_squared_error")
        assert_allclose([mean, error], [errors.mean(), errors.std(ddof=1) / 10**0.5], rtol=1e-9)


def test_the_best_and_the_one_standard_error_choice():
    mean = np.array([np.nan, 1.0, 1.0, 1.09, 1.11])
    result = CrossValidation(np.array([1.0, 2, 3, 4, 5]), np.array([mean - 0.1, mean + 0.1]))
    assert (result.best_lam, result.one_se_lam) == (3, 4)


def test_a_lam_that_a_capped_path_never_reaches_has_no_error(wine):
    result = cross_validate(wine.X, wine.y, "lasso", [1, 1000], 5, max_features=3)
    assert np.isnan(result.mean[0]) and result.best_lam == 1000
    with pytest.raises(InputError, match="No λ was reached"):
        cross_validate(wine.X, wine.y, "lasso", [1], 5, max_features=3)


@pytest.mark.parametrize(
    ("lams", "folds", "cause"),
    [([1], 5, "only 3"), ([], 2, "at least one λ"), ([-1], 2, "0 or more"), ([1], 1, "2 folds")],
)
def test_bad_input_is_named(wine, lams, folds, cause):
    with pytest.raises(InputError, match=cause):
        cross_validate(wine.X[:3], wine.y[:3], "lasso", lams, folds)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_folds_too_many_to_keep_give_the_same_errors(wine, monkeypatch, penalty):
    expected = cross_validate(wine.X, wine.y, penalty, LAMS, 10).fold_errors
    monkeypatch.setattr(limits, "CELLS", 400)
    assert_allclose(cross_validate(wine.X, wine.y, penalty, LAMS, 10).fold_errors, expected)


@pytest.mark.parametrize("shape", [(103, 30), (33, 70)])
def test_ridge_on_tall_and_wide_data_matches_scikit_learn(shape):
    random = np.random.RandomState(0)
    X, y, folds = random.randn(*shape) + 5, random.randn(shape[0]), np.arange(shape[0]) % 4
    for fold, errors in enumerate(cross_validate(X, y, "ridge", LAMS, folds).fold_errors):
        rest = folds != fold
        for lam, error in zip(LAMS, errors, strict=True):
            misses = Ridge(lam * rest.mean()).fit(X[rest], y[rest]).predict(X[~rest]) - y[~rest]
            assert error == pytest.approx(np.mean(misses**2), rel=1e-10)


def test_wide_data_with_repeated_rows_at_lam_zero():
    random = np.random.RandomState(0)
    X, y, folds = np.eye(15)[[0, 3, 3, 7, 0, 9, 7]], random.randn(7), np.arange(7) % 3
    for fold, error in enumerate(cross_validate(X, y, "ridge", [0], folds).fold_errors):
        rest = folds != fold
        assert error == pytest.approx(fit(X[rest], y[rest]).mse(X[~rest], y[~rest]))
