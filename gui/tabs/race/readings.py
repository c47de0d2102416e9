"""The readings that the views share, and how to declare one in terms of a view's setup."""

from collections.abc import Callable
from functools import partial
from typing import Any, TypeVar

from core.messages import Message
from gui.numbers import number
from gui.spec.context import Context
from gui.spec.readings import Place, Reading, Value
from gui.tabs.race.settings import Setup
from gui.tabs.shared.phrases import whole

T = TypeVar("T", bound=Setup)

gap_digits = partial(number, digits=2)


def reading(
    kind: Callable[[Context[Any]], T],
    title: Message,
    value: Callable[[T], Value],
    *shown_by: str,
    digits: Callable[[float], str] = number,
    card: str = "",
) -> Reading[Any]:
    return Reading(title, lambda context: value(kind(context)), digits, card, shown_by)


_of_problem = partial(reading, Setup)

PROBLEM_READINGS = {
    "rows": _of_problem(
        Message("the number of training examples"), lambda it: it.design.rows, digits=whole
    ),
    "lam": _of_problem(Message("the penalty's strength λ"), lambda it: it.problem.lam),
    "L": _of_problem(Message("the largest curvature L"), lambda it: it.curvature.L, "curvature"),
    "mu": _of_problem(Message("the smallest curvature μ"), lambda it: it.curvature.mu, "curvature"),
    "safe-eta": _of_problem(Message("the step size 1/L"), lambda it: 1 / it.curvature.L),
    "edge": _of_problem(Message("the step size 2/L"), lambda it: 2 / it.curvature.L, "sweep"),
    "optimum-zeros": _of_problem(
        Message("the number of weights that are 0 at the optimum"),
        lambda it: it.landscape.zeros,
        digits=whole,
    ),
}
OPTIMUM = _of_problem(
    Message("the optimum"),
    lambda it: Place(*it.landscape.optimum[list(it.pair)].tolist()),
    "weights/optimum",
    "weights/contours",
    "bars/optimum",
    card="weights",
)
