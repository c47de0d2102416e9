"""Every wine and sine figure of the reference file."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.data.shipped import Wine
from core.data.sine import powers
from core.models import PENALTIES
from core.solvers import fit, regularization_path


def test_wine_least_squares(wine, reference):
    model = fit(wine.X, wine.y)
    assert_allclose(model.weights, reference["wine"]["ols"], rtol=1e-11)
    assert model.intercept == pytest.approx(reference["wine"]["intercept"], rel=1e-13)
    assert model.mse(wine.X, wine.y) == pytest.approx(reference["wine"]["ols_mse"], rel=1e-13)


@pytest.mark.parametrize(("penalty", "lam"), [("ridge", 1000), ("lasso", 31.98)])
def test_wine_penalised(wine, reference, penalty, lam):
    expected = reference["wine"][f"{penalty}_lambda_{lam}"]
    assert_allclose(fit(wine.X, wine.y, penalty, lam).weights, expected, rtol=1e-8)
    path = regularization_path(wine.X, wine.y, penalty)
    assert_allclose(path.at(lam).weights, expected, rtol=1e-8)
    assert_allclose(path.weights_at([0, lam]), [reference["wine"]["ols"], expected], rtol=1e-8)


def test_wine_knots(wine, reference):
    knots = regularization_path(wine.X, wine.y, "lasso").knots
    expected = reference["wine"]["lasso_knots"]
    assert [(wine.names[k.feature], k.enters) for k in knots] == [
        (k["feature"], k["event"] == "enters") for k in expected
    ]
    assert_allclose([k.lam for k in knots], [k["lambda"] for k in expected], rtol=1e-10)


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_wine_grid(reference, penalty):
    data, rows = Wine().load(), reference["wine_grid"]["rows"]
    test = np.arange(len(data.y)) % 4 == 3
    X = (data.X - data.X[~test].mean(axis=0)) / data.X[~test].std(axis=0)
    path = regularization_path(X[~test], data.y[~test], penalty)
    alphas = np.array([2.0 ** row["log2_alpha"] for row in rows])
    lams = alphas * PENALTIES[penalty].lam_per_alpha((~test).sum())
    for name, part in (("train", ~test), ("test", test)):
        expected = [row[f"{penalty}_{name}_mse"] for row in rows]
        assert_allclose(path.error_at(X[part], data.y[part], lams), expected, rtol=1e-9)
    if penalty == "lasso":
        counts = np.count_nonzero(path.weights_at(lams), axis=1)
        assert counts.tolist() == [row["lasso_nonzeros"] for row in rows]


def sine_weights(reference, degree, *args, **options):
    sine = reference["sine"]
    model = fit(powers(np.array(sine["x"]), degree), sine["y"], *args, **options)
    return [model.intercept, *model.weights]


def test_sine_least_squares(reference):
    for degree, expected in reference["sine"]["ols"].items():
        assert_allclose(sine_weights(reference, int(degree)), expected, rtol=1e-8)


@pytest.mark.parametrize(
    ("key", "penalty", "lam", "penalise_intercept"),
    [
        ("degree_9_ridge_lambda_0.01", "ridge", 0.01, False),
        ("degree_9_ridge_lambda_0.01_intercept_penalised", "ridge", 0.01, True),
        ("degree_9_lasso_lambda_0.02", "lasso", 0.02, False),
    ],
)
def test_sine_penalised(reference, key, penalty, lam, penalise_intercept):
    weights = sine_weights(reference, 9, penalty, lam, penalise_intercept=penalise_intercept)
    assert_allclose(weights, reference["sine"][key], rtol=1e-8)
