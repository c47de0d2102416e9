"""Where the least-squares optimum may lie for a weight of the solution to be exactly zero.

With b = H·center the loss is wᵀHw - 2bᵀw. Fix b₂, and let (0, t) be the best point of the w₂ axis.
Each rival with w₁ > 0 gains 2w₁ for every unit of b₁, so it overtakes (0, t) at some b₁, and the
first to do so marks the region's edge. The other edge is the mirror image through the origin.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from core.arrays import Floats
from core.geometry.loss import is_singular
from core.geometry.shrinkage import dead_zone, shrink

# Given H and the farthest b₂ of interest: rising values of b₂, symmetric about 0, and b₁ at each.
_Edge: TypeAlias = Callable[[Floats, float], tuple[Floats, Floats]]

_OUTWARDS = np.linspace(0, 1, 24) ** 3
_RIVALS = np.geomspace(0.9, 60, 28)
_TABLE = np.geomspace(1, 1e4, 400)
_RIVAL_SHARES = np.r_[np.geomspace(1e-5, 0.04, 8), np.linspace(0.05, 1, 56)]


def zeros_at_lam(H: Floats, lam: float, p: float, reach: float) -> tuple[Floats, ...]:
    """The outlines of the regions for w₁ = 0 and w₂ = 0. For p > 1 they have no width."""
    if p == 1:
        return bands(H, lam, 1, reach)

    def edge(H: Floats, farthest: float) -> tuple[Floats, Floats]:
        (a1, h), (_, a2) = H
        corner = min(a2 * dead_zone(lam / a2, p), farthest)
        b2 = _mirrored(np.r_[np.linspace(0, corner, 14), corner + farthest * _OUTWARDS[1:]])
        if p > 1 or lam == 0:
            t = np.array([shrink(z, lam / a2, p) for z in (b2 / a2).tolist()])
            return b2, h * t

        # A weight that is not zero is never smaller than the length of its own jump.
        w1, t = (
            (lam * (1 - p) / a) ** (1 / (2 - p)) * it for a, it in ((a1, _RIVALS), (a2, _TABLE))
        )
        pull = lam * p / 2 * t ** (p - 1)

        def cost(b2: Floats) -> Floats:
            """What the penalty adds to the lowest loss along w₂, by stopping at 0 or at t."""
            at_t = np.interp(np.abs(b2), a2 * t + pull, pull**2 / a2 + lam * t**p)
            return np.asarray(np.minimum(b2**2 / a2, at_t))

        extra = lam * w1**p + cost(b2[:, None] - h * w1) - cost(b2)[:, None]
        return b2, h / a2 * b2 + (((a1 - h * h / a2) * w1**2 + extra) / (2 * w1)).min(axis=1)

    return _outlines(H, edge, reach)


def zeros_at_bound(H: Floats, bound: float, p: float, reach: float) -> tuple[Floats, ...]:
    """The same for a constraint: a wedge behind each corner, joined by the axis inside the ball."""
    radius = min(bound ** (1 / p), 1e6 * reach)
    if p >= 1:
        return wedges(H, radius, float(p == 1), reach)

    def edge(H: Floats, farthest: float) -> tuple[Floats, Floats]:
        (a1, h), (_, a2) = H
        beyond = farthest * np.r_[0, _OUTWARDS]
        b2 = _mirrored(a2 * radius + beyond)
        w1, room = radius * _RIVAL_SHARES ** (1 / p), radius * (1 - _RIVAL_SHARES) ** (1 / p)
        t = np.sign(b2)[:, None] * radius
        w2 = np.clip((b2[:, None] - h * w1) / a2, -room, room)
        rivals = a1 * w1**2 + 2 * h * w1 * w2 + (w2 - t) * (a2 * (w2 + t) - 2 * b2[:, None])
        right = (rivals / (2 * w1)).min(axis=1)
        # A needle's region has a flat foot, level with its tip. Below that, only the axis is left.
        right[len(beyond) - 1 : len(beyond) + 1] = -h * radius, h * radius
        return b2, right

    return _outlines(H, edge, reach) if radius > 0 else ()


def bands(H: Floats, lam: float, mix: float, reach: float) -> tuple[Floats, ...]:
    """The regions of the elastic net at one λ. The lasso has mix = 1."""
    threshold = lam * mix / 2

    def edge(H: Floats, farthest: float) -> tuple[Floats, Floats]:
        (_, h), (_, a2) = H
        b2 = min(threshold, farthest) + farthest * _OUTWARDS
        t = np.maximum(b2 - threshold, 0) / (a2 + lam * (1 - mix))
        return _mirrored(b2), h * _mirrored(t) + threshold

    return _outlines(H, edge, reach)


def wedges(H: Floats, radius: float, spread: float, reach: float) -> tuple[Floats, ...]:
    """The regions of a convex ball. At its tips, normals lean off the axis by up to `spread`."""
    radius = min(radius, 1e6 * reach)

    def edge(H: Floats, farthest: float) -> tuple[Floats, Floats]:
        (_, h), (_, a2) = H
        beyond = farthest * np.r_[0, _OUTWARDS]
        width = spread * beyond
        return _mirrored(a2 * radius + beyond), np.r_[width[::-1] - h * radius, width + h * radius]

    return _outlines(H, edge, reach) if radius > 0 else ()


def spine(outline: Floats) -> Floats:
    """The line along the middle of a region."""
    side = outline[: len(outline) // 2]
    return np.asarray((side - side[::-1]) / 2)


def _mirrored(values: Floats) -> Floats:
    return np.concatenate([-values[::-1], values])


def _outlines(H: Floats, edge: _Edge, reach: float) -> tuple[Floats, ...]:
    """Both regions, out to `reach` from the origin. A singular loss has no one optimum to place."""
    if is_singular(H):
        return ()

    def outline(H: Floats) -> Floats:
        (a1, h), (_, a2) = H
        b2, right = edge(H, (abs(h) + a2) * reach)
        right = np.maximum(right, (right - right[::-1]) / 2)  # crossed edges hold nothing
        c1 = np.clip((right - h / a2 * b2) / (a1 - h * h / a2), -20 * reach, 20 * reach)
        side = np.stack([c1, (b2 - h * c1) / a2], axis=-1)
        return np.concatenate([side, -side, side[:1]])

    return outline(H), outline(H[::-1, ::-1])[:, ::-1]
