"""Choose λ by cross-validation."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core import limits
from core.arrays import Floats, Matrix
from core.checks import checked_data
from core.data.folds import fold_numbers
from core.messages import InputError
from core.regression.fold_sums import FoldSums
from core.regression.lockstep import lasso_paths
from core.regression.problem import Data, Gram, Stage, is_large, quietly
from core.regression.results import Path, checked_lams
from core.regression.solve import by_products, check_model, path_from_gram, path_from_rows
from core.work import Progress, Work, finish, relay

_GROUP_CELLS = 1_000_000  # in the XᵀX of the folds that are solved together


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
    shares = 1 - np.bincount(numbers) / len(t)
    lowest = lams.min() * shares
    if penalty == "ridge" and not penalise_intercept:
        X = _narrowed(X)
    data = Data.of(X, t, penalise_intercept)
    sums = None
    if data.is_tall and not by_products(data, penalty, lowest.min(), max_features):
        sums = FoldSums(data, held_rows)
        yield from quietly(sums.add_up())

    count, group_size = len(shares), max(1, _GROUP_CELLS // max(1, data.X.shape[1]) ** 2)
    errors = np.full((count, len(lams)), np.nan)
    quick: dict[int, Path | None] = {}
    for fold, rows in enumerate(held_rows):
        start, end = fold / count, (fold + 1) / count
        if sums and fold % group_size == 0:
            grams = yield from quietly(sums.grams(range(count)[fold : fold + group_size]), start)
            quick = yield from quietly(_quick_paths(grams, penalty, lowest, max_features), start)
        scaled = lams * shares[fold]
        if sums and (path := quick.get(fold)):
            reached = scaled >= path.lowest
            errors[fold, reached] = sums.mse(fold, path, scaled[reached])
        else:
            work = path_from_rows(data.rows(numbers != fold), penalty, lowest[fold], max_features)
            path = yield from relay(work, start, end)
            reached = scaled >= path.lowest
            measuring = path.measuring(X[rows], t[rows], scaled[reached])
            errors[fold, reached] = yield from relay(measuring, end, end)
        yield Progress(end)
    if np.isnan(errors).any(axis=0).all():
        raise InputError("No λ was reached in every fold. Try larger values of λ.")
    yield CrossValidation(lams, errors)


def _narrowed(X: Matrix) -> Matrix:
    """Very wide data turned into as many columns as it has rows. Ridge predicts the same from it,
    since a rotation changes neither the residuals nor Σ w²."""
    if is_large(X) or X.shape[1] < 2 * len(X):
        return X
    centred = X - X[0]
    lengths = np.linalg.norm(centred, axis=0)
    if lengths.max() > 1e3 * lengths.min(initial=np.inf, where=lengths > 0):
        return X  # mixed with long columns, the short ones would be lost to rounding
    return np.asarray(np.linalg.qr(centred.T, mode="r")).T


def _quick_paths(
    grams: dict[int, Gram], penalty: str, lowest: Floats, most: int | None
) -> Stage[dict[int, Path | None]]:
    """Each fold's path from its Gram form, or None where that is not accurate enough."""
    paths: dict[int, Path | None] = dict.fromkeys(grams)
    widths = {len(products.xy) for products in grams.values()}
    alike = len(grams) > 2 and len(widths) == 1
    if penalty == "lasso" and alike and 0 < max(widths) <= (most or limits.COLUMNS):
        together = yield from lasso_paths(list(grams.values()), lowest[list(grams)])
        paths.update(zip(grams, together, strict=True))
    for fold, products in grams.items():
        paths[fold] = paths[fold] or (
            yield from path_from_gram(products, penalty, lowest[fold], most)
        )
        yield Progress(0.0)
    return paths
