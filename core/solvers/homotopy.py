"""Follow the lasso's solution from corner to corner as λ falls.

With μ = λ/2, weights are optimal when each feature's correlation with the residual is μ times the
sign of its weight, or lies within ±μ if the weight is 0. So a corner is where a correlation
reaches ±μ and its feature enters, or where a weight reaches 0 and its feature leaves.
"""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.solvers.bases import Basis

_TIE = 1 + 1e-11  # events closer than this ratio of μ happen together


class Corner(NamedTuple):
    mu: float
    active: Ints
    weights: Floats  # of the active features
    signs: Floats  # theirs on the way down to here, also where a weight has just reached 0


def follow(basis: Basis, mu: float, lowest: float, most: int) -> Iterator[Corner]:
    """The corners below `mu`, down to `lowest` or to where more than `most` would be active."""
    level, slope, signs, outside = basis.level, basis.slope, basis.signs, basis.outside
    no_correlation = basis.rounding * basis.y_length * basis.lengths
    no_weight = basis.rounding * basis.y_length / basis.lengths
    # `level` is where a feature is heading as μ falls to 0. Between these it never has an event.
    low, high = -no_correlation, no_correlation.copy()

    def watch_weight(j: int, sign: float) -> None:
        near = no_weight.item(j)
        low[j], high[j] = (-near, math.inf) if sign > 0 else (-math.inf, near)

    for j in signs.nonzero()[0].tolist():
        watch_weight(j, signs.item(j))
    blocked: list[int] = []
    when = np.full(len(level) + 1, np.inf)  # 1/μ at each feature's event; the last never comes
    events, ties = when[:-1], 0

    while ties < 100 + 10 * len(level):
        events.fill(np.inf)
        due = (level < low) | (level > high)
        np.divide(slope + np.copysign(outside, level), level, out=events, where=due)
        soonest = max(when.item(when.argmin()), 1 / mu, 1e-300)
        # Taking the first of tied features (Murty's rule) keeps a tie from going round in circles.
        j = int((when <= soonest * _TIE).argmax())
        next_mu = max(1 / soonest, lowest)
        moved = next_mu * _TIE < mu or next_mu == lowest
        if moved:
            mu, ties = next_mu, 0
            active = signs.nonzero()[0]
            weights = level - mu * slope
            if mu > lowest:
                weights[j] = 0
            corner = Corner(mu, active, weights[active], signs[active])
        ties += 1
        if mu == lowest or (basis.size == most and outside[j]):
            if moved:
                yield corner
            return

        if not outside.item(j):
            basis.drop(j)
            for freed in (j, *blocked):
                low[freed], high[freed] = -no_correlation[freed], no_correlation[freed]
            blocked.clear()
        elif basis.add(j, sign := math.copysign(1, level.item(j))):
            watch_weight(j, sign)
        else:
            low[j], high[j] = -np.inf, np.inf
            blocked.append(j)
        if moved:
            yield corner


def tabulate(
    corners: Sequence[Corner], lengths: Floats, y_length: float
) -> tuple[Floats, Ints, Floats]:
    """Each corner's μ, the features that are ever active, and a row of their weights per corner."""
    mus, actives, weights, signs = zip(*corners, strict=True)
    features, values = np.concatenate(actives), np.concatenate(weights)
    # A weight that ties with another's exit is left a rounding error away from 0.
    values[values * np.concatenate(signs) * lengths[features] < 1e-12 * y_length] = 0
    used = np.bincount(features).nonzero()[0]
    table = np.zeros((len(mus), len(used)))
    rows = np.arange(len(mus)).repeat(list(map(len, actives)))
    table[rows, used.searchsorted(features)] = values
    return np.array(mus), used, table


def is_optimal(
    mus: Floats,
    used: Ints | slice,
    table: Floats,
    correlations: Floats,
    lengths: Floats,
    y_length: float,
) -> Bools:
    """Whether each corner meets the optimality conditions, as nearly as rounding allows."""
    mu = mus[:, None]
    excess = np.abs(correlations) - mu
    excess[:, used] = np.abs(correlations[:, used] - mu * np.sign(table)) - mu * (table == 0)
    rounding = 1e-10 * (y_length + np.abs(table).dot(lengths[used]))
    return np.asarray((excess <= rounding[:, None] * lengths).all(axis=1))
