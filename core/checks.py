"""The checks that every public solver makes on its arguments."""

import math
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix, is_sparse
from core.messages import InputError


def checked_data(X: Matrix, y: ArrayLike) -> tuple[Matrix, Floats]:
    """`X` and `y` as float arrays of matching shape. A sparse `X` stays sparse."""
    X = _numbers(X)
    t = checked_target(y, X)
    if not len(t):
        raise InputError("There are no rows to fit.")
    for name, values in (("X", X.data if is_sparse(X) else X), ("y", t)):
        flat = values.ravel(order="K")
        if 1e-240 < np.vdot(flat, flat) < 1e240 or not flat.any():  # one quick pass
            continue
        if np.isfinite(flat).all():
            raise InputError(
                "{name} holds values too large or too small to square. Rescale it.", name=name
            )
        raise InputError("{name} holds a missing or infinite value.", name=name)
    return X, t


def checked_rows(X: Matrix, features: int) -> Matrix:
    """Rows to predict from, or a single row."""
    X = _numbers(X)
    if X.ndim > 2 or X.shape[-1:] != (features,):
        raise InputError(
            "The model has {count} features, but the shape of X is {shape}.",
            count=features,
            shape=X.shape,
        )
    return X


def checked_target(y: ArrayLike, X: Matrix) -> Floats:
    """`y` as one value for each row of `X`. It may be given as a column."""
    t: Floats = _numbers(y)
    if t.shape[1:] == (1,):
        t = t[:, 0]
    if X.ndim != 2 or t.ndim != 1:
        raise InputError(
            "X must have rows and columns and y one value per row; their shapes are {X} and {y}.",
            X=X.shape,
            y=t.shape,
        )
    if X.shape[0] != len(t):
        raise InputError("X has {rows} rows but y has {values}.", rows=X.shape[0], values=len(t))
    return t


def checked_classes(t: Floats) -> Floats:
    if len(others := t[(t != 0) & (t != 1)]):
        raise InputError(
            "To classify, y must be 0 or 1 in every row, but it holds {value}.",
            value=float(others[0]),
        )
    return t


def _numbers(values: Matrix) -> Matrix:
    try:
        if is_sparse(values):
            return values.tocsr().astype(float, copy=False)
        return np.asarray(values, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError("X and y must hold only numbers, in rows of equal length.") from error


def checked_lam(lam: float) -> float:
    if not (isinstance(lam, Real) and math.isfinite(lam) and lam >= 0):
        raise InputError("λ must be a finite number, 0 or more, not {lam}.", lam=lam)
    return float(lam)


def checked_lams(lams: ArrayLike) -> Floats:
    try:
        values = np.asarray(lams, dtype=float).reshape(-1)
    except (TypeError, ValueError) as error:
        raise InputError("λ must be a number.") from error
    if len(values):
        checked_lam(values.min())
        checked_lam(values.max())
    return values
