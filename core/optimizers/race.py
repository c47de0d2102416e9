"""How runs from one start stand against each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.messages import Message
from core.optimizers.design import Design
from core.optimizers.landscape import Landscape
from core.optimizers.plan import Plan, most_steps
from core.optimizers.run import Run

ARRIVED = 1e-9  # of the starting gap
_BINS = 120
_STRETCH = np.linspace(0.25, 1, 300)


class Status(Enum):
    READY = Message("at the start")
    DESCENDING = Message("descending")
    HOVERING = Message("hovering")
    RISING = Message("rising")
    ARRIVED = Message("arrived")
    DIVERGED = Message("diverged")


@dataclass(frozen=True, eq=False)
class Standing:
    steps: int
    gap: float
    rows_touched: int
    zeros: int
    status: Status
    arrival: int | None  # if it is at the optimum, the step at which it first got there


def steps_for_rows(design: Design, plans: Sequence[Plan], rows: int) -> list[int]:
    """How many steps each plan gets for the same work. The limit on steps cuts all alike."""
    costs = [plan.cost(design) for plan in plans]
    work = min(Fraction(rows), most_steps(design) * min(costs))
    return [work // cost for cost in costs]


def standing(landscape: Landscape, run: Run, k: int) -> Standing:
    """After k steps, or as many of them as the run has taken."""
    k = min(k, run.steps)
    status, arrival = _status(landscape, run, k), None
    if status is Status.ARRIVED:
        near = run.objective[: k + 1] - landscape.minimum <= _finish_line(landscape, run)
        arrival = int(near.argmax())
    return Standing(
        steps=k,
        gap=gap_at(landscape, run, k),
        rows_touched=round(k * run.plan.cost(run.problem.design)),
        zeros=int(run.zeros[k]),
        status=status,
        arrival=arrival,
    )


def ranked(standings: Sequence[Standing], costs: Sequence[Fraction]) -> list[int]:
    """The entrants' numbers: by arrival, then by gap. `costs` is what a step of each one counts."""
    keys = [
        (it.status is Status.DIVERGED, np.inf if it.arrival is None else it.arrival * cost, it.gap)
        for it, cost in zip(standings, costs, strict=True)
    ]
    return sorted(range(len(keys)), key=keys.__getitem__)


def gaps(landscape: Landscape, run: Run, steps: Ints) -> Floats:
    """How far E/N is above its minimum at those steps."""
    return landscape.gaps(run.objective[steps], run.objective[0])


def gap_at(landscape: Landscape, run: Run, k: int) -> float:
    """After k steps, or as many of them as the run has taken."""
    return float(gaps(landscape, run, np.array(min(k, run.steps))))


class Envelope(NamedTuple):
    """The gap in bins of steps, for a run that is too long and noisy to draw step by step."""

    steps: Ints  # the last of each bin
    mean: Floats
    low: Floats
    high: Floats


def envelope(landscape: Landscape, run: Run) -> Envelope:
    """The bins are short at first, where most happens, and stay the same as the run goes on."""
    edges = np.unique((run.plan.steps * np.linspace(0, 1, _BINS) ** 1.5).astype(np.intp))
    ends = np.append(edges[edges < run.steps], run.steps)
    starts = np.append(0, ends[:-1] + 1)
    total, low, high = (
        it.reduceat(run.objective, starts) for it in (np.add, np.minimum, np.maximum)
    )
    mean = total / (ends - starts + 1)
    return Envelope(ends, *(landscape.gaps(it, run.objective[0]) for it in (mean, low, high)))


def sampled_steps(k: int, of: int) -> Ints:
    """A few hundred of the steps up to k, in a run of `of` steps, to stand for all in a plot."""
    chosen = _sample(of)
    return np.append(chosen[chosen < k], k)


@lru_cache(maxsize=32)
def _sample(of: int) -> Ints:
    """They crowd at the start, where most happens.

    Each comes with its successor, or a zigzag could be caught always on the same side.
    """
    if of <= 400:
        return np.arange(of)
    spread = np.r_[np.geomspace(1, of, 100), np.linspace(0, of, 130)].astype(np.intp)
    return np.union1d(spread, spread + 1)


def _status(landscape: Landscape, run: Run, k: int) -> Status:
    if run.diverged and k == run.steps:
        return Status.DIVERGED
    if k == 0:
        return Status.READY
    first, now = gaps(landscape, run, np.array([0, k]))
    if now <= _finish_line(landscape, run):
        return Status.ARRIVED
    # Single steps are too noisy to judge by, so two stretches of the way are compared.
    heights = np.log(gaps(landscape, run, (k * _STRETCH).round().astype(np.intp)))
    earlier, _, later = heights.reshape(3, -1).mean(axis=1)
    wobble = np.abs(np.diff(heights)).sum() / 20
    if abs(later - earlier) <= min(wobble, 0.4):
        return Status.HOVERING
    if later < earlier:
        return Status.DESCENDING
    return Status.RISING if now > first else Status.HOVERING


def _finish_line(landscape: Landscape, run: Run) -> float:
    first = float(run.objective[0])
    return max(ARRIVED * (first - landscape.minimum), landscape.gap_floor(first))
