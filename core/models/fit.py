"""A fitted linear model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix
from core.checks import checked_rows, checked_target


@dataclass(frozen=True, eq=False)
class Fit:
    weights: Floats
    intercept: float

    def predict(self, X: Matrix) -> Floats:
        return np.asarray(checked_rows(X, len(self.weights)) @ self.weights + self.intercept)

    def mse(self, X: Matrix, y: ArrayLike) -> float:
        """The mean squared error, or NaN when there are no rows."""
        X = checked_rows(X, len(self.weights))
        residuals = self.predict(X) - checked_target(y, X)
        return float(residuals @ residuals) / len(residuals) if len(residuals) else np.nan
