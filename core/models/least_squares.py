"""Least squares.

    E(w) = Σₙ (tₙ - w₀ - wᵀxₙ)²

The derivative with respect to w₀ is zero when the model passes through the means of x and t. So
take the means off, and w₀ drops out. Setting the gradient -2Xᵀ(t - Xw) to zero then gives the
normal equations, XᵀXw = Xᵀt.
"""

import numpy as np

from core.arrays import Floats
from core.messages import Message
from core.models.fit import Fit
from core.models.loss import Loss
from core.models.penalty import Penalty


def least_squares(X: Floats, t: Floats) -> Fit:
    """Solve the normal equations. No feature may be a mix of the others."""
    x_mean, t_mean = X.mean(axis=0), t.mean()
    X, t = X - x_mean, t - t_mean
    w = np.linalg.solve(X.T @ X, X.T @ t)
    return Fit(w, intercept=t_mean - w @ x_mean)


class SquaredError(Loss):
    """(z - t)²"""

    formula = r"(\mathbf{w}^T\mathbf{x}_n - t_n)^2"
    gradient_formula = r"2(\mathbf{w}^T\mathbf{x}_n - t_n)\,\mathbf{x}_n"
    curvature = 2.0

    def value(self, z: Floats, t: Floats) -> Floats:
        return (z - t) ** 2

    def slope(self, z: Floats, t: Floats) -> Floats:
        return 2 * (z - t)


class NoPenalty(Penalty):
    """0, whatever the weights"""

    name = "none"
    title = Message("Least squares")
    color = "ink"
    formula = "0"

    def value(self, w: Floats) -> Floats:
        return np.zeros(w.shape[:-1])

    def gradient(self, w: Floats) -> Floats:
        return np.zeros_like(w)

    def proximal(self, w: Floats, strength: float) -> Floats:
        return w


SQUARED_ERROR = SquaredError()
NO_PENALTY = NoPenalty()
