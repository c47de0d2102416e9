"""Centred data for solvers that only multiply by X, which may be sparse or too large to reduce."""

import numpy as np

from core.arrays import Floats, is_constant, is_sparse
from core.solvers.data import Data


class Centred:
    """Sparse data has its means, `shift`, taken off within each product, and so stays sparse."""

    def __init__(self, data: Data) -> None:
        X, y, self.free_intercept = data
        ones = np.ones(len(y))
        self.layout = data.layout(np.append(ones @ X, y.sum()) / len(y) * self.free_intercept)
        self.y = y - self.layout.y_mean
        if self.free_intercept and is_constant(y):
            self.y[:] = 0
        self.y_length = float(np.linalg.norm(self.y))
        means = self.layout.x_mean
        of_means = len(y) * means**2
        if is_sparse(X):
            from scipy.sparse import csr_array

            squares, self.shift = ones @ X.power(2), means
            # A mean far above the spread would cancel the digits. Such a column is full anyway.
            if (far := of_means > 0.99 * squares).any():
                X = X - csr_array(ones[:, None]) @ csr_array([means * far])
                squares, self.shift = ones @ X.power(2), ones @ X / len(y)
            self.by_row, self.by_column = X, X.T.tocsr()
            spread = squares - len(y) * self.shift**2
        else:
            self.by_row, self.shift = X - means, np.zeros(X.shape[1])
            self.by_column = self.by_row.T
            spread = np.einsum("nj,nj->j", self.by_row, self.by_row)
        self.lengths = np.sqrt(spread * (spread > 1e-24 * of_means))
        self.xy = self.correlations(self.y)
        self.xy[np.abs(self.xy) < 1e-14 * self.y_length * self.lengths] = 0

    def times(self, w: Floats) -> Floats:
        return np.asarray(self.by_row @ w - self.shift @ w)

    def correlations(self, residuals: Floats) -> Floats:
        centred = residuals - residuals.mean() if self.free_intercept else residuals
        return np.asarray(self.by_row.T @ centred * (self.lengths > 0))
