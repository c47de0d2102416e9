"""Step: what exactly happens in one update?"""

from collections.abc import Callable
from itertools import count

import numpy as np

from core.messages import Message
from core.optimizers.inspection import Step
from core.optimizers.plan import Plan
from core.optimizers.race import gaps
from core.optimizers.run import Run
from core.optimizers.schedules import SCHEDULES
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Notice, Row, Text, Timeline
from gui.spec.context import Context
from gui.spec.controls import Button, Check, Choice, Control, Heading, More
from gui.spec.marks import Line, Points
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
from gui.tabs.race.entrant import Entrant, plan_of, title_of
from gui.tabs.race.formulas import rule_formula
from gui.tabs.race.plane import weights_card
from gui.tabs.race.scripts import step_script
from gui.tabs.race.settings import Setup
from gui.tabs.race.step_arithmetic import Arithmetic, columns
from gui.tabs.race.step_arrows import arrows
from gui.tabs.race.step_cards import FOLLOWED, bars_card, data_card
from gui.tabs.race.step_fan import fan_card
from gui.tabs.race.step_readings import READINGS
from gui.tabs.race.step_setup import StepSettings, StepSetup
from gui.tabs.race.step_shrinking import parabola_card, shrink_card
from gui.tabs.race.traces import Trace, gap_axis, gap_card, gap_marks, gap_text
from gui.tabs.shared.phrases import joined

LARGE = "fan", "parabola"  # these change places with the plane of the weights


def controls(context: Context[StepSettings]) -> list[Control]:
    setup, settings = StepSetup(context), context.settings
    extras = {
        "gap": tr("Gap"),
        "bars": tr("All weights"),
        "data": tr("Data and fit"),
        "parabola": tr("Why it shrinks"),
        "fan": tr("Fan of arrows"),
    }
    return [
        *advice_controls(setup),
        Heading(tr("Problem")),
        *penalty_controls(setup),
        Heading(tr("Optimizer")),
        *entrant_controls(setup, settings.entrant, hold_eta=setup.extra == "fan"),
        Check(
            "beside",
            tr("Show {method} beside it", method=title_of(setup.companion)),
            tr("Run a second optimizer from the same start."),
        ),
        Choice(
            "lower",
            tr("Also show"),
            tr("Which further plot to show."),
            [(key, extras[key]) for key in setup.extras],
            value=setup.extra,
        ),
        More(),
        steps_control(setup, setup.last),
        *run_controls(setup),
    ]


def board(context: Context[StepSettings]) -> Board:
    setup, settings = StepSetup(context), context.settings
    plan = setup.plan
    run = setup.followed
    last = (run.steps if run.diverged else plan.steps) - 1
    if last < 0:
        lower = Button(tr("Use the default η"), tr("Put η back to a safe value."), {"eta": None})
        text = tr("With η = {eta} the very first step overflows.", eta=number(plan.eta or 0))
        return Board(Card(title_of(plan), tr("diverged"), Notice(text, [lower])))
    step = setup.step

    traces = [Trace(run, step.k, title_of(plan), FOLLOWED, "path", fading=bool(plan.batch))]
    if settings.beside:
        companion = setup.companion
        traces.insert(
            0, Trace(setup.run(companion), step.k, title_of(companion), "blue", "companion")
        )
    marks, legend = arrows(setup, run, step)
    paths = context.card("weights", weights_card, setup, legend, traces, marks)
    cards: dict[str, Callable[[], Card]] = {
        "gap": lambda: _gap_card(setup, traces),
        "bars": lambda: bars_card(setup, step),
        "data": lambda: data_card(setup),
        "fan": lambda: fan_card(setup),
        "parabola": lambda: parabola_card(setup, step),
    }
    large, small = paths, context.card(setup.extra, cards[setup.extra])
    if setup.extra in LARGE:
        large, small = small, large
    upper = (
        context.card("shrink", shrink_card, setup, step)
        if setup.thresholds
        else context.card("data", data_card, setup)
    )
    sums = context.card("arithmetic", _arithmetic_card, setup)
    lines = sums.body
    assert isinstance(lines, Text)
    height = 42 + 26 * len(lines.paragraphs)  # of 520, with room for the larger type of presenting
    rest = max(520 - height, 250)
    right = Column(sums, upper, small, shares=(height, rest / 2, rest / 2))

    uphill = run.next_uphill(step.k) if run.finished else None
    jump = Button(
        tr("Next uphill"),
        tr("Jump to the next step that raises the error."),
        None if uphill is None else {"step": uphill},
    )
    return Board(
        Row(large, right),
        rule_formula(setup.problem, plan),
        Timeline(last, jumps=[jump]),
    )


def _arithmetic_card(setup: StepSetup) -> Card:
    plan, step = setup.plan, setup.step
    return Card(
        _title(plan, step),
        _subtitle(setup, setup.followed, step),
        Arithmetic(setup, plan, step).text(),
        columns=lambda: columns(setup, step),
        key="arithmetic",
    )


def _title(plan: Plan, step: Step) -> str:
    return tr("{method}, step {k:,} → {next:,}", method=title_of(plan), k=step.k, next=step.k + 1)


def _subtitle(setup: Setup, run: Run, step: Step) -> str:
    if run.diverged:
        return tr("diverges at step {step:,}", step=run.steps)
    if step.weight is not None:
        return tr("sweep {number:,}", number=step.k // setup.design.weights + 1)
    first, second = map(setup.symbol, setup.pair)
    shows = tr("vectors show {first} and {second}", first=first, second=second)
    falling = ""
    if run.plan.eta and step.eta and step.eta != run.plan.eta:
        halved = number(run.plan.eta / step.eta, 7)
        divisor = SCHEDULES[run.plan.schedule].divisor.format(k=step.k + 1, halved=halved)
        falling = f"η = {number(run.plan.eta, 4)}/{divisor}"
    return joined(
        falling,
        shows if setup.design.weights > 2 else "",
        tr("w₀ is not penalised") if setup.problem.is_penalised and 0 in setup.pair else "",
    )


def _gap_card(setup: Setup, traces: list[Trace]) -> Card:
    followed = traces[-1]
    plan = followed.run.plan
    marks = [mark for trace in traces for mark in gap_marks(setup, trace)]
    if followed.k < followed.run.steps:  # where the step that is on show leads
        ahead = np.array([followed.k, followed.k + 1])
        heights = gaps(setup.landscape, followed.run, ahead)
        marks += [
            Line(ahead, heights, 2.2, "dotted", color=FOLLOWED, key="step"),
            Points(ahead[1], heights[1], 8, "ring", color=FOLLOWED, key="step"),
        ]
    # The axes grow as they are outgrown, so that the first steps are not squeezed into a corner.
    growths = next(n for n in count() if 20 * 3**n > followed.k)
    end = 20 * 3**growths
    x = Axis(tr("step"), (0, min(end, plan.steps)), whole=True)
    depth = min(2 + growths, 3) if plan.batch else min(3 + 2 * growths, 6)
    subtitle = joined(*(f"{it.name}: {gap_text(setup, it.run, it.k)}" for it in traces[::-1]))
    return gap_card(traces, subtitle, marks, x, gap_axis(setup, depth, headroom=3))


def _why_uphill(context: Context[StepSettings]) -> str:
    setup = StepSetup(context)
    plan = setup.plan
    presume(
        premises.follows(setup, context.settings.entrant, "sgd", "minibatch"),
        premises.smooth(setup),
    )
    gd = plan_of(setup, Entrant("gd", plan.eta, None, plan.schedule), plan.steps)
    presume(premises.stable_step(holds=not any(setup.run(it).diverged for it in (plan, gd))))
    rises = [setup.rises(it) for it in (plan, gd)]
    return tr(
        "GD follows the gradient of the whole error, so any small enough η lowers it. SGD follows "
        "one row's gradient, which is right only on average: fitting that row better can "
        "worsen the others.\n"
        "Here {method} goes uphill in {rises:,} of {steps:,} steps, "
        "and GD at the same η in {gd:,}.",
        method=title_of(plan),
        rises=rises[0],
        steps=setup.last,
        gd=rises[1],
    )


def _ridge_update(context: Context[StepSettings]) -> str:
    setup = StepSetup(context)
    plan = setup.plan
    presume(
        premises.follows(setup, context.settings.entrant, "sgd", "gd"),
        premises.ridge(setup),
        premises.squared_error(setup),
    )
    run = setup.followed
    presume(premises.stable_step(holds=run.steps > 0 or not run.diverged))
    step = setup.step
    sums = Arithmetic(setup, plan, step)
    return tr(
        "E/N is the mean of (w·xₙ − tₙ)² + (λ/N)(w₁² + …) over the rows. SGD follows one row's "
        "gradient, and GD the mean of them all.\n"
        "GD: w ← w − η [(2/N) Σ (w·xₙ − tₙ) xₙ + (2λ/N)(0, w₁, …)]     "
        "SGD: w ← w − η [2 (w·xₙ − tₙ) xₙ + (2λ/N)(0, w₁, …)]\n"
        "The 0 leaves out the intercept. From w = {w} with η = {eta}, all the rows lead "
        "to {full}, and this step's rows to {drawn}.",
        w=sums.named["old_w"],
        eta=sums.named["eta"],
        full=sums.vector(step.all_rows_after.w, sums.named["w"].digits),
        drawn=sums.named["w"],
    )


VIEW = View(
    "race.step",
    Message("Step"),
    Message("What exactly happens in one update?"),
    StepSettings,
    controls,
    board,
    answers={"why-uphill": _why_uphill, "ridge-update": _ridge_update},
    squared_only=None,
    script=step_script,
    readings=READINGS,
)
