"""Ridge on a dense table. One decomposition gives every λ, and λ = 0 is least squares."""

import numpy as np

from core.arrays import Floats
from core.regression.graded import graded_svd
from core.regression.problem import DEPENDENT, Factor, Gram, is_large
from core.regression.results import Fit, RidgePath
from core.regression.stages import Stage, aside

# Eigenvalues carry the rounding of the largest, so the smallest must not be far below it.
SAFE_RATIO = 1e-7


def gram_fit(gram: Gram, lam: float) -> Fit:
    """w = (XᵀX + λI)⁻¹Xᵀy"""
    layout, xx, xy, _ = gram
    scale = np.sqrt(xx.diagonal() + lam)  # so that units do not steer the pivoting
    system = (xx + lam * np.eye(len(xy))) / scale / scale[:, None]
    return layout.fit(np.linalg.solve(system, xy / scale) / scale)


def factor_fit(problem: Factor, lam: float) -> Stage[Fit]:
    """w = Aᵀ(AAᵀ + λI)⁻¹b, which for wide data needs only rows x rows."""
    layout, A, b = problem
    if lam > SAFE_RATIO * np.vdot(A, A):
        a = yield from aside(A, lambda: np.linalg.solve(A @ A.T + lam * np.eye(len(b)), b), 0.5)
        return layout.fit(a @ A)
    if is_large(A) and (w := (yield from aside(A, lambda: _refined(A, b, lam), 0.3))) is not None:
        return layout.fit(w)
    return (yield from factor_path(problem, lam)).at(lam)


def _refined(A: Floats, b: Floats, lam: float) -> Floats | None:
    """The same where λ is too small to vouch for it: None unless solving again changes nothing."""
    from scipy.linalg import cho_solve

    try:
        L = np.linalg.cholesky(A @ A.T + lam * np.eye(len(b)))
    except np.linalg.LinAlgError:
        return None
    a, w = np.zeros(len(b)), np.zeros(A.shape[1])
    for _ in range(5):
        missed = cho_solve((L.T, False), b - A @ w - lam * a, check_finite=False)
        change = missed @ A
        a, w = a + missed, w + change
        if np.linalg.norm(change) <= 1e-10 * np.linalg.norm(w):
            return np.asarray(w)
    return None


def gram_path(gram: Gram, lowest: float) -> RidgePath | None:
    s, V = np.linalg.eigh(gram.xx)
    return RidgePath(gram.layout, lowest, s, gram.xy @ V, (V.T,)) if _is_safe(s + lowest) else None


def _is_safe(eigenvalues: Floats) -> bool:
    return len(eigenvalues) == 0 or bool(eigenvalues[0] > SAFE_RATIO * eigenvalues[-1])


def factor_path(problem: Factor, lowest: float) -> Stage[RidgePath]:
    layout, A, b = problem
    if A.shape[0] <= A.shape[1]:
        s, U = yield from aside(A, lambda: np.linalg.eigh(A @ A.T), 0.4)
        if _is_safe(s + lowest):
            return RidgePath(layout, lowest, s, b @ U, (U.T, A))
    lengths = np.linalg.norm(A, axis=0)
    if len(lengths) and lengths.max() > 1e3 * lengths.min():
        U, sigma, Vt = yield from graded_svd(A, lengths)
    else:
        U, sigma, Vt = yield from aside(A, lambda: np.linalg.svd(A, full_matrices=False), 0.5)
        real = sigma > DEPENDENT * lengths.max(initial=0)
        U, sigma, Vt = U[:, real], sigma[real], Vt[real]
    return RidgePath(layout, 0.0, sigma**2, sigma * (b @ U), (Vt,))
