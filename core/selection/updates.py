"""The MSE after adding or removing one feature, for all candidates at once and with no refit.

Where a shortcut cannot be trusted it gives NaN, and the caller refits that subset from scratch.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.linalg import DEPENDENT
from core.linalg.qr import triangle
from core.linalg.svd import svd
from core.selection.scoring import Scorer, Subset
from core.selection.squared_scorer import SquaredScorer

_TRUSTED = 1e-7  # a column of size 1 that shrinks below this has lost too many digits


def reciprocal(pivot: Floats, held_pivot: Floats, trusted: float, zero_pivot: float) -> Floats:
    """1 / pivot, where the pivot is the sum of squares that is left of a feature.

    A feature with nothing left, on the training and the held-out rows alike, is a constant or a
    copy and changes no prediction: it gets 0. Any other tiny pivot gets NaN.
    """
    if pivot.min(initial=1) > trusted:
        return 1 / pivot
    harmless = (np.abs(pivot) <= zero_pivot) & (np.abs(held_pivot) <= zero_pivot)
    return np.asarray(np.divide(1, pivot, out=np.where(harmless, 0, np.nan), where=pivot > trusted))


@dataclass(frozen=True, eq=False)
class Residuals:
    """What is left of each column once the features chosen so far are regressed out of it."""

    scorer: SquaredScorer
    train: Floats  # [fold, column, row], as in the scorer
    held: Floats

    @classmethod
    def start(cls, scorer: SquaredScorer) -> "Residuals":
        return cls(scorer, scorer.train, scorer.held)

    @property
    def error(self) -> float:
        return float(self.scorer.mse(self.held[:, -1]))

    @property
    def training_error(self) -> float:
        return float(self.scorer.mse(self.train[:, -1]))

    def errors_with(self, columns: slice = slice(-1)) -> Floats:
        """The held-out MSE with each of these columns added."""
        x, x_held = self.train[:, columns], self.held[:, columns]
        slopes = np.matvec(x, self.train[:, -1]) * _reciprocal_size(x, x_held)
        return self.scorer.mse(self.held[:, -1:] - slopes[..., None] * x_held)

    def adding(self, column: int, keep_from: int = 0) -> "Residuals":
        """Regress `column` out of each column z from `keep_from` on: z ← z - (x·z / x·x) x."""
        x, x_held = self.train[:, column, None], self.held[:, column, None]
        z, z_held = self.train[:, keep_from:], self.held[:, keep_from:]
        slopes = (z @ x.mT) * _reciprocal_size(x, x_held)[..., None]
        return Residuals(self.scorer, z - slopes * x, z_held - slopes * x_held)


def _reciprocal_size(x: Floats, x_held: Floats) -> Floats:
    return reciprocal(np.vecdot(x, x), np.vecdot(x_held, x_held), _TRUSTED**2, DEPENDENT**2)


def errors_without(scorer: Scorer, subset: Subset) -> Floats:
    """The held-out MSE with each feature of `subset` removed.

    With C = (XᵀX)⁻¹, removing feature j turns the weights w into w - Cⱼ wⱼ / Cⱼⱼ.
    """
    if not isinstance(scorer, SquaredScorer):
        return np.full(len(subset), np.nan)
    size, columns = len(subset), [*subset, -1]
    train, held = scorer.train[:, columns], scorer.held[:, columns]
    R = triangle(train.mT)[:, :size]
    if size <= scorer.capacity and np.abs(R.diagonal(axis1=1, axis2=2)).min() > _TRUSTED:
        inverse = np.linalg.inv(R[..., :-1])
        w, C = np.matvec(inverse, R[..., -1]), inverse @ inverse.mT
    else:
        folds = [_dependent_case(it[:-1].T, it[-1], scorer.scale[columns[:-1]]) for it in train]
        w, C = map(np.array, zip(*folds, strict=True))
    residual = held[:, -1:] - w[:, None] @ held[:, :-1]
    return scorer.mse(residual + C @ held[:, :-1] * (w / C.diagonal(axis1=1, axis2=2))[..., None])


def _dependent_case(X: Floats, t: Floats, scale: Floats) -> tuple[Floats, Floats]:
    """The shortest weights, and what stands in for C when XᵀX has no inverse.

    A feature that the others can make up for leaves along the null space, at no cost to the fit.
    """
    units = scale / scale.max()
    U, sigma, Vt = svd(X * units)
    inverse, null = Vt.T / sigma, np.eye(len(units)) - Vt.T @ Vt
    spare = null.diagonal()
    C = np.where(spare[:, None] > DEPENDENT, null, inverse @ inverse.T)
    C[(spare > DEPENDENT) & (spare < 1e-6)] = np.nan
    if units.min() < 1e-5 or (sigma < _TRUSTED).any():
        C[:] = np.nan
    return units * (inverse @ (t @ U)), C * units * units[:, None]


@dataclass(frozen=True)
class NoShortcut:
    """Stands in for `Residuals` under a loss for which every subset has to be fitted."""

    features: int
    error = training_error = np.nan

    def errors_with(self, columns: slice = slice(None)) -> Floats:
        return np.full(self.features, np.nan)[columns]

    def adding(self, column: int, keep_from: int = 0) -> "NoShortcut":
        return self


def shortcut_for(scorer: Scorer) -> Residuals | NoShortcut:
    """The way to add features, starting from none."""
    if isinstance(scorer, SquaredScorer):
        return Residuals.start(scorer)
    return NoShortcut(scorer.features)
