"""Cross-validation at many values of λ, from one path for each fold."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix
from core.checks import checked_data, checked_lams
from core.data.folds import fold_numbers
from core.messages import InputError
from core.models import Penalty
from core.models.cross_validation import CrossValidation
from core.solvers.data import Data
from core.solvers.fits import checked_extent, path_solver
from core.solvers.fold_sums import Fold, errors_from_sums
from core.work import Work, finish, relay


def cross_validate(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str,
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
    penalty: Penalty | str,
    lams: ArrayLike,
    folds: int | ArrayLike = 10,
    *,
    penalise_intercept: bool = False,
    max_features: int | None = None,
) -> Work[CrossValidation]:
    solver = path_solver(penalty)
    X, t = checked_data(X, y)
    lams = checked_lams(lams).copy()
    if not len(lams):
        raise InputError("Cross-validation needs at least one λ.")
    numbers = fold_numbers(len(t), folds)
    dealt = [
        Fold(
            np.flatnonzero(numbers == k),
            share * lams,
            checked_extent(share * lams.min(), max_features),
        )
        for k, share in enumerate(1 - np.bincount(numbers) / len(t))
    ]
    data = Data.of(X, t, penalise_intercept)
    errors: dict[int, Floats] = {}
    if not solver.only_multiplies(data, dealt[0].extent):
        if data.is_tall:
            errors = yield from errors_from_sums(data, dealt, solver)
        else:
            data = yield from relay(solver.narrowing(data), 0, 0)

    for k, fold in enumerate(dealt):
        if k not in errors:
            start, end = len(errors) / len(dealt), (len(errors) + 1) / len(dealt)
            path = yield from relay(
                solver.from_rows(data.rows(numbers != k), fold.extent), start, end
            )
            held = data.X[fold.held][:, : path.layout.features], t[fold.held]
            measuring = path.measuring(*held, np.maximum(fold.lams, path.lowest))
            measured = yield from relay(measuring, end, end)
            errors[k] = np.where(fold.lams < path.lowest, np.nan, measured)
    result = CrossValidation(lams, np.array([errors[k] for k in range(len(dealt))]))
    if np.isnan(result.mean).all():
        raise InputError("No λ was reached in every fold. Try larger values of λ.")
    yield result
