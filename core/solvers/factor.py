"""The data as a matrix with the same XᵀX and no more rows than columns. It loses no digits."""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, is_constant
from core.linalg.qr import triangulating
from core.solvers.data import Data, Layout
from core.work import Progress, Subtask, relay


class Factor(NamedTuple):
    """‖b - Aw‖² differs from the residual sum of squares by a constant."""

    layout: Layout
    A: Floats
    b: Floats


def reducing_to_factor(data: Data) -> Subtask[Factor]:
    layout, table = _centred(data)
    yield Progress(0.0)
    if table.shape[0] > table.shape[1]:
        table = yield from relay(triangulating(table), 0, 0.2)
    return Factor(layout, np.ascontiguousarray(table[:, :-1]), table[:, -1].copy())


def _centred(data: Data) -> tuple[Layout, Floats]:
    """[X, y] with the intercept taken out, and without the features that are constant."""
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
    return data.layout(means).only(kept), table
