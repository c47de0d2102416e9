"""Cross-validation at many values of λ, from one path for each fold."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, Matrix
from core.checks import checked_lams
from core.data.folds import fold_numbers
from core.messages import InputError
from core.models import Loss, Penalty, loss_of
from core.models.cross_validation import CrossValidation
from core.solvers.fits import checked_extent, data_for, path_solver
from core.solvers.fold_sums import Fold, errors_from_sums
from core.work import Work, finish, relay


def cross_validate(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str,
    lams: ArrayLike,
    folds: int | ArrayLike = 10,
    *,
    mix: float | None = None,
    loss: Loss | str = "squared",
    penalise_intercept: bool = False,
    max_features: int | None = None,
    rough: bool = False,
) -> CrossValidation:
    """Each fold's mean loss at each λ, for a model fitted to the other folds.

    `folds` is a count, or each row's fold number. The loss is a sum over rows, so a fold's model
    is fitted at λ times its share of the rows. `rough` is as in `regularization_path`.
    """
    return finish(
        cross_validating(
            X,
            y,
            penalty,
            lams,
            folds,
            mix=mix,
            loss=loss,
            penalise_intercept=penalise_intercept,
            max_features=max_features,
            rough=rough,
        )
    )


def cross_validating(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str,
    lams: ArrayLike,
    folds: int | ArrayLike = 10,
    *,
    mix: float | None = None,
    loss: Loss | str = "squared",
    penalise_intercept: bool = False,
    max_features: int | None = None,
    rough: bool = False,
) -> Work[CrossValidation]:
    solver = path_solver(penalty, mix, loss)
    data = data_for(X, y, loss, penalise_intercept)
    t = data.y
    lams = checked_lams(lams).copy()
    if not len(lams):
        raise InputError("Cross-validation needs at least one λ.")
    numbers = fold_numbers(len(t), folds)
    dealt = [
        Fold(
            np.flatnonzero(numbers == k),
            share * lams,
            checked_extent(share * lams.min(), max_features, rough),
        )
        for k, share in enumerate(1 - np.bincount(numbers) / len(t))
    ]
    if loss_of(loss).classifies and data.free_intercept:
        _check_classes(t, numbers)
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


def _check_classes(t: Floats, numbers: Ints) -> None:
    for label in (0, 1):
        if len(np.unique(numbers[t == label])) == 1:
            raise InputError(
                "All rows of class {label} are in one fold, so the other folds cannot learn it. "
                "Cross-validation needs each class in at least two folds.",
                label=label,
            )
