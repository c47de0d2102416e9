"""Fitting a model at one λ, or at all of them.

`X` is taken as given, dense or sparse, and is not scaled. Each plain function has a twin that is a
generator, for callers that watch or cancel the work.
"""

from numpy.typing import ArrayLike

from core.arrays import Matrix
from core.checks import checked_data, checked_lam
from core.messages import InputError
from core.models import NO_PENALTY, RIDGE, Fit, Loss, Penalty, loss_of, penalty_of
from core.solvers.choice import solver_for
from core.solvers.data import Data
from core.solvers.paths import Path
from core.solvers.solver import Extent, Solver
from core.work import Work, finish


def fit(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str | None = None,
    lam: float = 0.0,
    *,
    mix: float | None = None,
    loss: Loss | str = "squared",
    penalise_intercept: bool = False,
) -> Fit:
    """The minimum of Σ loss(w₀ + wᵀx, t) + λ penalty(w). `mix` is the elastic net's, by default ½.

    Where there are many minima without a penalty, this is the one with the smallest Σ w².
    """
    return finish(
        fitting(X, y, penalty, lam, mix=mix, loss=loss, penalise_intercept=penalise_intercept)
    )


def fitting(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str | None = None,
    lam: float = 0.0,
    *,
    mix: float | None = None,
    loss: Loss | str = "squared",
    penalise_intercept: bool = False,
) -> Work[Fit]:
    penalty, lam = penalty_of(penalty, mix), checked_lam(lam)
    if penalty == NO_PENALTY:
        penalty, lam, penalise_intercept = RIDGE, 0.0, False
    solver = solver_for(loss_of(loss), penalty)
    return solver.fitting(data_for(X, y, loss, penalise_intercept), lam)


def regularization_path(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str,
    *,
    mix: float | None = None,
    loss: Loss | str = "squared",
    penalise_intercept: bool = False,
    lowest: float | None = None,
    max_features: int | None = None,
    rough: bool = False,
) -> Path:
    """The fits at every λ, or at every λ from `lowest` up.

    The lasso and the elastic net stop where more than `max_features` weights would be non-zero.
    Left to themselves on a sparse `X`, they stop at 300, and ridge where little is left to shrink;
    `.lowest` says where.

    The elastic net and the logistic loss solve each λ when it is asked for. With `rough`, many at
    once are solved only well enough to draw, to about 0.1%; `at` still gives the optimum.
    """
    return finish(
        tracing_path(
            X,
            y,
            penalty,
            mix=mix,
            loss=loss,
            penalise_intercept=penalise_intercept,
            lowest=lowest,
            max_features=max_features,
            rough=rough,
        )
    )


def tracing_path(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str,
    *,
    mix: float | None = None,
    loss: Loss | str = "squared",
    penalise_intercept: bool = False,
    lowest: float | None = None,
    max_features: int | None = None,
    rough: bool = False,
) -> Work[Path]:
    solver, extent = path_solver(penalty, mix, loss), checked_extent(lowest, max_features, rough)
    return solver.tracing(data_for(X, y, loss, penalise_intercept), extent)


def data_for(X: Matrix, y: ArrayLike, loss: Loss | str, penalise_intercept: bool) -> Data:
    X, t = checked_data(X, y)
    return Data.of(X, loss_of(loss).checked(t), penalise_intercept)


def path_solver(penalty: Penalty | str, mix: float | None, loss: Loss | str) -> Solver:
    if penalty_of(penalty) == NO_PENALTY:
        raise InputError("Without a penalty there is no λ to vary. Name a penalty.")
    return solver_for(loss_of(loss), penalty_of(penalty, mix))


def checked_extent(lowest: float | None, max_features: int | None, rough: bool) -> Extent:
    if max_features is not None and max_features < 1:
        raise InputError("The path needs room for at least one feature.")
    return Extent(None if lowest is None else checked_lam(lowest), max_features, rough)
