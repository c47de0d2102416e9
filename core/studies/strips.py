"""Spreading out points that would hide each other because a column has only a few values."""

import numpy as np

from core.arrays import Floats

_MOST_LEVELS = 12
_GOLDEN = (5**0.5 - 1) / 2  # its multiples fill an interval more evenly than random numbers


def strips(values: Floats, step: float = _GOLDEN) -> Floats | None:
    """An offset for each value that widens its level into a strip, or None if none is needed.

    A level with more rows gets a wider strip. Strips never meet. Give two axes unrelated `step`s.
    """
    levels, level, counts = np.unique(values, return_inverse=True, return_counts=True)
    if not 2 <= len(levels) <= min(_MOST_LEVELS, len(values) // 5):
        return None
    widths = 0.72 * np.diff(levels).min() * np.sqrt(counts / counts.max())
    return np.asarray(widths[level] * (np.arange(len(values)) * step % 1 - 0.5))
