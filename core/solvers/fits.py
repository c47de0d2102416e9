"""Fitting a model at one λ, or at all of them.

`X` is taken as given, dense or sparse, and is not scaled. Each plain function has a twin that is a
generator, for callers that watch or cancel the work.
"""

from numpy.typing import ArrayLike

from core.arrays import Matrix
from core.checks import checked_data, checked_lam
from core.messages import InputError
from core.models import NO_PENALTY, RIDGE, Fit, Penalty, penalty_of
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
    penalise_intercept: bool = False,
) -> Fit:
    """The minimum of Σ (t - w₀ - wᵀx)² + λ penalty(w).

    Where least squares has many minima, this is the one with the smallest Σ w².
    """
    return finish(fitting(X, y, penalty, lam, penalise_intercept=penalise_intercept))


def fitting(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str | None = None,
    lam: float = 0.0,
    *,
    penalise_intercept: bool = False,
) -> Work[Fit]:
    penalty, lam = penalty_of(penalty), checked_lam(lam)
    if penalty == NO_PENALTY:
        penalty, lam, penalise_intercept = RIDGE, 0.0, False
    return solver_for(penalty).fitting(Data.of(*checked_data(X, y), penalise_intercept), lam)


def regularization_path(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str,
    *,
    penalise_intercept: bool = False,
    lowest: float | None = None,
    max_features: int | None = None,
) -> Path:
    """The fits at every λ, or at every λ from `lowest` up.

    The lasso stops where more than `max_features` weights would be non-zero. Left to itself on a
    sparse `X`, it stops at 300 and ridge where little is left to shrink; `.lowest` says where.
    """
    return finish(
        tracing_path(
            X,
            y,
            penalty,
            penalise_intercept=penalise_intercept,
            lowest=lowest,
            max_features=max_features,
        )
    )


def tracing_path(
    X: Matrix,
    y: ArrayLike,
    penalty: Penalty | str,
    *,
    penalise_intercept: bool = False,
    lowest: float | None = None,
    max_features: int | None = None,
) -> Work[Path]:
    solver, extent = path_solver(penalty), checked_extent(lowest, max_features)
    return solver.tracing(Data.of(*checked_data(X, y), penalise_intercept), extent)


def path_solver(penalty: Penalty | str) -> Solver:
    if penalty_of(penalty) == NO_PENALTY:
        raise InputError("Least squares has no λ to vary. Name a penalty.")
    return solver_for(penalty_of(penalty))


def checked_extent(lowest: float | None, max_features: int | None) -> Extent:
    if max_features is not None and max_features < 1:
        raise InputError("The path needs room for at least one feature.")
    return Extent(None if lowest is None else checked_lam(lowest), max_features)
