"""One solution seen both ways: as a penalty of strength λ, and as a constraint with bound c."""

import math
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats
from core.geometry.constrained import lowest_in_balls
from core.geometry.loss import QuadraticLoss
from core.geometry.norms import penalty
from core.geometry.penalized import minimum, objective, valleys


@dataclass(frozen=True, eq=False)
class Solution:
    weights: Floats
    lam: float
    bound: float  # c, in penalty ≤ c
    is_slack: bool = False  # the optimum lies inside the ball, so λ = 0
    is_reached: bool = True  # whether the penalty at `lam` has these weights as its minimum


def solve_penalty(loss: QuadraticLoss, lam: float, p: float) -> Solution:
    """Minimise loss + λ·penalty. The bound is the one whose ball passes through the answer."""
    w = minimum(loss, lam, p)
    return Solution(w, lam, float(penalty(w, p)))


def solve_constraint(loss: QuadraticLoss, bound: float, p: float) -> Solution:
    """Minimise the loss subject to penalty ≤ bound. λ is the Lagrange multiplier."""
    optimum = loss.smallest_optimum(p)
    needed = float(penalty(optimum, p))
    if bound >= needed:
        return Solution(optimum, 0.0, bound, is_slack=bound > needed * (1 + 1e-12))
    w = lowest_in_balls(loss, np.array([bound ** (1 / p)]), p)[0]
    if not penalty(w, p):
        return Solution(w, math.inf, bound)
    lam = float(multipliers(loss, w, p))
    if p >= 1:
        return Solution(w, lam, bound)
    height, lowest = objective(loss, np.array([w, minimum(loss, lam, p)]), lam, p)
    return Solution(w, lam, bound, is_reached=bool(height <= lowest * (1 + 1e-12)))


def higher_valleys(loss: QuadraticLoss, solution: Solution, p: float) -> Floats:
    """The local minima that are not the solution. Only p < 1 has any."""
    if p >= 1 or solution.lam == 0:
        return np.empty((0, 2))
    found = valleys(loss, np.array([solution.lam]), p)[0]
    is_other = (np.sign(found) != np.sign(solution.weights)).any(axis=1)
    return np.asarray(found[is_other & ~np.isnan(found[:, 0])])


def multipliers(loss: QuadraticLoss, w: Floats, p: float) -> Floats:
    """The λ at which making `w` a little longer or shorter leaves loss + λ·penalty unchanged."""
    pull = 2 * ((loss.center - w) @ loss.H * w).sum(axis=-1)
    return np.asarray(np.maximum(pull, 0) / (p * penalty(w, p)))
