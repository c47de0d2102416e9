import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.geometry import (
    QuadraticLoss,
    free_loss,
    penalized_minimum,
    penalty,
    solve_constraint,
    solve_penalty,
)
from core.messages import InputError

EXPONENTS = [0.25, 0.5, 0.9, 1, 1.1, 1.5, 2, 4]

weights = st.floats(-4, 4).map(lambda w: round(w, 3))
losses = st.builds(
    free_loss,
    st.tuples(weights, weights),
    st.floats(-1, 1).map(lambda r: round(r, 4)),
    st.floats(0.1, 10),
)
lams = st.floats(-3, 2).map(lambda power: 10**power)


def exponents(lowest):
    return st.sampled_from([p for p in EXPONENTS if p >= lowest]) | st.floats(lowest, 4)


def dense_search(height, reach):
    """The lowest value on a grid that includes both axes, and on finer grids around its best."""
    middle, lowest = np.zeros(2), np.inf
    for points in (121, 31, 31, 31, 31):
        steps = np.linspace(-reach, reach, points)
        w = np.stack(np.meshgrid(*(np.r_[0, m + steps] for m in middle)), axis=-1).reshape(-1, 2)
        heights = height(w)
        middle, lowest = w[heights.argmin()], min(lowest, heights.min())
        reach *= 4 / points
    return lowest


def squared_error(loss, w):
    d = w - loss.center
    return np.einsum("...i,ij,...j->...", d, loss.H, d)


@given(losses, lams)
@pytest.mark.parametrize("p", EXPONENTS)
def test_a_dense_search_never_beats_the_penalised_minimum(p, loss, lam):
    def height(w):
        return squared_error(loss, w) + lam * (np.abs(w) ** p).sum(axis=-1)

    assert height(penalized_minimum(loss.H, loss.center, lam, p)) <= dense_search(height, 9) + 1e-11


@given(losses, exponents(0.25), st.floats(0.01, 8))
def test_a_dense_search_never_beats_the_constrained_minimum(loss, p, bound):
    w = solve_constraint(loss, bound, p).weights
    assert (np.abs(w) ** p).sum() <= bound * (1 + 1e-12)
    shares = np.linspace(0, 1, 4001)
    quarter = (bound * np.stack([shares, 1 - shares], axis=-1)) ** (1 / p)
    edge = np.concatenate([quarter * signs for signs in ([1, 1], [1, -1], [-1, 1], [-1, -1])])
    assert squared_error(loss, w) <= squared_error(loss, edge).min() + 1e-11


@given(losses, exponents(1), lams)
def test_penalty_and_constraint_agree_for_convex_balls(loss, p, lam):
    penalised = solve_penalty(loss, lam, p)
    constrained = solve_constraint(loss, penalised.bound, p)
    assert constrained.weights == pytest.approx(penalised.weights, abs=1e-7)
    assert constrained.is_reached
    if penalised.bound > 1e-9:
        assert constrained.lam == pytest.approx(lam, rel=1e-5)


@pytest.mark.parametrize("seed", range(4))
def test_no_point_of_any_ball_beats_the_penalised_minimum_near_its_jumps(seed):
    """Each bound's own multiplier is a λ at which valleys compete, also in a very narrow bowl."""
    random = np.random.RandomState(seed)
    for _ in range(3):
        p, stretch = random.uniform(0.25, 0.999), 10 ** random.uniform(-4, 4)
        center = random.randn(2) * [stretch**0.5, stretch**-0.5]
        loss = free_loss(center, 1 - 10 ** random.uniform(-3, 0), stretch)
        bounds = np.linspace(0.02, 0.999, 25) * penalty(center, p)
        solutions = [solve_constraint(loss, bound, p) for bound in bounds]
        heights = np.array([loss(solution.weights) for solution in solutions])
        for solution in solutions:
            found = solve_penalty(loss, solution.lam, p)
            lowest = (heights + solution.lam * bounds).min()
            assert loss(found.weights) + found.lam * found.bound <= lowest * (1 + 1e-9)


@pytest.mark.parametrize(
    ("H", "center", "lam", "p"),
    [
        (free_loss([0, 0], 0.7324, 32307.9).H, [-73.85, 0.0012016], 0.0023467, 0.9),
        (free_loss([0, 0], 0.5469, 16263.8).H, [-261.747, 0.0040911], 0.063677, 0.7112),
    ],
)
def test_a_valley_close_beside_an_axis_is_found(H, center, lam, p):
    assert penalized_minimum(H, center, lam, p).all()


def test_a_valley_planted_close_to_the_axes_is_never_missed():
    """Work back from a point just inside the convex part to the loss that has its minimum there."""
    random = np.random.RandomState(0)
    for _ in range(1200):
        p = 1 - 10 ** random.uniform(-4, -0.1)
        H = free_loss([0, 0], random.uniform(0, 1), 10 ** random.uniform(-3, 3)).H
        w = ((1 - p) / H.diagonal()) ** (1 / (2 - p)) * 10 ** random.uniform(0, 1.5, 2)
        loss = QuadraticLoss(H, w + np.linalg.solve(H, p / 2 * w ** (p - 1)))
        both = np.array([penalized_minimum(H, loss.center, 1, p), w])
        found, planted = squared_error(loss, both) + (np.abs(both) ** p).sum(axis=1)
        assert found <= planted * (1 + 1e-11)


def test_the_two_small_cases():
    assert penalized_minimum(np.eye(2), [2, 4], 1, 2).tolist() == [1, 2]
    assert penalized_minimum(np.eye(2), [0.1, 4], 0.4, 1).tolist() == [0, 3.8]


def test_the_square_root_penalty_jumps_from_two_thirds_to_zero():
    jump = (2 / 3) ** 1.5
    before, after = (
        penalized_minimum(np.eye(2) / 2, [1, 0], jump + nudge, 0.5) for nudge in (-1e-9, 1e-9)
    )
    assert before == pytest.approx([2 / 3, 0])
    assert after.tolist() == [0, 0]


@pytest.mark.parametrize("p", [0.25, 0.5, 1])
def test_a_corner_is_exactly_zero_in_both_forms(p):
    loss = free_loss([0.3, 2], 0.45, 1)
    assert solve_penalty(loss, 1.9, p).weights[0] == 0
    assert solve_constraint(loss, 1, p).weights.tolist() == [0, 1]


def test_a_smooth_ball_gives_no_zero():
    loss = free_loss([0.3, 2], 0.45, 1)
    assert solve_penalty(loss, 1.9, 1.1).weights.all()
    assert solve_constraint(loss, 1, 1.1).weights.all()


def test_a_slack_constraint_means_no_penalty():
    solution = solve_constraint(free_loss([0.5, 1], 0.3, 1), 2, 1)
    assert (solution.weights.tolist(), solution.lam, solution.is_slack) == ([0.5, 1], 0, True)


def test_some_bounds_are_reached_by_no_lambda():
    loss = free_loss([1, 0], 0, 1)
    assert not solve_constraint(loss, 0.6**0.5, 0.5).is_reached
    assert solve_constraint(loss, 0.7**0.5, 0.5).is_reached


@pytest.mark.parametrize("p", EXPONENTS)
@pytest.mark.parametrize("scale", [1e-12, 1e12])
def test_the_answer_follows_the_units(p, scale):
    H, center = np.array([[1, 0.4], [0.4, 2]]), np.array([1.5, -2])
    scaled = penalized_minimum(H * scale**2, center / scale, 0.7 * scale**p, p)
    assert scaled * scale == pytest.approx(penalized_minimum(H, center, 0.7, p), rel=1e-9)


@pytest.mark.parametrize("p", EXPONENTS)
@pytest.mark.parametrize("H", [np.eye(2), np.ones((2, 2)), np.diag([0, 1e-6]), np.zeros((2, 2))])
def test_extreme_lambdas_and_an_optimum_at_the_origin(p, H):
    assert np.abs(penalized_minimum(H, [1, 2], 1e300, p)).max() < 1e-90
    assert penalized_minimum(H, [0, 0], 1, p).tolist() == [0, 0]
    for lam in (0, 1e-300):
        assert H @ penalized_minimum(H, [1, 2], lam, p) == pytest.approx(H @ [1, 2])


def test_ridge_shares_between_identical_features_and_the_lasso_need_not():
    assert penalized_minimum(np.ones((2, 2)), [3, 0], 1, 2) == pytest.approx([1, 1])
    assert penalized_minimum(np.ones((2, 2)), [1, 2], 1, 1).tolist() == [2.5, 0]


@pytest.mark.parametrize(
    ("H", "center", "lam", "p", "cause"),
    [
        (np.eye(3), [1, 2], 1, 1, "2 by 2"),
        (np.eye(2), ["a", 2], 1, 1, "only numbers"),
        (np.eye(2), [np.nan, 2], 1, 1, "missing or infinite"),
        ([[1, 2], [2, 1]], [1, 2], 1, 1, "semi-definite"),
        (-np.eye(2), [1, 2], 1, 1, "semi-definite"),
        (np.eye(2), [1, 2], -1, 1, "λ must"),
        (np.eye(2), [1, 2], 1, 0, "exponent"),
        (np.eye(2), [1, 2], 1, np.nan, "exponent"),
    ],
)
def test_bad_input_names_its_cause(H, center, lam, p, cause):
    with pytest.raises(InputError, match=cause):
        penalized_minimum(H, center, lam, p)
