"""The filter method: judge each feature alone, by its correlation with the target."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, Matrix, dense_columns, is_constant, is_sparse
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


def strongest(r: Floats, count: int) -> Ints:
    """The `count` columns with the largest |r|, in their own order."""
    return np.sort(by_strength(r)[:count])


def count_above(r: Floats, threshold: float) -> int:
    return int(np.count_nonzero(np.abs(r) > threshold))


def threshold_keeping(r: Floats, count: int) -> float:
    """A threshold with few digits that keeps the `count` strongest features, ties permitting."""
    sizes = np.concatenate([[1], np.sort(np.abs(r))[::-1], [0]])
    kept, dropped = sizes[count : count + 2].tolist()
    tries = (round((min(kept, dropped + 0.1) + dropped) / 2, digits) for digits in range(1, 12))
    return float(next((middle for middle in tries if dropped <= middle < kept), dropped))


def line_through(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """The x and y of the two ends of the least-squares line, whose slope is r σy / σx."""
    ends = np.array([x.min(), x.max()])
    slope = pearson(x[:, None], y)[0] * y.std() / (x.std() or 1)
    return ends, y.mean() + slope * (ends - x.mean())
