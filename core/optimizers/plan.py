"""One optimizer with all its settings, and the checks on them."""

import math
from dataclasses import dataclass
from fractions import Fraction
from numbers import Integral, Real

from core import limits
from core.arrays import Ints
from core.messages import InputError
from core.optimizers.design import Design
from core.optimizers.method import Method, ProximalState
from core.optimizers.problem import Problem
from core.optimizers.rules import methods_for
from core.optimizers.sampling import drawn_rows
from core.optimizers.schedules import SCHEDULES


@dataclass(frozen=True)
class Plan:
    method: Method
    eta: float | None  # None for a method that has no step size
    steps: int
    batch: int | None = None  # None is all the rows, with nothing drawn
    schedule: str = "constant"
    shuffled: bool = False  # go through shuffled epochs, rather than draw with replacement
    seed: int = 0

    def rows(self, design: Design, first: int, last: int) -> Ints | None:
        """The batches that lead from step `first` to step `last`."""
        if self.batch is None:
            return None
        return drawn_rows(design.rows, self.batch, self.shuffled, self.seed, first, last)

    def sweep(self, design: Design) -> int:
        """How many steps it takes to move every weight."""
        return design.weights if self.method.one_weight else 1

    def cost(self, design: Design) -> Fraction:
        """The work of a step, in rows. One column of the data counts as its share of them."""
        return Fraction(self.batch or design.rows, self.sweep(design))


def shrinks(problem: Problem, plan: Plan) -> bool:
    """Whether the penalty acts by a proximal step, rather than through the gradient."""
    return problem.is_penalised and issubclass(plan.method.state, ProximalState)


def most_steps(design: Design) -> int:
    return limits.WIDE_STEPS if design.weights - 1 > limits.WIDE_FEATURES else limits.STEPS


def batch_for(method: Method, design: Design, asked: int | None = None) -> int | None:
    """The batch size asked for, or else the method's own. None stands for all the rows."""
    if asked is None:
        # A usual batch that took in most of a small data set would show nothing of sampling.
        return method.batch and min(method.batch, max(1, design.rows // 4))
    if not _is_whole(asked, 1, design.rows):
        raise InputError(
            "The batch size must be a whole number from 1 to the {rows:,} rows, not {batch}.",
            rows=design.rows,
            batch=asked,
        )
    if asked == design.rows:
        return None
    if not method.any_batch:
        raise InputError("{method} always uses all the rows.", method=method.title)
    return int(asked)


def default_step(method: Method, problem: Problem, L: float, batch: int | None) -> float | None:
    """A step size that suits the data and the batch, rounded down to two digits."""
    if method.default_step is None:
        return None
    return _rounded_down(method.default_step(problem, L, batch))


def _rounded_down(value: float) -> float:
    exponent = math.floor(math.log10(value)) - 1
    return float(f"{math.floor(value / 10.0**exponent * (1 + 1e-12))}e{exponent}")


def check(plan: Plan, problem: Problem) -> None:
    if mistake := plan.method.mistake:
        raise InputError(mistake.template, **mistake.fields)
    if not problem.is_smooth and not plan.method.suits(problem.penalty):
        raise InputError(
            "{method} needs a gradient, and this penalty has none where a weight is 0. "
            "Use {others}.",
            method=plan.method.title,
            others=", ".join(method.name for method in methods_for(problem.penalty)),
        )
    if not plan.method.has_eta:
        if plan.eta is not None or plan.schedule != "constant":
            raise InputError(
                "{method} has no step size. Give None for it, and no schedule.",
                method=plan.method.title,
            )
    elif not (isinstance(plan.eta, Real) and 0 < plan.eta < math.inf):
        raise InputError(
            "The step size η must be a finite number above 0, not {eta}.", eta=plan.eta
        )
    if not _is_whole(plan.steps, 0, most_steps(problem.design)):
        raise InputError(
            "On this data a run takes a whole number of steps from 0 to {most:,}, not {steps}.",
            most=most_steps(problem.design),
            steps=plan.steps,
        )
    if plan.schedule not in SCHEDULES:
        raise InputError(
            "There is no schedule {name}. Choose from {names}.",
            name=plan.schedule,
            names=", ".join(SCHEDULES),
        )
    if not _is_whole(plan.seed, 0, 2**32 - 1):
        raise InputError(
            "The seed must be a whole number from 0 to 4,294,967,295, not {seed}.", seed=plan.seed
        )


def _is_whole(value: object, low: int, high: int) -> bool:
    return isinstance(value, Integral) and low <= int(value) <= high
