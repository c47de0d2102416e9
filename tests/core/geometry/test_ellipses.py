import numpy as np
import pytest

from core.geometry import ellipses


@pytest.mark.parametrize("H", [[[2, 0.9], [0.9, 1]], [[1, 1], [1, 1]], [[0, 0], [0, 3]]])
@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_every_point_lies_on_its_level(H, scale):
    H, center, levels = scale * np.array(H), np.array([1.0, -2.0]), scale * np.array([0, 0.5, 4])
    curves = ellipses(H, center, levels, reach=10)
    assert curves.shape == (3, 121, 2)
    assert (curves[:, 0] == curves[:, -1]).all()
    d = curves - center
    values = np.einsum("lni,ij,lnj->ln", d, H, d)
    assert np.abs(values - levels[:, None]).max() < 1e-12 * scale


def test_a_strip_runs_out_to_the_reach():
    strip = ellipses(np.diag([0.0, 1.0]), [0, 0], [4], reach=10)[0]
    assert np.abs(strip).max(axis=0) == pytest.approx([10, 2])


def test_a_flat_loss_fills_the_reach():
    square = ellipses(np.zeros((2, 2)), [0, 0], [1], reach=10)[0]
    assert np.abs(square).max(axis=0) == pytest.approx([10, 10])
