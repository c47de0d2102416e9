from dataclasses import replace

import numpy as np
import pytest
from numpy.testing import assert_allclose

from core.data.generated import Generated
from core.data.shipped import Diabetes, Wine
from core.data.split import split
from core.models import LASSO, RIDGE
from core.solvers import fit
from core.studies.regularization import (
    MODELS,
    FitOptions,
    comparing_splits,
    measuring_units,
    score,
    searching_grid,
    studying,
    sweeping,
    validating,
)
from core.work import finish


def sweep_of(rows, model, options=FitOptions()):  # noqa: B008
    study = finish(studying(rows, options))
    return finish(sweeping(study, model, study.span, (0,)))


@pytest.mark.parametrize("model", MODELS)
def test_a_feature_that_is_off_is_as_good_as_absent(wine, model):
    sweep = sweep_of(wine, model, FitOptions(off=(0,)))
    for i in (0, 40, 60):
        expected = fit(wine.X[:, 1:], wine.y, model, sweep.lams[i])
        assert_allclose(sweep.weights[i], [0, *expected.weights], atol=1e-12)
        assert sweep.train[i] == pytest.approx(expected.mse(wine.X[:, 1:], wine.y))


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("penalise", [False, True])
def test_the_relative_norm_falls_from_one_to_zero_and_can_be_inverted(wine, model, penalise):
    sweep = sweep_of(wine, model, FitOptions(penalise_intercept=penalise))
    norms = sweep.norm.values
    assert norms[0] == 1 and norms[-1] < 1e-3 and (np.diff(norms) <= 0).all()
    assert sweep.norm.lam_at(float(sweep.norm.at(123))) == pytest.approx(123)


def test_a_weight_grows_only_beside_a_correlated_partner():
    data = Generated(rows=200, features=3, correlation=0).load()
    X = np.linalg.qr(data.X - data.X.mean(axis=0))[0]
    apart = replace(data, X=X, y=X @ [3, 0.2, 1])
    assert not sweep_of(split(apart, 0, 0, True), RIDGE).growths
    X = X @ [[1, 0.8, 0], [0, 0.6, 0], [0, 0, 1]]
    rows = split(replace(data, X=X, y=X @ [3, 0.2, 1]), 0, 0, True)
    (growth,) = sweep_of(rows, RIDGE).growths
    assert (growth.feature, growth.partner, growth.correlation) == (1, 0, pytest.approx(0.8))
    assert growth.after == pytest.approx(fit(rows.X, rows.y, RIDGE, growth.high).weights[1])


def test_the_choice_of_lam_never_sees_the_test_rows():
    rows = split(Wine().load(), 0.25, 0, True)
    means = []
    for it in (rows, replace(rows, y_test=-rows.y_test)):
        study = finish(studying(it, FitOptions()))
        means.append(finish(validating(study, LASSO, study.span, 10)).validation.mean)
    assert_allclose(*means, rtol=0)


def test_the_objective_is_split_into_loss_and_penalty(wine):
    model = fit(wine.X, wine.y, LASSO, 50, penalise_intercept=True)
    result = score(finish(studying(wine, FitOptions(penalise_intercept=True))), model, LASSO, 50)
    assert result.loss == pytest.approx(((wine.y - model.predict(wine.X)) ** 2).sum())
    assert result.penalty == pytest.approx(50 * (np.abs(model.weights).sum() + model.intercept))


@pytest.mark.parametrize("fitted_standardised", [False, True])
@pytest.mark.parametrize("raw", [False, True])
def test_least_squares_in_either_units_does_not_depend_on_the_fit(fitted_standardised, raw):
    data = Generated(noise=0).load()
    rows, direct = split(data, 0.25, 0, fitted_standardised), split(data, 0.25, 0, not raw)
    units, expected = finish(measuring_units(rows, raw)), fit(direct.X, direct.y)
    model = units.of(fit(rows.X, rows.y))
    assert_allclose(
        [model.intercept, *model.weights], [expected.intercept, *expected.weights], atol=1e-12
    )
    assert_allclose(units.true_weights, expected.weights, atol=1e-12)


@pytest.mark.parametrize("model", MODELS)
def test_the_grid_is_that_of_the_reference(reference, model):
    data, table = Wine().load(), reference["wine_grid"]["rows"]
    test = np.arange(len(data.y)) % 4 == 3
    X = (data.X - data.X[~test].mean(axis=0)) / data.X[~test].std(axis=0)
    parts = {"X": X[~test], "y": data.y[~test], "X_test": X[test], "y_test": data.y[test]}
    study = finish(studying(replace(split(data, 0.25, 0, True), **parts), FitOptions()))
    result = finish(searching_grid(study, model, 10))
    for kind in ("train", "test"):
        expected = [row[f"{model.name}_{kind}_mse"] for row in table]
        assert_allclose(result.errors[kind], expected, rtol=1e-9)
        assert result.best(kind) == np.argmin(expected)
    counts = [row["lasso_nonzeros"] if model == LASSO else 11 for row in table]
    assert result.non_zeros.tolist() == counts


def test_the_winner_on_wine_depends_on_the_split():
    contests = finish(comparing_splits(Wine().load(), 0.25, True, range(10, 14), FitOptions(), 10))
    assert {it.ridge < it.lasso for it in contests} == {True, False}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("standardise", [False, True])
@pytest.mark.parametrize("source", [Wine(), Diabetes()])
def test_a_path_is_drawn_from_least_squares_on(source, standardise, model):
    rows = split(source.load(), 0.25, 0, standardise)
    expected = np.linalg.lstsq(np.c_[rows.X, np.ones(len(rows.y))], rows.y)[0][:-1]
    assert_allclose(sweep_of(rows, model).weights[0], expected, atol=0.02 * abs(expected).max())


@pytest.mark.parametrize(("x_unit", "y_unit"), [(1e-90, 1e-90), (1e90, 1e90), (1e-90, 1e90)])
def test_extreme_units_only_rescale_the_choice_of_lam(x_unit, y_unit):
    def best_lams(data):
        study = finish(studying(split(data, 0.25, 0, False), FitOptions()))
        assert all(finish(sweeping(study, it, study.span, ())).norm.values[0] == 1 for it in MODELS)
        found = (finish(validating(study, it, study.spans[it], 5)).validation for it in MODELS)
        return np.array([it.one_se_lam for it in found])

    data = Generated(rows=40, features=4).load()
    rescaled = replace(data, X=data.X * x_unit, y=data.y * y_unit)
    assert_allclose(best_lams(rescaled), best_lams(data) * x_unit * np.array([x_unit, y_unit]))
