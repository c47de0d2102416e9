"""Step: what exactly happens in one update?"""

from collections.abc import Callable
from itertools import count

from core.messages import Message
from core.optimizers.inspection import Step
from core.optimizers.plan import Plan, shrinks
from core.optimizers.run import Run
from core.optimizers.schedules import SCHEDULES
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Notice, Row, Timeline
from gui.spec.context import Context
from gui.spec.controls import Button, Check, Choice, Control, Heading, More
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
from gui.tabs.race.settings import Setup
from gui.tabs.race.step_arithmetic import Arithmetic, columns
from gui.tabs.race.step_arrows import arrows
from gui.tabs.race.step_cards import FOLLOWED, bars_card, data_card, shrink_card
from gui.tabs.race.step_readings import READINGS
from gui.tabs.race.step_setup import StepSettings, StepSetup
from gui.tabs.race.traces import Trace, gap_axis, gap_card, gap_marks, gap_text
from gui.tabs.shared.phrases import joined


def controls(context: Context[StepSettings]) -> list[Control]:
    setup, settings = StepSetup(context), context.settings
    plan = setup.plan
    companion = setup.companion
    lower = [("gap", tr("Gap")), ("bars", tr("All weights")), ("data", tr("Data and fit"))]
    return [
        *advice_controls(setup),
        Heading(tr("Problem")),
        *penalty_controls(setup),
        Heading(tr("Optimizer")),
        *entrant_controls(setup, settings.entrant, tr("Follow")),
        Check(
            "beside",
            tr("Show {method} beside it", method=title_of(companion)),
            tr("Run a second optimizer from the same start."),
        ),
        Choice(
            "lower",
            tr("Last card"),
            tr("What the card at the bottom right shows."),
            [it for it in lower if it[0] != "data" or shrinks(setup.problem, plan)],
            value=_lower(setup, settings, plan),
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
        text = tr("With η = {eta} the very first step overflows.", eta=number(plan.eta))
        return Board(Card(title_of(plan), tr("diverged"), Notice(text, [lower])))
    step = setup.step

    traces = [Trace(run, step.k, title_of(plan), FOLLOWED, "path", fading=bool(plan.batch))]
    if settings.beside:
        companion = setup.companion
        traces.insert(
            0, Trace(setup.run(companion), step.k, title_of(companion), "blue", "companion")
        )
    cards: dict[str, Callable[[], Card]] = {
        "gap": lambda: _gap_card(setup, traces),
        "bars": lambda: bars_card(setup, step),
        "data": lambda: data_card(setup, step),
    }
    upper = shrink_card(setup, step) if shrinks(setup.problem, plan) else data_card(setup, step)
    lines = Arithmetic(setup, plan, step).text()
    height = 42 + 26 * len(lines.paragraphs)  # of 520, with room for the larger type of presenting
    sums = Card(
        _title(plan, step),
        _subtitle(setup, run, step),
        lines,
        columns=lambda: columns(setup, step),
        key="arithmetic",
    )
    rest = max(520 - height, 250)
    right = Column(
        sums,
        upper,
        cards[_lower(setup, settings, plan)](),
        shares=(height, rest / 2, rest / 2),
    )

    uphill = run.next_uphill(step.k) if run.finished else None
    jump = Button(
        tr("Next uphill"),
        tr("Jump to the next step that raises the error."),
        None if uphill is None else {"step": uphill},
    )
    marks, legend = arrows(setup, run, step)
    return Board(
        Row(weights_card(setup, legend, traces, marks), right),
        rule_formula(setup.problem, plan),
        Timeline(last, jumps=[jump]),
    )


def _lower(setup: Setup, settings: StepSettings, plan: Plan) -> str:
    if settings.lower and (settings.lower != "data" or shrinks(setup.problem, plan)):
        return settings.lower
    if setup.design.weights > 2:
        return "bars"
    return "data" if shrinks(setup.problem, plan) and plan.batch else "gap"


def _title(plan: Plan, step: Step) -> str:
    return tr("{method}, step {k:,} → {next:,}", method=title_of(plan), k=step.k, next=step.k + 1)


def _subtitle(setup: Setup, run: Run, step: Step) -> str:
    if run.diverged:
        return tr("diverges at step {step:,}", step=run.steps)
    first, second = map(setup.symbol, setup.pair)
    shows = tr("vectors show {first} and {second}", first=first, second=second)
    divisor = SCHEDULES[run.plan.schedule].divisor.format(
        k=step.k + 1, halved=number(run.plan.eta / step.eta, 7)
    )
    return joined(
        f"η = {number(run.plan.eta, 4)}/{divisor}" if step.eta != run.plan.eta else "",
        shows if setup.design.weights > 2 else "",
        tr("w₀ is not penalised") if setup.problem.is_penalised and 0 in setup.pair else "",
    )


def _gap_card(setup: Setup, traces: list[Trace]) -> Card:
    followed = traces[-1]
    plan = followed.run.plan
    marks = [mark for trace in traces for mark in gap_marks(setup, trace)]
    # The axes grow as they are outgrown, so that the first steps are not squeezed into a corner.
    growths = next(n for n in count() if 20 * 3**n >= followed.k)
    end = 20 * 3**growths
    x = Axis(tr("step"), (0, min(end, max(plan.steps - 1, 1))), whole=True)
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
        "one row's gradient, which is right only on average: pleasing that row can hurt the rest.\n"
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
    presume(premises.follows(setup, context.settings.entrant, "sgd", "gd"), premises.ridge(setup))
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
    readings=READINGS,
)
