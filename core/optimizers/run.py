"""A recorded run: a few numbers for every step, and now and then the whole state.

Any other state is replayed from the checkpoint before it, by the same code and so to the same bits.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints, is_sparse
from core.optimizers.method import State
from core.optimizers.plan import Plan
from core.optimizers.problem import Problem
from core.optimizers.schedules import step_sizes
from core.work import Progress, Work

_CHUNK_STEPS = 500
_SPARSE_CHUNK_STEPS = 12
_CHUNK_CELLS = 2_000_000  # numbers touched between yields, which is a few milliseconds' worth


@dataclass(frozen=True, eq=False)
class Run:
    """The arrays have an entry for the start, and one for each step taken so far."""

    problem: Problem
    plan: Plan
    objective: Floats  # E/N
    zeros: NDArray[np.int32]  # how many weights are exactly 0, the intercept aside
    trail: Floats  # a column for each watched weight
    gradient_norm: Floats | None  # the length of the full gradient, if it was asked for
    halved_at: tuple[int, ...]
    checkpoints: dict[int, State]
    diverged: bool

    @property
    def steps(self) -> int:
        return len(self.objective) - 1

    @property
    def finished(self) -> bool:
        return self.diverged or self.steps == self.plan.steps

    @property
    def weights(self) -> Floats:
        return self.checkpoints[self.steps].w[1:]

    @property
    def intercept(self) -> float:
        return float(self.checkpoints[self.steps].w[0])

    def eta(self, k: int) -> float | None:
        """The step size of step k, counting from 1, if the method has one."""
        return self.plan.eta and self.etas(k - 1, k)[0]

    def etas(self, first: int, last: int) -> list[float]:
        """The step sizes that lead from step `first` to step `last`."""
        ks = np.arange(first + 1, last + 1)
        return list(step_sizes(self.plan.eta, self.plan.schedule, self.halved_at, ks).tolist())

    @cached_property
    def uphill(self) -> Ints:
        """The states from which the next step raises the error."""
        return np.flatnonzero(rises(self.objective))

    def next_uphill(self, k: int) -> int | None:
        later = self.uphill[np.searchsorted(self.uphill, k, "right") :]
        return int(later[0]) if len(later) else None

    def replaying(self, k: int) -> Work[State]:
        """The state after k steps."""
        first = max(step for step in self.checkpoints if step <= k)
        state, chunk = self.checkpoints[first], chunk_of(self.problem, self.plan)
        for at in range(first, k, chunk):
            etas = self.etas(at, min(at + chunk, k))
            state = advance(self.problem, self.plan, state, at, etas)[-1]
            yield Progress((at - first) / (k - first))
        yield state


def rises(objective: Floats) -> Bools:
    """Whether each step raises the error, beyond rounding."""
    return np.diff(objective) > 1e-13 * objective[:-1]


def advance(
    problem: Problem, plan: Plan, state: State, first: int, etas: Sequence[Any]
) -> list[State]:
    """The states after step `first`, one for each η. Every step anywhere is taken here."""
    batches = problem.batches(plan.rows(problem.design, first, first + len(etas)))
    with np.errstate(all="ignore"):  # a diverging run overflows, and is cut short afterwards
        return [
            state := state.step(batch, eta, k)
            for k, (eta, batch) in enumerate(zip(etas, batches, strict=False), first + 1)
        ]


def chunk_of(problem: Problem, plan: Plan, runs: int = 1) -> int:
    """How many steps to take at a time. Their errors are then found in one product."""
    design, X = problem.design, problem.all_rows.X
    if is_sparse(design.X):
        return max(_SPARSE_CHUNK_STEPS // runs, 1)
    error = X.size // 4 + 10 * len(X)  # a product with many vectors at once is that much quicker
    gradient = 2 * X.size if plan.batch is None else 4 * plan.batch * design.weights
    cells = runs * (error + gradient + 10 * design.weights)
    return int(np.clip(_CHUNK_CELLS // cells, 2, _CHUNK_STEPS))
