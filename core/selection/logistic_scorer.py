"""Scoring a subset of features by logistic regression: the log loss on the rows held out.

With enough features a plane separates the classes, and so does any word that only one class uses.
The logistic loss then has no minimum. So that every subset has a score, and all are scored alike,
every fit has the same light ridge penalty.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, Floats, Ints, Matrix
from core.messages import InputError
from core.models import LOGISTIC, RIDGE, Fit
from core.selection.scoring import Scorer
from core.solvers import fit

RIDGE_LAM = 0.5  # as scikit-learn's LogisticRegression has by default, with C = 1


@dataclass(frozen=True, eq=False)
class LogisticScorer(Scorer):
    X: Matrix
    t: Floats
    held_out: Sequence[Bools]  # for each fold, which rows it leaves out of the fit

    def __post_init__(self) -> None:
        for held in self.held_out:
            if len(classes := np.unique(self.t[~held])) < 2:
                raise InputError(
                    "Class {rare:g} is too rare: with the test rows or a fold held out, none of "
                    "its rows is left to fit. Try another split seed, or hold out fewer rows.",
                    rare=1 - classes[0],
                )

    @property
    def features(self) -> int:
        return int(self.X.shape[1])

    @property
    def folds(self) -> int:
        return len(self.held_out)

    @property
    def baseline(self) -> float:
        share = self.t.mean()
        return float(-share * np.log(share) - (1 - share) * np.log(1 - share))

    def of_fold(self, fold: int) -> "LogisticScorer":
        return replace(self, held_out=[self.held_out[fold]])

    def in_order(self, order: Ints) -> "LogisticScorer":
        return replace(self, X=self.X[:, order])

    def errors(self, subsets: ArrayLike) -> tuple[Floats, Floats]:
        tables = (self.X[:, columns] for columns in np.asarray(subsets, dtype=np.intp))
        losses = [[_log_losses(X, self.t, held) for held in self.held_out] for X in tables]
        train, held_out = np.mean(losses, axis=1).T
        return train, held_out

    def refit_work(self, size: int) -> int:
        return self.folds * (1_500_000 + len(self.t) * size**2)


def classifier(X: Matrix, t: Floats) -> Fit:
    return fit(X, t, RIDGE, RIDGE_LAM, loss=LOGISTIC)


def _log_losses(X: Matrix, t: Floats, held: Bools) -> tuple[float, float]:
    """On the rows that are fitted, and on those held out."""
    model = classifier(X[~held], t[~held])
    return model.error(X[~held], t[~held]), model.error(X[held], t[held])
