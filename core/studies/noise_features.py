"""Least squares with 0, 1, 2, … extra features of pure noise, all from one factorisation."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, is_constant, is_sparse, without_rounding
from core.data.split import Split
from core.linalg import DEPENDENT
from core.models import Fit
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
    split: Split
    noise: Floats  # a row for each training row, and then for each test row

    def at(self, count: int) -> Fit:
        return Fit(self.weights[count], float(self.intercepts[count]))

    def predictions(self, count: int) -> Floats:
        """For the training rows, and then the test rows."""
        real, noisy = np.split(self.weights[count], [self.split.X.shape[1]])
        plain = np.append(self.split.X @ real, self.split.X_test @ real)
        return np.asarray(self.intercepts[count] + plain + self.noise @ noisy)


def adding_noise(split: Split, model: Fit, noise: Floats) -> Work[NoiseFits]:
    """`model` is the least-squares fit, and `noise` comes from `noise_columns`.

    Take from each noise feature what the features before it explain. The rest adds its own term
    to the model and changes no earlier term, so all the models are running sums.
    """
    from scipy.linalg.lapack import dtrtri

    rows, noise = len(split.y), noise[:, : room_for_noise(split)]
    Z, Z_test, mean = noise[:rows], noise[rows:], noise[:rows].mean(axis=0)
    basis, recipes = _orthonormal(split.X)
    yield Progress(0.3)
    shares = basis.T @ Z
    mixes = recipes @ shares  # least squares from the real features to each noise feature
    offsets = mean - split.X.mean(axis=0) @ mixes
    products = Z.T @ Z - rows * np.outer(mean, mean) - shares.T @ shares  # of what that leaves
    yield Progress(0.6)
    # With products = LLᵀ, the columns of L⁻ᵀ mix what is left into orthonormal features.
    inverse, _ = dtrtri(np.linalg.cholesky(products), lower=True)
    residuals, misses = split.y - model.predict(split.X), split.y_test - model.predict(split.X_test)
    terms = inverse @ (residuals @ Z)
    noise_weights = _running_sums(terms[:, None] * inverse)
    train = (residuals @ residuals - _running_sums(terms**2)) / rows
    left = noise_weights @ (Z_test - split.X_test @ mixes - offsets).T - misses
    test = np.einsum("kn,kn->k", left, left) / (len(misses) or np.nan)
    yield NoiseFits(
        np.hstack([model.weights - noise_weights @ mixes.T, noise_weights]),
        model.intercept - noise_weights @ offsets,
        without_rounding(train, split.y),
        without_rounding(test, split.y),
        split,
        noise,
    )


def _orthonormal(X: Floats) -> tuple[Floats, Floats]:
    """An orthonormal basis of the centred columns, and the recipes that mix them into it."""
    centred = X - X[0]  # first, so that a column far from 0 keeps its digits
    centred = (centred - centred.mean(axis=0)) * ~is_constant(X)
    lengths = np.linalg.norm(centred, axis=0)
    lengths[lengths == 0] = 1
    U, sigma, Vt = np.linalg.svd(centred / lengths, full_matrices=False)
    real = sigma > DEPENDENT
    return U[:, real], Vt[real].T / sigma[real] / lengths[:, None]


def _running_sums(terms: Floats) -> Floats:
    """The sums of the first 0, 1, 2, … rows."""
    return np.cumulative_sum(terms, axis=0, include_initial=True)
