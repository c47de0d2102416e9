"""The lowest point of the loss within a ball, ‖w‖ₚ ≤ radius."""

import numpy as np

from core.arrays import Floats
from core.geometry.loss import QuadraticLoss
from core.geometry.norms import QUADRANTS, norm
from core.geometry.roots import upward_crossing

_CORNERS = np.array([[1.0, 0], [0, 1], [-1, 0], [0, -1]])

# A place on the edge is named by its quadrant and x = log|w₁/w₂|, which resolves the needles of
# p < 1 as well as it does the diagonal.
_PLACES = np.sinh(np.linspace(-4.4, 4.4, 121))


def lowest_in_balls(loss: QuadraticLoss, radii: Floats, p: float, rounds: int = 7) -> Floats:
    """The global solution for each radius. Seven rounds give full precision; one does to draw."""
    optimum = loss.smallest_optimum(p)
    size = norm(optimum, p)
    w = np.tile(optimum, (len(radii), 1))
    tight = radii < size
    if loss.is_singular:
        w[tight] *= radii[tight, None] / size
    elif tight.any():
        w[tight] = _lowest_on_edges(loss, radii[tight], p, rounds)
    return w + 0.0


def _lowest_on_edges(loss: QuadraticLoss, radii: Floats, p: float, rounds: int) -> Floats:
    """The best of the four corners and of every place where the loss stops falling."""
    places = _places(loss, p)
    slopes = _slope(loss, radii[:, None, None], QUADRANTS[:, None], places, p)
    ball, quadrant, cell = np.nonzero((slopes[..., :-1] < 0) & (slopes[..., 1:] >= 0))
    radius, signs = radii[ball, None], QUADRANTS[quadrant]
    x = upward_crossing(
        lambda x: _slope(loss, radius, signs[:, None], x, p), places[cell], places[cell + 1], rounds
    )
    dips = radius * signs * np.stack(_on_edge(x, p)[:2], axis=-1)

    corners = radii[:, None, None] * _CORNERS
    candidates = np.concatenate([corners.reshape(-1, 2), dips])
    owner = np.concatenate([np.arange(len(radii)).repeat(4), ball])
    # Measured from the origin, the heights in a small ball differ by more than their rounding.
    from_origin = ((candidates @ loss.H - 2 * loss.b) * candidates).sum(axis=1)
    is_small = radii[owner] < np.abs(loss.center).max() / 2
    height = np.where(is_small, from_origin, loss(candidates))
    # A corner that rounding cannot tell from a dip beside it wins for p ≤ 1, and loses otherwise.
    height[: 4 * len(radii)] += np.sign(p - 1 - 1e-9) * 1e-15 * np.abs(height[: 4 * len(radii)])
    order = np.lexsort((height, owner))
    return np.asarray(candidates[order[np.searchsorted(owner[order], np.arange(len(radii)))]])


def _places(loss: QuadraticLoss, p: float) -> Floats:
    """Where to look at the slope: closely enough that no dip lies hidden between two places."""
    log_H, log_center, log_b = (
        np.log(np.maximum(np.abs(pair), 1e-300))
        for pair in (loss.H.diagonal(), loss.center, loss.b)
    )
    # A narrow valley can cross the edge twice in a short way. These two places part the crossings.
    parting = [log_center[0] - log_center[1], (log_b[0] - log_b[1]) / ((p - 1) or 1)]
    places = np.concatenate([_PLACES + (log_H[1] - log_H[0]) / 2, parting])
    return np.sort(places.clip(-300 / max(p, 1), 300 / max(p, 1)))


def _on_edge(x: Floats, p: float) -> tuple[Floats, Floats, Floats]:
    """|u₁| and |u₂| at the place x of the unit ball, and the odds |u₁/u₂|^p."""
    odds = np.exp(p * x)
    u2 = (1 + odds) ** (-1 / p)
    return u2 * np.exp(x), u2, odds


def _slope(loss: QuadraticLoss, radius: Floats, signs: Floats, x: Floats, p: float) -> Floats:
    """The loss's slope along the edge, as x grows, up to a positive factor."""
    u1, u2, odds = _on_edge(x, p)
    u1, u2 = signs[..., 0] * u1, signs[..., 1] * u2
    along1, along2 = u1, -u2 * odds  # the direction of du/dx
    (H11, H12), (_, H22) = loss.H
    b1, b2 = loss.b
    curving = along1 * (H11 * u1 + H12 * u2) + along2 * (H12 * u1 + H22 * u2)
    return np.asarray(radius * curving - (along1 * b1 + along2 * b2))
