import numpy as np
import pytest

from core.geometry import Camera, Power, free_loss, solve_penalty, surfaces

LOSS, WINDOW = free_loss([0.55, 2], 0.45, 1), np.array([[-2.0, -1], [2, 3]])


def test_from_straight_above_each_minimum_lies_over_its_weights():
    solution = solve_penalty(LOSS, 1.9, 0.5)
    found = surfaces(LOSS, Power(0.5), solution, Camera(WINDOW, 0, 90))
    for surface, w in zip(found, [LOSS.center, [0, 0], solution.weights], strict=True):
        assert surface.stem[1] == pytest.approx((np.array(w) - [0, 1]) / 2)


@pytest.mark.parametrize("turn", [0, 50, 160, 275])
@pytest.mark.parametrize("tilt", [0, 34, 90])
def test_the_facets_stay_within_the_cameras_limits(turn, tilt):
    camera = Camera(WINDOW, turn, tilt)
    low, high = np.transpose(camera.outer_limits)
    for surface in surfaces(LOSS, Power(1), solve_penalty(LOSS, 1.9, 1), camera):
        assert ((low <= surface.facets) & (surface.facets <= high + 1e-12)).all()


@pytest.mark.parametrize("turn", [0, 50, 160, 275])
def test_the_farthest_facets_come_first(turn):
    total = surfaces(LOSS, Power(1), solve_penalty(LOSS, 1.9, 1), Camera(WINDOW, turn, 90))[2]
    assert (np.diff(total.facets[:, :, 1].min(axis=1)) < 1e-12).all()
