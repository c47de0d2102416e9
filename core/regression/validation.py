"""Choose λ by cross-validation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix, length
from core.checks import checked_data
from core.data.folds import fold_numbers
from core.messages import InputError
from core.regression.one_pass import FoldErrors, Folds, tall_errors, wide_ridge_errors
from core.regression.problem import Data
from core.regression.results import checked_lams
from core.regression.shifted import MOST_UNKNOWNS
from core.regression.solve import by_products, check_model, path_from_rows
from core.work import Work, finish, relay


@dataclass(frozen=True, eq=False)
class CrossValidation:
    lams: Floats
    fold_errors: Floats  # a row per fold; NaN where its path stopped short of that λ

    @property
    def mean(self) -> Floats:
        return np.asarray(self.fold_errors.mean(axis=0))

    @property
    def standard_error(self) -> Floats:
        """That of the mean: the folds' standard deviation over the root of their number."""
        folds = len(self.fold_errors)
        return np.asarray(length((self.fold_errors - self.mean).T) / np.sqrt(folds * (folds - 1)))

    @property
    def best_index(self) -> int:
        """Where the mean error is least. A tie goes to the larger λ, the simpler model."""
        return self._largest_within(0.0)

    @property
    def one_se_index(self) -> int:
        """The largest λ whose error is within one standard error of the least."""
        return self._largest_within(self.standard_error[self.best_index])

    @property
    def best_lam(self) -> float:
        return float(self.lams[self.best_index])

    @property
    def one_se_lam(self) -> float:
        return float(self.lams[self.one_se_index])

    def _largest_within(self, margin: float) -> int:
        mean = self.mean
        return int(np.where(mean <= np.nanmin(mean) + margin, self.lams, -1).argmax())


def cross_validate(
    X: Matrix,
    y: ArrayLike,
    penalty: str,
    lams: ArrayLike,
    folds: int | ArrayLike = 10,
    *,
    penalise_intercept: bool = False,
    max_features: int | None = None,
) -> CrossValidation:
    """Each fold's error at each λ, for a model fitted to the other folds.

    `folds` is a count, or each row's fold number. The loss is a sum over rows, so a fold's model
    is fitted at λ times its share of the rows.
    """
    return finish(
        cross_validating(
            X,
            y,
            penalty,
            lams,
            folds,
            penalise_intercept=penalise_intercept,
            max_features=max_features,
        )
    )


def cross_validating(
    X: Matrix,
    y: ArrayLike,
    penalty: str,
    lams: ArrayLike,
    folds: int | ArrayLike = 10,
    *,
    penalise_intercept: bool = False,
    max_features: int | None = None,
) -> Work[CrossValidation]:
    check_model(penalty)
    X, t = checked_data(X, y)
    lams = checked_lams(lams).copy()
    if not len(lams):
        raise InputError("Cross-validation needs at least one λ.")
    numbers = fold_numbers(len(t), folds)
    held_rows = [(numbers == fold).nonzero()[0] for fold in range(numbers.max() + 1)]
    each = Folds(held_rows, np.outer(1 - np.bincount(numbers) / len(t), lams))
    data = Data.of(X, t, penalise_intercept)
    quick: FoldErrors = {}
    if not by_products(data, penalty, each.lams.min(), max_features):
        if data.is_tall:
            quick = yield from tall_errors(data, each, penalty, max_features)
        elif penalty == "ridge" and len(t) <= MOST_UNKNOWNS:
            quick = yield from wide_ridge_errors(data, each)

    errors = np.full(each.lams.shape, np.nan)
    errors[list(quick)] = np.reshape(list(quick.values()), (-1, len(lams)))
    slow = [fold for fold in range(len(errors)) if fold not in quick]
    for done, fold in enumerate(slow, len(quick)):
        start, end = done / len(errors), (done + 1) / len(errors)
        rows, scaled = held_rows[fold], each.lams[fold]
        work = path_from_rows(data.rows(numbers != fold), penalty, scaled.min(), max_features)
        path = yield from relay(work, start, end)
        reached = scaled >= path.lowest
        measuring = path.measuring(X[rows], t[rows], scaled[reached])
        errors[fold, reached] = yield from relay(measuring, end, end)
    if np.isnan(errors).any(axis=0).all():
        raise InputError("No λ was reached in every fold. Try larger values of λ.")
    yield CrossValidation(lams, errors)
