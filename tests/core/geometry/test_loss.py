import numpy as np
import pytest
from scipy import sparse
from sklearn.linear_model import Lasso, Ridge

from core.arrays import dense_column
from core.geometry import line_loss, pair_loss, solve_penalty


def test_two_features_give_scikit_learns_ridge_and_lasso(wine):
    X = wine.X[:, [1, 10]] + [5, -3]
    loss = pair_loss(X, wine.y, 0, 1)
    ridge = Ridge(alpha=800).fit(X, wine.y)
    lasso = Lasso(alpha=800 / (2 * len(X)), tol=1e-14).fit(X, wine.y)
    assert solve_penalty(loss, 800, 2).weights == pytest.approx(ridge.coef_)
    assert solve_penalty(loss, 800, 1).weights == pytest.approx(lasso.coef_)


@pytest.mark.parametrize("scale", [1e-12, 1, 1e12])
def test_the_lines_optimum_is_its_intercept_and_slope(scale):
    x = np.arange(5.0)
    assert line_loss(scale * x, 3 + 2 * x).center == pytest.approx([3, 2 / scale])


def test_constant_and_identical_features_make_a_valley(wine):
    x = wine.X[:, 10]
    constant = pair_loss(np.c_[np.full_like(x, 0.1), x], wine.y, 0, 1)
    identical = pair_loss(wine.X, wine.y, 10, 10)
    slope = np.polyfit(x, wine.y, 1)[0]
    assert constant.is_singular and identical.is_singular
    assert constant.center == pytest.approx([0, slope])
    assert identical.smallest_optimum(2) == pytest.approx([slope / 2, slope / 2])
    assert identical.smallest_optimum(1) == pytest.approx([slope, 0])


def test_a_sparse_column_is_the_dense_one():
    X = np.array([[0, 1.0], [2, 0], [0, 3]])
    assert dense_column(sparse.csr_array(X), 1).tolist() == dense_column(X, 1).tolist() == [1, 0, 3]
