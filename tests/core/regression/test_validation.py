import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.linear_model import LassoLars, Ridge
from sklearn.model_selection import cross_val_score

from core import limits
from core.messages import InputError
from core.regression import CrossValidation, cross_validate, fit, validation

LAMS = np.array([30, 0.05, 3, 1e4])


def table(kind):
    random = np.random.RandomState(3)
    X = random.randn(36, 80 if kind == "wide" else 6) + random.randn(36, 1) + 100
    y = X[:, 0] - X[:, 1] + random.randn(36) * (kind != "noise-free")
    if kind == "duplicate":
        X[:, 2] = X[:, 0]
    if kind == "constant":
        X[:, 2] = 0.1
    if kind == "rare":
        X[:, 2] = np.arange(36) == 0  # constant wherever row 0 is held out
    if kind == "constant target in a fold":
        y = 1.0 * (np.arange(36) == 0)
    if kind == "outlier":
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


def test_folds_followed_in_step_need_no_second_try_even_where_features_leave(wine, monkeypatch):
    monkeypatch.setattr(validation, "path_from_gram", None)
    monkeypatch.setattr(validation, "path_from_rows", None)
    lasso = cross_validate(wine.X, wine.y, "lasso", [0.0], 10).mean
    monkeypatch.undo()
    assert_allclose(lasso, cross_validate(wine.X, wine.y, "ridge", [0.0], 10).mean)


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
    monkeypatch.setattr(validation, "_GROUP_CELLS", 400)
    assert_allclose(cross_validate(wine.X, wine.y, penalty, LAMS, 10).fold_errors, expected)
