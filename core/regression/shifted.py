"""Ridge for all folds and all λ at once, without the cost of an eigendecomposition for each fold.

Reflections turn a system (S + λI) x = b into (T + λI) z = βe₁ with x = Qz, where T is tridiagonal
and the same for every λ. One pass up T and one down then solve it.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from core.arrays import Floats
from core.regression.ridge import SAFE_RATIO
from core.regression.stages import Stage
from core.work import Progress

MOST_UNKNOWNS = 500  # scipy holds Python's lock while it reflects


def solve_shifted(
    systems: Sequence[tuple[Floats, Floats]], lams: Floats, rounded_at: float = 0.0
) -> Stage[list[Floats | None]]:
    """For each (S, b) and its row of `lams`, a row x for each λ; None where x would be inaccurate.

    Give `rounded_at` if each S carries the rounding of numbers larger than its own.
    """
    from scipy.linalg.lapack import dorgqr, dsytrd

    most = max(len(b) for _, b in systems)
    # A smaller system is padded with unknowns that stay 0. `beside[0]` is β.
    diagonal, beside = np.zeros((2, most, len(systems), 1))
    bases = []
    for i, (S, b) in enumerate(systems):
        n = len(b)
        bordered = np.zeros((n + 1, n + 1), order="F")
        bordered[1:, 0], bordered[1:, 1:] = b, S.T
        reflections, d, beside[:n, i, 0], tau, _ = dsytrd(bordered, 1, 32 * n, overwrite_a=True)
        diagonal[:n, i, 0], diagonal[n:, i] = d[1:], d[-1]
        bases.append(dorgqr(reflections[1:, :-1], tau, 32 * n, overwrite_a=True)[0])
        yield Progress(0.0)

    # One more shift tests the smallest eigenvalue: it is large enough if all pivots stay positive.
    largest = diagonal.max(axis=0) + np.abs(beside[1:]).max(axis=0, initial=0)  # within a factor 2
    probe = lams.min(axis=1, keepdims=True) - SAFE_RATIO * np.maximum(largest, rounded_at)
    z = diagonal + np.hstack([lams, probe])  # first the pivots, then the ratios z[k] / z[k - 1]
    beside[1:] *= -1
    with np.errstate(all="ignore"):  # only a system that fails the test can divide by 0
        for k in range(most - 1, 0, -1):
            z[k - 1] -= beside[k] * (beside[k] / z[k])
        safe = z[..., -1].min(axis=0) > 0
        np.divide(beside, z, out=z)
        for above, row in pairwise(z):
            row *= above
    return [z[: len(Q), i, :-1].T @ Q.T if safe[i] else None for i, Q in enumerate(bases)]
