"""The textbook methods against scikit-learn, and the fast solvers against the textbook."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.linear_model import ElasticNet, Lasso, LinearRegression, LogisticRegression, Ridge

import core
from core.models import LOSSES, NO_PENALTY, PENALTIES, penalty_of
from core.models.cross_validation import cross_validation
from core.models.elastic_net import elastic_net
from core.models.lasso import lasso
from core.models.least_squares import least_squares
from core.models.logistic import logistic
from core.models.ridge import ridge

TEXTBOOK = {
    "ridge": ridge,
    "lasso": lambda X, t, lam: lasso(X, t, lam, sweeps=400),
    "elastic-net": lambda X, t, lam: elastic_net(X, t, lam, 0.5, sweeps=200),
}


def table(rows, features):
    random = np.random.RandomState(rows)
    X = random.randn(rows, features) + 0.5 * random.randn(rows, 1) + 3
    return X, X[:, 0] - 2 * X[:, 1] + random.randn(rows)


def assert_same(ours, weights, intercept):
    assert_allclose([*ours.weights, ours.intercept], [*weights, intercept], atol=1e-8)


def test_the_textbook_methods_agree_with_scikit_learn():
    X, t = table(40, 6)
    net = penalty_of("elastic-net", 0.8)
    for ours, theirs in [
        (least_squares(X, t), LinearRegression()),
        (ridge(X, t, 12), Ridge(12)),
        (lasso(X, t, 12), Lasso(12 / 80, tol=1e-14)),
        (
            elastic_net(X, t, 12, 0.8),
            ElasticNet(12 / net.lam_per_alpha(40), l1_ratio=net.l1_ratio, tol=1e-14),
        ),
    ]:
        theirs.fit(X, t)
        assert_same(ours, theirs.coef_, theirs.intercept_)
        assert_allclose(ours.weights == 0, theirs.coef_ == 0)


@pytest.mark.parametrize("form", [np.asarray, csr_array])
@pytest.mark.parametrize("shape", [(40, 6), (12, 20)])
@pytest.mark.parametrize("name", TEXTBOOK)
def test_the_solvers_agree_with_the_textbook(name, shape, form):
    X, t = table(*shape)
    plain = TEXTBOOK[name](X, t, 9.0)
    path = core.regularization_path(form(X), t, name, lowest=1.0)
    for ours in core.fit(form(X), t, name, 9.0), path.at(9.0):
        assert_same(ours, plain.weights, plain.intercept)
    lams, folds = np.array([6.0, 20]), np.arange(len(t)) % 3
    assert_allclose(
        core.cross_validate(form(X), t, name, lams, folds).fold_errors,
        cross_validation(TEXTBOOK[name], X, t, lams, folds).fold_errors,
        rtol=1e-6,
    )


@pytest.mark.parametrize("form", [np.asarray, csr_array])
def test_the_least_squares_solver_agrees_with_the_textbook(form):
    X, t = table(40, 6)
    plain = least_squares(X, t)
    assert_same(core.fit(form(X), t), plain.weights, plain.intercept)


@pytest.mark.parametrize(
    ("name", "C", "l1_ratio"),
    [("lasso", 1 / 2, 1), ("ridge", 1 / 4, 0), ("elastic-net", 1 / 3, 1 / 3), (None, np.inf, 0)],
)
def test_logistic_regression_in_the_textbook_scikit_learn_and_the_solver(name, C, l1_ratio):
    X, t = table(60, 4)
    X, t = X - 2.5, 1.0 * (t + 2 * np.sin(np.arange(60)) > -3)
    plain = logistic(X, t, penalty_of(name), 2.0, steps=2000)
    theirs = LogisticRegression(C=C, l1_ratio=l1_ratio, solver="saga", tol=1e-12, max_iter=10**5)
    theirs.fit(X, t)
    assert_same(plain, theirs.coef_[0], theirs.intercept_[0])
    for form in np.asarray, csr_array:
        ours = core.fit(form(X), t, name, 2.0, loss="logistic")
        assert_allclose(ours.weights, plain.weights, rtol=1e-6)
        assert_allclose(ours.predict(X), theirs.predict_proba(X)[:, 1], rtol=1e-6)


@pytest.mark.parametrize("penalty", [NO_PENALTY, *PENALTIES.values()], ids=lambda it: it.name)
def test_all_that_a_penalty_says_follows_from_its_value(penalty):
    def value(w):
        return penalty.value(np.array([w]))

    u, h = np.linspace(-3, 3, 6001)[:, None], 1e-4
    assert penalty.corner == pytest.approx(value(1e-12) / 1e-12, abs=1e-5)
    for w in (-2.0, 0.3, 1.5):
        slope = (value(w + h) - value(w - h)) / (2 * h)
        bend = (value(w + h) - 2 * value(w) + value(w - h)) / h**2
        best = u[(0.5 * (u[:, 0] - w) ** 2 + 0.5 * penalty.value(u)).argmin()]
        assert penalty.gradient(np.array([w])) == pytest.approx(slope)
        assert penalty.curvature == pytest.approx(bend, abs=1e-5)
        assert penalty.proximal(np.array([w]), 0.5) == pytest.approx(best, abs=1e-3)


@pytest.mark.parametrize("loss", LOSSES.values(), ids=LOSSES)
def test_all_that_a_loss_says_follows_from_its_value(loss):
    z, h = np.linspace(-3, 3, 61), 1e-4
    below, here, above = (loss.value(z + step, 1.0) for step in (-h, 0, h))
    assert_allclose(loss.slope(z, 1.0), (above - below) / (2 * h), atol=1e-7)
    assert_allclose(loss.bend(z), (above - 2 * here + below) / h**2, atol=1e-5)
    t = np.array([0.0, 1, 1])
    assert loss.slope(np.full(3, loss.best_constant(t)), t).sum() == pytest.approx(0, abs=1e-12)
    assert loss.curvature == pytest.approx(((above - 2 * here + below) / h**2).max(), rel=1e-5)
