"""The solver of the elastic net, and of the logistic loss with any penalty."""

import math
from dataclasses import dataclass
from functools import partial

import numpy as np

from core.arrays import Floats, is_sparse
from core.background import in_background
from core.models import RIDGE, Fit, Loss, Penalty
from core.solvers.centred import Centred
from core.solvers.data import Data, Layout
from core.solvers.factor import Factor
from core.solvers.gram import Gram
from core.solvers.lasso import most_words
from core.solvers.newton import FINE, ROUGH, GramObjective, Objective, RowsObjective, Unsettled
from core.solvers.paths import Path
from core.solvers.ridge import RidgeSolver
from core.solvers.solved_path import Solutions, SolvedPath
from core.solvers.solver import Extent, Solver
from core.solvers.unpenalised import turned
from core.work import Progress, Subtask, Work, relay

_DEEPEST = 1e-8  # of the highest λ: how far down to look for too many features


@dataclass(frozen=True)
class IterativeSolver(Solver):
    loss: Loss
    penalty: Penalty

    def fitting(self, data: Data, lam: float) -> Work[Fit]:
        if lam or self.penalty == RIDGE:
            return super().fitting(data, lam)
        plain = IterativeSolver(self.loss, RIDGE) if self.loss.classifies else RidgeSolver()
        return plain.fitting(data, 0.0)  # with no path to go down first

    def from_gram(self, gram: Gram, extent: Extent) -> Subtask[Path | None]:
        return _path(gram.layout, GramObjective(gram, self.penalty), extent)

    def from_factor(self, factor: Factor, extent: Extent) -> Subtask[Path]:
        layout, A, b = factor
        return _path(layout, RowsObjective(A, b, False, self.loss, self.penalty), extent)

    def only_multiplies(self, data: Data, extent: Extent) -> bool:
        return self.loss.classifies or is_sparse(data.X)

    def by_multiplying(self, data: Data, extent: Extent) -> Work[Path]:
        centred, back = Centred(data), None
        yield Progress(0.0)
        kept = np.flatnonzero(centred.lengths)
        X = centred.by_row if len(kept) == data.X.shape[1] else centred.by_row[:, kept]
        layout = centred.layout._replace(x_mean=centred.layout.x_mean - centred.shift).only(kept)
        t = data.y if self.loss.classifies else centred.y
        layout = layout._replace(loss=self.loss, y_mean=layout.y_mean * (not self.loss.classifies))
        if data.free_intercept:
            X, layout = Data.of(X, t, penalise_intercept=True).X, layout.with_intercept()

        if not self.penalty.is_smooth:
            if is_sparse(X) and not (extent.lowest and self.penalty.curvature):
                extent = extent._replace(max_features=most_words(extent))
        elif is_sparse(X):
            if extent.lowest is None:  # where little is left to shrink
                bend = self.loss.curvature / 2 * centred.lengths.max(initial=0) ** 2
                extent = extent._replace(lowest=1e-3 * float(bend))
        elif X.shape[1] > X.shape[0]:
            X, back = yield from in_background(X, partial(turned, X, data.free_intercept), 0.0)
        objective = RowsObjective(X, t, data.free_intercept, self.loss, self.penalty)
        path = yield from _path(layout, objective, extent, back)
        yield path

    def reaches(self, path: Path, extent: Extent) -> bool:
        return True  # there is no more careful way to fall back on


def _path(
    layout: Layout, objective: Objective, extent: Extent, back: Floats | None = None
) -> Subtask[Path]:
    solutions = Solutions(objective, ROUGH if extent.rough else FINE)
    lowest, most = extent.lowest or 0.0, extent.max_features or math.inf
    if not objective.penalty.is_smooth and most < objective.penalised.sum():
        lowest = yield from _descending(solutions, lowest, most)
    return SolvedPath(layout, lowest, solutions, back)


def _descending(solutions: Solutions, lowest: float, most: float) -> Subtask[float]:
    """How far down λ can go, to within 1%, before more than `most` weights are non-zero."""
    good, bad, count = solutions.highest, 0.0, 0
    floor = lowest or _DEEPEST * good
    while good > max(floor, 1.01 * bad):
        lam = max(floor, good * math.sqrt(bad / good) if bad else 0.7 * good)
        try:
            w: Floats = yield from relay(solutions.solving(lam), count / most, count / most)
        except Unsettled:
            return good
        if (used := int(np.count_nonzero(w * solutions.objective.penalised))) > most:
            bad = lam
        else:
            good, count = lam, max(count, used)
        yield Progress(count / most)
    return max(good, lowest)
