"""Ridge by products with X alone, for data that is sparse or too large to decompose."""

import math

import numpy as np

from core.arrays import Floats
from core.background import stop_if_dropped
from core.messages import InputError
from core.models import Fit
from core.solvers.centred import Centred
from core.solvers.data import Data
from core.solvers.paths import RidgePath
from core.work import Progress, Work

_MOST_STEPS = 20_000
_MOST_DIRECTIONS = 1000
_MOST_CELLS = 20_000_000  # in all the directions together


def lsqr_fit(data: Data, lam: float) -> Fit:
    """Ridge is least squares on X with the rows of √λ I beneath it, whose targets are 0."""
    from scipy.sparse.linalg import LinearOperator, lsqr

    X, rows = Centred(data), len(data.y)
    scale = np.minimum(_evening(X.lengths, lam), 1)  # LSQR solves for w / scale
    if 2 * np.count_nonzero(lam > 10 * X.lengths**2) > len(scale):
        scale = np.sqrt(lam / (X.lengths**2 + lam))  # Jacobi's, where λ outweighs most columns
    beneath = math.sqrt(lam) * scale

    def times(u: Floats) -> Floats:
        stop_if_dropped()
        return np.append(X.times(scale * u), beneath * u)

    def transposed_times(r: Floats) -> Floats:
        return scale * X.correlations(r[:rows]) + beneath * r[rows:]

    A = LinearOperator((rows + len(scale), len(scale)), times, transposed_times, dtype=float)
    targets = np.append(X.y, np.zeros(len(scale)))
    u, _, steps, *_ = lsqr(A, targets, atol=1e-12, btol=1e-12, conlim=0, iter_lim=_MOST_STEPS)
    if steps == _MOST_STEPS:
        raise InputError(
            "The weights did not settle in {steps:,} steps. Use ridge with a larger λ.", steps=steps
        )
    return X.layout.fit(scale * u * X.xy.any())


def lanczos_path(data: Data, lowest: float | None) -> Work[RidgePath]:
    """Ridge at every λ at once, in paths that reach further and further down.

    Conjugate gradients searches the same directions whatever λ is. Lanczos's method keeps them,
    and among them XᵀX is a small tridiagonal matrix with diagonal `a` and off-diagonal `b`.
    """
    from scipy.linalg import eigh_tridiagonal

    X, tolerance = Centred(data), 1e-8
    size = math.sqrt(X.xy @ X.xy)
    if not size:
        yield RidgePath(X.layout, 0.0, np.ones(1), np.zeros(1), (X.xy[None],))
        return
    scale = float(X.lengths.max()) ** 2
    lowest = 1e-3 * scale if lowest is None else lowest
    if (even := np.minimum(_evening(X.lengths, 0.0), 1)).min() < 1:
        tolerance *= np.linalg.norm(even * X.xy).item() / size
        lowest = max(lowest, 1e-10 * scale)  # below this the longest column's rounding would show
    lams = lowest + scale * np.append(0, np.logspace(-8, 8, 161))
    most = min(_MOST_DIRECTIONS, max(50, _MOST_CELLS // len(X.xy)))
    V = np.empty((most + 1, len(X.xy)))
    V[0] = X.xy / size
    a, b = np.zeros(most), np.zeros(most)
    pivots, misses = np.ones_like(lams), np.ones_like(lams)  # `misses` are the relative residuals

    def path(k: int, solved: Floats) -> RidgePath:
        s, U = eigh_tridiagonal(a[:k], b[: k - 1])
        return RidgePath(X.layout, float(solved[0]), s, size * U[0], (U.T, V[:k]))

    for k in range(most):
        v = X.correlations(X.times(V[k]))
        if k:
            v -= b[k - 1] * V[k - 1]
        a[k] = v @ V[k]
        v -= a[k] * V[k]
        b[k] = math.sqrt(v @ v)
        pivots = a[k] + lams - (b[k - 1] ** 2 / pivots if k else 0)
        misses *= b[k] / np.abs(pivots)
        solved = lams[misses <= tolerance]
        if misses[0] <= tolerance or k + 1 == most:
            yield path(k + 1, solved)
            return
        V[k + 1] = v / b[k]
        yield _progress(misses[0], tolerance)
        if k + 1 in (25, 50, 100, 200, 400) and len(solved):
            yield path(k + 1, solved)


def _evening(lengths: Floats, lam: float) -> Floats:
    """Factors that bring each column within 1000 times the usual length.

    Without them, a column of prices would pass for converged while the words beside it were not.
    """
    sizes = np.sqrt(lengths**2 + lam)
    usual = np.median(sizes[lengths > 0]) if lengths.any() else 1.0
    sizes[lengths == 0] = usual
    return np.asarray(sizes.clip(usual / 1000, usual * 1000) / sizes)


def _progress(miss: float, tolerance: float) -> Progress:
    """The residual falls by a steady factor, so count the digits."""
    return Progress(math.log(min(1.0, max(miss, tolerance))) / math.log(tolerance))
