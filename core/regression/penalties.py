"""The penalties of E(w) = Σ (t - w₀ - wᵀx)² + λ penalty(w).

Each method takes one weight vector, or an array with a weight vector in each row.
"""

from typing import Literal, TypeAlias

import numpy as np

from core.arrays import Floats
from core.messages import InputError

Model: TypeAlias = Literal["ridge", "lasso"]


class Penalty:
    """No penalty, which leaves least squares. Ridge and the lasso override it."""

    def value(self, w: Floats) -> Floats:
        return np.zeros(w.shape[:-1])

    def gradient(self, w: Floats) -> Floats:
        """The gradient or, at a corner, the smallest subgradient."""
        return np.zeros_like(w)

    def proximal(self, w: Floats, strength: float) -> Floats:
        """The u that minimises ½‖u - w‖² + strength · penalty(u)."""
        return w

    def lam_per_alpha(self, rows: int) -> float:
        """λ divided by the alpha with which scikit-learn fits the same model."""
        return 1.0


class Ridge(Penalty):
    """Σ w²"""

    def value(self, w: Floats) -> Floats:
        return np.asarray((w * w).sum(axis=-1))

    def gradient(self, w: Floats) -> Floats:
        return 2 * w

    def proximal(self, w: Floats, strength: float) -> Floats:
        return w / (1 + 2 * strength)


class Lasso(Penalty):
    """Σ |w|"""

    def value(self, w: Floats) -> Floats:
        return np.asarray(np.abs(w).sum(axis=-1))

    def gradient(self, w: Floats) -> Floats:
        return np.sign(w)

    def proximal(self, w: Floats, strength: float) -> Floats:
        """Soft thresholding: move each weight `strength` towards 0, and stop there."""
        return w - np.minimum(np.maximum(w, -strength), strength)

    def lam_per_alpha(self, rows: int) -> float:
        return 2.0 * rows


PENALTIES: dict[str | None, Penalty] = {None: Penalty(), "ridge": Ridge(), "lasso": Lasso()}


def penalty_named(name: str | None) -> Penalty:
    if not isinstance(name, str | None) or name not in PENALTIES:
        raise InputError('The penalty must be "ridge", "lasso" or None, not {name}.', name=name)
    return PENALTIES[name]
