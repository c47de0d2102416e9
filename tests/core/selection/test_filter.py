import numpy as np
import pytest
from scipy.sparse import csr_array

from core.selection import pearson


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
