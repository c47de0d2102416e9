"""Step sizes that show each way a run can go."""

from typing import NamedTuple

import numpy as np

from core.optimizers.method import Method
from core.optimizers.plan import default_step
from core.optimizers.problem import Problem


class TypicalSteps(NamedTuple):
    slow: float
    good: float
    oscillating: float
    diverging: float


def typical_steps(method: Method, problem: Problem, L: float, batch: int | None) -> TypicalSteps:
    """For a method that has a step size."""
    good = default_step(method, problem, L, batch)
    assert good and method.default_step
    edge = method.edge * method.default_step(problem, L, batch)
    near, past = 0.97, 1.05
    if method.adaptive:
        near, past = 0.2, 3.0
    elif batch is not None:
        # The default step allows for the longest row, but it takes typical rows to blow a run up,
        # and the edge is a blurred one.
        design = problem.design
        typical_row = float(np.sum(design.lengths**2)) / design.rows
        shared, bend = L * (batch - 1), design.loss.curvature
        edge *= (bend * design.longest_row + shared) / (bend * typical_row + shared)
        near, past = 0.25, 2.5
    steps = good / 10, good, max(near * edge, 1.2 * good), past * edge
    return TypicalSteps(*(float(f"{eta:.3g}") for eta in steps))
