"""What solvers, optimizers and views can ask of a penalty."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

from core.arrays import Floats
from core.messages import Message


@dataclass(frozen=True)
class Penalty(ABC):
    """The term that λ multiplies. It leaves out the intercept.

    Each method takes one weight vector, or an array with a weight vector in each row.
    """

    name: ClassVar[str]  # in lesson files, and in calls to `core`
    title: ClassVar[Message]
    color: ClassVar[str]  # by its name in the theme
    formula: ClassVar[str]  # LaTeX, for the weight w_j

    @abstractmethod
    def value(self, w: Floats) -> Floats: ...

    @abstractmethod
    def gradient(self, w: Floats) -> Floats:
        """The gradient or, at a corner, the smallest subgradient."""

    @abstractmethod
    def proximal(self, w: Floats, strength: float) -> Floats:
        """The u that minimises ½‖u - w‖² + strength · penalty(u)."""

    @property
    def corner(self) -> float:
        """The slope just beside w = 0. A penalty with a corner sets weights to exactly 0."""
        return 0.0

    @property
    def curvature(self) -> float:
        """The second derivative, away from the corner."""
        return 0.0

    @property
    def is_smooth(self) -> bool:
        return not self.corner

    def lam_per_alpha(self, rows: int) -> float:
        """λ divided by the alpha with which scikit-learn fits the same model."""
        return 1.0
