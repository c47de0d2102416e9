"""Choose λ by cross-validation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core import limits
from core.arrays import Floats, Matrix
from core.checks import checked_data
from core.data.folds import fold_numbers
from core.messages import InputError
from core.regression.problem import Data, gram_from, moments, quietly
from core.regression.results import Path, checked_lams
from core.regression.solve import check_model, path_from_gram, path_from_rows
from core.work import Progress, Work, finish, relay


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
        return np.asarray(self.fold_errors.std(axis=0, ddof=1) / np.sqrt(len(self.fold_errors)))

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
    data = Data.of(X, t, penalise_intercept)

    # One pass gives each fold's sums of products, and the other folds' are the whole less those.
    # With many small folds, such sums would outgrow the data.
    fold_sums = []
    if data.is_tall:
        origin = data.rough_means()
        if len(held_rows) * data.X.shape[1] ** 2 <= limits.CELLS:
            for rows in held_rows:
                fold_sums.append((yield from quietly(moments(data, origin, rows))))
        whole = np.sum(fold_sums, axis=0) if fold_sums else (yield from moments(data, origin))

    errors = np.full((len(held_rows), len(lams)), np.nan)
    smallest = float(lams.min())
    for fold, rows in enumerate(held_rows):
        share, done = 1 - len(rows) / len(t), fold / len(held_rows)
        options = penalty, smallest * share, max_features
        path = None
        if data.is_tall:
            sums = (
                fold_sums[fold]
                if fold_sums
                else (yield from quietly(moments(data, origin, rows), done))
            )
            products = gram_from(data, whole - sums, origin, whole)
            path = yield from quietly(path_from_gram(products, *options), done)
        by_sums = path is not None
        if path is None:
            work = path_from_rows(data.rows(numbers != fold), *options)
            path = yield from relay(work, done, (fold + 1) / len(held_rows))
        reached = lams * share >= path.lowest
        scaled = lams[reached] * share
        errors[fold, reached] = (
            _sum_of_squares(path, scaled, sums, origin) / len(rows)
            if by_sums
            else path.mse_at(X[rows], t[rows], scaled)
        )
        yield Progress((fold + 1) / len(held_rows))
    if np.isnan(errors).any(axis=0).all():
        raise InputError("No λ was reached in every fold. Try larger values of λ.")
    yield CrossValidation(lams, errors)


def _sum_of_squares(path: Path, lams: Floats, sums: Floats, origin: Floats) -> Floats:
    """A residual is uᵀ[1, x, y] for some u, so the rows' squared residuals add up to uᵀ sums u."""
    _, columns, x_mean, y_mean = path.layout
    w = path.coefficients(lams)
    u = np.zeros((len(lams), len(sums)))
    u[:, 0] = y_mean - origin[-1] - w @ (x_mean - origin[columns])
    u[:, columns + 1] = w
    u[:, -1] = -1
    return np.asarray(np.maximum(np.vecdot(u @ sums, u), 0))
