import numpy as np
import pytest

from core.data.generated import Generated


def test_the_dials_mean_what_they_say():
    data = Generated(10_000, 6, true_features=2, correlation=0.8, noise=0.5).load()
    apart = np.abs(np.subtract.outer(range(6), range(6)))
    np.testing.assert_allclose(np.cov(data.X.T), 0.8**apart, atol=0.06)
    assert np.count_nonzero(data.true_weights) == 2
    assert np.std(data.y - data.X @ data.true_weights) == pytest.approx(0.5, abs=0.02)


def test_there_are_no_more_true_features_than_features():
    assert np.count_nonzero(Generated(features=3, true_features=50).load().true_weights) == 3
