"""The penalties that can be drawn in two weights. Views ask them the same questions."""

from dataclasses import dataclass
from typing import TypeAlias

import numpy as np

from core.arrays import Floats
from core.geometry import elastic_net, zeros
from core.geometry.kinks import subdifferential
from core.geometry.loss import QuadraticLoss
from core.geometry.norms import penalty, unit_ball
from core.geometry.solutions import Solution, higher_valleys, solve_constraint, solve_penalty
from core.geometry.trails import Trail, trail
from core.models.elastic_net import ElasticNet


@dataclass(frozen=True)
class Power:
    """|w₁|^p + |w₂|^p"""

    p: float

    @property
    def has_corners(self) -> bool:
        return self.p <= 1

    @property
    def is_convex(self) -> bool:
        return self.p >= 1

    @property
    def is_strictly_convex(self) -> bool:
        return self.p > 1

    def value(self, w: Floats) -> Floats:
        return penalty(w, self.p)

    def slopes(self, w: Floats) -> tuple[Floats, Floats]:
        """The lowest and the highest slope along each weight. Only a convex penalty has them."""
        return subdifferential(w, self.p * np.abs(w) ** (self.p - 1))

    def ball(self, bound: float) -> Floats:
        """The closed outline on which the penalty equals the bound."""
        return np.asarray(unit_ball(self.p) * bound ** (1 / self.p))

    def solve_penalty(self, loss: QuadraticLoss, lam: float) -> Solution:
        return solve_penalty(loss, lam, self.p)

    def solve_constraint(self, loss: QuadraticLoss, bound: float) -> Solution:
        return solve_constraint(loss, bound, self.p)

    def higher_valleys(self, loss: QuadraticLoss, solution: Solution) -> Floats:
        return higher_valleys(loss, solution, self.p)

    def trail(self, loss: QuadraticLoss) -> Trail:
        return trail(loss, self.p)

    def zeros_at_lam(self, H: Floats, lam: float, reach: float) -> tuple[Floats, ...]:
        return zeros.zeros_at_lam(H, lam, self.p, reach)

    def zeros_at_bound(self, H: Floats, bound: float, reach: float) -> tuple[Floats, ...]:
        return zeros.zeros_at_bound(H, bound, self.p, reach)


@dataclass(frozen=True)
class Net:
    """The elastic net with 0 < mix < 1: the lasso's corners, joined by arcs of circles."""

    mix: float

    has_corners = is_convex = is_strictly_convex = True

    def value(self, w: Floats) -> Floats:
        return ElasticNet(self.mix).value(w)

    def slopes(self, w: Floats) -> tuple[Floats, Floats]:
        return subdifferential(w, self.mix + 2 * (1 - self.mix) * np.abs(w))

    def ball(self, bound: float) -> Floats:
        return elastic_net.on_edge(unit_ball(2), max(bound, 1e-300), self.mix)

    def solve_penalty(self, loss: QuadraticLoss, lam: float) -> Solution:
        w = elastic_net.minima(loss, np.array([lam]), self.mix)[0]
        return Solution(w, lam, float(self.value(w)))

    def solve_constraint(self, loss: QuadraticLoss, bound: float) -> Solution:
        free = self.solve_penalty(loss, 0)
        if bound >= free.bound:
            return Solution(free.weights, 0.0, bound, is_slack=bound > free.bound * (1 + 1e-12))
        return Solution(*elastic_net.lowest_on_edge(loss, bound, self.mix), bound)

    def higher_valleys(self, loss: QuadraticLoss, solution: Solution) -> Floats:
        return np.empty((0, 2))

    def trail(self, loss: QuadraticLoss) -> Trail:
        return Trail((elastic_net.path(loss, self.mix),))

    def zeros_at_lam(self, H: Floats, lam: float, reach: float) -> tuple[Floats, ...]:
        return zeros.bands(H, lam, self.mix, reach)

    def zeros_at_bound(self, H: Floats, bound: float, reach: float) -> tuple[Floats, ...]:
        tip = elastic_net.on_edge(np.array([0.0, 1]), bound, self.mix)
        _, (across, along) = self.slopes(tip)
        return zeros.wedges(H, tip[1], across / along, reach)


Shape: TypeAlias = Power | Net


def mixed(mix: float) -> Shape:
    """The elastic net, which at its two ends is ridge and the lasso."""
    return Net(mix) if 0 < mix < 1 else Power(2 - mix)
