"""The p-norms of two weights, and their balls. The last axis of an array holds the weights."""

import numpy as np

from core.arrays import Floats

QUADRANTS = np.array([[1.0, 1], [1, -1], [-1, 1], [-1, -1]])  # the signs of the weights in each


def penalty(w: Floats, p: float) -> Floats:
    """|w₁|^p + |w₂|^p"""
    return np.asarray(np.abs(w[..., 0]) ** p + np.abs(w[..., 1]) ** p)


def norm(w: Floats, p: float) -> Floats:
    """(|w₁|^p + |w₂|^p)^(1/p), which tends to the larger of the two as p → ∞."""
    larger = np.abs(w).max(axis=-1)
    shares = w / np.where(larger > 0, larger, 1)[..., None]  # so that a large p cannot overflow
    return np.asarray(larger * penalty(shares, p) ** (1 / p))


def on_unit_ball(angles: Floats, p: float) -> Floats:
    """The points of norm 1 in these directions, in degrees. Right angles are exactly on an axis."""
    directions = np.stack([np.cos(np.radians(angles)), np.sin(np.radians(angles))], axis=-1)
    directions[np.abs(directions) < 1e-15] = 0
    return np.asarray(directions / norm(directions, p)[..., None])


def unit_ball(p: float) -> Floats:
    """The closed outline of ‖w‖ₚ ≤ 1, with every corner among its points."""
    turn = np.linspace(0, 1, 2 if p in (1, np.inf) else 25)
    # Below p = 1 the tips are needles, which only directions very near an axis can trace.
    eighth = np.stack([np.ones_like(turn), turn ** max(1, 1.5 / p)], axis=-1)
    eighth /= norm(eighth, p)[:, None]
    quarter = np.concatenate([eighth, eighth[-2::-1, ::-1]])
    half = np.concatenate([quarter, quarter[-2::-1] * [-1, 1]])
    return np.concatenate([half, -half[1:]])


def along_chord(ends: Floats, p: float) -> tuple[Floats, Floats]:
    """Shares of the way from one end to the other, and the norm at each."""
    shares = np.linspace(0, 1, 201)
    return shares, norm(ends[0] + shares[:, None] * (ends[1] - ends[0]), p)


def pointing_along(b: Floats, p: float) -> Floats:
    """The direction in which the unit ball reaches farthest along `b`; a corner for p ≤ 1."""
    if p <= 1:
        return np.asarray(np.sign(b) * (np.arange(2) == np.abs(b).argmax()))
    return np.asarray(np.sign(b) * (np.abs(b) / np.abs(b).max()) ** (1 / (p - 1)))
