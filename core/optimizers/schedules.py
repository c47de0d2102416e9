"""How the step size changes as a run goes on."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.messages import Message


class Schedule(NamedTuple):
    title: Message
    factor: Callable[[Ints], Floats]  # of η, at steps k = 1, 2, …
    divisor: str = ""  # the same in print, given k and how far η has been `halved`
    code: str = "first_eta"  # the η of step k, in a student's script
    halves: bool = False


def _one(k: Ints) -> Floats:
    return np.ones(len(k))


SCHEDULES = {
    "constant": Schedule(Message("Constant η"), _one),
    "sqrt": Schedule(Message("1/√k"), lambda k: 1 / np.sqrt(k), "√{k}", "first_eta / np.sqrt(k)"),
    "inverse": Schedule(Message("1/k"), lambda k: 1 / k, "{k}", "first_eta / k"),
    "halving": Schedule(
        Message("Halve on stall"), _one, "{halved}", "first_eta / 2**halvings", halves=True
    ),
}


class Halving(NamedTuple):
    """Halve η when the mean error over the later half of a wait is no lower than over the earlier.

    Each halving doubles the wait, since half the step needs twice as long to show progress.
    With a fixed wait, noise alone would halve η again and again, and freeze the run.
    """

    halved_at: tuple[int, ...] = ()
    wait: int = 20
    next_review: int = 20

    def reviewed(self, objective: Floats) -> "Halving":
        k = self.next_review
        earlier, later = objective[k - self.wait + 1 : k + 1].reshape(2, -1).mean(axis=1)
        if later < earlier:
            return self._replace(next_review=k + self.wait)
        return Halving((*self.halved_at, k), 2 * self.wait, k + 2 * self.wait)


def step_sizes(eta: float | None, schedule: str, halved_at: tuple[int, ...], k: Ints) -> Floats:
    """The η of steps `k`, where step 1 is the first. It is NaN for a method that has none."""
    if eta is None:
        return np.full(len(k), np.nan)
    halvings = np.searchsorted(halved_at, k)
    return np.asarray(eta * SCHEDULES[schedule].factor(k) / 2.0**halvings)
