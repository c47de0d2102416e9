"""The minimum at one λ, for any smooth loss and a penalty that is a corner plus a parabola.

Each Newton step replaces the loss by a quadratic, and the active set finds the minimum of that.
Forming the Hessian takes longest, so it covers only a working set of likely columns, and is kept,
also from one λ to the next, for as long as the steps converge quickly.
"""

import math
from abc import ABC, abstractmethod
from functools import partial
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Matrix, is_sparse
from core.background import in_background
from core.messages import InputError
from core.models import Loss, Penalty
from core.solvers.active_set import minimum, misses
from core.solvers.gram import Gram
from core.solvers.hessians import FormedHessian, Hessian, ImplicitHessian
from core.work import Progress, Subtask

_ROUNDING = 1e-13
_MOST_STEPS = 200
_SPARE_COLUMNS = 32  # in the working set, at the least
_MOST_FORMED = 700  # columns in a Hessian that is formed, unless the data is dense and tall


class Tolerance(NamedTuple):
    miss: float  # in a gradient, as a share of the most that it could be with these residuals
    step: float  # the last one, as a share of the weights. The next would be far smaller.


FINE = Tolerance(1e-8, 1e-4)
ROUGH = Tolerance(2e-5, 5e-3)  # for curves: the weights are right to about 0.1% of the largest


class Unsettled(InputError):
    def __init__(self, lam: float) -> None:
        super().__init__(
            "The weights did not settle at λ = {lam:.4g}, where the data hardly determines them. "
            "Use a larger λ.",
            lam=lam,
        )


class Objective(ABC):
    penalty: Penalty
    penalised: Floats  # 1 for each coefficient, but 0 for a free intercept
    empty: Floats  # the coefficients when λ is infinite
    pull: float  # the steepest slope of the loss there

    @abstractmethod
    def minimising(self, lam: float, w: Floats, tolerance: Tolerance) -> Subtask[Floats]:
        """The coefficients that pass the optimality conditions at λ, found from w."""

    def strengths(self, lam: float, penalised: Floats) -> tuple[Floats, Floats]:
        """The penalty's corner and its bend, for each coefficient."""
        corner, bend = lam * self.penalty.corner, lam * self.penalty.curvature
        return corner * penalised, bend * penalised


class GramObjective(Objective):
    """The squared error is its own quadratic, so one step is exact, and needs only XᵀX."""

    def __init__(self, gram: Gram, penalty: Penalty) -> None:
        self.penalty, self.hessian, self.xy = penalty, FormedHessian(2 * gram.xx), 2 * gram.xy
        self.penalised, self.empty = np.ones(len(gram.xy)), np.zeros(len(gram.xy))
        self.pull = float(np.abs(self.xy).max(initial=0))
        self.rounding = _ROUNDING * np.sqrt(gram.xx.diagonal()) * math.sqrt(gram.yy)
        self.allowed = FINE.miss / _ROUNDING * self.rounding

    def minimising(self, lam: float, w: Floats, tolerance: Tolerance) -> Subtask[Floats]:
        hessian, (corners, bends) = self.hessian, self.strengths(lam, self.penalised)
        gradient = hessian.times(w) + bends * w - self.xy
        step = partial(minimum, hessian, w, gradient, corners, bends, self.rounding)
        w = yield from in_background(hessian.matrix, step)
        gradient = hessian.times(w) + bends * w - self.xy
        if np.count_nonzero(misses(w, gradient, corners) <= self.allowed) < len(w):
            raise Unsettled(lam)
        return w


class _WorkingSet(NamedTuple):
    columns: Ints
    X: Matrix
    transposed: Matrix
    hessian: Hessian | None = None
    bend: float = 0.0  # the largest of the rows' bends in that Hessian


class RowsObjective(Objective):
    """The loss of the scores Xw. If the intercept is free, it is the weight of the last column."""

    def __init__(self, X: Matrix, t: Floats, free: bool, loss: Loss, penalty: Penalty) -> None:
        self.by_column = X.tocsc() if is_sparse(X) else np.asfortranarray(X)
        self.X = X if is_sparse(X) else self.by_column
        self.transposed = self.X.T
        self.t, self.free, self.loss, self.penalty = t, free, loss, penalty
        self.lengths = np.sqrt(np.ones(len(t)) @ (X.power(2) if is_sparse(X) else X * X))
        self.penalised, self.empty = np.ones(X.shape[1]), np.zeros(X.shape[1])
        if free:
            self.penalised[-1], self.empty[-1] = 0, loss.best_constant(t)
        slopes = loss.slope(self.X @ self.empty, t)
        pulls = np.abs(self.transposed @ slopes) * self.penalised
        real = pulls > _ROUNDING * self.lengths * np.linalg.norm(slopes)
        self.pull = float(pulls[real].max(initial=0))
        self._whole = _WorkingSet(np.arange(X.shape[1]), self.X, self.transposed)
        self._last = self._working_set(self.empty, pulls)

    def minimising(self, lam: float, w: Floats, tolerance: Tolerance) -> Subtask[Floats]:
        working = self._last if lam else self._whole
        gradient = None
        for _ in range(_MOST_STEPS):
            if gradient is None and np.count_nonzero(w[working.columns]) < np.count_nonzero(w):
                gradient = self.transposed @ self.loss.slope(self.X @ w, self.t)
            if gradient is not None:
                working = self._working_set(w, np.abs(gradient))
            stepping = self._stepping(working, lam, w[working.columns], tolerance)
            working, part, slopes = yield from stepping
            self._last = working
            if working.X is self.X:
                return part
            w = np.zeros(len(w))
            w[working.columns] = part
            gradient = self.transposed @ slopes
            excess = np.abs(gradient) - FINE.miss * math.sqrt(slopes @ slopes) * self.lengths
            excess[working.columns] = 0
            if excess.max() <= lam * self.penalty.corner:
                return w
        raise Unsettled(lam)

    def watch(self, scores: Floats, change: Floats) -> None:
        """Called with the scores after each step, and their change in it."""

    def _working_set(self, w: Floats, pulls: Floats) -> _WorkingSet:
        """The columns in use, and those that pull hardest."""
        size = np.count_nonzero(w) * 5 // 4 + _SPARE_COLUMNS
        if self.penalty.is_smooth or size >= len(w):
            return self._whole
        needed = (w != 0) | (self.penalised == 0)
        columns = np.sort(np.argpartition(np.where(needed, -np.inf, -pulls), size)[:size])
        X = self.by_column[:, columns]
        return _WorkingSet(columns, X, X.T)

    def _stepping(
        self, working: _WorkingSet, lam: float, w: Floats, tolerance: Tolerance
    ) -> Subtask[tuple[_WorkingSet, Floats, Floats]]:
        """Newton steps on these columns. It gives their weights and the slope of each row."""
        columns, X, transposed, hessian, bend = working
        corners, bends = self.strengths(lam, self.penalised[columns])
        lengths, z = self.lengths[columns], X.dot(w)
        last_miss = step_size = math.inf
        for _ in range(_MOST_STEPS):
            slopes = self.loss.slope(z, self.t)
            gradient = transposed.dot(slopes) + bends * w
            size, residual = float(np.abs(w).dot(lengths)), math.sqrt(slopes.dot(slopes))
            miss = _largest(misses(w, gradient, corners) / lengths)
            rounding = _ROUNDING * (residual + bend * size)
            settled = step_size <= tolerance.step * size + rounding
            if settled and miss <= tolerance.miss * residual + rounding:
                return _WorkingSet(columns, X, transposed, hessian, bend), w, slopes
            if hessian is None or not lam or self._is_stale(hessian, miss / last_miss):
                row_bends = self.loss.bend(z)
                hessian = yield from in_background(X, partial(_hessian, X, row_bends))
                bend = _largest(row_bends)
            slack, eager = rounding * lengths, not self.loss.classifies
            solving = partial(minimum, hessian, w, gradient, corners, bends, slack, eager)
            step = (yield from in_background(hessian.matrix, solving)) - w
            step_size, last_miss = float(np.abs(step).dot(lengths)), max(miss, rounding, 1e-300)
            if not math.isfinite(step_size):
                break
            change = X.dot(step)
            if self.loss.classifies and _largest(np.abs(change)) > 0.5:  # or the quadratic is close
                share = self._share(z, change, w, step, corners, bends)
                step, change = share * step, share * change
            w, z = w + step, z + change
            self.watch(z, change)
            yield Progress(0.5)
        raise Unsettled(lam)

    def _is_stale(self, hessian: Hessian, rate: float) -> bool:
        """`rate` is the share of the miss that the last step left."""
        if not self.loss.classifies:
            return False
        return rate > (0.2 if is_sparse(self.X) else 0.03) or isinstance(hessian, ImplicitHessian)

    def _share(
        self, z: Floats, change: Floats, w: Floats, step: Floats, corners: Floats, bends: Floats
    ) -> float:
        """The step is halved until the objective does not rise."""

        def objective(share: float) -> float:
            u = w + share * step
            loss = self.loss.value(z + share * change, self.t).sum()
            return float(loss + corners @ np.abs(u) + (bends * u) @ u / 2)

        share = min(1.0, (100 + np.abs(z).max()) / np.abs(change).max())
        before = objective(0) * (1 + _ROUNDING)
        while objective(share) > before:
            share /= 2
        return float(share)


def _largest(values: Floats) -> float:
    """On short arrays this is several times quicker than `max`."""
    return values.item(values.argmax())


def _hessian(X: Matrix, row_bends: Floats) -> Hessian:
    rows, width = X.shape
    if width <= _MOST_FORMED or (not is_sparse(X) and width <= 2 * rows):
        return FormedHessian.of(X, row_bends)
    return ImplicitHessian(X, row_bends)
