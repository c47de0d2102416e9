"""Step sizes that show each way a run can go."""

from typing import NamedTuple

import numpy as np

from core.optimizers.landscape import Landscape
from core.optimizers.method import Method
from core.optimizers.plan import default_step


class Ladder(NamedTuple):
    slow: float
    good: float
    oscillating: float
    diverging: float


def ladder(method: Method, landscape: Landscape, batch: int | None) -> Ladder:
    good = default_step(method, landscape, batch)
    edge = method.edge * method.default_step(landscape.problem, landscape.curvature.L, batch)
    near, past = 0.97, 1.05
    if batch is not None:
        # The default step allows for the longest row, but it takes typical rows to blow a run up,
        # and the edge is a blurred one.
        design, L = landscape.problem.design, landscape.curvature.L
        typical_row = float(np.sum(design.lengths**2)) / design.rows
        shared = L * (batch - 1)
        edge *= (2 * design.longest_row + shared) / (2 * typical_row + shared)
        near, past = 0.4, 2.5
    steps = good / 10, good, max(near * edge, 1.2 * good), past * edge
    return Ladder(*(float(f"{eta:.3g}") for eta in steps))
