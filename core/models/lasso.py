"""The lasso, or L1 regularization.

    E(w) = Σₙ (tₙ - w₀ - wᵀxₙ)² + λ Σⱼ |wⱼ|

No formula gives all the weights at once, but one gives each weight while the others stay fixed.
With the means taken off, and r the residual without feature j, E is least at

    wⱼ = shrink(xⱼᵀr, λ/2) / xⱼᵀxⱼ

which is exactly 0 whenever |xⱼᵀr| ≤ λ/2.
"""

import numpy as np

from core.arrays import Floats
from core.messages import Message
from core.models.fit import Fit
from core.models.penalty import Penalty


def lasso(X: Floats, t: Floats, lam: float, sweeps: int = 1000) -> Fit:
    """Coordinate descent: set each weight in turn to its best value, and repeat."""
    x_mean, t_mean = X.mean(axis=0), t.mean()
    X, t = X - x_mean, t - t_mean
    w = np.zeros(X.shape[1])
    for _ in range(sweeps):
        for j, x in enumerate(X.T):
            r = t - X @ w + w[j] * x
            w[j] = shrink(x @ r, lam / 2) / (x @ x)
    return Fit(w, intercept=t_mean - w @ x_mean)


def shrink(z: Floats, threshold: float | Floats) -> Floats:
    """Soft thresholding: move z towards 0 by the threshold, and stop at 0."""
    return z - np.minimum(np.maximum(z, -threshold), threshold)


class Lasso(Penalty):
    """Σ |w|"""

    name = "lasso"
    title = Message("Lasso")
    color = "vermilion"
    formula = "|w_j|"
    corner = 1.0

    def value(self, w: Floats) -> Floats:
        return np.asarray(np.abs(w).sum(axis=-1))

    def gradient(self, w: Floats) -> Floats:
        return np.sign(w)

    def proximal(self, w: Floats, strength: float) -> Floats:
        return shrink(w, strength)

    def lam_per_alpha(self, rows: int) -> float:
        return 2.0 * rows


LASSO = Lasso()
