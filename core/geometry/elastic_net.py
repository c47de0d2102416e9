"""The elastic net in two weights: loss + λ Σ (m|wⱼ| + (1 - m)wⱼ²), for a mix 0 < m < 1."""

import numpy as np

from core.arrays import Floats
from core.geometry.loss import QuadraticLoss
from core.geometry.norms import QUADRANTS
from core.geometry.roots import rising_root
from core.models.elastic_net import ElasticNet
from core.models.lasso import shrink


def minima(loss: QuadraticLoss, lams: Floats, mix: float) -> Floats:
    """The minimum at each λ. At λ = 0 it is the optimum with the smallest penalty.

    Inside the quadrant with signs s, a zero gradient means (H + rI)w = b - (λm/2)s, where
    r = λ(1 - m). If no quadrant holds its own answer, the minimum is on an axis.
    """
    (a1, h), (_, a2) = loss.H
    r = lams[:, None, None] * (1 - mix)
    adjugate_signs = QUADRANTS @ [[a2, -h], [-h, a1]] + r * QUADRANTS
    pull = loss.b - mix / (2 * (1 - mix)) * adjugate_signs
    if loss.is_singular:  # the determinant is 0, and r cancels
        inside = pull / (a1 + a2 + r)
    else:
        determinant = a1 * a2 - h * h
        inside = (determinant * loss.center + r * pull) / (determinant + r * (a1 + a2 + r))
    agrees = (inside * QUADRANTS > 0).all(axis=-1)

    curvature = np.maximum(loss.H.diagonal() + r[:, 0], 1e-300)
    alone = shrink(loss.b, lams[:, None] * mix / 2) / curvature
    on_axis = alone * (np.arange(2) == (curvature * alone**2).argmax(axis=1)[:, None])
    in_quadrant = inside[np.arange(len(lams)), agrees.argmax(axis=1)]
    return np.asarray(np.where(agrees.any(axis=1)[:, None], in_quadrant, on_axis) + 0.0)


def on_edge(directions: Floats, bound: float, mix: float) -> Floats:
    """The points in these directions at which the penalty equals the bound."""
    linear = mix * np.abs(directions).sum(axis=-1, keepdims=True)
    square = (1 - mix) * (directions**2).sum(axis=-1, keepdims=True)
    return np.asarray(directions * 2 * bound / (linear + np.sqrt(linear**2 + 4 * square * bound)))


def lowest_on_edge(loss: QuadraticLoss, bound: float, mix: float) -> tuple[Floats, float]:
    """The solution within a ball that leaves the optimum outside, and the λ that gives it."""

    def room(lam: float) -> float:
        return bound - float(ElasticNet(mix).value(minima(loss, np.array([lam]), mix)[0]))

    strongest = np.abs(loss.b).max()
    # Past the first λ both weights are 0. Past the second, the origin beats the whole edge.
    lam = rising_root(room, 0, min(2.01 * float(strongest) / mix, float(loss(np.zeros(2))) / bound))
    w = minima(loss, np.array([lam]), mix)[0]
    # In a tiny ball, rounding leaves only the direction in which the weights set out.
    direction = w if w.any() else loss.b * (np.abs(loss.b) == strongest)
    return on_edge(direction / np.abs(direction).max(), bound, mix) + 0.0, float(lam)


def path(loss: QuadraticLoss, mix: float) -> Floats:
    """The minima from the origin out to the optimum."""
    last = min(2 * float(np.abs(loss.b).max()) / mix, 300 * loss.H.trace() / (1 - mix))
    shares = np.union1d(np.linspace(0, 1, 120), np.geomspace(1e-7, 1, 160))
    return np.concatenate([[[0, 0]], minima(loss, last * shares[::-1], mix)])
