"""The filter method: judge each feature alone, by its correlation with the target."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix, is_constant, is_sparse
from core.checks import checked_data


def pearson(X: Matrix, y: ArrayLike) -> Floats:
    """r = Σ(x - x̄)(t - t̄) / √(Σ(x - x̄)² Σ(t - t̄)²) for each column; 0 if either is constant."""
    X, t = checked_data(X, y)
    r = np.zeros(X.shape[1])
    if not len(r) or is_constant(t):
        return r
    t = t - t.mean()
    mean = X.mean(axis=0)
    if is_sparse(X):
        # Centring would fill the matrix, so count the zeros' share of Σ(x - x̄)² apart.
        zeros = len(t) - np.bincount(X.indices, minlength=len(r))
        stored = np.bincount(X.indices, (X.data - mean[X.indices]) ** 2, len(r))
        products, squares = t @ X, stored + zeros * mean**2
    else:
        centred = X - mean
        products, squares = t @ centred, np.einsum("nj,nj->j", centred, centred)
    np.divide(products, np.sqrt(squares) * np.linalg.norm(t), out=r, where=~is_constant(X))
    return np.clip(r, -1, 1)
