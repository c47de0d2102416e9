import numpy as np
import pytest

from core.geometry import free_loss, solve_constraint, solve_penalty, trail

LOSSES = [
    free_loss([0.9, 2], 0.45, 1),
    free_loss([-2, 1.5], 0.9, 2),
    free_loss([1, 1], 0, 1),
    free_loss([1, 2], 1, 1),
]


def distance(point, pieces):
    starts = np.concatenate([piece[:-1] for piece in pieces])
    steps = np.concatenate([np.diff(piece, axis=0) for piece in pieces])
    along = ((point - starts) * steps).sum(axis=1) / ((steps**2).sum(axis=1) + 1e-30)
    return np.linalg.norm(starts + along.clip(0, 1)[:, None] * steps - point, axis=1).min()


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("p", [0.25, 0.5, 0.9, 1, 1.2, 2, 4])
def test_the_solution_at_every_lambda_lies_on_the_trail(loss, p):
    pieces = trail(loss, p).pieces
    for lam in np.geomspace(0.001, 1000, 25):
        assert distance(solve_penalty(loss, lam, p).weights, pieces) < 0.01


@pytest.mark.parametrize("loss", LOSSES)
@pytest.mark.parametrize("p", [0.25, 0.5, 0.9])
def test_the_solution_jumps_where_the_trail_says_and_skips_those_bounds(loss, p):
    jumps = trail(loss, p).jumps
    assert jumps
    for jump in jumps:
        inner, outer = (solve_penalty(loss, jump.lam * k, p).weights for k in (1.00001, 0.99999))
        # Two equal features tie, so either axis is right.
        assert np.sort([inner, outer]) == pytest.approx(np.sort(jump.ends), abs=0.003)
        assert not solve_constraint(loss, jump.bounds.mean(), p).is_reached


def test_the_square_root_penalty_has_one_jump_in_one_weight():
    found = trail(free_loss([1, 0], 0, 1), 0.5)
    (jump,) = found.jumps
    assert jump.lam == pytest.approx(2 * (2 / 3) ** 1.5)
    assert np.concatenate(found.skipped)[:, 0].max() == pytest.approx(2 / 3, abs=0.02)


@pytest.mark.parametrize("p", [0.5, 1, 2])
def test_an_optimum_at_the_origin_goes_nowhere(p):
    found = trail(free_loss([0, 0], 0.3, 1), p)
    assert not found.jumps and not found.pieces[0].any()
