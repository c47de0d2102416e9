"""Least squares with the intercept taken out, in the forms that the solvers work on.

`Gram` holds XᵀX. It is quick to make and to use, but it squares the condition number.
`Factor` holds a matrix with the same XᵀX and few rows, and loses no digits.
`Centred` holds X itself, for data that is sparse or too large to decompose.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, Matrix, is_constant, is_sparse
from core.regression.results import Layout
from core.regression.stages import Stage, aside
from core.work import Progress

EPSILON = float(np.finfo(float).eps)
# A column counts as a mix of others when they explain all but this share of its length.
DEPENDENT = 1e-13
# The Gram form is used only if each column keeps this share of its sum of squares after the
# earlier ones are regressed out. About nine digits then survive.
_SAFE_SHARE = 1e-5


def is_large(X: Matrix) -> bool:
    """Whether decomposing X would take so long that solving just part of a path is quicker."""
    return is_sparse(X) or (min(X.shape) > 500 and X.shape[1] > 1000)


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

    def rough_means(self) -> Floats:
        """Near enough to the means that sums taken about them do not cancel."""
        if not self.free_intercept:
            return np.zeros(self.X.shape[1] + 1)
        every = max(1, len(self.y) // 64)
        sample = np.column_stack([self.X[::every], self.y[::every]])
        steps = sample - sample[0]
        means = sample[0] + steps.sum(axis=0) / len(sample)
        # 0 is near enough to a mean that is small beside the spread, and needs no subtracting.
        return np.asarray(means * (2 * np.abs(means) > np.abs(steps).max(axis=0)))


class Gram(NamedTuple):
    layout: Layout
    xx: Floats
    xy: Floats
    yy: float


class Factor(NamedTuple):
    """‖b - Aw‖² differs from the residual sum of squares by a constant."""

    layout: Layout
    A: Floats
    b: Floats


class Centred:
    """Data for solvers that only multiply by it.

    Sparse data has its means, `shift`, taken off within each product, so that it stays sparse.
    """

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


def moments(data: Data, origin: Floats, rows: Ints | None = None) -> Stage[Floats]:
    """The sums of products of [1, X, y] about `origin`. Those of separate rows add up."""
    count, width = len(data.y if rows is None else rows), len(origin) + 1
    total = np.zeros((width, width))
    size = max(1024, 2**18 // width)
    for start in range(0, count, size):
        part = slice(start, start + size) if rows is None else rows[start : start + size]
        X, rest = data.X[part], np.empty((2, min(size, count - start)))
        if origin[:-1].any():
            X = X - origin[:-1]
        rest[0], rest[1] = data.free_intercept, data.y[part] - origin[-1]
        total[1:-1, 1:-1] += yield from aside(X, partial(np.matmul, X.T, X), 0.2 * start / count)
        total[:: width - 1, 1:-1] += np.vecmat(rest, X)
        total[:: width - 1, :: width - 1] += rest @ rest.T
        if start:
            yield Progress(0.2 * start / count)
    total[1:-1, :: width - 1] = total[:: width - 1, 1:-1].T
    return total


def gram_from(data: Data, sums: Floats, origin: Floats, whole: Floats) -> Gram | None:
    """The Gram form of `moments`, or None where it would lose too many digits.

    `whole` are the moments that `sums` was subtracted from, and whose rounding it carries.
    """
    count = sums[0, 0] or 1.0
    shift = sums[0, 1:] / count
    products = sums[1:, 1:] - shift[:, None] * sums[0, 1:]
    means, layout = origin + shift, data.layout(origin + shift)
    size = whole.diagonal()[1:]
    varies = size > count * (4 * EPSILON * means) ** 2
    if not varies[-1]:
        products[-1] = products[:, -1] = 0
    elif products[-1, -1] < _SAFE_SHARE * size[-1]:
        return None
    xx, xy, size = products[:-1, :-1], products[-1, :-1], size[:-1]
    if not varies[:-1].all():
        kept = np.flatnonzero(varies[:-1])
        layout, xx, xy, size = layout.only(kept), xx[np.ix_(kept, kept)], xy[kept], size[kept]
    try:
        pivots = np.linalg.cholesky(xx).diagonal()
    except np.linalg.LinAlgError:
        return None
    if (pivots * pivots < _SAFE_SHARE * size).any():
        return None
    return Gram(layout, xx, xy, float(products[-1, -1]))


def gram(data: Data) -> Stage[Gram | None]:
    if not data.is_tall:
        return None
    origin = data.rough_means()
    sums = yield from moments(data, origin)
    return (yield from aside(sums, partial(gram_from, data, sums, origin, sums), 0.2))


def factor(data: Data) -> Stage[Factor]:
    table = np.column_stack([data.X, data.y])
    if data.free_intercept:
        idle = is_constant(table)
        average = np.full(len(table), 1 / len(table))
        means = np.where(idle, table[0], average @ table)
        table -= means
        drift = average @ table  # what rounding left of the means
        # N centred rows span only N - 1 directions. This reflection drops the empty one,
        # where rounding would otherwise pass for data.
        table[1:] -= drift + (table[0] - drift) / (1 + np.sqrt(len(table)))
        table = table[1:]
    else:
        means, idle = np.zeros(table.shape[1]), np.count_nonzero(table, axis=0) == 0
    table[:, idle] = 0
    kept = np.flatnonzero(~idle[:-1])
    if idle[:-1].any():
        table = table[:, np.append(kept, -1)]
    yield Progress(0.0)

    rows, width = table.shape
    if rows > width:
        size = max(4 * width, 2**16 // width)
        triangle = table[:0]
        for start in range(0, rows, size):
            stacked = np.vstack([triangle, table[start : start + size]])
            done = 0.2 * start / rows
            triangle = yield from aside(stacked, partial(_triangle_of, stacked), done)
            yield Progress(done)
        table = triangle
    A, b = np.ascontiguousarray(table[:, :-1]), table[:, -1].copy()
    return Factor(data.layout(means).only(kept), A, b)


def _triangle_of(A: Floats) -> Floats:
    return np.asarray(np.linalg.qr(A, mode="r"))
