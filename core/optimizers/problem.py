"""What the optimizers descend on: E/N, the mean loss plus λ/N times the penalty.

Dividing by N lets one step size be compared across batch sizes. w[0] is the intercept.
Wherever `w` is asked for, several runs can be given at once, as the rows of an array.
"""

from collections.abc import Iterator
from itertools import repeat

import numpy as np
from msgspec import Struct

from core.arrays import Floats, Ints, Matrix, is_sparse
from core.checks import checked_lam
from core.models import NO_PENALTY, Penalty
from core.models.lasso import shrink
from core.optimizers.design import Design


class Problem:
    def __init__(self, design: Design, penalty: Penalty = NO_PENALTY, lam: float = 0.0) -> None:
        self.design, self.loss, self.penalty = design, design.loss, penalty
        self.lam = checked_lam(lam) if self.is_penalised else 0.0
        self.strength = self.lam / design.rows
        self.all_rows = Batch(self, *design.fewest_rows, design.rows)

    @property
    def is_penalised(self) -> bool:
        return self.penalty != NO_PENALTY

    @property
    def is_smooth(self) -> bool:
        return self.penalty.is_smooth or not self.lam

    @property
    def ridge_strength(self) -> float:
        """What multiplies Σ w² in E/N."""
        return self.strength * self.penalty.curvature / 2

    def objective(self, W: Floats) -> Floats:
        """E/N for each row of `W`."""
        loss = (
            self.loss.value(self.all_rows.scores(W), self.all_rows.t).sum(axis=1) / self.design.rows
        )
        return np.asarray(loss + self.strength * self.penalty.value(W[:, 1:]))

    def gradient_norm(self, W: Floats) -> Floats:
        """For each row of `W`, the length of the gradient or of the smallest subgradient."""
        g = self.all_rows.gradient(W)
        if not self.is_smooth:
            # At a corner the penalty can cancel the loss's slope, up to its own strength.
            held = W == 0
            held[:, 0] = False
            g = np.where(held, shrink(g, self.strength * self.penalty.corner), g)
        return np.asarray(np.linalg.norm(g, axis=1))

    def penalty_gradient(self, w: Floats) -> Floats:
        """(λ/N) ∇penalty, which is 0 for the intercept."""
        pull = self.strength * self.penalty.gradient(w)
        pull[..., 0] = 0
        return pull

    def shrink(self, w: Floats, eta: float) -> Floats:
        """The penalty's proximal step, of strength ηλ/N. It leaves the intercept alone."""
        shrunk = self.penalty.proximal(w[..., 1:], eta * self.strength)
        return np.concatenate([w[..., :1], shrunk], axis=-1)

    def batches(self, rows: Ints | None) -> Iterator["Batch"]:
        """A batch for each row of `rows`, or all the data over and over."""
        if rows is None:
            return repeat(self.all_rows)
        X, t, size = self.design.X, self.design.t, rows.shape[1]
        if size == 1:  # a plain vector and a number are twice as quick as 1-row matrices
            chosen = rows[:, 0]
            return map(Batch, repeat(self), self.design.dense_rows(chosen), t[chosen], repeat(1))
        if is_sparse(X):
            return (Batch(self, X[chosen], t[chosen], size) for chosen in rows)
        return map(Batch, repeat(self), X.take(rows, axis=0), t[rows], repeat(size))


class Batch(Struct, frozen=True):
    """The part of the problem that one step sees."""

    problem: Problem
    X: Matrix
    t: Floats
    size: int

    def scores(self, w: Floats) -> Floats:
        """w·xₙ for each row"""
        z: Floats = self.X.dot(w.T).T
        return z

    def loss_gradient(self, w: Floats) -> Floats:
        """(1/|B|) Σ slopeₙ xₙ. For the squared error, a row's slope is 2 (w·xₙ - tₙ)."""
        slopes = self.problem.loss.slope(self.X.dot(w.T).T, self.t)
        if self.X.ndim == 1:  # a single row
            x: Floats = self.X
            return (slopes[:, None] if slopes.ndim else slopes) * x
        g: Floats = self.X.T.dot(slopes.T / self.size).T
        return g

    def gradient(self, w: Floats) -> Floats:
        """The loss's gradient plus (λ/N) ∇penalty. For the lasso this is a subgradient."""
        g = self.loss_gradient(w)
        return g + self.problem.penalty_gradient(w) if self.problem.strength else g
