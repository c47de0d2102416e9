"""A fitted linear model."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix
from core.checks import checked_classes, checked_rows, checked_target
from core.models.loss import SQUARED_ERROR, Loss


@dataclass(frozen=True, eq=False)
class Fit:
    weights: Floats
    intercept: float
    loss: Loss = SQUARED_ERROR

    def scores(self, X: Matrix) -> Floats:
        """z = w₀ + wᵀx"""
        return np.asarray(checked_rows(X, len(self.weights)) @ self.weights + self.intercept)

    def predict(self, X: Matrix) -> Floats:
        """The score or, for the logistic loss, the probability of class 1."""
        return self.loss.prediction(self.scores(X))

    def error(self, X: Matrix, y: ArrayLike) -> float:
        """The mean loss: the MSE or the log loss. Each measure is NaN when there are no rows."""
        z, t = self._paired(X, y)
        return _mean(self.loss.value(z, self.loss.checked(t)))

    def mse(self, X: Matrix, y: ArrayLike) -> float:
        """The mean squared error of the predictions."""
        z, t = self._paired(X, y)
        return _mean((self.loss.prediction(z) - t) ** 2)

    def accuracy(self, X: Matrix, y: ArrayLike) -> float:
        """The share of rows put in their own class, where a prediction above ½ means class 1."""
        z, t = self._paired(X, y)
        return _mean(1.0 * ((self.loss.prediction(z) > 0.5) == checked_classes(t)))

    def _paired(self, X: Matrix, y: ArrayLike) -> tuple[Floats, Floats]:
        X = checked_rows(X, len(self.weights))
        return self.scores(X), checked_target(y, X)


def _mean(values: Floats) -> float:
    return float(values.mean()) if len(values) else np.nan
