import numpy as np
import pytest

from core.geometry import dead_zone, norm, on_unit_ball, shrink, unit_ball

EXPONENTS = [0.25, 0.5, 1, 1.5, 2, 4, 50, np.inf]


@pytest.mark.parametrize("p", EXPONENTS)
def test_norms_match_numpy(p):
    w = np.array([[3.0, -4], [0, 2], [0, 0]])
    assert norm(w, p) == pytest.approx(np.linalg.norm(w, p, axis=1))


@pytest.mark.parametrize("p", EXPONENTS)
def test_the_ball_is_closed_has_norm_one_and_touches_each_axis(p):
    ball = unit_ball(p)
    assert np.linalg.norm(ball, p, axis=1) == pytest.approx(1)
    assert ball[0].tolist() == ball[-1].tolist()
    assert {(1, 0), (0, 1), (-1, 0), (0, -1)} <= set(map(tuple, ball.tolist()))
    assert on_unit_ball(np.array([90.0, 180]), p).tolist() == [[0, 1], [-1, 0]]


@pytest.mark.parametrize("p", [0.25, 0.5, 0.99, 1, 1.01, 1.5, 2, 4])
def test_shrinking_one_weight_is_never_beaten_on_a_grid(p):
    z, w = np.linspace(-3, 3, 61)[:, None], np.arange(-3000, 3001) / 1000

    def height(w):
        return (w - z) ** 2 + 1.3 * np.abs(w) ** p

    assert (height(np.vectorize(shrink)(z, 1.3, p)) <= height(w) + 1e-12).all()


def test_the_lassos_dead_zone_is_half_of_lambda():
    assert dead_zone(3, 1) == 1.5
    assert [shrink(z, 3, 1) for z in (-2, -1.5, 1, 4)] == [-0.5, 0, 0, 2.5]
