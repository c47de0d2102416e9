"""The score after adding or removing one feature, for all candidates at once and with no refit.

Where a shortcut cannot be trusted it gives NaN, and the caller refits that subset from scratch.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.linalg.qr import triangle
from core.selection.scoring import ROUNDING, Scorer, Subset

_TRUSTED = 1e-7  # a column of size 1 that shrinks below this has lost too many digits


def reciprocal(pivot: Floats, held_pivot: Floats, trusted: float, vanished: float) -> Floats:
    """1 / pivot, where the pivot is the sum of squares that is left of a feature.

    A feature with nothing left, on the training and the held-out rows alike, is a constant or a
    copy and changes no prediction: it gets 0. Any other tiny pivot gets NaN.
    """
    if pivot.min(initial=1) > trusted:
        return 1 / pivot
    harmless = (np.abs(pivot) <= vanished) & (np.abs(held_pivot) <= vanished)
    return np.asarray(np.divide(1, pivot, out=np.where(harmless, 0, np.nan), where=pivot > trusted))


@dataclass(frozen=True, eq=False)
class Residuals:
    """What is left of each column once the features chosen so far are regressed out of it."""

    scorer: Scorer
    train: Floats  # [fold, column, row], as in the scorer
    held: Floats

    @classmethod
    def start(cls, scorer: Scorer) -> "Residuals":
        return cls(scorer, scorer.train, scorer.held)

    @property
    def score(self) -> float:
        return float(self.scorer.mse(self.held[:, -1]))

    @property
    def training_error(self) -> float:
        return float(self.scorer.mse(self.train[:, -1]))

    def scores_with(self, columns: slice = slice(-1)) -> Floats:
        """The score with each of these columns added."""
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
    return reciprocal(np.vecdot(x, x), np.vecdot(x_held, x_held), _TRUSTED**2, ROUNDING**2)


def scores_without(scorer: Scorer, subset: Subset) -> Floats:
    """The score with each feature of `subset` removed.

    With C = (XᵀX)⁻¹, removing feature j turns the weights w into w - Cⱼ wⱼ / Cⱼⱼ.
    """
    size, columns = len(subset), [*subset, -1]
    train, held = scorer.train[:, columns], scorer.held[:, columns]
    R = triangle(train.mT)[:, :size]
    if size <= scorer.capacity and np.abs(R.diagonal(axis1=1, axis2=2)).min() > _TRUSTED:
        inverse = np.linalg.inv(R[..., :-1])
        w, C = np.matvec(inverse, R[..., -1]), inverse @ inverse.mT
    else:
        w, C = _dependent_case(train[:, :-1], train[:, -1], scorer.scale[columns[:-1]])
    residual = held[:, -1:] - w[:, None] @ held[:, :-1]
    return scorer.mse(residual + C @ held[:, :-1] * (w / C.diagonal(axis1=1, axis2=2))[..., None])


def _dependent_case(columns: Floats, t: Floats, scale: Floats) -> tuple[Floats, Floats]:
    """The shortest weights, and what stands in for C when XᵀX has no inverse.

    A feature that the others can make up for leaves along the null space, at no cost to the fit.
    """
    units = scale / scale.max()
    V, s, U = np.linalg.svd(columns * units[:, None], full_matrices=False)
    seen = s > ROUNDING
    V = V * seen[:, None]
    inverse = V / np.where(seen, s, 1)[:, None]
    null = np.eye(len(units)) - V @ V.mT
    spare = null.diagonal(axis1=1, axis2=2)[..., None]
    C = np.where(spare > ROUNDING, null, inverse @ inverse.mT)
    C[(spare[..., 0] > ROUNDING) & (spare[..., 0] < 1e-6)] = np.nan
    if units.min() < 1e-5 or (seen & (s < _TRUSTED)).any():
        C[:] = np.nan
    return units * np.matvec(inverse, np.matvec(U, t)), C * units * units[:, None]
