"""One weight with a prior. Least squares estimates it as z, with normal noise of deviation σ.

    -2σ² log posterior(w) = (w - z)² - 2σ² log prior(w) + a constant

So the prior's logarithm is a penalty, and the posterior's mode is the penalised solution.
"""

import math
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core.arrays import Floats
from core.models import LASSO, RIDGE, Penalty


def likelihood(w: Floats, z: float, noise: float) -> Floats:
    """As a share of its peak."""
    return np.asarray(np.exp(-((w - z) ** 2) / (2 * noise**2)))


@dataclass(frozen=True)
class Prior(ABC):
    """A density proportional to exp(-λ penalty(w) / 2σ²), together with the noise σ."""

    width: float
    noise: float

    penalty: ClassVar[Penalty]

    @property
    @abstractmethod
    def lam(self) -> float: ...

    @abstractmethod
    def mean(self, z: Floats) -> Floats:
        """The posterior's mean, for each estimate."""

    def mode(self, z: Floats) -> Floats:
        """The posterior's highest point, which minimises (w - z)² + λ penalty(w)."""
        return self.penalty.proximal(z, self.lam / 2) + 0.0

    def cost(self, w: Floats) -> Floats:
        """λ penalty(w), for each weight."""
        return self.lam * self.penalty.value(w[..., None])

    def density(self, w: Floats) -> Floats:
        """As a share of its peak."""
        return np.asarray(np.exp(-self.cost(w) / (2 * self.noise**2)))

    def posterior(self, w: Floats, z: float) -> Floats:
        """Prior times likelihood, as a share of its peak."""
        mode = self.mode(np.array(z))
        excess = (w - z) ** 2 + self.cost(w) - (mode - z) ** 2 - self.cost(mode)
        return np.asarray(np.exp(-excess / (2 * self.noise**2)))


class GaussianPrior(Prior):
    """exp(-w² / 2τ²), where τ is the width."""

    penalty = RIDGE

    @property
    def lam(self) -> float:
        return (self.noise / self.width) ** 2

    def mean(self, z: Floats) -> Floats:
        return self.mode(z)  # the posterior is normal too


class LaplacePrior(Prior):
    """exp(-|w| / b), where b is the width."""

    penalty = LASSO

    @property
    def lam(self) -> float:
        return 2 * self.noise**2 / self.width

    def mean(self, z: Floats) -> Floats:
        """z - (λ/2)(P(w > 0) - P(w < 0)). Each side of the posterior is part of a normal."""

        def mass_above_zero(z: Floats) -> Floats:
            tail = np.vectorize(math.erfc)((self.lam / 2 - z) / (self.noise * math.sqrt(2)))
            return np.asarray(np.exp(-z / self.width) * tail)

        above, below = mass_above_zero(z), mass_above_zero(-z)
        return np.asarray(z - self.lam / 2 * (above - below) / (above + below))
