"""A problem together with its exact minimum, against which every run is measured."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, is_constant
from core.messages import InputError
from core.optimizers.curvature import Curvature, measuring_curvature
from core.optimizers.design import Design
from core.optimizers.problem import Problem
from core.regression import fitting
from core.work import Work, relay

GAP_FLOOR = 1e-12  # of the starting gap; below this a gap is rounding
_ROUNDING = 1e-14  # of the objective itself


@dataclass(frozen=True, eq=False)
class Landscape:
    problem: Problem
    optimum: Floats
    minimum: float
    curvature: Curvature

    def gap_floor(self, starting_objective: float) -> float:
        """The smallest gap that means anything, for a run that starts this high."""
        noise = _ROUNDING * self.minimum + _ROUNDING**2 * self.problem.design.mean_square_target
        return max(GAP_FLOOR * (starting_objective - self.minimum), noise, 1e-200)

    def gaps(self, objective: Floats, starting_objective: float) -> Floats:
        return np.maximum(objective - self.minimum, self.gap_floor(starting_objective))

    @cached_property
    def leading(self) -> tuple[int, ...]:
        """The weights, first the one whose loss would most hurt the fit; the intercept last."""
        design = self.problem.design
        effect = np.abs(self.optimum) * design.lengths
        # Among the lasso's zeros, the ones that are nearest to entering come first.
        slope = np.abs(self.problem.all_rows.loss_gradient(self.optimum))
        return (*(np.lexsort((-slope[1:], -effect[1:])) + 1).tolist(), 0)

    @property
    def telling_pair(self) -> tuple[int, int]:
        """Two weights worth drawing. For the lasso, the second is one that ends at zero."""
        first, second, *others = self.leading
        if second == 0:
            return 0, first
        zeros = [j for j in (second, *others[:-1]) if self.optimum[j] == 0]
        if self.problem.is_smooth or not zeros:
            return first, second
        # The very first would only just be held at zero, and would take long to settle there.
        return first, zeros[min(len(zeros) // 3, 20)]


def surveying(design: Design, model: str | None, lam: float) -> Work[Landscape]:
    problem = Problem(design, model, lam)
    if design.needs_penalty and not problem.lam:
        raise InputError(
            "Least squares can fit sparse or wide data in endlessly many ways, so there is no "
            "one optimum to race to. Choose ridge or the lasso, with λ above 0."
        )
    best = yield from relay(fitting(design.X[:, 1:], design.t, model, problem.lam), 0.0, 0.7)
    curvature = yield from relay(measuring_curvature(problem), 0.7, 1.0)
    optimum = np.concatenate([[best.intercept], best.weights])
    yield Landscape(problem, optimum, float(problem.objective(optimum[None])[0]), curvature)


def telling_lam(design: Design, model: str | None) -> float:
    """A λ at which the penalty plainly matters, but leaves a model worth having."""
    if model != "lasso":
        spread = design.lengths[1:] ** 2 - design.rows * design.means[1:] ** 2
        lam = 0.25 * float(spread.max(initial=0)) if model else 0.0
    elif is_constant(design.t[:, None])[0]:
        lam = 0.0
    else:
        zeroing = 2 * np.abs((design.t - design.t.mean()) @ design.X)[1:].max(initial=0)
        lam = 0.2 * float(zeroing)
    return float(f"{lam:.2g}") if lam > 0 or not model else 1.0
