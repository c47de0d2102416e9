"""What an optimizer is: a state, the rule that gives the next state, and how to present them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from msgspec import Struct

from core.arrays import Floats
from core.messages import Message
from core.models import Penalty
from core.optimizers.problem import Batch, Problem


class State(Struct, frozen=True):
    """All that a rule remembers or works out in one step. Each field has a value per weight."""

    w: Floats
    g: Floats  # the gradient that led here

    @classmethod
    def at(cls, w: Floats) -> Self:
        """The state before the first step, when every other field is zero."""
        return cls(w, *[np.zeros_like(w)] * (len(cls.__struct_fields__) - 1))

    @property
    def probe(self) -> Floats:
        """Where the next gradient will be taken."""
        return self.w

    def step(self, batch: Batch, eta: float, k: int) -> "State":
        """The state after step k, counting from 1. A method without a step size ignores `eta`.

        To step several runs at once, each field has a row for each run, and `eta` is a column.
        """
        raise NotImplementedError


class ProximalState(State, frozen=True):
    """For rules that step down the loss alone, and then let the penalty shrink the result."""

    half: Floats  # between the two


class ArithmeticLine(NamedTuple):
    """A line of the arithmetic shown for a step.

    In `sum`, {w} and the other fields of the state stand for their new values, {old_w} and so on
    for their values before the step; there are also {probe}, {eta} and {k}. *w* is a vector's name.
    It ends in " = {field}". `value` works that field out from the ones that its parameters name,
    with `k` last, so that they can be printed with enough digits for the line to hold.
    """

    label: Message
    sum: str
    value: Callable[..., Floats]


def safe_step(problem: Problem, L: float, batch: int | None, memory: float = 1.0) -> float:
    """1/L on all rows, and about 1/(2 max‖xₙ‖²) on one; a batch lies between.

    `memory` is how many times more a batch's noise counts, for a rule that lets it add up.
    """
    design = problem.design
    if batch is not None:
        one_row = design.loss.curvature * design.longest_row + 2 * problem.ridge_strength
        L = memory * one_row / batch + L * (1 - 1 / batch)
    return 1 / L


def distance_step(problem: Problem) -> float:
    """For rules that move each weight by about η: the move that could undo the starting error."""
    design = problem.design
    harm = design.mean_square_reach + problem.ridge_strength * design.weights
    return float(np.sqrt((design.loss_at_zero or 1.0) / harm))


@dataclass(frozen=True, eq=False)
class Method:
    name: str
    title: Message
    state: type[State]
    formula: str  # LaTeX
    arithmetic: tuple[ArithmeticLine, ...]
    # The step as a student's script has it: lines of numpy that use w, eta, k and rows, and
    # gradient(w, rows), loss_gradient(w, rows) and shrink(w, eta). Names in `memory` start at 0.
    code: str = ""
    memory: tuple[str, ...] = ()
    unpenalised_formula: str = ""  # if it is simpler
    suits: Callable[[Penalty], bool] = lambda penalty: penalty.is_smooth  # and so is offered
    batch: int | None = None  # rows a step unless asked otherwise; None is all of them
    any_batch: bool = True
    # Given the problem, L and the batch size. None for a method that has no step size η.
    default_step: Callable[[Problem, float, int | None], float] | None = safe_step
    edge: float = 2.0  # on all rows, it blows up past this many default steps
    adaptive: bool = False  # η is then a distance, and cannot be held against 1/L
    one_weight: bool = False  # a step moves a single weight, and the weights take turns
    mistake: Message | None = None  # why a rule that is being typed cannot run yet

    @property
    def has_eta(self) -> bool:
        return self.default_step is not None


def weight_in_turn(k: int, weights: int) -> int:
    """The weight that step k moves, if they take turns. Step 1 moves the intercept."""
    return (k - 1) % weights
