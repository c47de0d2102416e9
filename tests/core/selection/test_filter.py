import numpy as np
import pytest
from scipy.sparse import csr_array

from core.selection import pearson
from core.selection.filter import line_through


def test_wine_correlations_match_the_reference(wine, reference):
    np.testing.assert_allclose(pearson(wine.X, wine.y), reference["wine"]["pearson"], atol=1e-9)


@pytest.mark.parametrize("store", [np.asarray, csr_array])
def test_constant_columns_give_zero_and_scale_does_not_matter(store):
    random = np.random.RandomState(0)
    x, t = (random.rand(30) < 0.4) * random.rand(30), random.randn(30)
    X = np.column_stack([x, x * 1e-12, x * -1e12, np.full(30, 0.1), np.zeros(30)])
    r = np.corrcoef(x, t)[0, 1]
    np.testing.assert_allclose(pearson(store(X), t), [r, r, -r, 0, 0], atol=1e-14)
    assert not pearson(store(X), np.full(30, 0.1)).any()


def test_the_line_through_one_feature_is_the_least_squares_one(wine):
    x = wine.X[:, 10]
    ends, heights = line_through(x, wine.y)
    assert ends.tolist() == [x.min(), x.max()]
    np.testing.assert_allclose(heights, np.polyval(np.polyfit(x, wine.y, 1), ends))
