import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.linear_model import ElasticNet

from core.geometry import Net, Power, QuadraticLoss, free_loss, mixed
from tests.core.geometry.test_regions import is_inside
from tests.core.geometry.test_solutions import dense_search, lams, losses, squared_error
from tests.core.geometry.test_trails import LOSSES, distance

mixes = st.sampled_from([0.001, 0.5, 0.999]) | st.floats(0.001, 0.999)


def net(w, mix):
    return (mix * np.abs(w) + (1 - mix) * w**2).sum(axis=-1)


@given(losses, lams, mixes)
def test_a_dense_search_never_beats_the_minimum(loss, lam, mix):
    def height(w):
        return squared_error(loss, w) + lam * net(w, mix)

    assert height(Net(mix).solve_penalty(loss, lam).weights) <= dense_search(height, 9) + 1e-11


@pytest.mark.parametrize("lam", [0.1, 1.9, 6])
def test_scikit_learn_finds_the_same_weights_and_zeros(lam):
    loss, mix = free_loss([0.2, 2], 0.45, 1.3), 0.8
    X = np.linalg.cholesky(loss.H).T
    l1, l2 = lam * mix / 4, lam * (1 - mix) / 2
    peer = ElasticNet(l1 + l2, l1_ratio=l1 / (l1 + l2), fit_intercept=False, tol=1e-14)
    expected = peer.fit(X, X @ loss.center).coef_
    assert Net(mix).solve_penalty(loss, lam).weights == pytest.approx(expected, rel=1e-8, abs=0)


@given(losses, lams, mixes)
def test_penalty_and_constraint_agree(loss, lam, mix):
    penalised = Net(mix).solve_penalty(loss, lam)
    if penalised.bound > 1e-9:
        constrained = Net(mix).solve_constraint(loss, penalised.bound)
        assert constrained.weights == pytest.approx(penalised.weights, abs=1e-7)
        assert constrained.lam == pytest.approx(lam, rel=1e-5)


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("bound", [1e-60, 1e-9, 0.3])
@pytest.mark.parametrize("mix", [1e-9, 0.5, 1 - 1e-9])
def test_the_solution_and_the_outline_lie_on_the_edge(loss, bound, mix):
    points = np.r_[[Net(mix).solve_constraint(loss, bound).weights], Net(mix).ball(bound)]
    assert net(points, mix) == pytest.approx(bound, rel=1e-9, abs=0)


@pytest.mark.parametrize("lam", [0, 1e-20, 1])
def test_twins_share_their_weight_and_a_constant_feature_gets_none(lam):
    twins = Net(0.5).solve_penalty(QuadraticLoss(np.ones((2, 2)), np.array([3.0, 0])), lam)
    assert twins.weights == pytest.approx([(3 - lam / 4) / (2 + lam / 2)] * 2)
    constant = Net(0.5).solve_penalty(QuadraticLoss(np.diag([0.0, 1]), np.array([0, 3.0])), lam)
    assert constant.weights.tolist() == [0, pytest.approx((3 - lam / 4) / (1 + lam / 2))]


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("mix", [0.01, 0.5, 0.99])
def test_the_solution_at_every_lambda_lies_on_the_trail(loss, mix):
    pieces = Net(mix).trail(loss).pieces
    for lam in np.geomspace(0.001, 1000, 25):
        assert distance(Net(mix).solve_penalty(loss, lam).weights, pieces) < 0.01


@pytest.mark.parametrize(
    ("zeros", "solve"),
    [(Net.zeros_at_lam, Net.solve_penalty), (Net.zeros_at_bound, Net.solve_constraint)],
)
@pytest.mark.parametrize("correlation", [0.45, -0.9])
def test_the_regions_hold_just_the_optima_that_give_a_zero(zeros, solve, correlation):
    shape = Net(0.7)
    regions = zeros(shape, free_loss([0, 0], correlation, 2).H, 1.3, reach=4)
    for center in np.random.RandomState(0).uniform(-4, 4, (60, 2)):
        w = solve(shape, free_loss(center, correlation, 2), 1.3).weights
        assert [is_inside(center, region) for region in regions] == list(w == 0)


@pytest.mark.parametrize("shape", [Power(1), Power(1.5), Power(2), Net(0.6)])
@pytest.mark.parametrize("center", [(0.2, 2), (-2, 1.5)])
def test_the_loss_falls_along_a_normal_of_the_ball(shape, center):
    loss = free_loss(center, 0.3, 1)
    solution = shape.solve_constraint(loss, 1.0)
    low, high = shape.slopes(solution.weights)
    pull = -loss.gradient(solution.weights) / solution.lam
    assert (low - 1e-7 <= pull).all() and (pull <= high + 1e-7).all()


def test_the_ends_of_the_mix_are_ridge_and_the_lasso():
    assert (mixed(0), mixed(1)) == (Power(2), Power(1))
