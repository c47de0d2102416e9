"""Round numbers to mark along an axis."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from gui.numbers import number, superscript
from gui.plots.scales import along
from gui.spec.cards import Axis

Ticks = tuple[tuple[float, str], ...]


def ticks_of(axis: Axis, ends: Sequence[float], length: float, *, across: bool) -> Ticks:
    low, high = sorted(ends)
    if axis.ticks is not None:
        places = along([value for value, _ in axis.ticks], axis.log)
        slack = 1e-9 * (high - low)
        inside = np.flatnonzero((low - slack <= places) & (places <= high + slack))
        return tuple(axis.ticks[i] for i in inside[:: 1 + len(inside) // 120])
    if axis.log:
        return log_ticks(low, high, length / (46 if across else 24))
    return linear_ticks(low, high, length / (62 if across else 34), whole=axis.whole)


@lru_cache(maxsize=64)
def linear_ticks(low: float, high: float, most: float, *, whole: bool = False) -> Ticks:
    """Multiples of 1, 2 or 5 times a power of ten: about `most` at the most, and at least two."""
    power = math.floor(math.log10((high - low) / max(most, 1)))
    steps = [f * 10.0**p for p in (power + 1, power, power - 1) for f in (5, 2, 1)]
    steps = [step for step in steps if step >= 1 or not whole] or [1.0]

    def multiples(step: float) -> range:
        return range(math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9) + 1)

    step = steps[0]
    for finer in steps[1:]:
        if (high - low) / finer <= most or len(multiples(step)) < 2:
            step = finer
    reach = max(abs(low), abs(high))
    digits = max(3, math.floor(math.log10(reach)) - math.floor(math.log10(step)) + 1)
    return tuple((n * step, number(n * step, digits)) for n in multiples(step))


@lru_cache(maxsize=64)
def log_ticks(low: float, high: float, most: float) -> Ticks:
    """Powers of ten between 10^low and 10^high, with 2 and 5 between them on a short axis."""
    if high - low < 0.8:
        return linear_ticks(10**low, 10**high, most)
    first, last = math.ceil(low - 1e-9), math.floor(high + 1e-9)
    if (high - low < 2 and most >= 3 * (high - low)) or last - first < 1:
        values = [f * 10.0**p for p in range(first - 1, last + 1) for f in (1, 2, 5)]
        return tuple((v, number(v)) for v in values if low - 1e-9 <= math.log10(v) <= high + 1e-9)
    stride = max(1, math.ceil((high - low) / max(most, 2.5)))
    plain = first >= -3 and last <= 3
    return tuple(
        (10.0**p, number(10.0**p) if plain or p in (0, 1) else f"10{superscript(p)}")
        for p in range(first, last + 1)
        if p % stride == 0
    )
