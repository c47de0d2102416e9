"""The second derivatives of a loss, XᵀDX, where the diagonal D has each row's bend.

Both forms solve with a part of it: some active columns, with the penalty's `bends` on the diagonal.
"""

from abc import ABC, abstractmethod
from functools import cache
from typing import Any

import numpy as np

from core.arrays import Floats, Ints, Matrix, is_sparse
from core.background import stop_if_dropped

_SINGULAR = 1e-13  # the share of a diagonal entry below which a pivot is only rounding


class Hessian(ABC):
    matrix: Matrix  # what it works with, whose size tells how long that takes

    @abstractmethod
    def times(self, step: Floats) -> Floats: ...

    @abstractmethod
    def solve(self, active: Ints, bends: Floats, target: Floats) -> tuple[Floats, bool]:
        """The solution, and whether the part is singular. Then it may be very long."""


class FormedHessian(Hessian):
    """Held as a matrix, and solved by Cholesky's factorisation."""

    def __init__(self, matrix: Floats) -> None:
        self.matrix = matrix
        self._last: tuple[bytes, Floats, bool] = b"", matrix, False

    @classmethod
    def of(cls, X: Matrix, row_bends: Floats) -> "FormedHessian":
        if is_sparse(X):
            return cls((X.T.multiply(row_bends).tocsr() @ X.tocsr()).toarray())
        weighted = X * np.sqrt(row_bends)[:, None]
        return cls(weighted.T @ weighted)

    def times(self, step: Floats) -> Floats:
        return np.asarray(self.matrix.dot(step))

    def solve(self, active: Ints, bends: Floats, target: Floats) -> tuple[Floats, bool]:
        key, factor, singular = self._last
        if key != (wanted := active.tobytes() + bends.tobytes()):
            part = self.matrix.take(active, 0).take(active, 1)
            diagonal = part.ravel()[:: len(active) + 1]
            diagonal += bends.take(active)
            factor, failed = _lapack().dpotrf(part.T, 1, 0)
            singular = bool(
                failed or np.count_nonzero(factor.diagonal() ** 2 < _SINGULAR * diagonal)
            )
            if singular:
                diagonal += 10 * _SINGULAR * diagonal + 1e-200
                factor, _ = _lapack().dpotrf(part.T, 1, 0)
            self._last = wanted, factor, singular
        return _lapack().dpotrs(factor, target, 1)[0], singular


class ImplicitHessian(Hessian):
    """Too large to form. Conjugate gradients solves with it by products with X alone."""

    def __init__(self, X: Matrix, row_bends: Floats) -> None:
        self.matrix, self.transposed, self.row_bends = X, X.T, row_bends
        self.diagonal = row_bends @ (X.power(2) if is_sparse(X) else X * X)

    def times(self, step: Floats) -> Floats:
        stop_if_dropped()
        return np.asarray(self.transposed @ (self.row_bends * (self.matrix @ step)))

    def solve(self, active: Ints, bends: Floats, target: Floats) -> tuple[Floats, bool]:
        from scipy.sparse.linalg import LinearOperator, cg

        step = np.zeros(len(bends))
        scale = (self.diagonal + bends + 1e-200)[active] ** -0.5  # so that units do not matter

        def times(u: Floats) -> Floats:
            step[active] = scale * u
            return np.asarray(scale * (self.times(step) + bends * step)[active])

        system = LinearOperator((len(active),) * 2, times, dtype=float)
        return scale * cg(system, scale * target, rtol=0.05, maxiter=1000)[0], False


@cache
def _lapack() -> Any:
    """scipy is slow to import, and its checked functions take longer than a small solve."""
    from scipy.linalg import lapack

    return lapack
