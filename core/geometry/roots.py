"""Where a slope turns from falling to rising."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats

_CUTS = np.linspace(0, 1, 33)


def upward_crossing(
    slope: Callable[[Floats], Floats], low: Floats, high: Floats, rounds: int
) -> Floats:
    """A zero of `slope` in each bracket, given slope(low) < 0 ≤ slope(high).

    This is bisection with 32 pieces to a round, which costs numpy little more than two.
    `slope` gets a row of points for each bracket.
    """
    rows = np.arange(len(low))
    for _ in range(rounds):
        x = low[:, None] + (high - low)[:, None] * _CUTS
        y = slope(x)
        risen = y[:, 1:] >= 0
        risen[:, -1] = True  # whatever rounding says
        piece = risen.argmax(axis=1)
        low, high = x[rows, piece], x[rows, piece + 1]
    below, above = np.abs(y[rows, piece]), np.abs(y[rows, piece + 1])
    return np.asarray(low + (high - low) * below / np.maximum(below + above, 1e-300))
