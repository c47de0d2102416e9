"""What solvers, optimizers and views can ask of a loss."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from core.arrays import Floats


@dataclass(frozen=True)
class Loss(ABC):
    """What a row costs when the model gives z = w₀ + wᵀx and its target is t."""

    formula: ClassVar[str]  # LaTeX, for row n, with the intercept among the weights
    gradient_formula: ClassVar[str]  # likewise, with respect to the weights
    curvature: ClassVar[float]  # the largest second derivative with respect to z

    @abstractmethod
    def value(self, z: Floats, t: Floats) -> Floats:
        """The loss of each row."""

    @abstractmethod
    def slope(self, z: Floats, t: Floats) -> Floats:
        """Its derivative with respect to z. Times x, it is the row's gradient."""
