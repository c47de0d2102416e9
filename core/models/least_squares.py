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
from core.models.penalty import Penalty


def least_squares(X: Floats, t: Floats) -> Fit:
    """Solve the normal equations. No feature may be a mix of the others."""
    x_mean, t_mean = X.mean(axis=0), t.mean()
    X, t = X - x_mean, t - t_mean
    w = np.linalg.solve(X.T @ X, X.T @ t)
    return Fit(w, intercept=t_mean - w @ x_mean)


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


NO_PENALTY = NoPenalty()
