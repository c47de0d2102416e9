"""Ridge on a dense table. One decomposition gives every λ, and λ = 0 is least squares."""

import numpy as np

from core.arrays import Floats
from core.regression.problem import DEPENDENT, Factor, Gram
from core.regression.results import Fit, RidgePath

# Eigenvalues carry the rounding of the largest, so the smallest must not be far below it.
_SAFE_RATIO = 1e-7


def gram_fit(gram: Gram, lam: float) -> Fit:
    """w = (XᵀX + λI)⁻¹Xᵀy"""
    layout, xx, xy, _ = gram
    scale = np.sqrt(xx.diagonal() + lam)  # so that units do not steer the pivoting
    system = (xx + lam * np.eye(len(xy))) / scale / scale[:, None]
    return layout.fit(np.linalg.solve(system, xy / scale) / scale)


def factor_fit(problem: Factor, lam: float) -> Fit:
    """w = Aᵀ(AAᵀ + λI)⁻¹b, which for wide data needs only rows x rows."""
    layout, A, b = problem
    if lam > _SAFE_RATIO * np.vdot(A, A):
        return layout.fit(np.linalg.solve(A @ A.T + lam * np.eye(len(b)), b) @ A)
    return factor_path(problem, lam).at(lam)


def gram_path(gram: Gram, lowest: float) -> RidgePath | None:
    s, V = np.linalg.eigh(gram.xx)
    return RidgePath(gram.layout, lowest, s, gram.xy @ V, (V.T,)) if _is_safe(s + lowest) else None


def _is_safe(eigenvalues: Floats) -> bool:
    return len(eigenvalues) == 0 or bool(eigenvalues[0] > _SAFE_RATIO * eigenvalues[-1])


def factor_path(problem: Factor, lowest: float) -> RidgePath:
    layout, A, b = problem
    if A.shape[0] <= A.shape[1]:
        s, U = np.linalg.eigh(A @ A.T)
        if _is_safe(s + lowest):
            return RidgePath(layout, lowest, s, b @ U, (U.T, A))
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
    from scipy.linalg import lapack, qr, solve_triangular

    longest_first = np.argsort(-lengths, kind="stable")
    # Each column is a little shorter than the last, so that a tie between pivots goes to the first.
    scale = lengths[longest_first] * np.linspace(1, 1.001, len(lengths))
    Q, R, pivots = qr(A[:, longest_first] / scale, mode="economic", pivoting=True)
    rank = int(np.count_nonzero(np.abs(R.diagonal()) > DEPENDENT))
    Q, R, rest = Q[:, :rank], R[:rank, :rank], R[:rank, rank:]
    mixes = solve_triangular(R, rest)  # how the other columns are made from the independent ones
    mixes[np.abs(mixes) < DEPENDENT] = 0  # a long column's rounding would swamp a short column
    recipes = np.hstack([np.eye(rank), mixes])[:, np.argsort(pivots)] * scale

    # Now A = Q R L Zᵀ, where L is triangular but for the order of its rows and Z is orthonormal.
    Z, Lt, pivots = qr(recipes.T, mode="economic", pivoting=True)
    sigma, U, _, units, _, _ = lapack.dgejsv(R[:, pivots] @ Lt.T, joba=0, jobv=3, jobr=0, jobp=0)
    sigma *= units[0] / units[1]
    V = Z @ solve_triangular(Lt.T, solve_triangular(R, U * sigma)[pivots], lower=True)
    U, V = Q @ U, V[np.argsort(longest_first)]
    # V = A⁺UΣ is the accurate formula for long columns, and V = AᵀU/Σ for short ones.
    return U, sigma, np.where(lengths[:, None] < 1e-3 * sigma, A.T @ U / sigma, V).T
