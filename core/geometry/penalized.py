"""The global minimum of loss + λ(|w₁|^p + |w₂|^p)."""

import itertools

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.checks import checked_lam
from core.geometry.loss import Loss, checked_loss
from core.geometry.norms import norm, penalty
from core.geometry.roots import upward_crossing
from core.geometry.shrinkage import shrink
from core.messages import InputError

# The origin, the four half-axes and the four quadrants. The penalty is smooth within each.
_SIGNS = np.array(sorted(itertools.product((0.0, 1.0, -1.0), repeat=2), key=np.count_nonzero))
_QUADRANTS = _SIGNS[5:]


def penalized_minimum(H: ArrayLike, center: ArrayLike, lam: float, p: float) -> Floats:
    """The two weights that minimise (w - center)ᵀH(w - center) + λ Σ|wⱼ|^p.

    The minimum is the global one, also for p < 1, and a zero is exactly zero.
    """
    if not 0.01 <= p <= 20:
        raise InputError("The exponent p must be between 0.01 and 20, not {p}.", p=p)
    return minimum(checked_loss(H, center), checked_lam(lam), float(p))


def objective(loss: Loss, w: Floats, lam: float | Floats, p: float) -> Floats:
    return loss(w) + lam * penalty(w, p)


def minimum(loss: Loss, lam: float, p: float) -> Floats:
    if lam == 0 or not loss.b.any():
        w = loss.smallest_optimum(p)
    elif loss.is_singular:
        w = _along_ray(loss, loss.smallest_optimum(p), lam, p)
    elif p < 1:
        w = lowest_valleys(loss, np.array([lam]), p)[0]
    elif p == 1:
        w = _lasso(loss, lam)
    elif p == 2:
        w = np.asarray(np.linalg.solve(loss.H + lam * np.eye(2), loss.b))
    else:
        w = _smooth(loss, lam, p)
    return w + 0.0  # turns -0.0 into 0.0


def _along_ray(loss: Loss, optimum: Floats, lam: float, p: float) -> Floats:
    """A singular loss sees one mix of the weights, so λ changes only the length of w."""
    u = optimum / norm(optimum, p)
    curvature = float(u @ loss.H @ u)
    return u * shrink(np.array([u @ loss.b / curvature]), lam / curvature, p)


def _lasso(loss: Loss, lam: float) -> Floats:
    """Inside the quadrant with signs s, a zero gradient means w = center - (λ/2)H⁻¹s."""
    b, diagonal = loss.b, loss.H.diagonal()
    if lam / 2 >= np.abs(b).max():
        return np.zeros(2)
    inside = loss.center - lam / 2 * np.linalg.solve(loss.H, _QUADRANTS.T).T
    agrees = (inside * _QUADRANTS > 1e-14 * np.abs(loss.center)).all(axis=1)
    if agrees.any():
        return np.asarray(inside[agrees.argmax()])
    alone = shrink(b, lam, 1) / diagonal
    return np.asarray(alone * (np.arange(2) == (diagonal * alone**2).argmax()))


def _smooth(loss: Loss, lam: float, p: float) -> Floats:
    """For p > 1. With one weight always at its best, the slope along the other only rises."""
    H, center = loss.H, loss.center
    i, j = np.argsort(H.diagonal())

    def best(k: int, other: Floats) -> Floats:
        z = center[k] - H[0, 1] / H[k, k] * (other - center[1 - k])
        return shrink(z, float(lam) / float(H[k, k]), p)

    def slope(w: Floats) -> Floats:
        of_loss = H[i, i] * (w - center[i]) + H[i, j] * (best(j, w) - center[j])
        return np.asarray(of_loss / (1 + lam) + share * np.sign(w) * np.abs(w) ** (p - 1))

    share = lam / (1 + lam) * p / 2  # both terms are divided by 1 + λ, which cannot overflow
    # No point can be the minimum if its penalty is above the centre's, or the origin's loss.
    reach = np.minimum(norm(center, p), loss(np.zeros(2)) ** (1 / p) / lam ** (1 / p))[None]
    w = np.empty(2)
    w[j] = best(j, upward_crossing(slope, -reach, reach, rounds=8))[0]
    w[i] = best(i, w[[j]])[0]
    return w


def valleys(loss: Loss, lams: Floats, p: float) -> Floats:
    """For p < 1, the local minimum for each λ and pattern of signs, or NaN where there is none.

    The objective is convex on one convex part of each quadrant, the part far from the axes, so
    a quadrant holds at most one minimum. Newton's method starts beyond it, inside that part.
    """
    signs = _SIGNS[1:]
    # Each pattern is flipped to positive weights. A weight held at zero gets a harmless stand-in.
    free = signs != 0
    (a1, a2), (b1, b2) = np.where(free, loss.H.diagonal(), 1).T, np.where(free, signs * loss.b, 1).T
    h = loss.H[0, 1] * signs.prod(axis=1)
    k1, k2 = free.T[:, None] * (lams[:, None] * p / 2)
    with np.errstate(all="ignore"):
        w1, w2 = np.where(h < 0, (signs * loss.center).T, [b1 / a1, b2 / a2])
        for step in range(16):
            pull1, pull2 = k1 * w1 ** (p - 1), k2 * w2 ** (p - 1)
            g1, g2 = a1 * w1 + h * w2 - b1 + pull1, a2 * w2 + h * w1 - b2 + pull2
            c1, c2 = a1 - (1 - p) * pull1 / w1, a2 - (1 - p) * pull2 / w2
            determinant = c1 * c2 - h * h
            determinant[(determinant <= 0) | (c1 <= 0)] = np.nan
            step1, step2 = (c2 * g1 - h * g2) / determinant, (c1 * g2 - h * g1) / determinant
            if step < 3:
                # One weight's poor start can push the other across its axis. That one waits.
                step1[step1 > 0.9 * w1] = step2[step2 > 0.9 * w2] = 0
            w1, w2 = w1 - step1, w2 - step2
            moved = np.abs(step1 / w1) + np.abs(step2 / w2)
            if step >= 3 and not (moved > 1e-9).any():
                break
    found = np.zeros((len(lams), len(_SIGNS), 2))
    settled = (w1 > 0) & (w2 > 0) & (moved < 1e-4)
    found[:, 1:] = np.where(settled[..., None], np.stack([w1, w2], axis=-1) * signs, np.nan)
    return found


def lowest_valleys(loss: Loss, lams: Floats, p: float) -> Floats:
    """For p < 1, the global minimum at each λ."""
    found = valleys(loss, lams, p)
    heights = objective(loss, found, lams[:, None], p)
    lowest = np.where(np.isnan(heights), np.inf, heights).argmin(axis=1)
    return np.asarray(found[np.arange(len(lams)), lowest])
