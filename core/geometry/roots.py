"""Finding the zero of a function within a bracket."""

from collections.abc import Callable

import numpy as np

from core.arrays import Floats

_CUTS = np.linspace(0, 1, 17)


def rising_root(f: Callable[[float], float], low: float, high: float) -> float:
    """The zero of a rising function between `low` and `high`, by the Illinois method."""
    kept, at_kept, x, at_x = low, f(low), high, f(high)
    for _ in range(300):
        if (at_kept < 0) == (at_x < 0) or not at_x or abs(x - kept) <= 1e-15 * abs(x):
            break
        guess = x - (x - kept) * (at_x / (at_x - at_kept))  # where the secant crosses
        at_guess = f(guess)
        if (at_guess < 0) == (at_x < 0):
            at_kept /= 2  # so that an end which stays put pulls the next secant towards it
        else:
            kept, at_kept = x, at_x
        x, at_x = guess, at_guess
    return x if abs(at_x) <= abs(f(kept)) else kept


def upward_crossing(
    slope: Callable[[Floats], Floats], low: Floats, high: Floats, rounds: int
) -> Floats:
    """A zero of `slope` in each bracket, given slope(low) < 0 ≤ slope(high).

    This is bisection with 16 pieces to a round, which costs numpy little more than two.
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
