"""Sums of squares and products, from which XᵀX and Xᵀy follow."""

from functools import partial

import numpy as np

from core.arrays import Floats, Ints
from core.background import in_background
from core.work import Progress, Subtask


def rough_means(X: Floats, y: Floats) -> Floats:
    """A point near enough to the means of [X, y] that sums taken about it do not cancel."""
    every = max(1, len(y) // 64)
    sample = np.column_stack([X[::every], y[::every]])
    steps = sample - sample[0]
    means = sample[0] + steps.sum(axis=0) / len(sample)
    # 0 is near enough to a mean that is small beside the spread, and needs no subtracting.
    return np.asarray(means * (2 * np.abs(means) > np.abs(steps).max(axis=0)))


def summing_products(
    X: Floats, y: Floats, origin: Floats, rows: Ints | None = None
) -> Subtask[Floats]:
    """ZᵀZ for Z = [1, X, y], with X and y measured from `origin`. Those of separate rows add up."""
    count, width = len(y if rows is None else rows), len(origin) + 1
    total, size = np.zeros((width, width)), max(1024, 2**18 // width)
    inner, ends = slice(1, -1), slice(None, None, width - 1)
    shifted = np.count_nonzero(origin[:-1])
    for start in range(0, count, size):
        part = slice(start, start + size) if rows is None else rows[start : start + size]
        block = X[part] - origin[:-1] if shifted else X[part]
        ones_and_y = np.ones((2, len(block)))
        ones_and_y[1] = y[part] - origin[-1]
        squaring = partial(np.matmul, block.T, block)
        total[inner, inner] += yield from in_background(block, squaring, start / count)
        total[ends, inner] += np.vecmat(ones_and_y, block)
        total[ends, ends] += ones_and_y @ ones_and_y.T
        if start:
            yield Progress(start / count)
    total[inner, ends] = total[ends, inner].T
    return total
