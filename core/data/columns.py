"""The mean, spread and range of each column, taken a block of rows at a time."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Matrix, is_constant, is_sparse
from core.work import Progress, Work

_BLOCK = 250_000  # cells between yields


@dataclass(frozen=True, eq=False)
class Columns:
    mean: Floats
    deviation: Floats  # the standard deviation with ddof 0; exactly 0 for a constant column
    low: Floats
    high: Floats


def row_blocks(rows: int, columns: int) -> list[slice]:
    size = max(1, _BLOCK // max(columns, 1))
    return [slice(start, start + size) for start in range(0, rows, size)]


def describing(X: Matrix) -> Work[Columns]:
    rows, columns = X.shape
    if is_sparse(X):
        mean = np.ones(rows) @ X / rows
        variance = np.maximum(np.ones(rows) @ X.power(2) / rows - mean**2, 0)
        yield Progress(0.3)
        by_column = X.tocsc()
        low, high = by_column.min(axis=0).toarray(), by_column.max(axis=0).toarray()
    else:
        mean, variance, low, high = np.zeros(columns), np.zeros(columns), X[0], X[0]
        for block in row_blocks(rows, columns):
            mean += X[block].sum(axis=0) / rows
            low, high = np.fmin(low, X[block].min(axis=0)), np.fmax(high, X[block].max(axis=0))
            yield Progress(0.7 * block.start / rows)
        for block in row_blocks(rows, columns):
            centred = X[block] - mean
            variance += np.einsum("nj,nj->j", centred, centred) / rows
            yield Progress(0.7 + 0.3 * block.start / rows)
    constant = is_constant(np.array([low, high]))
    yield Columns(np.where(constant, low, mean), np.sqrt(variance) * ~constant, low, high)
