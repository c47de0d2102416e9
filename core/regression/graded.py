"""The SVD for columns in very different units, where the usual one loses the short columns."""

import numpy as np

from core.arrays import Floats, Ints
from core.regression.problem import DEPENDENT
from core.regression.stages import Stage, aside
from core.work import Progress


def graded_svd(A: Floats, lengths: Floats) -> Stage[tuple[Floats, Floats, Floats]]:
    """A = UΣVᵀ, without the singular values that are only rounding."""
    Q, R, order = yield from _longest_first(A, lengths)
    return (yield from aside(R, lambda: _svd_from(A, lengths, Q, R, order), 0.5))


def _svd_from(
    A: Floats, lengths: Floats, Q: Floats, R: Floats, order: Ints
) -> tuple[Floats, Floats, Floats]:
    Z, T = np.linalg.qr(R.T[order])
    Z = Z[np.argsort(order)]  # now A = Q Tᵀ Zᵀ, where T is square and its diagonal falls
    if abs(T[-1, -1]) > 1e-7 * abs(T[0, 0]):
        _, sigma, Ut = np.linalg.svd(T)
    else:  # slower, and it holds Python's lock, but on such a T it keeps every value's digits
        from scipy.linalg import svd

        _, sigma, Ut = svd(T, lapack_driver="gesvd")
    U, V = Q @ Ut.T, Z @ np.linalg.solve(T.T, Ut.T * sigma)
    # V = A⁺UΣ is the accurate formula for long columns, and V = AᵀU/Σ for short ones.
    return U, sigma, np.where(lengths[:, None] < 1e-3 * sigma, A.T @ U / sigma, V).T


def _longest_first(A: Floats, lengths: Floats) -> Stage[tuple[Floats, Floats, Ints]]:
    """A = QR by Gram-Schmidt, taking next the column of which most is left; and that order.

    What is left of a mix of earlier columns is rounding. It is made exactly 0, since that of a
    long column would swamp a short column.
    """
    left, (rows, width) = A.T.copy(), A.shape
    Qt, R = np.zeros((min(rows, width), rows)), np.zeros((min(rows, width), width))
    squares, measured = lengths**2, lengths**2  # of what is left: by now, and when last measured
    taken: list[int] = []
    for k in range(len(R)):
        # Where subtracting has cancelled most digits, measure again.
        stale = squares < 1e-6 * measured
        rest = left[stale] - left[stale] @ Qt[:k].T @ Qt[:k]
        size = np.vecdot(rest, rest)
        real = size > (DEPENDENT * lengths[stale]) ** 2
        left[stale] = rest * real[:, None]
        squares[stale] = measured[stale] = size * real
        if not squares.any():
            break
        taken.append(int(squares.argmax()))
        q = left[taken[-1]]
        for _ in range(2):  # the second time for what rounding let through
            q = q - Qt[:k] @ q @ Qt[:k]
        Qt[k] = q / np.linalg.norm(q)
        R[k] = left @ Qt[k]
        squares -= R[k] ** 2
        if k % 16 == 15 or A.size > 100_000:
            yield Progress(0.2 + 0.3 * k / len(R))
    rank = len(taken)
    return Qt[:rank].T, R[:rank], np.append(taken, np.setdiff1d(np.arange(width), taken))
