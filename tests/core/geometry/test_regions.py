import numpy as np
import pytest

from core.geometry import (
    Power,
    contours,
    free_loss,
    objective,
    solve_constraint,
    solve_penalty,
    zeros_at_bound,
    zeros_at_lam,
)

FORMS = [(zeros_at_lam, solve_penalty), (zeros_at_bound, solve_constraint)]


def is_inside(point, outline):
    a, b = outline[:-1] - point, outline[1:] - point
    turns = np.arctan2(a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0], (a * b).sum(axis=1))
    return abs(turns.sum()) > np.pi


@pytest.mark.parametrize(("zeros", "solve"), FORMS)
@pytest.mark.parametrize("p", [0.25, 0.5, 0.9, 1])
@pytest.mark.parametrize(("correlation", "stretch"), [(0, 1), (0.45, 1), (-0.9, 2)])
def test_the_regions_hold_just_the_optima_that_give_a_zero(zeros, solve, p, correlation, stretch):
    regions = zeros(free_loss([0, 0], correlation, stretch).H, 1.3, p, reach=4)
    nudges = 0.04 * np.array([[1, 0], [-1, 0], [0, 1], [0, -1]])
    for center in np.random.RandomState(0).uniform(-4, 4, (30, 2)):
        w = solve(free_loss(center, correlation, stretch), 1.3, p).weights
        for weight, region in zip(w, regions, strict=True):
            assert (weight == 0) in {is_inside(center + nudge, region) for nudge in nudges}


@pytest.mark.parametrize(("zeros", "solve"), FORMS)
@pytest.mark.parametrize("p", [1.5, 2, 4])
def test_a_smooth_ball_gives_a_zero_only_along_a_line(zeros, solve, p):
    for j, line in enumerate(zeros(free_loss([0, 0], 0.45, 1).H, 1.3, p, reach=4)):
        for center in line[::15]:
            assert abs(solve(free_loss(center, 0.45, 1), 1.3, p).weights[j]) < 1e-7


@pytest.mark.parametrize("p", [0.25, 1, 2, 4])
def test_contours_are_closed_level_and_surround_the_minimum(p):
    loss, window = free_loss([0.55, 2], 0.45, 1), np.array([[-2.0, -2], [3, 3]])
    lowest = solve_penalty(loss, 1.9, p).weights
    for curves in contours(loss, 1.9, Power(p), window):
        heights = objective(loss, np.concatenate(curves), 1.9, p)
        assert np.ptp(heights) < 0.04 * heights.mean()
        assert all((curve[0] == curve[-1]).all() for curve in curves)
        assert any(is_inside(lowest, curve) for curve in curves)
