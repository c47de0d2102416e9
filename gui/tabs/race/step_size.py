"""Step size: how does η change a run, and when should the run stop?"""

from collections.abc import Sequence

import numpy as np

from core.messages import Message
from core.optimizers.race import gap_at
from core.optimizers.run import Run
from core.optimizers.stopping import STOP_RULES, Tolerances, stops
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Notice, Plot, Row, Span, Table
from gui.spec.context import Context
from gui.spec.controls import Control, Heading, More, Number, Slider
from gui.spec.marks import Line, Mark, Points, Rule, Symbol, Zone
from gui.spec.premises import presume
from gui.spec.view import View
from gui.tabs.race import premises
from gui.tabs.race.controls import (
    advice_controls,
    entrant_controls,
    penalty_controls,
    run_controls,
    steps_control,
)
from gui.tabs.race.entrant import title_of
from gui.tabs.race.formulas import rule_formula
from gui.tabs.race.plane import weights_card
from gui.tabs.race.scripts import step_size_script
from gui.tabs.race.step_size_readings import READINGS
from gui.tabs.race.step_size_setup import StepSizeSettings, StepSizeSetup
from gui.tabs.race.traces import Trace, eta_cell, gap_axis, gap_card, gap_marks, gap_text

SYMBOLS: dict[str, Symbol] = {"change": "cross", "gradient": "diamond", "patience": "ring"}


def controls(context: Context[StepSizeSettings]) -> list[Control]:
    setup, settings = StepSizeSetup(context), context.settings
    usual, now = Tolerances.on_scale(setup.design.decade), setup.tolerances
    return [
        *advice_controls(setup),
        *entrant_controls(setup, settings.entrant),
        Heading(tr("Stopping rules")),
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
        steps_control(setup, setup.plan.steps),
        *run_controls(setup),
    ]


def board(context: Context[StepSizeSettings]) -> Board:
    setup = StepSizeSetup(context)
    plan, traces = setup.plan, setup.traces
    fired = [setup.stops(trace.run) for trace in traces]
    # The first steps show how each run behaves; all of them would be a tangle.
    shown = min(plan.steps, 150 if plan.batch and setup.design.weights > 2 else 30)
    paths = [trace._replace(k=shown) for trace in traces]
    subtitle = tr("the first {count} steps", count=shown)
    weights = context.card("weights", weights_card, setup, subtitle, paths[::-1])
    gaps = context.card("gap", _gap_card, setup, traces, fired)
    return Board(
        Row(
            Column(weights, context.card("sweep", _sweep_card, setup), shares=(58, 42)),
            Column(gaps, context.card("stops", _table, setup, traces, fired), shares=(63, 37)),
            shares=(43, 57),
        ),
        rule_formula(setup.problem, plan),
    )


def _gap_card(
    setup: StepSizeSetup, traces: Sequence[Trace], fired: Sequence[dict[str, int | None]]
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
    converges = not plan.batch and setup.is_textbook
    y = gap_axis(setup, (12 if setup.design.is_factored else 6) if converges else 4)
    subtitle = tr("marks: where each rule stops {method}", method=title_of(plan))
    return gap_card(traces, subtitle, marks, x, y)


def _table(
    setup: StepSizeSetup, traces: Sequence[Trace], fired: Sequence[dict[str, int | None]]
) -> Card:
    def stop(run: Run, k: int | None) -> Span:
        if k is not None:
            return Span(f"{k:,}  ({gap_text(setup, run, k)})", value=k)
        return Span(tr("diverged") if run.diverged else tr("not yet"), "muted")

    rows = [
        [
            Span(trace.name, trace.color, bold=True),
            eta_cell(trace.run.plan),
            *(stop(trace.run, k) for k in steps.values()),
        ]
        for trace, steps in zip(traces, fired, strict=True)
    ]
    header = ["", "η", *map(tr, STOP_RULES.values())]
    table = Table(header, rows, click=lambda row, _: {"eta": traces[row].run.plan.eta})
    return Card(tr("Steps to stop"), tr("in brackets: the true gap there"), table, key="stops")


def _sweep_card(setup: StepSizeSetup) -> Card:
    plan, L, title = setup.plan, setup.curvature.L, tr("Steps against η")
    if not plan.eta:
        text = tr("{method} has no step size to choose.", method=title_of(plan))
        return Card(title, "", Notice(text), key="sweep")
    runs = sorted(setup.swept, key=lambda run: run.plan.eta or 0)
    etas, fired = [run.plan.eta or 0 for run in runs], [setup.stops(run) for run in runs]

    marks: list[Mark] = []
    if blown := [eta for eta, run in zip(etas, runs, strict=True) if run.diverged]:
        marks.append(Zone((blown[0], setup.span[1]), color="pink", opacity=0.12, key="diverging"))
    for rule, name in STOP_RULES.items():
        steps = [np.nan if it[rule] is None else max(it[rule] or 0, 1) for it in fired]
        marks += [
            Line(etas, steps, 1.2, color="grey", key=rule),
            Points(
                etas, steps, 7, SYMBOLS[rule], color="muted", name=tr(name), legend=True, key=rule
            ),
        ]
    if not plan.method.adaptive:
        marks += [_mark(1 / L, "1/L"), _mark(2 / L, "2/L")]
    marks.append(Rule(x=plan.eta, drag=lambda at: {"eta": float(f"{at.x:.3g}")}, key="chosen"))
    x, y = Axis("η", setup.span, log=True), Axis(tr("steps"), (1, plan.steps * 1.5), log=True)
    return Card(title, tr("shaded: diverges") if blown else "", Plot(marks, x, y), key="sweep")


def _mark(eta: float, text: str) -> Rule:
    return Rule(
        x=eta, dash="dashed", text=text, color="blue", click=lambda _: {"eta": eta}, key="limits"
    )


def _outcome(setup: StepSizeSetup, trace: Trace, rule: str) -> str:
    k = stops(trace.run, setup.tolerances)[rule]
    if k is None:
        return tr("does not stop within {steps:,} steps", steps=trace.run.steps)
    return tr(
        "stops at step {step:,} (gap {gap})",
        step=k,
        gap=number(gap_at(setup.landscape, trace.run, k), 2),
    )


def _why_steps_differ(context: Context[StepSizeSettings]) -> str:
    setup, settings = StepSizeSetup(context), context.settings
    presume(
        premises.follows(setup, settings.entrant, "gd"),
        premises.constant_step(settings.entrant),
        premises.squared_error(setup),
        premises.strongly_convex(setup),
    )
    slow, good, *_ = setup.traces
    return tr(
        "The objective is convex, so every η below 2/L = {edge} leads to the same minimum. But a "
        "step removes only a share ημ of the distance along the flattest direction, so a much "
        "smaller η needs many more steps. Close to 2/L it zigzags, and slows again.\n"
        "By the Error change rule, η = {slow_eta} {slow}, and η = {good_eta} {good}.",
        edge=number(2 / setup.curvature.L),
        slow_eta=number(slow.run.plan.eta or 0),
        slow=_outcome(setup, slow, "change"),
        good_eta=number(good.run.plan.eta or 0),
        good=_outcome(setup, good, "change"),
    )


def _how_to_stop(context: Context[StepSizeSettings]) -> str:
    setup, settings = StepSizeSetup(context), context.settings
    presume(premises.follows(setup, settings.entrant, "sgd", "minibatch"), premises.smooth(setup))
    slow, *_ = setup.traces
    return tr(
        "One SGD step changes the error by a random amount, which can be tiny by chance far from "
        "the minimum. Average the error over many steps, and stop when several averages in a row "
        "bring no gain; or check the full gradient now and then.\n"
        "At η = {eta}, the Error change rule {change}, while the Patience rule {patience}.",
        eta=number(slow.run.plan.eta or 0),
        change=_outcome(setup, slow, "change"),
        patience=_outcome(setup, slow, "patience"),
    )


VIEW = View(
    "race.step-size",
    Message("Step size"),
    Message("How does η change a run, and when should the run stop?"),
    StepSizeSettings,
    controls,
    board,
    answers={"why-steps-differ": _why_steps_differ, "how-to-stop": _how_to_stop},
    readings=READINGS,
    squared_only=None,
    script=step_size_script,
)
