"""The squared error of a model with two weights: a bowl, (w - center)ᵀH(w - center)."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix, dense_column, is_constant
from core.geometry.norms import pointing_along
from core.messages import InputError


@dataclass(frozen=True, eq=False)
class QuadraticLoss:
    H: Floats  # XᵀX
    center: Floats  # the least-squares weights

    def __call__(self, w: Floats) -> Floats:
        """How far the error at `w` is above its minimum. The last axis holds the two weights."""
        d = w - self.center
        return np.asarray(np.einsum("...j,...j->...", d @ self.H, d))

    def gradient(self, w: Floats) -> Floats:
        return np.asarray(2 * (w - self.center) @ self.H)

    @property
    def b(self) -> Floats:
        """Xᵀt. But for a constant, the loss is wᵀHw - 2bᵀw."""
        return self.H @ self.center

    @property
    def is_singular(self) -> bool:
        return is_singular(self.H)

    @property
    def typical_lam(self) -> float:
        """Half of the λ at which the lasso's last weight reaches zero."""
        return float(np.abs(self.b).max()) or 1.0

    def smallest_optimum(self, p: float) -> Floats:
        """The point of least loss. Along a valley floor, it is the one of smallest norm."""
        if not self.is_singular:
            return self.center
        b = self.b
        if not b.any():
            return np.zeros(2)
        u = pointing_along(b, p)
        return np.asarray(u * (u @ b) / (u @ self.H @ u))


def is_singular(H: Floats) -> bool:
    """Whether the bowl is a valley: the features are proportional, or one is constant."""
    return bool(H[0, 1] ** 2 >= (1 - 1e-14) * H[0, 0] * H[1, 1])


def checked_loss(H: ArrayLike, center: ArrayLike) -> QuadraticLoss:
    try:
        H, center = np.array(H, dtype=float), np.array(center, dtype=float)
    except (TypeError, ValueError) as error:
        raise InputError("H and the centre must hold only numbers.") from error
    if H.shape != (2, 2) or center.shape != (2,):
        raise InputError(
            "H must be 2 by 2 and the centre two numbers; their shapes are {H} and {center}.",
            H=H.shape,
            center=center.shape,
        )
    if not (np.isfinite(H).all() and np.isfinite(center).all()):
        raise InputError("H or the centre holds a missing or infinite value.")
    H = H / 2 + H.T / 2  # wᵀHw depends only on this part
    diagonal = H.diagonal()
    if diagonal.min() < 0 or abs(H[0, 1]) > (1 + 1e-12) * np.sqrt(diagonal).prod():
        raise InputError("H must be positive semi-definite.")
    return QuadraticLoss(H, center)


def free_loss(center: ArrayLike, correlation: float, stretch: float) -> QuadraticLoss:
    """Two features with this correlation. The contours are `stretch` times as wide as tall."""
    return checked_loss([[1 / stretch, correlation], [correlation, stretch]], center)


def pair_loss(X: Matrix, t: Floats, first: int, second: int) -> QuadraticLoss:
    """The error of t ≈ w₀ + w₁x₁ + w₂x₂, with the best intercept w₀ for each pair of weights."""
    columns = np.array([dense_column(X, first), dense_column(X, second), t]).T
    centered = (columns - columns.mean(axis=0)) * ~is_constant(columns)
    return _fitted_loss(centered[:, :2], centered[:, 2])


def line_loss(x: Floats, t: Floats) -> QuadraticLoss:
    """The error of t ≈ w₀ + w₁x, as a function of the intercept and the slope."""
    return _fitted_loss(np.array([np.ones_like(x), x]).T, t)


def _fitted_loss(X: Floats, t: Floats) -> QuadraticLoss:
    H = X.T @ X
    # Scaled first, so that a feature in tiny units is not taken for a constant one.
    lengths = np.where(H.diagonal() > 0, np.sqrt(H.diagonal()), 1)
    scaled = np.linalg.lstsq(H / np.outer(lengths, lengths), X.T @ t / lengths, rcond=5e-15)[0]
    return QuadraticLoss(H, scaled / lengths)
