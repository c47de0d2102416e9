"""Ridge by products with X alone, for data that is sparse or too large to decompose."""

import math

import numpy as np

from core.arrays import Floats
from core.messages import InputError
from core.regression.problem import Centred, Data
from core.regression.results import Fit, RidgePath
from core.work import Progress, Work

_MOST_STEPS = 20_000
_MOST_DIRECTIONS = 1000
_MOST_CELLS = 20_000_000  # in all the directions together


def conjugate_gradients(data: Data, lam: float) -> Work[Fit]:
    """Better and better solutions of (XᵀX + λI) w = Xᵀy."""
    X, tolerance = Centred(data), 1e-10
    w, residuals = np.zeros(len(X.xy)), X.y.copy()
    even = _evening(X.lengths, lam)
    damping = np.minimum(even, 1) ** 2  # of the steps along very long columns
    if 2 * np.count_nonzero(lam > 10 * X.lengths**2) > len(w):
        damping = lam / (X.lengths**2 + lam)  # Jacobi's, which pays where λ outweighs most columns
    direction = damping * X.xy
    size = float(direction @ X.xy)
    miss = first = float(np.linalg.norm(even * X.xy))
    for step in range(_MOST_STEPS):
        if miss <= tolerance * first:
            yield X.layout.fit(w)
            return
        change = X.times(direction)
        length = size / (change @ change + lam * (direction @ direction))
        w += length * direction
        residuals -= length * change
        downhill = X.correlations(residuals) - lam * w
        damped, miss = damping * downhill, float(np.linalg.norm(even * downhill))
        size, before = float(damped @ downhill), size
        direction = damped + size / before * direction
        yield _progress(miss / first, tolerance)
        if step % 25 == 24:
            yield X.layout.fit(w)
    raise InputError(
        "The weights did not settle in {steps:,} steps. Use ridge with a larger λ.",
        steps=_MOST_STEPS,
    )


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
