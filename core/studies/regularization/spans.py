"""The stretch of λ in which a model's weights change, and the values at which it is sampled."""

import math
from typing import TypeAlias

import numpy as np

from core.arrays import Floats, Matrix, length
from core.models import Loss
from core.solvers.newton import Unsettled
from core.solvers.paths import Path
from core.work import Subtask, relay

Span: TypeAlias = tuple[float, float]  # from a small λ to a large one

_UNSEEN = 0.02  # of the largest weight: a difference that hardly shows in a plot
_SEPARATED = 0.06  # of the loss without weights: below this the classes are all but separated
_MOST_DECADES = 60


def covering(*spans: Span) -> Span:
    return min(low for low, _ in spans), max(high for _, high in spans)


def whole_decades(low: float, high: float) -> Span:
    return 10.0 ** math.floor(math.log10(low)), 10.0 ** math.ceil(math.log10(high))


def lattice(span: Span, most_per_decade: int = 20) -> Floats:
    """Values of λ across the span, the same wherever spans overlap. A long span gets fewer."""
    low, high = np.log10(span)
    per_decade = most_per_decade / math.ceil(max(high - low, 1) / 20)
    steps = np.arange(math.floor(low * per_decade + 1e-9), math.ceil(high * per_decade - 1e-9) + 1)
    return np.asarray(10.0 ** (steps / per_decade))


def halving_lam(X: Matrix, y: Floats, loss: Loss, penalise_intercept: bool) -> float:
    """Ridge halves a weight where 2λ equals the curvature of the loss in its direction.

    This is that λ for the direction in which the loss first falls, or 0 if there is none.
    """
    z = np.full(len(y), 0.0 if penalise_intercept else loss.best_constant(y))
    downhill = X.T @ loss.slope(z, y)
    if not downhill.any():
        return 0.0
    return float(loss.bend(z).sum() / 2 * np.var(X @ (downhill / length(downhill))))


def down_to_least_squares(path: Path, span: Span) -> Span:
    """The span, begun early enough that the weights there look like those at λ = 0."""
    if path.lowest:
        return span
    lams = span[0] / 10.0 ** np.arange(_MOST_DECADES)
    unpenalised, *weights = path.models_at([0, *lams])[1]
    misses = np.abs(weights - unpenalised).max(axis=1, initial=0)
    too_strong = lams[misses > _UNSEEN * np.abs(unpenalised).max(initial=0)]
    return (float(f"{too_strong[-1] / 10:.0e}"), span[1]) if len(too_strong) else span


def down_to_separation(
    path: Path, X: Matrix, y: Floats, span: Span, baseline: float
) -> Subtask[Span]:
    """The span, without the decades in which the classes are separated and the weights run away."""
    low, high = span
    lam = max(high / 1000, low)
    for _ in range(_MOST_DECADES):
        if lam < 2 * low or lam < path.lowest:
            break
        try:
            (error,) = yield from relay(path.measuring(X, y, [lam]), 1, 1)
        except Unsettled:
            return 100 * lam, high
        if error < _SEPARATED * baseline:
            break
        lam = float(f"{lam / 10:.0e}")
    return lam, high
