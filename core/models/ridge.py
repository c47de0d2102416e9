"""Ridge regression, or L2 regularization.

    E(w) = Σₙ (tₙ - w₀ - wᵀxₙ)² + λ Σⱼ wⱼ²

With the means taken off, as in least squares, the gradient is -2Xᵀ(t - Xw) + 2λw. It is zero where
(XᵀX + λI) w = Xᵀt. For λ > 0 that has exactly one solution, even with more features than rows.
"""

import numpy as np

from core.arrays import Floats
from core.messages import Message
from core.models.fit import Fit
from core.models.penalty import Penalty


def ridge(X: Floats, t: Floats, lam: float) -> Fit:
    """w = (XᵀX + λI)⁻¹Xᵀt"""
    x_mean, t_mean = X.mean(axis=0), t.mean()
    X, t = X - x_mean, t - t_mean
    w = np.linalg.solve(X.T @ X + lam * np.eye(X.shape[1]), X.T @ t)
    return Fit(w, intercept=t_mean - w @ x_mean)


class Ridge(Penalty):
    """Σ w²"""

    name = "ridge"
    title = Message("Ridge")
    color = "blue"
    formula = "w_j^2"
    curvature = 2.0

    def value(self, w: Floats) -> Floats:
        return np.asarray((w * w).sum(axis=-1))

    def gradient(self, w: Floats) -> Floats:
        return 2 * w

    def proximal(self, w: Floats, strength: float) -> Floats:
        return w / (1 + 2 * strength)


RIDGE = Ridge()
