"""What solvers, optimizers and views can ask of a loss, and the usual one: the squared error."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from core.arrays import Floats
from core.messages import Message


@dataclass(frozen=True)
class Loss(ABC):
    """What a row costs when the model gives z = w₀ + wᵀx and its target is t."""

    name: ClassVar[str]  # in lesson files, and in calls to `core`
    title: ClassVar[Message]
    error_title: ClassVar[Message]  # what its mean over rows is called
    formula: ClassVar[str]  # LaTeX, for row n, with the intercept among the weights
    gradient_formula: ClassVar[str]  # likewise, with respect to the weights
    curvature: ClassVar[float]  # the largest second derivative with respect to z
    slope_per_residual: ClassVar[float] = 1.0  # the slope is this times (prediction - t)
    classifies: ClassVar[bool] = False  # whether t is a class, 0 or 1

    @abstractmethod
    def value(self, z: Floats, t: Floats) -> Floats:
        """The loss of each row."""

    @abstractmethod
    def slope(self, z: Floats, t: Floats) -> Floats:
        """Its derivative with respect to z. Times x, it is the row's gradient."""

    @abstractmethod
    def bend(self, z: Floats) -> Floats:
        """Its second derivative with respect to z."""

    @abstractmethod
    def best_constant(self, t: Floats) -> float:
        """The one z for all rows that costs least."""

    def prediction(self, z: Floats) -> Floats:
        """The mean of t that the model expects."""
        return z

    def checked(self, t: Floats) -> Floats:
        """The targets, if this loss can take them."""
        return t


class SquaredError(Loss):
    """(z - t)²"""

    name = "squared"
    title = Message("Squared error")
    error_title = Message("MSE")
    formula = r"(\mathbf{w}^T\mathbf{x}_n - t_n)^2"
    gradient_formula = r"2(\mathbf{w}^T\mathbf{x}_n - t_n)\,\mathbf{x}_n"
    curvature = 2.0
    slope_per_residual = 2.0

    def value(self, z: Floats, t: Floats) -> Floats:
        return (z - t) ** 2

    def slope(self, z: Floats, t: Floats) -> Floats:
        return 2 * (z - t)

    def bend(self, z: Floats) -> Floats:
        return np.full_like(z, 2.0)

    def best_constant(self, t: Floats) -> float:
        return float(t.mean())


SQUARED_ERROR = SquaredError()
