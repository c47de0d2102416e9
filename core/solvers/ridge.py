"""The ridge solver. One decomposition gives every λ, and λ = 0 is least squares."""

from functools import partial

import numpy as np

from core.arrays import Floats, is_constant, is_sparse
from core.background import in_background
from core.linalg.qr import triangulating
from core.linalg.svd import is_badly_scaled, svd
from core.models import Fit
from core.solvers.data import Data, is_large
from core.solvers.factor import Factor, reducing_to_factor
from core.solvers.gram import Gram, reducing_to_gram
from core.solvers.paths import Path, RidgePath
from core.solvers.solver import Extent, Solver
from core.solvers.sparse_ridge import lanczos_path, lsqr_fit
from core.work import Subtask, Work

# Eigenvalues carry the rounding of the largest, so the smallest must not be far below it.
_SAFE_RATIO = 1e-7


def gram_fit(gram: Gram, lam: float) -> Fit:
    """w = (XᵀX + λI)⁻¹Xᵀy"""
    layout, xx, xy, _ = gram
    scale = np.sqrt(xx.diagonal() + lam)  # so that units do not steer the pivoting
    system = (xx + lam * np.eye(len(xy))) / scale / scale[:, None]
    return layout.fit(np.linalg.solve(system, xy / scale) / scale)


def factor_fit(factor: Factor, lam: float) -> Fit:
    """w = Aᵀ(AAᵀ + λI)⁻¹b, which for wide data needs only rows x rows."""
    layout, A, b = factor
    if lam > _SAFE_RATIO * np.vdot(A, A):
        return layout.fit(np.linalg.solve(A @ A.T + lam * np.eye(len(b)), b) @ A)
    return factor_path(factor, lam).at(lam)


def gram_path(gram: Gram, lowest: float) -> RidgePath | None:
    """From the eigenvectors of XᵀX, if its eigenvalues keep enough digits."""
    s, V = np.linalg.eigh(gram.xx)
    return RidgePath(gram.layout, lowest, s, gram.xy @ V, (V.T,)) if _is_safe(s + lowest) else None


def factor_path(factor: Factor, lowest: float) -> RidgePath:
    """From the eigenvectors of AAᵀ on the same condition, and otherwise from the SVD of A."""
    layout, A, b = factor
    if A.shape[0] <= A.shape[1]:
        s, U = np.linalg.eigh(A @ A.T)
        if _is_safe(s + lowest):
            return RidgePath(layout, lowest, s, b @ U, (U.T, A))
    U, sigma, Vt = svd(A)
    return RidgePath(layout, 0.0, sigma**2, sigma * (b @ U), (Vt,))


def _is_safe(eigenvalues: Floats) -> bool:
    return len(eigenvalues) == 0 or bool(eigenvalues[0] > _SAFE_RATIO * eigenvalues[-1])


class RidgeSolver(Solver):
    def fitting(self, data: Data, lam: float) -> Work[Fit]:
        if is_sparse(data.X):
            A, solve = data.X, partial(lsqr_fit, data, lam)
        elif gram := (yield from reducing_to_gram(data)):
            A, solve = gram.xx, partial(gram_fit, gram, lam)
        else:
            factor = yield from reducing_to_factor(data)
            A, solve = factor.A, partial(factor_fit, factor, lam)
        fit = yield from in_background(A, solve)
        yield fit

    def from_gram(self, gram: Gram, extent: Extent) -> Subtask[Path | None]:
        return in_background(gram.xx, partial(gram_path, gram, extent.lowest or 0.0))

    def from_factor(self, factor: Factor, extent: Extent) -> Subtask[Path]:
        return in_background(factor.A, partial(factor_path, factor, extent.lowest or 0.0))

    def only_multiplies(self, data: Data, extent: Extent) -> bool:
        return is_sparse(data.X) or (bool(extent.lowest) and is_large(data.X))

    def by_multiplying(self, data: Data, extent: Extent) -> Work[Path]:
        return lanczos_path(data, extent.lowest)

    def narrowing(self, data: Data) -> Work[Data]:
        """Turning the features leaves Σ w² as it is, and N rows span at most N directions."""
        X = (data.X - data.X.mean(axis=0))[:, ~is_constant(data.X)]
        if data.free_intercept and X.size and not is_badly_scaled(np.linalg.norm(X, axis=0)):
            R = yield from triangulating(X.T)
            data = data._replace(X=R.T)
        yield data
