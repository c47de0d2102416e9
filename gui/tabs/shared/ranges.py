"""The ends of an axis, from the values that it has to hold."""

import math

import numpy as np
from numpy.typing import ArrayLike


def padded(values: ArrayLike, share: float, above: float | None = None) -> tuple[float, float]:
    """With this share of their spread to spare at each end, or another share `above`."""
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    spread = high - low if high - low > 1e-9 * abs(high) else abs(high) or 1.0
    return low - share * spread, high + (above or share) * spread


def with_zero(values: ArrayLike) -> tuple[float, float]:
    return float(np.nanmin(values, initial=0)), float(np.nanmax(values, initial=0))


def rounded_out(values: ArrayLike) -> tuple[float, float]:
    """From 0 to round numbers past the values, so that small changes leave an axis still."""
    low, high = with_zero(values)
    if low == high:
        return -1.0, 1.0
    step = 10.0 ** math.floor(math.log10((high - low) / 2.5))
    return math.floor(low / step) * step, math.ceil(high / step) * step
