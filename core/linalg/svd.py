"""The singular value decomposition, accurate even for columns in very different units."""

import numpy as np

from core.arrays import Floats
from core.linalg import DEPENDENT
from core.linalg.qr import pivoted_qr


def svd(A: Floats) -> tuple[Floats, Floats, Floats]:
    """U, Σ and Vᵀ with A = UΣVᵀ, without the singular values that are only rounding."""
    lengths = np.linalg.norm(A, axis=0)
    if is_badly_scaled(lengths):
        return _scaled_svd(A, lengths)
    U, sigma, Vt = np.linalg.svd(A, full_matrices=False)
    real = sigma > DEPENDENT * lengths.max(initial=0)
    return U[:, real], sigma[real], Vt[real]


def is_badly_scaled(lengths: Floats) -> bool:
    """Whether the rounding of the longest column would cost the shortest many of its digits."""
    return bool(lengths.max(initial=0) > 1e3 * lengths[lengths > 0].min(initial=np.inf))


def _scaled_svd(A: Floats, lengths: Floats) -> tuple[Floats, Floats, Floats]:
    """Two QR factorisations first put the scales in falling order, which the SVD can follow."""
    Q, R, order = pivoted_qr(A, lengths)
    Z, T = np.linalg.qr(R.T[order])
    Z = Z[np.argsort(order)]  # now A = Q Tᵀ Zᵀ, where T is square and its diagonal falls
    if abs(T[-1, -1]) > 1e-7 * abs(T[0, 0]):
        _, sigma, Ut = np.linalg.svd(T)
    else:  # slower, and it holds Python's lock, but on such a T it keeps every value's digits
        import scipy.linalg

        _, sigma, Ut = scipy.linalg.svd(T, lapack_driver="gesvd")
    U, V = Q @ Ut.T, Z @ np.linalg.solve(T.T, Ut.T * sigma)
    # V = A⁺UΣ is the accurate formula for long columns, and V = AᵀU/Σ for short ones.
    return U, sigma, np.where(lengths[:, None] < 1e-3 * sigma, A.T @ U / sigma, V).T
