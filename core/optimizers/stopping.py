"""Rules for when to stop. None of them may look at the optimum, which real problems do not know."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from core.arrays import Bools
from core.messages import Message
from core.optimizers.run import Run

STOP_RULES = {
    "change": Message("Error change"),
    "gradient": Message("Gradient norm"),
    "patience": Message("Patience"),
}


@dataclass(frozen=True)
class Tolerances:
    change: float = 1e-5
    gradient: float = 1e-2
    window: int = 20  # steps over which the error is averaged
    patience: int = 3  # averages in a row that may fail to improve

    @classmethod
    def on_scale(cls, decade: int) -> Self:
        """The defaults, which suit a target that varies by about 1, for one of 10^decade."""
        return cls(cls.change * 100.0**decade, cls.gradient * 10.0**decade)


def stops(run: Run, tolerances: Tolerances) -> dict[str, int | None]:
    """The step at which each rule would first have stopped the run, if it ever would."""
    return {
        "change": _small_change(run, tolerances),
        "gradient": _small_gradient(run, tolerances),
        "patience": _out_of_patience(run, tolerances),
    }


def _small_change(run: Run, tolerances: Tolerances) -> int | None:
    """|E(k) - E(k - 1)| < ε. Where the weights take turns, a whole sweep must change so little."""
    E, lag = run.objective, run.plan.sweep(run.problem.design)
    k = _first(np.abs(E[lag:] - E[:-lag]) < tolerances.change)
    return None if k is None else k + lag


def _small_gradient(run: Run, tolerances: Tolerances) -> int | None:
    """‖∇E‖ < ε, on all the rows"""
    return None if run.gradient_norm is None else _first(run.gradient_norm < tolerances.gradient)


def _out_of_patience(run: Run, tolerances: Tolerances) -> int | None:
    """Several averages of the error in a row have each failed to beat the best before by ε."""
    window, patience = tolerances.window, tolerances.patience
    count = run.steps // window
    if count <= patience:
        return None
    averages = run.objective[1 : count * window + 1].reshape(count, window).sum(axis=1) / window
    failed = averages[1:] > np.minimum.accumulate(averages)[:-1] - tolerances.change
    streak = _first(failed, patience)
    return None if streak is None else (streak + patience + 1) * window


def _first(fired: Bools, in_a_row: int = 1) -> int | None:
    k = fired.tobytes().find(b"\1" * in_a_row)
    return None if k < 0 else k
