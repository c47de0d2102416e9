"""The global minimum of loss + λ(|w₁|^p + |w₂|^p)."""

import itertools
import sys

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.checks import checked_lam
from core.geometry.loss import QuadraticLoss, checked_loss
from core.geometry.norms import QUADRANTS, norm, penalty
from core.geometry.roots import rising_root
from core.geometry.shrinkage import shrink
from core.messages import InputError

# The origin, the four half-axes and the four quadrants. The penalty is smooth within each.
_SIGNS = np.array(sorted(itertools.product((0.0, 1.0, -1.0), repeat=2), key=np.count_nonzero))


def penalized_minimum(H: ArrayLike, center: ArrayLike, lam: float, p: float) -> Floats:
    """The two weights that minimise (w - center)ᵀH(w - center) + λ Σ|wⱼ|^p.

    The minimum is the global one, also for p < 1, and a zero is exactly zero.
    """
    if not 0.01 <= p <= 20:
        raise InputError("The exponent p must be between 0.01 and 20, not {p}.", p=p)
    return minimum(checked_loss(H, center), checked_lam(lam), float(p))


def objective(loss: QuadraticLoss, w: Floats, lam: float | Floats, p: float) -> Floats:
    return loss(w) + lam * penalty(w, p)


def minimum(loss: QuadraticLoss, lam: float, p: float) -> Floats:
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


def _along_ray(loss: QuadraticLoss, optimum: Floats, lam: float, p: float) -> Floats:
    """A singular loss sees one mix of the weights, so λ changes only the length of w."""
    u = optimum / norm(optimum, p)
    curvature = float(u @ loss.H @ u)
    return u * shrink(float(u @ loss.b) / curvature, _per(lam, curvature), p)


def _per(lam: float, curvature: float) -> float:
    """λ as the problem in one weight sees it."""
    return min(float(lam) / curvature, sys.float_info.max)


def _lasso(loss: QuadraticLoss, lam: float) -> Floats:
    """Inside the quadrant with signs s, a zero gradient means w = center - (λ/2)H⁻¹s."""
    b, diagonal = loss.b, loss.H.diagonal()
    if lam / 2 >= np.abs(b).max():
        return np.zeros(2)
    inside = loss.center - lam / 2 * np.linalg.solve(loss.H, QUADRANTS.T).T
    agrees = (inside * QUADRANTS > 1e-14 * np.abs(loss.center)).all(axis=1)
    if agrees.any():
        return np.asarray(inside[agrees.argmax()])
    alone = np.array([shrink(pull, lam, 1) for pull in b]) / diagonal
    return np.asarray(alone * (np.arange(2) == (diagonal * alone**2).argmax()))


def _smooth(loss: QuadraticLoss, lam: float, p: float) -> Floats:
    """For p > 1: the one point at which each weight is the best reply to the other."""
    H, center = loss.H.tolist(), loss.center.tolist()

    def best(j: int, other: float) -> float:
        z = center[j] - H[0][1] / H[j][j] * (other - center[1 - j])
        return shrink(z, _per(lam, H[j][j]), p)

    reach = 2 * (abs(center[0]) + abs(center[1]))  # the minimum's norm is below the centre's
    w2 = best(1, rising_root(lambda w1: w1 - best(0, best(1, w1)), -reach, reach))
    return np.array([best(0, w2), w2])


def valleys(loss: QuadraticLoss, lams: Floats, p: float) -> Floats:
    """For p < 1, the local minimum for each λ and pattern of signs, or NaN where there is none.

    The objective is convex on one convex part of each quadrant, the part far from the axes, so
    a quadrant holds at most one minimum. Newton's method starts beyond it, inside that part.
    """
    # The axes of these arrays are the weight, λ and the pattern. Each pattern is flipped to
    # positive weights, and a weight that it holds at zero gets a harmless stand-in.
    signs = _SIGNS[1:].T[:, None]
    a = np.where(signs, loss.H.diagonal()[:, None, None], 1)
    b = np.where(signs, signs * loss.b[:, None, None], 1)
    h = loss.H[0, 1] * signs[0] * signs[1]
    k = np.abs(signs) * (lams[:, None] * (p / 2))
    with np.errstate(all="ignore"):
        least = (k * (1 - p) / (a - h * h / a[::-1])) ** (1 / (2 - p))  # never convex below this
        w = np.where(h < 0, signs * loss.center[:, None, None], b / a)
        for _ in range(18):
            pull = k * w ** (p - 1)
            gradient, curvature = a * w + h * w[::-1] - b + pull, a - (1 - p) * pull / w
            determinant = curvature[0] * curvature[1] - h * h
            determinant[np.minimum(determinant, curvature[0]) <= 0] = np.nan  # not convex here
            step = (curvature[::-1] * gradient - h * gradient[::-1]) / determinant
            moved = np.abs(step / w)
            # A weight that is far from settled can push the other out of the convex part, so that
            # one waits. Nor does a step go more than half-way to the edge, on a log scale.
            leaves = w - step < least
            waits = ~leaves[::-1] & (moved[::-1] > 1e-3)
            w = np.where(leaves, w - step * ~waits, np.maximum(w - step, np.sqrt(w * least)))
            if not (moved > 1e-7).any():
                break
        is_minimum = ((w > 0) & (moved < 1e-4)).all(axis=0)
        found = np.where(is_minimum, w * signs, np.nan).transpose(1, 2, 0)
    return np.concatenate([np.zeros((len(lams), 1, 2)), found], axis=1)


def lowest_valleys(loss: QuadraticLoss, lams: Floats, p: float) -> Floats:
    """For p < 1, the global minimum at each λ."""
    found = valleys(loss, lams, p)
    heights = objective(loss, found, lams[:, None], p)
    lowest = np.where(np.isnan(heights), np.inf, heights).argmin(axis=1)
    return np.asarray(found[np.arange(len(lams)), lowest])
