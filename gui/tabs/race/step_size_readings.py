"""The numbers of the Step size view, by name.

"slow-change-steps" is the step at which the Error change rule stops the slow run.
"""

from functools import partial
from typing import Any

from core.messages import Message
from core.optimizers.race import gap_at
from core.optimizers.run import Run
from core.optimizers.stopping import STOP_RULES
from gui.spec.readings import Reading
from gui.tabs.race.readings import OPTIMUM, PROBLEM_READINGS, gap_digits, reading
from gui.tabs.race.step_size_setup import StepSizeSetup
from gui.tabs.shared.phrases import whole

_reading = partial(reading, StepSizeSetup)
_RUNS = {
    "slow": Message("slow"),
    "good": Message("good"),
    "oscillating": Message("oscillating"),
    "chosen": Message("your η"),
}


def _run(key: str, setup: StepSizeSetup) -> Run | None:
    if key == "chosen":
        return next(it.run for it in setup.traces if it.run.plan == setup.plan)
    return next((it.run for it in setup.traces if it.key == key), None)


def _eta(key: str, setup: StepSizeSetup) -> float | None:
    return run.plan.eta if (run := _run(key, setup)) else None


def _steps(key: str, rule: str, setup: StepSizeSetup) -> int | None:
    return setup.stops(run)[rule] if (run := _run(key, setup)) else None


def _gap(key: str, rule: str, setup: StepSizeSetup) -> float | None:
    run, k = _run(key, setup), _steps(key, rule, setup)
    return None if run is None or k is None else gap_at(setup.landscape, run, k)


def _of_run(key: str, run: Message) -> dict[str, Reading[Any]]:
    title = Message("the η of the run “{run}”", run=run)
    found = {f"{key}-eta": _reading(title, partial(_eta, key), "stops")}
    for rule, name in STOP_RULES.items():
        shown = "stops", f"gap/{rule}", f"sweep/{rule}"
        steps = Message("the step at which {rule} stops the run “{run}”", rule=name, run=run)
        gap = Message("the gap at which {rule} stops the run “{run}”", rule=name, run=run)
        found |= {
            f"{key}-{rule}-steps": _reading(
                steps, partial(_steps, key, rule), *shown, digits=whole
            ),
            f"{key}-{rule}-gap": _reading(gap, partial(_gap, key, rule), *shown, digits=gap_digits),
        }
    return found


READINGS = PROBLEM_READINGS | {
    "optimum": OPTIMUM,
    **{name: it for key, run in _RUNS.items() for name, it in _of_run(key, run).items()},
}
