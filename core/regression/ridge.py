"""Ridge on a dense table. One decomposition gives every λ, and λ = 0 is least squares."""

import numpy as np

from core.arrays import Floats
from core.regression.problem import DEPENDENT, Data, Factor, Gram, Stage, factor
from core.regression.results import RidgePath

# Eigenvalues carry the rounding of the largest, so the smallest must not be far below it.
_SAFE_RATIO = 1e-7


def ridge_path(data: Data, gram: Gram | None) -> Stage[RidgePath]:
    if gram is not None:
        s, V = np.linalg.eigh(gram.xx)
        if _is_safe(s):
            return RidgePath(gram.layout, 0.0, s, gram.xy @ V, (V.T,))
    return _factor_path((yield from factor(data)))


def _is_safe(eigenvalues: Floats) -> bool:
    return len(eigenvalues) == 0 or bool(eigenvalues[0] > _SAFE_RATIO * eigenvalues[-1])


def _factor_path(problem: Factor) -> RidgePath:
    layout, A, b = problem
    if A.shape[0] <= A.shape[1]:
        s, U = np.linalg.eigh(A @ A.T)  # w = Aᵀ(AAᵀ + λI)⁻¹b needs only rows x rows
        if _is_safe(s):
            return RidgePath(layout, 0.0, s, b @ U, (U.T, A))
    lengths = np.linalg.norm(A, axis=0)
    if len(lengths) and lengths.max() > 1e3 * lengths.min():
        U, sigma, Vt = _graded_svd(A, lengths)
    else:
        U, sigma, Vt = np.linalg.svd(A, full_matrices=False)
        real = sigma > DEPENDENT * lengths.max(initial=0)
        U, sigma, Vt = U[:, real], sigma[real], Vt[real]
    return RidgePath(layout, 0.0, sigma**2, sigma * (b @ U), (Vt,))


def _graded_svd(A: Floats, lengths: Floats) -> tuple[Floats, Floats, Floats]:
    """The SVD for columns in very different units, where the usual one loses the short columns.

    The rank is judged on columns of equal length. Jacobi's method then keeps even the smallest
    singular values to full relative accuracy.
    """
    from scipy.linalg import lapack, qr

    longest_first = np.argsort(-lengths, kind="stable")
    # Scaled so that, between equally good pivots, the longer column is taken.
    tilt = np.empty(len(lengths))
    tilt[longest_first] = np.linspace(1.001, 1, len(lengths))
    Q, R, order = qr(A * (tilt / lengths), mode="economic", pivoting=True)
    rank = np.count_nonzero(np.abs(R.diagonal()) > DEPENDENT)
    R = R[:rank, np.argsort(order)]
    R[np.abs(R) < DEPENDENT / 100] = 0  # a long column's rounding would swamp a short column
    sigma, V, U, scale, _, _ = lapack.dgejsv((R * (lengths / tilt)).T, joba=2, jobr=0, jobp=1)
    return Q[:, :rank] @ U, sigma * (scale[0] / scale[1]), V.T
