"""The elastic net: a mix of the lasso's penalty and ridge's.

    E(w) = Σₙ (tₙ - w₀ - wᵀxₙ)² + λ Σⱼ (m |wⱼ| + (1 - m) wⱼ²)

The mix m runs from 0, which is ridge, to 1, which is the lasso. With the means taken off, and r
the residual without feature j, E is least at

    wⱼ = shrink(xⱼᵀr, λm/2) / (xⱼᵀxⱼ + λ(1 - m))

The lasso's part sets weights to exactly 0, and ridge's makes twin features share their weight.
"""

from dataclasses import dataclass
from numbers import Real

import numpy as np

from core.arrays import Floats
from core.messages import InputError, Message
from core.models.fit import Fit
from core.models.lasso import shrink
from core.models.penalty import Penalty


def elastic_net(X: Floats, t: Floats, lam: float, mix: float, sweeps: int = 1000) -> Fit:
    """Coordinate descent: set each weight in turn to its best value, and repeat."""
    x_mean, t_mean = X.mean(axis=0), t.mean()
    X, t = X - x_mean, t - t_mean
    w = np.zeros(X.shape[1])
    for _ in range(sweeps):
        for j, x in enumerate(X.T):
            r = t - X @ w + w[j] * x
            w[j] = shrink(x @ r, lam * mix / 2) / (x @ x + lam * (1 - mix))
    return Fit(w, intercept=t_mean - w @ x_mean)


@dataclass(frozen=True)
class ElasticNet(Penalty):
    """Σ (m |w| + (1 - m) w²)"""

    mix: float = 0.5

    name = "elastic-net"
    title = Message("Elastic net")
    color = "pink"
    formula = "(m|w_j| + (1 - m)w_j^2)"

    def __post_init__(self) -> None:
        if not (isinstance(self.mix, Real) and 0 <= self.mix <= 1):
            raise InputError("The mix must be a number from 0 to 1, not {mix}.", mix=self.mix)

    @property
    def corner(self) -> float:
        return float(self.mix)

    @property
    def curvature(self) -> float:
        return 2 * (1 - self.corner)

    def value(self, w: Floats) -> Floats:
        return np.asarray((self.corner * np.abs(w) + self.curvature / 2 * w * w).sum(axis=-1))

    def gradient(self, w: Floats) -> Floats:
        return np.asarray(self.corner * np.sign(w) + self.curvature * w)

    def proximal(self, w: Floats, strength: float) -> Floats:
        return shrink(w, strength * self.corner) / (1 + strength * self.curvature)

    def lam_per_alpha(self, rows: int) -> float:
        """For scikit-learn's `ElasticNet`, with this `l1_ratio`."""
        return 2 * rows / (2 - self.mix)

    @property
    def l1_ratio(self) -> float:
        return self.mix / (2 - self.mix)


ELASTIC_NET = ElasticNet()
