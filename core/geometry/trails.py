"""The solution's trail, from the origin out to the optimum."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from core.arrays import Floats, Ints
from core.geometry.constrained import lowest_in_balls
from core.geometry.loss import QuadraticLoss
from core.geometry.norms import norm, penalty
from core.geometry.penalized import minimum, valleys
from core.geometry.solutions import multipliers

# Shares of the way out, closer together at the two ends, where the trail turns fastest.
_SHARES = (1 - np.cos(np.linspace(0, np.pi, 128))) / 2


@dataclass(frozen=True, eq=False)
class Jump:
    """Two valleys are equally low at this λ, and no λ gives a bound between theirs."""

    lam: float
    ends: Floats  # the inner valley, then the outer
    bounds: Floats  # the penalty at each end


@dataclass(frozen=True, eq=False)
class Trail:
    pieces: tuple[Floats, ...]  # what some λ gives: a single piece for p ≥ 1
    jumps: tuple[Jump, ...] = ()  # from each piece to the next
    skipped: tuple[Floats, ...] = ()  # what only the constraint gives


def trail(loss: QuadraticLoss, p: float) -> Trail:
    if p in (1, 2) and not loss.is_singular:
        return Trail((_lasso_trail(loss) if p == 1 else _ridge_trail(loss),))
    size = norm(loss.smallest_optimum(p), p)
    w = lowest_in_balls(loss, size * _SHARES ** max(1, 1 / p), p, rounds=1)
    if p >= 1 or not size:
        return Trail((w,))

    # The penalty reaches a point only if, at that point's own λ, no other point is lower.
    heights, bounds, lams = loss(w), penalty(w, p), multipliers(loss, w[1:], p)
    totals = heights + lams[:, None] * bounds
    reached = np.r_[True, totals.diagonal(1) <= totals.min(axis=1) * (1 + 1e-12)]
    reached[-1] = True
    runs = _runs(w, np.flatnonzero(reached))
    ends = np.array([w[[inner[-1], outer[0]]] for inner, outer in pairwise(runs)])
    jumps = _jumps(loss, ends, p)

    pieces = [w[run] for run in runs]
    for k, jump in enumerate(jumps):
        pieces[k] = np.concatenate([pieces[k], jump.ends[:1]])
        pieces[k + 1] = np.concatenate([jump.ends[1:], pieces[k + 1]])
    skipped = [w[run] for run in _runs(w, np.flatnonzero(~reached)) if len(run) > 1]
    return Trail(tuple(pieces), jumps, tuple(skipped))


def _lasso_trail(loss: QuadraticLoss) -> Floats:
    """Straight between its knots, where a weight of center - (λ/2)H⁻¹s is zero for some signs s."""
    speeds = np.linalg.solve(loss.H, [[1, 1], [1, -1]]).T
    knots = 2 * np.abs(loss.center / np.where(speeds == 0, np.inf, speeds))
    lams = np.unique([0, *knots.flat, 2 * np.abs(loss.b).max()])
    return np.array([minimum(loss, lam, 1) for lam in lams[::-1]])


def _ridge_trail(loss: QuadraticLoss) -> Floats:
    """(H + λI)⁻¹b, written out for two weights, from λ = ∞ down to λ = 0."""
    trace = loss.H.trace()
    determinant = loss.H[0, 0] * loss.H[1, 1] - loss.H[0, 1] ** 2
    lams = np.geomspace(30 * trace, determinant / trace / 30, 120)[:, None]
    w = (determinant * loss.center + lams * loss.b) / (determinant + lams * trace + lams**2)
    return np.concatenate([[[0, 0]], w, [loss.center]])


def _runs(w: Floats, kept: Ints) -> list[Ints]:
    """Cut at each gap and each change of signs: for p < 1 no solution slides off an axis."""
    cuts = (np.diff(kept) > 1) | np.diff(np.sign(w[kept]), axis=0).any(axis=1)
    return np.split(kept, np.flatnonzero(cuts) + 1)


def _jumps(loss: QuadraticLoss, ends: Floats, p: float) -> tuple[Jump, ...]:
    """Sharpen rough ends: find the λ at which they tie, then the floor of each end's valley."""

    def tying(ends: Floats) -> Floats:
        saved, paid = -np.diff(loss(ends))[:, 0], np.diff(penalty(ends, p))[:, 0]
        return np.divide(saved, paid, out=np.zeros_like(saved), where=(paid > 0) & (saved > 0))

    lams = tying(ends)
    for _ in range(4):  # each pass doubles the digits
        floors = valleys(loss, lams, p)
        is_same = (np.sign(floors)[:, None] == np.sign(ends)[:, :, None]).all(axis=-1)
        sharp = floors[np.arange(len(ends))[:, None], is_same.argmax(axis=-1)]
        ends = np.where(is_same.any(axis=-1)[..., None], sharp, ends)
        rough, lams = lams, tying(ends)
        if (np.abs(lams - rough) <= 1e-4 * lams).all():
            break
    return tuple(map(Jump, lams.tolist(), ends, penalty(ends, p)))
