"""Step size: how does η change a run, and when should the run stop?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, ClassVar

import numpy as np
from msgspec import Meta

from core.messages import Message
from core.optimizers.plan import Plan, shrinks
from core.optimizers.race import gap_at
from core.optimizers.run import Run
from core.optimizers.stopping import STOP_RULES, Tolerances, stops
from core.optimizers.typical_steps import TypicalSteps, sweeping, typical_steps
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row, Span, Table
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.controls import Control, Heading, More, Number, Slider
from gui.spec.marks import Line, Mark, Points, Rule, Symbol, Zone
from gui.spec.premises import presume
from gui.spec.readings import Reading, Value
from gui.spec.view import View
from gui.tabs.race import premises
from gui.tabs.race.controls import (
    advice_controls,
    entrant_controls,
    penalty_controls,
    run_controls,
    steps_control,
)
from gui.tabs.race.entrant import MethodName, SoloSettings, plan_of, title_of
from gui.tabs.race.formulas import rule_formula
from gui.tabs.race.plane import weights_card
from gui.tabs.race.readings import OPTIMUM, PROBLEM_READINGS, gap_digits, reading
from gui.tabs.race.settings import Setup
from gui.tabs.race.traces import Trace, gap_axis, gap_card, gap_marks, gap_text
from gui.tabs.shared.phrases import cell, whole

SYMBOLS: dict[str, Symbol] = {"change": "cross", "gradient": "diamond", "patience": "ring"}
COLORS: tuple[Color, ...] = ("sky", "green", "orange", "pink")
KEYS = TypicalSteps._fields

MOST_SWEPT = 24  # further step sizes, where runs are quick
SWEPT_STEPS = 96_000  # that they share
SHORT_RUN = 10_000

Tolerance = Annotated[float, Meta(ge=1e-40, le=1e40)]


class StepSizeSettings(SoloSettings, frozen=True):
    data_bound: ClassVar[tuple[str, ...]] = (*SoloSettings.data_bound, "change", "gradient")

    method: MethodName = "gd"
    change: Tolerance | None = None
    gradient: Tolerance | None = None
    window: Annotated[int, Meta(ge=1, le=100_000)] = Tolerances.window
    patience: Annotated[int, Meta(ge=1, le=100)] = Tolerances.patience


def controls(context: Context[StepSizeSettings]) -> list[Control]:
    setup, settings = Setup(context), context.settings
    usual, now = Tolerances.on_scale(setup.design.decade), _tolerances(setup, settings)
    return [
        *advice_controls(setup),
        *entrant_controls(setup, settings.entrant, tr("Method")),
        Heading(tr("Stop when below")),
        Slider(
            "change",
            tr("Error change ε"),
            tr("Stop once a step changes the error by less than this. Patience uses it too."),
            value=now.change,
            span=(1e-5 * usual.change, 1e4 * usual.change),
            log=True,
        ),
        Slider(
            "gradient",
            tr("Gradient norm"),
            tr("Stop once the gradient on all the rows is shorter than this."),
            value=now.gradient,
            span=(1e-4 * usual.gradient, 100 * usual.gradient),
            log=True,
        ),
        Number(
            "patience",
            tr("Patience"),
            tr("Stop once this many averages of the error in a row bring no gain."),
        ),
        More(),
        Number(
            "window", tr("Average over"), tr("How many steps go into each average of the error.")
        ),
        *penalty_controls(setup),
        steps_control(setup, _plan(setup, settings).steps),
        *run_controls(setup),
    ]


def board(context: Context[StepSizeSettings]) -> Board:
    setup, settings = Setup(context), context.settings
    plan = _plan(setup, settings)
    traces = _traces(setup, plan)
    fired = _stops(setup, [trace.run for trace in traces], _tolerances(setup, settings))
    # The first steps show how each run behaves; all of them would be a tangle.
    shown = min(plan.steps, 150 if plan.batch and setup.design.weights > 2 else 30)
    paths = [trace._replace(k=shown) for trace in traces]
    subtitle = tr("the first {count} steps", count=shown)
    return Board(
        Row(
            Column(
                weights_card(setup, subtitle, paths[::-1]),
                _sweep_card(setup, settings, traces),
                shares=(58, 42),
            ),
            Column(_gap_card(setup, traces, fired), _table(setup, traces, fired), shares=(63, 37)),
            shares=(43, 57),
        ),
        rule_formula(setup.problem, plan),
    )


def _plan(setup: Setup, settings: StepSizeSettings) -> Plan:
    plan = plan_of(setup, settings.entrant, 0)
    return replace(
        plan, steps=setup.steps(2000 if plan.batch and setup.design.is_factored else 600)
    )


def _tolerances(setup: Setup, settings: StepSizeSettings) -> Tolerances:
    usual = Tolerances.on_scale(setup.design.decade)
    change, gradient = settings.change or usual.change, settings.gradient or usual.gradient
    return Tolerances(change, gradient, settings.window, settings.patience)


def _is_textbook(setup: Setup, plan: Plan) -> bool:
    """A falling η, or a subgradient's chatter, changes which step size does well."""
    return plan.schedule == "constant" and (setup.problem.is_smooth or shrinks(setup.problem, plan))


def _traces(setup: Setup, plan: Plan) -> list[Trace]:
    """The four typical step sizes, and the chosen η last unless it is one of them."""
    etas = typical_steps(plan.method, setup.problem, setup.curvature.L, plan.batch)
    largest = tr("too large") if plan.method.adaptive else tr("diverging")
    # On batches the edge of stability is only an estimate, so the run itself has the last word.
    run = setup.run(replace(plan, eta=etas.diverging), gradient_norm=True)
    if not plan.method.adaptive and run.finished and run.objective[-1] <= run.objective[0]:
        largest = tr("very large")
    names = tr("slow"), tr("good"), tr("oscillating"), largest
    if not _is_textbook(setup, plan):
        names = tr("small"), tr("default"), tr("large"), tr("very large")
    shown = list(zip(etas, names, COLORS, KEYS, strict=True))
    if plan.eta not in etas:
        shown.append((plan.eta, tr("your η"), "ink", "chosen"))
    return [
        Trace(setup.run(replace(plan, eta=eta), gradient_norm=True), plan.steps, name, color, key)
        for eta, name, color, key in shown
    ]


def _gap_card(
    setup: Setup, traces: Sequence[Trace], fired: Sequence[dict[str, int | None]]
) -> Card:
    plan = traces[0].run.plan
    marks = [mark for trace in traces for mark in gap_marks(setup, trace)]
    for rule, title in STOP_RULES.items():
        found = [
            (trace, k)
            for trace, it in zip(traces, fired, strict=True)
            if (k := it[rule]) is not None
        ]
        heights = [gap_at(setup.landscape, trace.run, k) for trace, k in found]
        names = [trace.name for trace, _ in found]
        places = [k for _, k in found]
        marks.append(
            Points(places, heights, 11, SYMBOLS[rule], names, name=tr(title), legend=True, key=rule)
        )
    x = Axis(tr("step"), (0, plan.steps), whole=True)
    converges = not plan.batch and _is_textbook(setup, plan)
    y = gap_axis(setup, (12 if setup.design.is_factored else 6) if converges else 4)
    subtitle = tr("marks: where each rule stops {method}", method=title_of(plan))
    return gap_card(traces, subtitle, marks, x, y)


def _table(setup: Setup, traces: Sequence[Trace], fired: Sequence[dict[str, int | None]]) -> Card:
    def stop(run: Run, k: int | None) -> Span:
        if k is not None:
            return Span(f"{k:,}  ({gap_text(setup, run, k)})", value=k)
        return Span(tr("diverged") if run.diverged else tr("not yet"), "muted")

    rows = [
        [
            Span(trace.name, trace.color, bold=True),
            cell(trace.run.plan.eta),
            *(stop(trace.run, k) for k in steps.values()),
        ]
        for trace, steps in zip(traces, fired, strict=True)
    ]
    header = ["", "η", *map(tr, STOP_RULES.values())]
    table = Table(header, rows, click=lambda row, _: {"eta": traces[row].run.plan.eta})
    return Card(tr("Steps to stop"), tr("in brackets: the true gap there"), table, key="stops")


def _sweep_card(setup: Setup, settings: StepSizeSettings, traces: Sequence[Trace]) -> Card:
    runs, L = [trace.run for trace in traces[:4]], setup.curvature.L
    plan, chosen = runs[0].plan, plan_of(setup, settings.entrant, 0).eta
    low, high = plan.eta / 2, max(1.6 * runs[-1].plan.eta, 0 if plan.method.adaptive else 4 / L)
    if setup.design.is_factored and all(run.finished for run in runs):
        etas = np.geomspace(low, high, min(MOST_SWEPT, SWEPT_STEPS // plan.steps))
        runs += setup.context.watch(sweeping, setup.problem, plan, etas, setup.start_weights).value
    runs.sort(key=lambda run: run.plan.eta)
    fired = _stops(setup, runs, _tolerances(setup, settings))

    marks: list[Mark] = []
    if blown := [run.plan.eta for run in runs if run.diverged]:
        marks.append(Zone((blown[0], high), color="pink", opacity=0.12, key="diverging"))
    for rule, title in STOP_RULES.items():
        steps = [np.nan if it[rule] is None else max(it[rule] or 0, 1) for it in fired]
        swept = [run.plan.eta for run in runs]
        marks += [
            Line(swept, steps, 1.2, color="grey", key=rule),
            Points(
                swept, steps, 7, SYMBOLS[rule], color="muted", name=tr(title), legend=True, key=rule
            ),
        ]
    if not plan.method.adaptive:
        marks += [_mark(1 / L, "1/L"), _mark(2 / L, "2/L")]
    marks.append(Rule(x=chosen, drag=lambda at: {"eta": float(f"{at.x:.3g}")}, key="chosen"))
    plot = Plot(
        marks, Axis("η", (low, high), log=True), Axis(tr("steps"), (1, plan.steps * 1.5), log=True)
    )
    return Card(tr("Steps against η"), tr("shaded: diverges") if blown else "", plot, key="sweep")


def _mark(eta: float, text: str) -> Rule:
    return Rule(
        x=eta, dash="dashed", text=text, color="blue", click=lambda _: {"eta": eta}, key="limits"
    )


def _stops(
    setup: Setup, runs: Sequence[Run], tolerances: Tolerances
) -> list[dict[str, int | None]]:
    """To stop a run that is blowing up is no success, so that counts as no stop."""

    def of(run: Run) -> dict[str, int | None]:
        if run.steps > SHORT_RUN:  # a shorter one is quicker to search again than to look up
            return dict(setup.about(run)(stops, run, tolerances))
        return stops(run, tolerances)

    return [dict.fromkeys(STOP_RULES) if run.diverged else of(run) for run in runs]


def _outcome(setup: Setup, settings: StepSizeSettings, trace: Trace, rule: str) -> str:
    k = stops(trace.run, _tolerances(setup, settings))[rule]
    if k is None:
        return tr("does not stop within {steps:,} steps", steps=trace.run.steps)
    return tr(
        "stops at step {step:,} (gap {gap})",
        step=k,
        gap=number(gap_at(setup.landscape, trace.run, k), 2),
    )


def _why_steps_differ(context: Context[StepSizeSettings]) -> str:
    setup, settings = Setup(context), context.settings
    presume(
        premises.follows(setup, settings.entrant, "gd"),
        premises.constant_step(settings.entrant),
        premises.strongly_convex(setup),
    )
    slow, good, *_ = _traces(setup, _plan(setup, settings))
    return tr(
        "The error is convex, so every η below 2/L = {edge} leads to the same minimum. But a step "
        "removes only a share ημ of the distance along the flattest direction, so a much smaller η "
        "needs many more steps. Close to 2/L it zigzags, and slows again.\n"
        "By the Error change rule, η = {slow_eta} {slow}, and η = {good_eta} {good}.",
        edge=number(2 / setup.curvature.L),
        slow_eta=number(slow.run.plan.eta),
        slow=_outcome(setup, settings, slow, "change"),
        good_eta=number(good.run.plan.eta),
        good=_outcome(setup, settings, good, "change"),
    )


def _how_to_stop(context: Context[StepSizeSettings]) -> str:
    setup, settings = Setup(context), context.settings
    presume(premises.follows(setup, settings.entrant, "sgd", "minibatch"), premises.smooth(setup))
    slow, *_ = _traces(setup, _plan(setup, settings))
    return tr(
        "One SGD step changes the error by a random amount, which can be tiny by chance far from "
        "the minimum. Average the error over many steps, and stop when several averages in a row "
        "bring no gain; or check the full gradient now and then.\n"
        "At η = {eta}, the Error change rule {change}, while the Patience rule {patience}.",
        eta=number(slow.run.plan.eta),
        change=_outcome(setup, settings, slow, "change"),
        patience=_outcome(setup, settings, slow, "patience"),
    )


def _readings() -> dict[str, Reading[Any]]:
    """Such as "slow-change-steps": when the slow run stops by the Error change rule."""

    def run_of(setup: Setup, key: str) -> Run:
        plan = _plan(setup, setup.context.settings)
        etas = {it.key: it.run.plan.eta for it in _traces(setup, plan)} | {"chosen": plan.eta}
        return setup.run(replace(plan, eta=etas[key]), gradient_norm=True)

    def eta(key: str, setup: Setup) -> Value:
        return run_of(setup, key).plan.eta

    def steps(key: str, rule: str, setup: Setup) -> int | None:
        return _stops(setup, [run_of(setup, key)], _tolerances(setup, setup.context.settings))[0][
            rule
        ]

    def gap(key: str, rule: str, setup: Setup) -> Value:
        k = steps(key, rule, setup)
        return None if k is None else gap_at(setup.landscape, run_of(setup, key), k)

    runs = {
        "slow": Message("slow"),
        "good": Message("good"),
        "oscillating": Message("oscillating"),
        "chosen": Message("your η"),
    }
    found = PROBLEM_READINGS | {"optimum": OPTIMUM}
    for key, run in runs.items():
        title = Message("the η of the run “{run}”", run=run)
        found[f"{key}-eta"] = reading(Setup, title, partial(eta, key), "stops")
        for rule, name in STOP_RULES.items():
            title = Message("the step at which {rule} stops the run “{run}”", rule=name, run=run)
            shown = "stops", f"gap/{rule}", f"sweep/{rule}"
            value = partial(steps, key, rule)
            found[f"{key}-{rule}-steps"] = reading(Setup, title, value, *shown, digits=whole)
            title = Message("the gap at which {rule} stops the run “{run}”", rule=name, run=run)
            found[f"{key}-{rule}-gap"] = reading(
                Setup, title, partial(gap, key, rule), *shown, digits=gap_digits
            )
    return found


VIEW = View(
    "race.step-size",
    Message("Step size"),
    Message("How does η change a run, and when should the run stop?"),
    StepSizeSettings,
    controls,
    board,
    answers={"why-steps-differ": _why_steps_differ, "how-to-stop": _how_to_stop},
    readings=_readings(),
)
