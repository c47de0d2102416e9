"""The training rows as the optimizers see them: x₀ = 1 in front, so that w₀ is just a weight."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix, is_sparse
from core.checks import checked_data
from core.linalg.qr import triangulating
from core.models import SQUARED_ERROR, Loss
from core.work import Work

MOST_FACTORED = 500  # weights; past this a weights x weights matrix costs more than it saves


@dataclass(frozen=True, eq=False)
class Design:
    X: Matrix
    t: Floats
    loss: Loss
    # Fewer rows with the same squared error for every w: ‖Rw - z‖² = ‖Xw - t‖².
    R: Matrix
    z: Floats

    @property
    def rows(self) -> int:
        return len(self.t)

    @property
    def weights(self) -> int:
        return int(self.X.shape[1])

    @property
    def is_factored(self) -> bool:
        return self.R is not self.X

    @property
    def is_quadratic(self) -> bool:
        return self.loss == SQUARED_ERROR

    @property
    def fewest_rows(self) -> tuple[Matrix, Floats]:
        """Rows and targets with the same total loss. Only the squared error can do with fewer."""
        return (self.R, self.z) if self.is_quadratic else (self.X, self.t)

    @cached_property
    def decade(self) -> int:
        """The power of ten nearest to the target's spread."""
        return round(float(np.log10(self.t.std() or 1.0)))

    @property
    def is_underdetermined(self) -> bool:
        """Whether the weights could fit the rows exactly, in endlessly many ways."""
        return is_sparse(self.X) or self.weights > self.rows

    @cached_property
    def means(self) -> Floats:
        return np.asarray(self.X.mean(axis=0))

    @cached_property
    def lengths(self) -> Floats:
        """The length of each column."""
        return np.asarray(np.sqrt((self.R * self.R).sum(axis=0)))

    @cached_property
    def bends(self) -> Floats:
        """The most that the mean loss bends along each weight. A column of zeros is given 1."""
        return np.where(self.lengths > 0, self.loss.curvature * self.lengths**2 / self.rows, 1.0)

    @cached_property
    def spreads(self) -> Floats:
        """The standard deviation of each column; 0 where it is no more than rounding."""
        variance = self.lengths**2 / self.rows - self.means**2
        return np.sqrt(np.where(variance > 1e-13 * self.means**2, variance, 0))

    @cached_property
    def covariances(self) -> Floats:
        """Of each column with the target."""
        return np.where(self.spreads > 0, (self.t - self.t.mean()) @ self.X / self.rows, 0)

    @cached_property
    def longest_row(self) -> float:
        """max ‖xₙ‖²"""
        return float((self.X * self.X).sum(axis=1).max())

    @cached_property
    def mean_square_reach(self) -> float:
        """The mean of (Σ |xₙⱼ|)²: how far moving every weight by 1 can move a prediction."""
        return float(np.mean(abs(self.X).sum(axis=1) ** 2))

    @cached_property
    def loss_at_zero(self) -> float:
        """The mean loss when every weight is 0."""
        return float(self.loss.value(np.zeros(self.rows), self.t).mean())

    def dense_columns(self, columns: Sequence[int]) -> Floats:
        chosen = self.X[:, list(columns)]
        return np.asarray(chosen.toarray() if is_sparse(chosen) else chosen)

    def dense_rows(self, rows: ArrayLike) -> Floats:
        chosen = self.X[np.asarray(rows)]
        return np.asarray(chosen.toarray() if is_sparse(chosen) else chosen)


def designing(X: Matrix, y: ArrayLike, loss: Loss = SQUARED_ERROR) -> Work[Design]:
    """Add the column of ones, and reduce the rows to their QR factor where that pays."""
    X, t = checked_data(X, y)
    t = loss.checked(t)
    ones = np.ones((len(t), 1))
    if is_sparse(X):
        from scipy.sparse import csr_array, hstack

        X = csr_array(hstack([csr_array(ones), X]))
    else:
        X = np.hstack([ones, X])
    weights = X.shape[1]
    if is_sparse(X) or weights > MOST_FACTORED:
        yield Design(X, t, loss, X, t)
        return

    factor = yield from triangulating(X, t)
    yield Design(X, t, loss, factor[:, :-1].copy(), factor[:, -1].copy())
