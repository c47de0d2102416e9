import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array

from core.messages import InputError
from core.optimizers import optimize
from core.optimizers.plane import plane
from core.optimizers.theory import bounds, slicing
from core.work import finish

MODELS = st.sampled_from([None, "ridge", "lasso"])


@st.composite
def problems(draw):
    """Small data in mixed units, at times with a repeated column, and a start."""
    random = np.random.RandomState(draw(st.integers(0, 999)))
    features = draw(st.integers(1, 5))
    X = random.normal(0.5, 1, (12, features)) * 10 ** random.uniform(-1, 1, features)
    if draw(st.booleans()):
        X[:, -1] = X[:, 0]
    y = X[:, 0] + random.normal(size=12)
    return X, y, draw(MODELS), draw(st.floats(0.01, 30)), random.normal(0, 3, features + 1)


def test_mu_and_L_of_wine(wine, survey, reference):
    curvature = survey(wine.X, wine.y).curvature
    expected = [reference["wine"]["mu_of_E_over_N"], reference["wine"]["L_of_E_over_N"]]
    np.testing.assert_allclose([curvature.mu, curvature.L], expected, rtol=1e-12)


def test_a_repeated_column_ends_strong_convexity_and_ridge_restores_it(small, survey):
    X, y = small[0][:, [0, 1, 1]], small[1]
    assert survey(X, y).curvature.mu == 0
    assert survey(X, y, "ridge", 4.0).curvature.mu == pytest.approx(2 * 4 / 40)


def test_a_feature_in_tiny_units_is_nearly_flat_but_not_quite(small, survey):
    X, y = small
    others = np.c_[np.ones(40), X[:, 1:]]
    own_part = X[:, 0] - others @ np.linalg.lstsq(others, X[:, 0])[0]
    curvature = survey(X * [1e-12, 1, 1, 1, 1e12], y).curvature
    assert curvature.mu * 1e24 == pytest.approx(2 * np.mean(own_part**2))


def test_sparse_data_gets_L_exactly_and_mu_from_below(survey):
    random = np.random.RandomState(0)
    X = (random.rand(30, 200) < 0.1) * 1.0
    A = np.c_[np.ones(30), X]
    values = np.linalg.eigvalsh(2 / 30 * (A.T @ A + 3 * np.diag(np.arange(201) > 0)))
    curvature = survey(csr_array(X), random.rand(30), "ridge", 3.0).curvature
    np.testing.assert_allclose(curvature.L, values[-1], rtol=1e-8)
    assert 0 < curvature.mu <= values[0]
    with pytest.raises(InputError, match="Choose ridge or the lasso"):
        survey(csr_array(X), random.rand(30))


@given(problems(), st.sampled_from([0.003, 0.05, 0.125, 0.5, 1.0]))
def test_no_bound_that_claims_to_hold_is_ever_crossed(survey, problem, eta_L):
    X, y, model, lam, start = problem
    landscape = survey(X, y, model, lam)
    eta = eta_L / landscape.curvature.L
    run = optimize(X, y, "fobos" if model == "lasso" else "gd", eta, 1500, model, lam, start=start)
    gap, floor = run.objective - landscape.minimum, landscape.gap_floor(run.objective[0])
    holding = [bound for bound in bounds(landscape, start, eta) if not bound.fails]
    assert holding
    for bound in holding:
        assert (gap <= bound.at(np.arange(1501)) + floor).all()
        k = bound.steps_for(0.01)
        assert bound.at(np.array(k)) <= 0.01 * (1 + 1e-9)
        assert k <= 1 or bound.at(np.array(k - 1)) > 0.01 * (1 - 1e-9)


def test_the_textbook_bound_is_withheld_for_small_steps_where_it_is_false(wine, survey):
    landscape = survey(wine.X, wine.y)
    eta = 0.01 / landscape.curvature.L
    textbook, tight, linear = bounds(landscape, np.zeros(12), eta)
    gap = optimize(wine.X, wine.y, "gd", eta, 1000).objective - landscape.minimum
    assert (gap / textbook.at(np.arange(1001))).max() == pytest.approx(4.7, abs=0.05)
    assert textbook.fails
    assert not tight.fails
    assert not linear.fails
    assert all(bound.fails for bound in bounds(landscape, np.zeros(12), 150 * eta))


@given(problems(), st.floats(0, 90), st.floats(-2, 2))
def test_the_loss_lies_between_its_parabolas(survey, problem, angle, at):
    landscape = survey(*problem[:4])
    cut = finish(slicing(landscape, angle, 2.0, at))
    curves = [cut.tangent, cut.mu_parabola, cut.loss, cut.L_parabola]
    stack = np.array([curve for curve in curves if curve is not None])
    assert (np.diff(stack, axis=0) >= -1e-9 * np.abs(stack).max()).all()
    assert (cut.L_parabola is None) == (problem[2] == "lasso")
    assert cut.loss[80] == pytest.approx(0, abs=1e-9)


@given(problems())
def test_contours_lie_on_their_levels_of_the_true_objective(survey, problem):
    X, y, model, lam, _ = problem
    landscape = survey(X, y, model, lam)
    levels = np.array([1e-4, 0.003])
    curves = finish(plane(landscape, (0, 1)).contouring(levels, np.array([3.0, 5.0]), 60))
    for level, curve in zip(levels, curves, strict=True):
        W = np.tile(landscape.optimum, (len(curve), 1))
        W[:, :2] = curve
        loss = ((W[:, :1] + W[:, 1:] @ X.T - y) ** 2).sum(axis=1)
        penalty = lam * (np.abs(W[:, 1:]) ** {"ridge": 2}.get(model, 1)).sum(axis=1) * bool(model)
        assert (loss + penalty) / 12 - landscape.minimum == pytest.approx(level, rel=1e-3)


@pytest.mark.parametrize("model", [None, "ridge", "lasso", "elastic-net"])
def test_the_logistic_loss_is_smooth_but_not_strongly_convex(small, survey, model):
    X, t = small[0], 1.0 * (small[1] + np.random.RandomState(0).normal(0, 3, 40) > 1)
    landscape, A = survey(X, t, model, 2.0, "logistic"), np.c_[np.ones(40), X]
    corner, square = {None: (0, 0), "ridge": (0, 2), "lasso": (2, 0), "elastic-net": (1, 1)}[model]
    H = (A.T @ A / 4 + 2 * square * np.diag(np.arange(6) > 0)) / 40
    L = landscape.curvature.L
    assert (landscape.curvature.mu, L) == pytest.approx((0, np.linalg.eigvalsh(H)[-1]))

    start = np.full(6, 3.0)
    run = optimize(
        X, t, "fobos" if corner else "gd", 1 / L, 300, model, 2, loss="logistic", start=start
    )
    *holding, linear = bounds(landscape, start, 1 / L)
    assert linear.fails
    for bound in holding:
        assert (run.objective - landscape.minimum <= bound.at(np.arange(301))).all()
    cut = finish(slicing(landscape, 60, 5.0, 2.0))
    assert (cut.tangent <= cut.loss + 1e-12).all()
    assert corner or (cut.loss <= cut.L_parabola + 1e-12).all()

    levels = np.array([1e-3, 0.5])
    curves = finish(plane(landscape, (0, 1)).contouring(levels, np.array([6.0, 6.0]), 60))
    for level, curve in zip(levels, curves, strict=True):
        W = np.c_[curve, np.tile(landscape.optimum[2:], (len(curve), 1))]
        loss = (np.logaddexp(0, W @ A.T) - t * (W @ A.T)).sum(axis=1)
        penalty = (corner * np.abs(W[:, 1:]) + square * W[:, 1:] ** 2).sum(axis=1)
        assert (loss + penalty) / 40 - landscape.minimum == pytest.approx(level, rel=1e-3)
