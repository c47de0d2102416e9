"""The minimum of a quadratic plus Σ cⱼ |wⱼ|, from a start that is nearly right.

While the signs of the weights stay the same, |w| is linear, so one linear system gives the best
non-zero weights. A weight that would cross 0 leaves the active set, and a weight at 0 enters it if
the quadratic's slope there is steeper than its corner cⱼ.
"""

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.solvers.hessians import Hessian

_BOLD_ROUNDS = 8  # in which all weights that cross 0 leave at once. That is quick, but can cycle.


def minimum(
    hessian: Hessian,
    w: Floats,
    gradient: Floats,
    corners: Floats,
    bends: Floats,
    rounding: Floats,
    eager: bool = False,
) -> Floats:
    """The quadratic has this gradient at w, and `bends` add to the diagonal of its Hessian.

    With `eager`, weights may enter before the first solve, which on wide data saves a round.
    If rounding keeps it from ending, it gives the point that it has reached.
    """
    start, w, slope = w, w.copy(), gradient
    inside, pulls, limits = w != 0, corners * np.sign(w), corners + rounding
    entering = _enter(slope, limits, corners, inside, pulls) if eager else np.zeros(0, np.intp)
    for rounds in range(100 + 4 * len(w)):
        active, crossed = inside.nonzero()[0], False
        if len(active):
            old, pull = w[active], pulls[active]
            step, singular = hessian.solve(active, bends, slope[active] + pull)
            if singular and len(entering) > 1:  # of features that repeat each other, one will do
                inside[entering[len(entering) // 2 :]] = False
                entering = entering[: len(entering) // 2]
                continue
            new = old - step
            crossing = new * pull < 0
            if crossed := bool(np.count_nonzero(crossing)):
                if singular or rounds >= _BOLD_ROUNDS:  # go only as far as the first crossing
                    shares = old[crossing] / step[crossing]
                    new = old - shares.min() * step
                    crossing[crossing] = shares == shares.min()
                new[crossing], inside[active[crossing]] = 0, False
            w[active] = new
            moved = w - start
            slope = gradient + hessian.times(moved) + bends * moved
        if crossed:
            entering = entering[:0]
            continue
        entering = _enter(slope, limits, corners, inside, pulls)
        if not len(entering):
            break
    return w


def _enter(slope: Floats, limits: Floats, corners: Floats, inside: Bools, pulls: Floats) -> Ints:
    """Put the weights whose slope beats their corner inside, and list them, steepest first."""
    entering = ((np.abs(slope) > limits) > inside).nonzero()[0]
    if len(entering) > 1:
        entering = entering[np.argsort(-np.abs(slope[entering]), kind="stable")]
    if len(entering):
        inside[entering] = True
        pulls[entering] = -np.copysign(corners[entering], slope[entering])
    return entering


def misses(w: Floats, gradient: Floats, corners: Floats) -> Floats:
    """By how much each weight fails its optimality condition. It is 0 or less at the minimum."""
    return np.asarray(np.abs(gradient + corners * np.sign(w)) - corners * (w == 0))
