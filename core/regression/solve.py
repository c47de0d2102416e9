"""Fit least squares, ridge and the lasso, at one λ or at all of them.

`X` is taken as given, dense or sparse, and is not scaled. Each plain function has a twin that is a
generator, for callers that watch or cancel the work.
"""

from typing import Literal, overload

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Matrix, is_sparse
from core.checks import checked_data, checked_lam
from core.messages import InputError
from core.regression import lasso, ridge
from core.regression.iterative import conjugate_gradients, lanczos_path
from core.regression.penalties import penalty_named
from core.regression.problem import Data, Gram, factor, gram, is_large
from core.regression.results import Fit, LassoPath, Path
from core.regression.stages import Stage, aside
from core.regression.working_set import working_set_path
from core.work import Work, finish, relay

# On sparse data the lasso stops at this many non-zero weights, unless told another number:
PATH_WORDS = 300  # when no λ is asked for
_MOST_WORDS = 2000  # on the way to a given λ


def fit(
    X: Matrix,
    y: ArrayLike,
    penalty: str | None = None,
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
    penalty: str | None = None,
    lam: float = 0.0,
    *,
    penalise_intercept: bool = False,
) -> Work[Fit]:
    penalty_named(penalty)
    lam = checked_lam(lam)
    if penalty is None:
        penalty, lam, penalise_intercept = "ridge", 0.0, False
    if penalty == "lasso":
        work = tracing_path(X, y, penalty, penalise_intercept=penalise_intercept, lowest=lam)
        yield (yield from relay(work)).at(lam)
        return
    data = Data.of(*checked_data(X, y), penalise_intercept)
    if is_sparse(data.X):
        yield from conjugate_gradients(data, lam)
    elif products := (yield from gram(data)):
        yield (yield from aside(products.xx, lambda: ridge.gram_fit(products, lam), 0.5))
    else:
        problem = yield from factor(data)
        yield (yield from ridge.factor_fit(problem, lam))


@overload
def regularization_path(
    X: Matrix,
    y: ArrayLike,
    penalty: Literal["lasso"],
    *,
    penalise_intercept: bool = ...,
    lowest: float | None = ...,
    max_features: int | None = ...,
) -> LassoPath: ...
@overload
def regularization_path(
    X: Matrix,
    y: ArrayLike,
    penalty: str,
    *,
    penalise_intercept: bool = ...,
    lowest: float | None = ...,
    max_features: int | None = ...,
) -> Path: ...
def regularization_path(
    X: Matrix,
    y: ArrayLike,
    penalty: str,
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
    penalty: str,
    *,
    penalise_intercept: bool = False,
    lowest: float | None = None,
    max_features: int | None = None,
) -> Work[Path]:
    check_model(penalty)
    if lowest is not None:
        lowest = checked_lam(lowest)
    if max_features is not None and max_features < 1:
        raise InputError("The path needs room for at least one feature.")
    data = Data.of(*checked_data(X, y), penalise_intercept)
    products = None if by_products(data, penalty, lowest, max_features) else (yield from gram(data))
    if products and (path := (yield from path_from_gram(products, penalty, lowest, max_features))):
        yield path
    else:
        yield from path_from_rows(data, penalty, lowest, max_features)


def check_model(penalty: str) -> None:
    if penalty not in ("ridge", "lasso"):
        raise InputError('The penalty must be "ridge" or "lasso", not {name}.', name=penalty)


def path_from_gram(
    products: Gram, penalty: str, lowest: float | None, most: int | None
) -> Stage[Path | None]:
    """The quick way, or None if it is not accurate enough for this data."""
    if penalty == "ridge":
        return (yield from aside(products.xx, lambda: ridge.gram_path(products, lowest or 0), 0.5))
    return (yield from lasso.gram_path(products, lowest or 0.0, most or len(products.xy)))


def by_products(data: Data, penalty: str, lowest: float | None, most: int | None) -> bool:
    """Whether to leave X undecomposed: it is sparse, or large with just part of the path wanted."""
    partial = lowest if penalty == "ridge" else most and 2 * most < min(data.X.shape)
    return is_sparse(data.X) or bool(partial and is_large(data.X))


def path_from_rows(data: Data, penalty: str, lowest: float | None, most: int | None) -> Work[Path]:
    if by_products(data, penalty, lowest, most):
        most = most or (PATH_WORDS if lowest is None else _MOST_WORDS)
        work = (
            lanczos_path(data, lowest)
            if penalty == "ridge"
            else working_set_path(data, lowest or 0.0, most)
        )
        for item in work:
            yield item
            if isinstance(item, Path):
                path = item
        full = penalty == "lasso" and np.count_nonzero(path.at(path.lowest).weights) >= most - 1
        if is_sparse(data.X) or full or path.lowest <= (lowest or 0.0):
            return  # otherwise it was too ill-conditioned for these, and is decomposed after all
    problem = yield from factor(data)
    if penalty == "ridge":
        yield (yield from ridge.factor_path(problem, lowest or 0.0))
    else:
        yield (yield from lasso.factor_path(problem, lowest or 0.0, most or data.X.shape[1]))
