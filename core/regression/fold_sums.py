"""Cross-validation on tall data from one pass over its rows.

Sums of products add up over rows. So those that a fold's model is fitted to are the whole less the
fold's own, and the fold's own give its error.
"""

import numpy as np

from core import limits
from core.arrays import Floats, Ints
from core.regression.problem import Data, Gram, Stage, gram_from, moments
from core.regression.results import Path
from core.work import Progress


class FoldSums:
    def __init__(self, data: Data, held_rows: list[Ints]) -> None:
        self.data, self.held_rows, self.origin = data, held_rows, data.rough_means()
        self.whole = np.zeros((len(self.origin) + 1,) * 2)
        self.kept: dict[int, Floats] = {}

    def add_up(self) -> Stage[None]:
        for fold, rows in enumerate(self.held_rows):
            sums = yield from moments(self.data, self.origin, rows)
            self.whole += sums
            if fold * sums.size < limits.CELLS:
                self.kept[fold] = sums
            yield Progress(0.0)

    def grams(self, folds: range) -> Stage[dict[int, Gram]]:
        """What these folds' models are fitted to, where that is accurate. Folds come in order."""
        self.kept = {fold: sums for fold, sums in self.kept.items() if fold >= folds.start}
        grams = {}
        for fold in folds:
            if fold not in self.kept:  # there was no room for it
                self.kept[fold] = yield from moments(self.data, self.origin, self.held_rows[fold])
            if gram := gram_from(self.data, self.whole - self.kept[fold], self.origin, self.whole):
                grams[fold] = gram
        return grams

    def mse(self, fold: int, path: Path, lams: Floats) -> Floats:
        """A residual is uᵀ[1, x, y] for some u, so the squared residuals add up to uᵀ sums u."""
        _, columns, x_mean, y_mean = path.layout
        w, sums = path.coefficients(lams), self.kept[fold]
        u = np.zeros((len(lams), len(sums)))
        u[:, 0] = y_mean - self.origin[-1] - w @ (x_mean - self.origin[columns])
        u[:, columns + 1] = w
        u[:, -1] = -1
        return np.asarray(np.maximum(np.vecdot(u @ sums, u), 0) / len(self.held_rows[fold]))
