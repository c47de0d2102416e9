"""The numbers and places of one step, by name."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.arrays import Floats
from core.messages import Message
from core.optimizers.method import ProximalState
from core.optimizers.race import gap_at
from gui.numbers import number
from gui.spec.readings import Place, Reading, Value
from gui.tabs.race.readings import OPTIMUM, PROBLEM_READINGS, gap_digits, reading
from gui.tabs.race.step_arithmetic import printed, row_name
from gui.tabs.race.step_setup import StepSetup
from gui.tabs.shared.phrases import whole

_reading = partial(reading, StepSetup)
_GIVEN = partial(number, digits=4)  # as the arithmetic prints η and the data
_LANDING = (
    "arithmetic",
    "weights/step",
    "weights/shrink",
    "data/after",
    "shrink/result",
    "fan/step",
    "parabola/result",
)
_HALFWAY = *_LANDING, "weights/descent"


def _place(
    title: Message, vector: Callable[[StepSetup], Floats | None], *shown_by: str
) -> Reading[Any]:
    def value(setup: StepSetup) -> Value:
        w = vector(setup)
        return None if w is None else Place(*w[list(setup.pair)].tolist())

    return _reading(title, value, *shown_by, digits=printed, card="weights")


def _entry(
    title: Message, vector: Callable[[StepSetup], Floats | None], axis: int, *shown_by: str
) -> Reading[Any]:
    def value(setup: StepSetup) -> Value:
        w = vector(setup)
        return None if w is None else float(w[setup.pair[axis]])

    return _reading(title, value, *shown_by, digits=printed)


def _of_row(
    title: Message, value: Callable[[StepSetup, int], Value], *shown_by: str, **options: Any
) -> Reading[Any]:
    """About the step's row. A step that sees several rows has no such reading."""

    def of_one(setup: StepSetup) -> Value:
        rows = setup.step.rows
        return value(setup, int(rows[0])) if rows is not None and len(rows) == 1 else None

    return _reading(title, of_one, "arithmetic", *shown_by, **options)


def _before(setup: StepSetup) -> Floats:
    return setup.step.before.w


def _after(setup: StepSetup) -> Floats:
    return setup.step.after.w


def _gradient(setup: StepSetup) -> Floats:
    return setup.step.after.g


def _halfway(setup: StepSetup) -> Floats | None:
    after = setup.step.after
    return after.half if isinstance(after, ProximalState) else None


READINGS = PROBLEM_READINGS | {
    "optimum": OPTIMUM,
    "step": _reading(Message("the number of steps taken"), lambda it: it.step.k, digits=whole),
    "steps": _reading(Message("the length of the run"), lambda it: it.last, digits=whole),
    "eta": _reading(Message("the step size η"), lambda it: it.step.eta, digits=_GIVEN),
    "batch": _reading(
        Message("the batch size"), lambda it: it.plan.batch or it.design.rows, digits=whole
    ),
    "here": _place(Message("the weights before this step"), _before, "arithmetic", "weights/path"),
    "across": _entry(Message("the horizontal weight before this step"), _before, 0, "arithmetic"),
    "up": _entry(Message("the vertical weight before this step"), _before, 1, "arithmetic"),
    "next": _place(Message("where this step lands"), _after, *_LANDING),
    "next-across": _entry(Message("the horizontal weight after this step"), _after, 0, *_LANDING),
    "next-up": _entry(Message("the vertical weight after this step"), _after, 1, *_LANDING),
    "next-all-rows": _place(
        Message("where this step would land on all the examples"),
        lambda it: it.step.all_rows_after.w,
        "weights/all-rows",
        "fan/all-rows",
    ),
    "fan-mean": _reading(
        Message("the mean of the fan's arrows"),
        lambda it: Place(*it.fan.mean.tolist()) if it.fan else None,
        "fan/all-rows",
        "fan/spread",
        "weights/all-rows",
        digits=printed,
        card="fan",
    ),
    "spread": _reading(
        Message("the spread of the fan's arrows"),
        lambda it: it.fan.spread if it.fan else None,
        "fan/spread",
    ),
    "uphill-arrows": _reading(
        Message("the number of the fan's arrows that end uphill"),
        lambda it: it.fan.uphill if it.fan else None,
        "fan/level",
        digits=whole,
    ),
    "halfway": _place(Message("the weights before shrinking"), _halfway, *_HALFWAY),
    "halfway-up": _entry(Message("the vertical weight before shrinking"), _halfway, 1, *_HALFWAY),
    "threshold": _reading(
        Message("the amount of shrinking ηλ/N"),
        lambda it: it.step.threshold,
        "arithmetic",
        "shrink",
        digits=_GIVEN,
    ),
    "gradient-across": _entry(
        Message("the gradient's horizontal entry"), _gradient, 0, "arithmetic"
    ),
    "gradient-up": _entry(Message("the gradient's vertical entry"), _gradient, 1, "arithmetic"),
    "row": _of_row(Message("this step's example"), row_name, "data/batch"),
    "x": _of_row(
        Message("this example's value of the vertical weight's feature"),
        lambda it, row: float(it.design.dense_rows([row])[0, it.pair[1]]),
        digits=_GIVEN,
    ),
    "target": _of_row(
        Message("this example's target"), lambda it, row: float(it.design.t[row]), digits=_GIVEN
    ),
    "prediction": _of_row(
        Message("this example's prediction"),
        lambda it, _: float(it.design.loss.prediction(it.step.scores[:1])[0]),
        digits=printed,
    ),
    "residual": _of_row(
        Message("this example's residual"),
        lambda it, _: float(it.step.residuals[0]),
        "data/residuals",
        digits=printed,
    ),
    "objective": _reading(
        Message("E/N before this step"), lambda it: it.step.error_before, "arithmetic"
    ),
    "next-objective": _reading(
        Message("E/N after this step"), lambda it: it.step.error_after, "arithmetic"
    ),
    "gap": _reading(
        Message("the gap to the minimum"),
        lambda it: gap_at(it.landscape, it.followed, it.step.k),
        "gap",
        digits=gap_digits,
    ),
    "uphill-steps": _reading(
        Message("the number of steps that go uphill"),
        lambda it: it.rises(it.plan),
        "gap/path",
        digits=whole,
    ),
    "companion-uphill-steps": _reading(
        Message("the number of the second optimizer's steps that go uphill"),
        lambda it: it.rises(it.companion),
        "gap/companion",
        digits=whole,
    ),
}
