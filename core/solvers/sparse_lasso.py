"""The exact lasso path of a sparse or large matrix, followed on a small working set of its columns.

Each stage follows some corners on the working set, then checks the optimality conditions on all
columns. Corners from the first failure on are thrown away, and the columns to blame join the set.
"""

import math
from itertools import islice

import numpy as np

from core.arrays import Floats, Ints, is_sparse
from core.solvers.bases import GramBasis
from core.solvers.centred import Centred
from core.solvers.data import Data
from core.solvers.homotopy import Corner, follow, is_optimal, tabulate
from core.solvers.paths import LassoPath
from core.work import Progress, Subtask, Work

_STAGE = 64  # corners between checks
_CANDIDATES = 128  # inactive columns to have ready, at the least


class WorkingSet:
    """Some columns and their centred XᵀX. It only grows, so no product is taken twice."""

    def __init__(self, X: Centred) -> None:
        self.X = X
        self.magnitudes = abs(X.by_column) if is_sparse(X.by_column) else None
        self.columns = np.zeros(0, np.intp)
        self.holds = np.zeros(len(X.xy), bool)
        self.xx = np.zeros((0, 0))

    def extend(self, wanted: Ints) -> Subtask[None]:
        new = np.unique(wanted[~self.holds[wanted] & (self.X.lengths[wanted] > 0)])
        old, self.columns = len(self.columns), np.append(self.columns, new)
        self.holds[new] = True
        self.xx = np.pad(self.xx, (0, len(new)))
        by_column, means = self.X.by_column[self.columns], self.X.shift[self.columns]
        for start in range(old, len(self.columns), 32):
            part, known = slice(start, start + 32), slice(start + 32)
            few = by_column[part].T
            block = by_column[known] @ (few.toarray(order="C") if is_sparse(few) else few)
            block -= len(self.X.y) * np.outer(means[known], means[part])
            self.xx[known, part], self.xx[part, known] = block, block.T
            yield Progress(0.0)

    def offenders(self, mus: Floats, used: Ints, table: Floats) -> tuple[int, Ints, Floats]:
        """How many corners pass before one fails, the outside columns to blame, and all
        columns' correlations at the last that passes."""
        X, features = self.X, self.columns[used]
        inside = X.xy[self.columns] - table @ self.xx[used]
        optimal = is_optimal(mus, used, table, inside, X.lengths[self.columns], X.y_length)

        residuals = X.by_column[features].T @ -table.T
        residuals += X.y[:, None]
        residuals += table @ X.shift[features]
        suspects = np.flatnonzero(~self.holds & (X.lengths > 0))
        if self.magnitudes is None:
            outside = (X.by_column @ residuals)[suspects]
        else:  # most words are cleared at all corners at once, by the range of each residual
            high, low = residuals.max(axis=1), residuals.min(axis=1)
            bound = (np.abs(X.by_column @ (high + low)) + self.magnitudes @ (high - low)) / 2
            suspects = suspects[bound[suspects] > mus[-1]]
            outside = X.by_column[suspects] @ residuals
        fails = np.abs(outside) > mus + 1e-10 * X.y_length * X.lengths[suspects, None]
        good = int(np.append(optimal & ~fails.any(axis=0), False).argmin())
        # Long after the first failure the path is far off, and what fails there means little.
        to_blame = suspects[fails[:, : good + 4].any(axis=1)][:_CANDIDATES]
        return good, to_blame, X.correlations(residuals[:, max(0, good - 1)])


def working_set_path(data: Data, lowest: float, most: int) -> Work[LassoPath]:
    """Paths that reach further and further down."""
    X = Centred(data)
    working, correlations = WorkingSet(X), X.xy
    nothing = np.zeros(0, np.intp)
    corners: list[Corner] = []  # their features are places in the working set
    last, offenders = Corner(math.inf, nothing, np.zeros(0), np.zeros(0)), nothing

    while True:
        done = Progress(len(last.active) / most)
        ready = len(last.active) * 5 // 4 + _CANDIDATES
        likely = np.argsort(-np.abs(correlations))[:ready]
        for _ in working.extend(np.append(likely, offenders)):
            yield done
        columns = working.columns
        sizes = X.lengths[columns], X.y_length
        basis = GramBasis(working.xx, X.xy[columns], *sizes, min(most, len(columns)))
        basis.start_from(last.active, last.signs)
        stage = []
        for corner in islice(follow(basis, last.mu, lowest / 2, most), _STAGE):
            stage.append(corner)
            yield done
        if not stage:
            return
        good, offenders, correlations = working.offenders(*tabulate(stage, *sizes))
        corners += stage[:good]
        if good:
            last = corners[-1]
            mus, used, table = tabulate(corners, *sizes)
            order = np.argsort(columns[used])
            layout = X.layout.only(columns[used][order])
            yield LassoPath(layout, 2 * last.mu, 2 * mus, table[:, order])
        if last.mu == lowest / 2 or (good < _STAGE and not len(offenders)):
            return
