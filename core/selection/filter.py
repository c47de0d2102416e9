"""The filter method: judge each feature alone, by its correlation with the target."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, Matrix, is_constant, is_sparse
from core.checks import checked_data


def pearson(X: Matrix, y: ArrayLike) -> Floats:
    """r = Σ(x - x̄)(t - t̄) / √(Σ(x - x̄)² Σ(t - t̄)²) for each column; 0 if either is constant."""
    X, t = checked_data(X, y)
    r = np.zeros(X.shape[1])
    if is_constant(t):
        return r
    t = t - t.mean()
    # Σ(x - x̄)² = Σx² - N x̄² needs no centred copy, which would fill a sparse matrix.
    mean, products = np.ones(len(t)) @ X / len(t), t @ X
    raw = np.bincount(X.indices, X.data**2, len(r)) if is_sparse(X) else np.einsum("nj,nj->j", X, X)
    products -= mean * t.sum()
    squares = raw - len(t) * mean**2
    # It loses digits in a column far from 0, so centre those after all.
    if len(far := (squares < 1e-3 * raw).nonzero()[0]):
        columns = dense_columns(X, far)
        centred = (columns - mean[far]) * ~is_constant(columns)
        products[far], squares[far] = t @ centred, np.einsum("nj,nj->j", centred, centred)
    np.divide(products, np.sqrt(squares) * np.linalg.norm(t), out=r, where=squares > 0)
    return np.clip(r, -1, 1)


def by_strength(r: Floats) -> Ints:
    """The columns from the largest |r| down. A tie goes to the earlier column."""
    return np.argsort(-np.abs(r).round(12), kind="stable")


def dense_columns(X: Matrix, columns: Ints) -> Floats:
    return np.asarray(X[:, columns].toarray() if is_sparse(X) else X[:, columns])
