"""The rows that a solver is given, and the way back from its coefficients to a model."""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Matrix, is_sparse
from core.models import SQUARED_ERROR, Fit, Loss


def is_large(X: Matrix) -> bool:
    """Whether decomposing X would take so long that solving just part of a path is quicker."""
    return is_sparse(X) or (min(X.shape) > 500 and X.shape[1] > 1000)


class Layout(NamedTuple):
    """How a solver's coefficients make a model.

    A solver sees only some columns of the data. An intercept that centring does not settle is to
    it one more weight, that of a column of ones after the last feature.
    """

    features: int
    columns: Ints  # ascending
    x_mean: Floats  # of those columns; zeros when the intercept is penalised
    y_mean: float
    loss: Loss = SQUARED_ERROR

    def only(self, kept: Ints) -> "Layout":
        return self._replace(columns=self.columns[kept], x_mean=self.x_mean[kept])

    def with_intercept(self) -> "Layout":
        columns, x_mean = np.append(self.columns, self.features), np.append(self.x_mean, 0)
        return self._replace(columns=columns, x_mean=x_mean)

    def models(self, coefficients: Floats) -> tuple[Ints, Floats, Floats]:
        """The features in use, and their weights and the intercept for each row of coefficients."""
        intercepts = self.y_mean - coefficients @ self.x_mean
        if len(self.columns) and self.columns[-1] == self.features:
            return self.columns[:-1], coefficients[:, :-1], intercepts + coefficients[:, -1]
        return self.columns, coefficients, intercepts

    def fit(self, coefficients: Floats) -> Fit:
        used, values, intercepts = self.models(coefficients[None])
        weights = np.zeros(self.features)
        weights[used] = values[0]
        return Fit(weights, float(intercepts[0]), self.loss)


class Data(NamedTuple):
    """Checked rows. If the intercept is penalised, the last column of `X` is ones."""

    X: Matrix
    y: Floats
    free_intercept: bool

    @classmethod
    def of(cls, X: Matrix, y: Floats, penalise_intercept: bool) -> "Data":
        if not penalise_intercept:
            return cls(X, y, True)
        ones = np.ones((len(y), 1))
        if is_sparse(X):
            from scipy.sparse import hstack

            return cls(hstack([X, ones], format="csr"), y, False)
        return cls(np.hstack([X, ones]), y, False)

    @property
    def is_tall(self) -> bool:
        return not is_sparse(self.X) and bool(self.X.shape[0] > self.X.shape[1])

    def rows(self, which: Matrix) -> "Data":
        return Data(self.X[which], self.y[which], self.free_intercept)

    def layout(self, means: Floats) -> Layout:
        """For all columns, given their means followed by the target's."""
        width = self.X.shape[1]
        return Layout(width - (not self.free_intercept), np.arange(width), means[:-1], means[-1])
