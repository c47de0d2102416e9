"""Least squares with 0, 1, 2, … extra features of pure noise, all from one factorisation."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, is_constant, is_sparse
from core.data.split import Split
from core.exploration.errors import without_rounding
from core.regression import Fit
from core.regression.problem import DEPENDENT
from core.work import Progress, Work

MOST_NOISE = 200
_MOST_CELLS = 1_000_000  # of the real features, and again of the noise


def room_for_noise(split: Split) -> int:
    """How many noise features to offer: none to a very large table or an exact fit.

    They stop short of one weight per row, where the test error grows without bound.
    """
    rows, features = split.X.shape
    all_rows = rows + len(split.y_test)
    if is_sparse(split.X) or all_rows * features > _MOST_CELLS:
        return 0
    return max(0, min(MOST_NOISE, (rows - features - 1) * 4 // 5, _MOST_CELLS // all_rows))


def noise_columns(rows: int, seed: int) -> Floats:
    """Standard normal features, as many as `room_for_noise` can ask for."""
    count = min(MOST_NOISE, _MOST_CELLS // rows)
    return np.random.RandomState([seed, 3]).standard_normal((count, rows)).T


@dataclass(frozen=True, eq=False)
class NoiseFits:
    """Entry k of each array belongs to the model with the first k noise features."""

    weights: Floats  # of the real features, then of the noise
    intercepts: Floats
    train: Floats  # mean squared errors
    test: Floats  # NaN when there are no test rows
    X: Floats  # the training rows with all the noise
    X_test: Floats

    def at(self, count: int) -> Fit:
        return Fit(self.weights[count], float(self.intercepts[count]))


def adding_noise(split: Split, model: Fit, noise: Floats) -> Work[NoiseFits]:
    """`model` is the least-squares fit. `noise` has a row for each training and then test row.

    Make each noise feature orthogonal to all the features before it. It then adds its own term
    to the model and changes no earlier term, so all the models are running sums.
    """
    rows, count = len(split.y), room_for_noise(split)
    Z, Z_test = noise[:rows, :count], noise[rows:, :count]
    mixes, offsets = _explained(split.X, Z)
    rest, rest_test = Z - split.X @ mixes - offsets, Z_test - split.X_test @ mixes - offsets
    yield Progress(0.3)
    # With restᵀrest = LLᵀ, the columns of rest L⁻ᵀ are orthonormal.
    recipes = np.triu(np.linalg.inv(np.linalg.cholesky(rest.T @ rest).T))
    yield Progress(0.6)
    residuals, misses = split.y - model.predict(split.X), split.y_test - model.predict(split.X_test)
    terms = residuals @ rest @ recipes
    noise_weights = _running_sums((recipes * terms).T)
    train = (residuals @ residuals - _running_sums(terms**2)) / rows
    test = ((misses - noise_weights @ rest_test.T) ** 2).sum(axis=1) / (len(misses) or np.nan)
    yield NoiseFits(
        np.hstack([model.weights - noise_weights @ mixes.T, noise_weights]),
        model.intercept - noise_weights @ offsets,
        without_rounding(train, split.y),
        without_rounding(test, split.y),
        np.hstack([split.X, Z]),
        np.hstack([split.X_test, Z_test]),
    )


def _explained(X: Floats, Z: Floats) -> tuple[Floats, Floats]:
    """The weights and intercepts of least squares from `X` to each column of `Z`."""
    centred = (X - X.mean(axis=0)) * ~is_constant(X)
    lengths = np.linalg.norm(centred, axis=0)
    lengths[lengths == 0] = 1
    mixes = np.linalg.pinv(centred / lengths, rcond=DEPENDENT) @ (Z - Z.mean(axis=0))
    mixes /= lengths[:, None]
    return mixes, Z.mean(axis=0) - X.mean(axis=0) @ mixes


def _running_sums(terms: Floats) -> Floats:
    """The sums of the first 0, 1, 2, … rows."""
    return np.cumulative_sum(terms, axis=0, include_initial=True)
