"""A problem together with its exact minimum, against which every run is measured."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, is_sparse
from core.messages import InputError
from core.models import NO_PENALTY, Penalty, SeparableClasses
from core.optimizers.curvature import Curvature
from core.optimizers.design import Design
from core.optimizers.problem import Problem
from core.solvers import fitting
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
        noise = _ROUNDING * self.minimum + _ROUNDING**2 * self.problem.design.loss_at_zero
        return max(GAP_FLOOR * (starting_objective - self.minimum), noise, 1e-200)

    def gaps(self, objective: Floats, starting_objective: float) -> Floats:
        return np.maximum(objective - self.minimum, self.gap_floor(starting_objective))

    def gap_at(self, w: Floats) -> float:
        return max(float(self.problem.objective(w[None])[0]) - self.minimum, 0.0)

    def distance_to(self, w: Floats) -> float:
        return float(np.linalg.norm(w - self.optimum))

    @property
    def zeros(self) -> int:
        return int((self.optimum[1:] == 0).sum())

    @cached_property
    def leading(self) -> tuple[int, ...]:
        """The weights, first the one whose loss would most hurt the fit; the intercept last."""
        design = self.problem.design
        effect = np.abs(self.optimum) * design.lengths
        # Among the lasso's zeros, the ones that are nearest to entering come first.
        slope = np.abs(self.problem.all_rows.loss_gradient(self.optimum))
        return (*(np.lexsort((-slope[1:], -effect[1:])) + 1).tolist(), 0)

    @property
    def default_pair(self) -> tuple[int, int]:
        """Two weights worth drawing. For the lasso, the second is one that ends at zero."""
        first, second, *others = self.leading
        if second == 0:
            return 0, first
        zeros = [j for j in (second, *others[:-1]) if self.optimum[j] == 0]
        if self.problem.is_smooth or not zeros:
            return first, second
        # The very first would only just be held at zero, and would take long to settle there.
        return first, zeros[min(len(zeros) // 3, 20)]


def finding_optimum(problem: Problem, curvature: Curvature) -> Work[Landscape]:
    design = problem.design
    if design.is_underdetermined and not problem.lam:
        raise InputError(
            "A model can fit sparse or wide data in endlessly many ways, so there is no "
            "one optimum to race to. Choose ridge or the lasso, with λ above 0."
        )
    work = fitting(design.X[:, 1:], design.t, problem.penalty, problem.lam, loss=design.loss)
    best = yield from relay(work)
    optimum = np.concatenate([[best.intercept], best.weights])
    if np.abs(optimum).max() > 1e120:
        raise InputError("The weights are too large to square. Standardise the features.")
    yield Landscape(problem, optimum, float(problem.objective(optimum[None])[0]), curvature)


def needing_penalty(design: Design) -> Work[bool]:
    """Whether the loss alone has no one minimum: on wide data, or on separable classes."""
    if design.loss.classifies and not design.is_underdetermined:
        try:
            yield from relay(fitting(design.X[:, 1:], design.t, loss=design.loss))
        except SeparableClasses:
            yield True
            return
    yield design.is_underdetermined


def default_lam(design: Design, penalty: Penalty) -> float:
    """A λ at which the penalty plainly matters, but leaves a model worth having."""
    if penalty == NO_PENALTY:
        return 0.0
    if penalty.is_smooth:
        lam = design.loss.curvature / 8 * design.rows * design.spreads.max() ** 2
    else:  # a fifth of the λ that sets every weight to 0
        lam = 0.2 * design.loss.slope_per_residual * design.rows * np.abs(design.covariances).max()
        lam /= penalty.corner
    return float(f"{lam:.2g}") or 1.0


def default_start(design: Design, pair: tuple[int, int]) -> tuple[float, float]:
    """Values for two weights that point the wrong way, so that there is a journey to watch."""
    # Scores that tell two classes apart spread over a few units, whatever the classes are.
    spread = 3.0 if design.loss.classifies else float(design.t.std()) or 1.0

    def wrong(j: int) -> float:
        if j == 0:
            return design.loss.best_constant(design.t) + 0.3 * spread
        # A rare word hardly varies, yet its weight is no larger for that.
        unit = 3.0 if is_sparse(design.X) else design.spreads[j] or 1.0
        return float(np.copysign(0.4 * spread / unit, -design.covariances[j]))

    return float(f"{wrong(pair[0]):.2g}"), float(f"{wrong(pair[1]):.2g}")


def starting_weights(design: Design, pair: tuple[int, int], at: tuple[float, float]) -> Floats:
    """The model that predicts the mean, but with two of its weights set to `at`."""
    w = np.zeros(design.weights)
    w[0] = design.loss.best_constant(design.t)
    w[list(pair)] = at
    return w
