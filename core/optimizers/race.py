"""How runs from one start stand against each other."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

import numpy as np

from core.arrays import Floats, Ints
from core.messages import Message
from core.optimizers.design import Design
from core.optimizers.landscape import Landscape
from core.optimizers.plan import most_steps
from core.optimizers.run import Run

ARRIVED = 1e-9  # of the starting gap


class Status(Enum):
    READY = Message("at the start")
    DESCENDING = Message("descending")
    HOVERING = Message("hovering")
    RISING = Message("rising")
    ARRIVED = Message("at the optimum")
    DIVERGED = Message("diverged")


@dataclass(frozen=True, eq=False)
class Standing:
    steps: int
    gap: float
    rows_touched: int
    epochs: float
    zeros: int
    status: Status


def steps_for_rows(design: Design, batches: Sequence[int | None], rows: int) -> list[int]:
    """How many steps each batch size gets for the same work. The limit on steps cuts all alike."""
    sizes = [batch or design.rows for batch in batches]
    rows = min(rows, most_steps(design) * min(sizes))
    return [rows // size for size in sizes]


def standing(landscape: Landscape, run: Run, k: int) -> Standing:
    """After k steps, or as many of them as the run has taken."""
    k = min(k, run.steps)
    rows = k * run.rows_per_step
    return Standing(
        steps=k,
        gap=float(gaps(landscape, run, np.array(k))),
        rows_touched=rows,
        epochs=rows / landscape.problem.design.rows,
        zeros=int(run.zeros[k]),
        status=_status(landscape, run, k),
    )


def ranked(standings: Sequence[Standing]) -> list[int]:
    """The entrants' numbers, smallest gap first, with any that diverged last."""
    keys = [(entry.status is Status.DIVERGED, entry.gap) for entry in standings]
    return sorted(range(len(keys)), key=keys.__getitem__)


def gaps(landscape: Landscape, run: Run, steps: Ints) -> Floats:
    """How far E/N is above its minimum at those steps."""
    return landscape.gaps(run.objective[steps], run.objective[0])


def sampled_steps(k: int, of: int, most: int = 400) -> Ints:
    """About `most` of the steps up to k, in a run of `of` steps, to stand for them all in a plot.

    They crowd at the start, where most happens, and stay the same as k grows. Each comes with its
    successor, or a zigzag could be caught always on the same side.
    """
    if of <= most:
        return np.arange(k + 1)
    spread = np.r_[np.geomspace(1, of, most // 4), np.linspace(0, of, most // 3)].astype(np.intp)
    chosen = np.r_[spread, spread + 1]
    return np.union1d(chosen[chosen < k], k)


def _status(landscape: Landscape, run: Run, k: int) -> Status:
    if run.diverged and k == run.steps:
        return Status.DIVERGED
    if k == 0:
        return Status.READY
    first, now = gaps(landscape, run, np.array([0, k]))
    if now <= max(ARRIVED * first, landscape.gap_floor(run.objective[0])):
        return Status.ARRIVED
    # The last two quarters of the way are compared, since single steps are too noisy to judge by.
    recent = gaps(landscape, run, np.linspace(k // 2, k, 200).round().astype(np.intp))
    earlier, later = np.log(recent).reshape(2, -1).mean(axis=1)
    if abs(later - earlier) <= np.abs(np.diff(np.log(recent))).sum() / 20:
        return Status.HOVERING
    if later < earlier:
        return Status.DESCENDING
    return Status.RISING if now > first else Status.HOVERING
