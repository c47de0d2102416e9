"""The kinds of array that pass between solvers, and small questions about them."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

Floats: TypeAlias = NDArray[np.float64]
Ints: TypeAlias = NDArray[np.intp]
Bools: TypeAlias = NDArray[np.bool_]

# A dense array or a scipy.sparse array. scipy is untyped, and slow to import.
Matrix: TypeAlias = Any


def is_sparse(X: Matrix) -> bool:
    return hasattr(X, "tocsr")


def length(vectors: Floats) -> Floats:
    """The Euclidean length along the last axis, even of values too large or small to square."""
    peak = np.abs(vectors).max(axis=-1, initial=np.finfo(float).tiny, keepdims=True)
    return np.asarray(peak[..., 0] * np.linalg.norm(vectors / peak, axis=-1))


def is_constant(X: Matrix) -> Bools:
    """Which columns vary only by rounding. Relative, so data near 1e-12 is not constant."""
    high, low = X.max(axis=0), X.min(axis=0)
    if is_sparse(X):
        high, low = high.toarray(), low.toarray()
    size = np.maximum(np.abs(high), np.abs(low))
    return np.asarray(high - low <= 8 * np.finfo(float).eps * size)


def dense_column(X: Matrix, column: int) -> Floats:
    return dense_columns(X, np.array([column]))[:, 0]


def dense_columns(X: Matrix, columns: Ints) -> Floats:
    return np.asarray(X[:, columns].toarray() if is_sparse(X) else X[:, columns])


def without_rounding(errors: Floats, y: Floats) -> Floats:
    """Mean squared errors, with those of an exact fit to `y` as 0."""
    return np.where(errors <= 1e-14 * y.var(), 0.0, errors)
