"""Newton's method at λ = 0, where there may be many minima, or none."""

from functools import partial

import numpy as np

from core.arrays import Floats, Matrix, is_sparse
from core.background import in_background
from core.linalg.svd import svd
from core.models import NO_PENALTY, SeparableClasses
from core.solvers.newton import FINE, RowsObjective
from core.work import Subtask

_MOST_CELLS = 2_000_000  # of a sparse matrix that is made dense


def minimising_loss(objective: RowsObjective) -> Subtask[Floats]:
    """Of many minima, the one with the smallest Σ w²."""
    X: Matrix = objective.X
    t, free, loss = objective.t, objective.free, objective.loss
    if loss.classifies and _has_separating_column(X, t):
        raise SeparableClasses
    back = None
    if not is_sparse(X) or X.shape[0] * X.shape[1] <= _MOST_CELLS:
        X = X.toarray() if is_sparse(X) else X
        X, back = yield from in_background(X, partial(turned, X, free))
    plain = (_Watchful if loss.classifies else RowsObjective)(X, t, free, loss, NO_PENALTY)
    w = (yield from plain.minimising(0.0, plain.empty, FINE)) if plain.pull else plain.empty
    return w if back is None else w @ back


def turned(X: Floats, free: bool) -> tuple[Floats, Floats]:
    """X along its principal axes, and the matrix that takes weights of those back to its own.

    That leaves Σ w² as it is, in independent columns that are no more than the rows.
    """
    features = X[:, : X.shape[1] - free]
    means = features.mean(axis=0) * free
    U, sigma, Vt = svd(features - means)
    if not free:
        return U * sigma, Vt
    back = np.block([[Vt, -Vt @ means[:, None]], [np.zeros(len(means)), 1]])
    return np.column_stack([U * sigma, X[:, -1]]), back


def _has_separating_column(X: Matrix, t: Floats) -> bool:
    """Such as a word that only one class uses."""
    return bool((np.abs((2 * t - 1) @ X) >= (1 - 1e-14) * abs(X).sum(axis=0)).any())


class _Watchful(RowsObjective):
    """Stops at a proof that the loss falls for ever: a direction in which no row gets worse."""

    def watch(self, scores: Floats, change: Floats) -> None:
        sides = 2 * self.t - 1
        gains = sides * change
        if (sides * scores).min() > 1e-6 or gains.max() > max(0.1, -1e9 * gains.min()):
            raise SeparableClasses
