"""A recorded run: a few numbers for every step, and now and then the whole state.

Any other state is replayed from the checkpoint before it, by the same code and so to the same bits.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints, is_sparse
from core.optimizers.method import State
from core.optimizers.plan import Plan, check
from core.optimizers.problem import Problem
from core.optimizers.schedules import SCHEDULES, Halving, step_sizes
from core.work import Progress, Work

BLOW_UP = 1e6  # times the starting error: a run that gets here has diverged
_CHUNK_STEPS = 500
_SPARSE_CHUNK_STEPS = 12
_CHUNK_CELLS = 2_000_000  # numbers touched between yields, which is a few milliseconds' worth
_CHECKPOINT_BYTES = 16_000_000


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

    @property
    def rows_per_step(self) -> int:
        return self.plan.batch or self.problem.design.rows

    def eta(self, k: int) -> float:
        """The step size of step k, counting from 1."""
        return float(
            step_sizes(self.plan.eta, self.plan.schedule, self.halved_at, np.array([k]))[0]
        )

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
        state, chunk = self.checkpoints[first], _chunk(self.problem, self.plan)
        for at in range(first, k, chunk):
            state = advance(self.problem, self.plan, self.halved_at, state, at, min(at + chunk, k))[
                -1
            ]
            yield Progress((at - first) / (k - first))
        yield state


def rises(objective: Floats) -> Bools:
    """Whether each step raises the error, beyond rounding."""
    return np.diff(objective) > 1e-13 * objective[:-1]


def advance(
    problem: Problem, plan: Plan, halved_at: tuple[int, ...], state: State, first: int, last: int
) -> list[State]:
    """The states after steps `first` + 1 to `last`. Every step anywhere is taken here."""
    ks = np.arange(first + 1, last + 1)
    etas = step_sizes(plan.eta, plan.schedule, halved_at, ks)
    batches = problem.batches(plan.rows(problem.design, first, last))
    with np.errstate(all="ignore"):  # a diverging run overflows, and is cut short afterwards
        return [
            state := state.step(batch, eta, k)
            for k, eta, batch in zip(ks.tolist(), etas.tolist(), batches, strict=False)
        ]


def running(
    problem: Problem,
    plan: Plan,
    start: Floats,
    watch: tuple[int, ...] = (),
    gradient_norm: bool = False,
) -> Work[Run]:
    """Follow the plan from `start`, yielding the run so far every few milliseconds."""
    check(plan, problem)
    objective = np.empty(plan.steps + 1)
    zeros = np.empty(plan.steps + 1, np.int32)
    trail = np.empty((plan.steps + 1, len(watch)))
    slopes = np.empty(plan.steps + 1) if gradient_norm else None

    def record(states: list[State], first: int) -> None:
        W, span = np.array([state.w for state in states]), slice(first, first + len(states))
        with np.errstate(all="ignore"):
            objective[span] = problem.objective(W)
            if slopes is not None:
                slopes[span] = problem.gradient_norm(W)
        zeros[span] = (W[:, 1:] == 0).sum(axis=1, dtype=np.int32)
        trail[span] = W[:, watch]

    state = plan.method.state.at(start)
    record([state], 0)
    ceiling = BLOW_UP * max(objective[0], problem.design.mean_square_target)
    spacing = plan.steps * start.nbytes * len(state.__struct_fields__) / _CHECKPOINT_BYTES
    halving, halves = Halving(), SCHEDULES[plan.schedule].halves
    chunk, kept, k, diverged = _chunk(problem, plan), {0: state}, 0, False
    while True:
        so_far = slice(k + 1)
        run = Run(
            problem,
            plan,
            objective[so_far],
            zeros[so_far],
            trail[so_far],
            None if slopes is None else slopes[so_far],
            halving.halved_at,
            kept | {k: state},
            diverged,
        )
        if run.finished:
            yield run
            return
        if k:  # a run that has not moved yet is not worth showing
            yield run
            yield Progress(k / plan.steps)

        # The first chunk is short, so that there is soon something to show.
        last = min(
            k + chunk, 4 * k + 200, plan.steps, halving.next_review if halves else plan.steps
        )
        states = [state, *advance(problem, plan, halving.halved_at, state, k, last)]
        record(states[1:], k + 1)
        blown = ~(objective[k + 1 : last + 1] <= ceiling)
        if diverged := bool(blown.any()):
            last = k + 1 + int(blown.argmax())
            if not objective[last] < 1e200:  # keep the step that blew up only if it can be shown
                last -= 1
        k, state = last, states[last - k]
        if k - next(reversed(kept)) >= spacing:
            kept[k] = state
        if halves and k == halving.next_review:
            halving = halving.reviewed(objective)


def _chunk(problem: Problem, plan: Plan) -> int:
    """How many steps to take at a time. Their errors are then found in one product."""
    design = problem.design
    if is_sparse(design.X):
        return _SPARSE_CHUNK_STEPS
    error = design.R.size // 4  # a product with many vectors at once is that much quicker
    gradient = 2 * design.R.size if plan.batch is None else 4 * plan.batch * design.weights
    return int(np.clip(_CHUNK_CELLS // (error + gradient + 10 * design.weights), 4, _CHUNK_STEPS))
