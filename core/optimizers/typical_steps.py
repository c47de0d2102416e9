"""Step sizes that show each way a run can go."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.optimizers.method import Method
from core.optimizers.plan import Plan, default_step
from core.optimizers.problem import Problem
from core.optimizers.run import Run, running
from core.work import Work, relay


class TypicalSteps(NamedTuple):
    slow: float
    good: float
    oscillating: float
    diverging: float


def typical_steps(method: Method, problem: Problem, L: float, batch: int | None) -> TypicalSteps:
    good = default_step(method, problem, L, batch)
    edge = method.edge * method.default_step(problem, L, batch)
    near, past = 0.97, 1.05
    if method.adaptive:
        near, past = 0.2, 3.0
    elif batch is not None:
        # The default step allows for the longest row, but it takes typical rows to blow a run up,
        # and the edge is a blurred one.
        design = problem.design
        typical_row = float(np.sum(design.lengths**2)) / design.rows
        shared = L * (batch - 1)
        edge *= (2 * design.longest_row + shared) / (2 * typical_row + shared)
        near, past = 0.25, 2.5
    steps = good / 10, good, max(near * edge, 1.2 * good), past * edge
    return TypicalSteps(*(float(f"{eta:.3g}") for eta in steps))


def sweeping(problem: Problem, plan: Plan, etas: Floats, start: Floats) -> Work[tuple[Run, ...]]:
    """The same plan at each step size in turn. Yields the runs that are finished so far."""
    runs: tuple[Run, ...] = ()
    yield runs
    for i, eta in enumerate(etas.tolist()):
        work = running(problem, replace(plan, eta=eta), start, gradient_norm=True)
        runs += ((yield from relay(work, i / len(etas), (i + 1) / len(etas))),)
        yield runs
