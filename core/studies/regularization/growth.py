"""Where a weight grows as λ grows, and which correlated feature is behind it.

At the optimum, x_jᵀx_j w_j = x_jᵀy - Σ_k x_jᵀx_k w_k - (the penalty's pull). The pull only ever
shrinks w_j, so if it grows, a term of the sum has made room. The partner is that term's feature.
"""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Matrix
from core.work import Progress, Subtask

_MOST = 8
_VISIBLE = 0.02  # the least rise that counts, as a share of the largest weight of all


class Growth(NamedTuple):
    feature: int
    low: float  # the stretch of λ
    high: float
    before: float  # the weight at its two ends
    after: float
    partner: int
    correlation: float


def growths(
    X: Matrix, lams: Floats, used: Ints, weights: Floats, among: Ints
) -> Subtask[tuple[Growth, ...]]:
    """The largest rises first. `weights` has a column for each feature in `used`."""
    least = _VISIBLE * np.abs(weights).max(initial=0)
    rises = []
    for j in among:
        w = weights[:, j]
        rising = (np.abs(w[1:]) > np.abs(w[:-1])) & (np.sign(w[1:]) * w[:-1] >= 0)
        for start, end in np.diff(rising, prepend=False, append=False).nonzero()[0].reshape(-1, 2):
            if (rise := abs(w[end] - w[start])) > least:
                rises.append((rise, j, start, end))

    found = []
    for _, j, start, end in sorted(rises, reverse=True)[:_MOST]:
        x = _centred_column(X, used[j])
        room = -(X.T @ x)[used] * (weights[end] - weights[start]) * np.sign(weights[end, j])
        room[j] = 0
        if room.max() > 0:  # otherwise it is a penalised intercept that makes room
            partner = int(used[room.argmax()])
            other = _centred_column(X, partner)
            r = float(x @ other / (np.linalg.norm(x) * np.linalg.norm(other)))
            ends = lams[start], lams[end], weights[start, j], weights[end, j]
            found.append(Growth(int(used[j]), *ends, partner, r))
        yield Progress(1.0)
    return tuple(found)


def _centred_column(X: Matrix, feature: int) -> Floats:
    x = X[:, [feature]] @ np.ones(1)  # dense, whether or not X is
    return np.asarray(x - x.mean())
