"""Making runs: take a chunk of steps, measure them all at once, and repeat."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.optimizers.method import State
from core.optimizers.plan import Plan, check
from core.optimizers.problem import Problem
from core.optimizers.run import Run, advance, chunk_of
from core.optimizers.schedules import SCHEDULES, Halving, step_sizes
from core.work import Progress, Work

BLOW_UP = 1e6  # times the starting error: a run that gets here has diverged
_FIRST_STEPS = 150
_CHECKPOINT_BYTES = 16_000_000


def running(
    problem: Problem,
    plan: Plan,
    start: Floats,
    watch: tuple[int, ...] = (),
    gradient_norm: bool = False,
) -> Work[Run]:
    """Follow the plan from `start`, yielding the run so far every few milliseconds."""
    for item in sweeping(problem, plan, [plan.eta], start, watch, gradient_norm):
        yield item if isinstance(item, Progress) else item[0]


def sweeping(
    problem: Problem,
    plan: Plan,
    etas: Sequence[float | None],
    start: Floats,
    watch: tuple[int, ...] = (),
    gradient_norm: bool = False,
) -> Work[tuple[Run, ...]]:
    """The same plan at each step size. The runs see the same rows, and step as one array."""
    plans = [replace(plan, eta=eta) for eta in etas]
    for it in plans:
        check(it, problem)
    first = _measured(problem, start[None], watch, gradient_norm)
    state = plan.method.state.at(start)
    records = [_Record(problem, it, state, first, len(plans)) for it in plans]
    alone = len(plans) == 1  # a plain vector and a number are quicker than arrays of one row
    if not alone:
        state = state.at(np.tile(start, (len(plans), 1)))
    live, chunk, k = records, chunk_of(problem, plan, len(plans)), 0
    while live and k < plan.steps:
        # The first chunk is short, so that there is soon something to show.
        last = min(k + chunk, 4 * k + _FIRST_STEPS, *(it.next_stop for it in live))
        ks = np.arange(k + 1, last + 1)
        sizes = np.array([it.step_sizes(ks) for it in live]).T
        steps = sizes[:, 0].tolist() if alone else list(sizes[..., None])
        states = [state, *advance(problem, plan, state, k, steps)]

        W = np.array([it.w for it in states[1:]]).reshape(len(ks), len(live), -1).swapaxes(0, 1)
        measures = _measured(problem, W.reshape(-1, len(start)), watch, gradient_norm)
        for i, record in enumerate(live):
            taken = record.extend([it[i * len(ks) : (i + 1) * len(ks)] for it in measures])
            record.keep(states[taken] if alone else _of_runs(states[taken], i))
        going = [i for i, record in enumerate(live) if not record.diverged]
        live, k = [live[i] for i in going], last
        state = states[-1] if alone else _of_runs(states[-1], going)
        if live and k < plan.steps:
            yield tuple(record.run() for record in records)
            yield Progress(k / plan.steps)
    yield tuple(record.run() for record in records)


def _of_runs(state: State, which: int | list[int]) -> State:
    """The state of some of the runs that are being stepped together. They may share a field."""
    fields = (it[which].copy() if it.ndim > 1 else it for it in astuple(state))
    return type(state)(*fields)


def _measured(
    problem: Problem, W: Floats, watch: tuple[int, ...], gradient_norm: bool
) -> list[NDArray[Any]]:
    """For each row of `W`: the objective, the zeros, the trail and, if asked, the gradient norm."""
    with np.errstate(all="ignore"):
        norms = [problem.gradient_norm(W)] if gradient_norm else []
        zeros = (W[:, 1:] == 0).sum(axis=1, dtype=np.int32)
        return [problem.objective(W), zeros, W[:, watch], *norms]


class _Record:
    """A run while it is being made."""

    def __init__(
        self, problem: Problem, plan: Plan, state: State, first: Sequence[NDArray[Any]], runs: int
    ) -> None:
        """`first` is what was measured at the start. So many `runs` share the checkpoints' room."""
        self._problem, self._plan, self._state = problem, plan, state
        self._measures = [np.empty((plan.steps + 1, *it.shape[1:]), it.dtype) for it in first]
        for measure, value in zip(self._measures, first, strict=True):
            measure[:1] = value
        self._ceiling = BLOW_UP * max(first[0][0], problem.design.loss_at_zero)
        size = runs * state.w.nbytes * len(state.__struct_fields__)
        self._spacing, self._kept = plan.steps * size / _CHECKPOINT_BYTES, {0: self._state}
        self._halving, self._halves = Halving(), SCHEDULES[plan.schedule].halves
        self._k, self.diverged = 0, False

    @property
    def next_stop(self) -> int:
        """The last step whose η is known."""
        steps = self._plan.steps
        return min(self._halving.next_review, steps) if self._halves else steps

    def step_sizes(self, ks: Ints) -> Floats:
        return step_sizes(self._plan.eta, self._plan.schedule, self._halving.halved_at, ks)

    def extend(self, measures: Sequence[NDArray[Any]]) -> int:
        """Returns how many of these steps were taken, which is fewer if the run blew up."""
        objective, taken = measures[0], len(measures[0])
        if (blown := ~(objective <= self._ceiling)).any():
            # The step that blew up is kept only if it can be shown.
            self.diverged, taken = True, int(blown.argmax())
            taken += bool(objective[taken] < 1e200)
        for measure, values in zip(self._measures, measures, strict=True):
            measure[self._k + 1 : self._k + 1 + taken] = values[:taken]
        self._k += taken
        if self._halves and self._k == self._halving.next_review:
            self._halving = self._halving.reviewed(self._measures[0])
        return taken

    def keep(self, state: State) -> None:
        self._state = state
        if self._k - next(reversed(self._kept)) >= self._spacing:
            self._kept[self._k] = state

    def run(self) -> Run:
        objective, zeros, trail, *norms = (it[: self._k + 1] for it in self._measures)
        return Run(
            self._problem,
            self._plan,
            objective,
            zeros,
            trail,
            norms[0] if norms else None,
            self._halving.halved_at,
            self._kept | {self._k: self._state},
            self.diverged,
        )
