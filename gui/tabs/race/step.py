"""Step: what exactly happens in one update?"""

from collections.abc import Callable
from itertools import count
from typing import Literal

from core.messages import Message
from core.optimizers.inspection import Step, inspecting
from core.optimizers.plan import Plan, most_steps, shrinks
from core.optimizers.run import Run
from core.optimizers.schedules import SCHEDULES
from core.work import finish
from gui.language import tr
from gui.numbers import number
from gui.solving.context import Context
from gui.tabs.race import premises
from gui.tabs.race.controls import (
    advice_controls,
    entrant_controls,
    penalty_controls,
    run_controls,
    steps_control,
)
from gui.tabs.race.entrant import Entrant, SoloSettings, plan_of, title_of
from gui.tabs.race.formulas import rule_formula
from gui.tabs.race.parts import Trace, gap_axis, gap_card, gap_marks, gap_text
from gui.tabs.race.plane import weights_card
from gui.tabs.race.settings import Field, Position
from gui.tabs.race.step_arithmetic import Arithmetic, columns
from gui.tabs.race.step_arrows import arrows
from gui.tabs.race.step_cards import FOLLOWED, bars_card, data_card, shrink_card
from gui.views.cards import Axis, Board, Card, Column, Notice, Row, Timeline
from gui.views.controls import Button, Check, Choice, Control, Heading, More
from gui.views.premises import presume
from gui.views.view import View
from gui.views.words import joined


class StepSettings(SoloSettings, frozen=True):
    step: Position = 10
    beside: bool = True
    lower: Literal["gap", "bars", "data"] | None = None


def controls(context: Context[StepSettings]) -> list[Control]:
    field, settings = Field(context), context.settings
    plan = _plan(field, settings)
    companion = _companion(field, plan)
    lower = [("gap", tr("Gap")), ("bars", tr("All weights")), ("data", tr("Data and fit"))]
    return [
        *advice_controls(field),
        Heading(tr("Problem")),
        *penalty_controls(field),
        Heading(tr("Optimizer")),
        *entrant_controls(field, settings.entrant, tr("Follow")),
        Check(
            "beside",
            tr("Show {method} beside it", method=title_of(companion)),
            tr("Run a second optimizer from the same start."),
        ),
        Choice(
            "lower",
            tr("Last card"),
            tr("What the card at the bottom right shows."),
            [it for it in lower if it[0] != "data" or shrinks(field.problem, plan)],
            value=_lower(field, settings, plan),
        ),
        More(),
        steps_control(field, _steps(field)),
        *run_controls(field),
    ]


def board(context: Context[StepSettings]) -> Board:
    field, settings = Field(context), context.settings
    plan = _plan(field, settings)
    run = field.run(plan)
    last = (run.steps if run.diverged else plan.steps) - 1
    if last < 0:
        lower = Button(tr("Use the default η"), tr("Put η back to a safe value."), {"eta": None})
        text = tr("With η = {eta} the very first step overflows.", eta=number(plan.eta))
        return Board(Card(title_of(plan), tr("diverged"), Notice(text, [lower])))
    step = _step(context, run)

    traces = [Trace(run, step.k, title_of(plan), FOLLOWED, fading=bool(plan.batch))]
    if settings.beside:
        companion = _companion(field, plan)
        traces.insert(0, Trace(field.run(companion), step.k, title_of(companion), "blue"))
    cards: dict[str, Callable[[], Card]] = {
        "gap": lambda: _gap_card(field, traces),
        "bars": lambda: bars_card(field, step),
        "data": lambda: data_card(field, step),
    }
    upper = shrink_card(field, step) if shrinks(field.problem, plan) else data_card(field, step)
    lines = Arithmetic(field, plan, step).text()
    height = 42 + 26 * len(lines.paragraphs)  # of 520, with room for the larger type of presenting
    sums = Card(
        _title(plan, step), _subtitle(field, run, step), lines, columns=lambda: columns(field, step)
    )
    rest = max(520 - height, 250)
    right = Column(
        sums,
        upper,
        cards[_lower(field, settings, plan)](),
        shares=(height, rest / 2, rest / 2),
    )

    uphill = run.next_uphill(step.k) if run.finished else None
    jump = Button(
        tr("Next uphill"),
        tr("Jump to the next step that raises the error."),
        None if uphill is None else {"step": uphill},
    )
    marks, legend = arrows(field, run, step)
    return Board(
        Row(weights_card(field, legend, traces, marks), right),
        rule_formula(field.problem, plan),
        Timeline(last, jumps=[jump]),
    )


def _steps(field: Field) -> int:
    return min(field.steps(60 if field.design.weights == 2 else 400), most_steps(field.design) - 1)


def _plan(field: Field, settings: StepSettings) -> Plan:
    """One step longer than the play bar, whose every position shows the step about to be taken."""
    return plan_of(field, settings.entrant, _steps(field) + 1)


def _step(context: Context[StepSettings], run: Run) -> Step:
    k = min(context.settings.step, run.steps - 1)
    return context.get(inspecting, run, k) if run.finished else finish(inspecting(run, k))


def _companion(field: Field, plan: Plan) -> Plan:
    """GD, or on the lasso whichever of its two stand-ins is not being followed."""
    if field.penalty.corner:
        name = "subgradient" if plan.method.name == "fobos" else "fobos"
    else:
        name = "sgd" if plan.method.name == "gd" else "gd"
    same_step = not plan.method.adaptive and name != "sgd"
    entrant = Entrant(name, plan.eta, None, plan.schedule) if same_step else Entrant(name)
    return plan_of(field, entrant, plan.steps)


def _lower(field: Field, settings: StepSettings, plan: Plan) -> str:
    if settings.lower and (settings.lower != "data" or shrinks(field.problem, plan)):
        return settings.lower
    if field.design.weights > 2:
        return "bars"
    return "data" if shrinks(field.problem, plan) and plan.batch else "gap"


def _title(plan: Plan, step: Step) -> str:
    return tr("{method}, step {k:,} → {next:,}", method=title_of(plan), k=step.k, next=step.k + 1)


def _subtitle(field: Field, run: Run, step: Step) -> str:
    if run.diverged:
        return tr("diverges at step {step:,}", step=run.steps)
    first, second = map(field.symbol, field.pair)
    shows = tr("vectors show {first} and {second}", first=first, second=second)
    divisor = SCHEDULES[run.plan.schedule].divisor.format(
        k=step.k + 1, halved=number(run.plan.eta / step.eta, 7)
    )
    return joined(
        f"η = {number(run.plan.eta, 4)}/{divisor}" if step.eta != run.plan.eta else "",
        shows if field.design.weights > 2 else "",
        tr("w₀ is not penalised") if field.problem.is_penalised and 0 in field.pair else "",
    )


def _gap_card(field: Field, traces: list[Trace]) -> Card:
    followed = traces[-1]
    plan = followed.run.plan
    marks = [mark for trace in traces for mark in gap_marks(field, trace)]
    # The axes grow as they are outgrown, so that the first steps are not squeezed into a corner.
    growths = next(n for n in count() if 20 * 3**n >= followed.k)
    end = 20 * 3**growths
    x = Axis(tr("step"), (0, min(end, max(plan.steps - 1, 1))), whole=True)
    depth = min(2 + growths, 3) if plan.batch else min(3 + 2 * growths, 6)
    subtitle = joined(*(f"{it.name}: {gap_text(field, it.run, it.k)}" for it in traces[::-1]))
    return gap_card(traces, subtitle, marks, x, gap_axis(field, depth, headroom=3))


def _why_uphill(context: Context[StepSettings]) -> str:
    field = Field(context)
    plan = _plan(field, context.settings)
    presume(
        premises.follows(field, context.settings.entrant, "sgd", "minibatch"),
        premises.smooth(field),
    )
    gd = plan_of(field, Entrant("gd", plan.eta, None, plan.schedule), plan.steps)
    presume(premises.stable_step(holds=not any(field.run(it).diverged for it in (plan, gd))))
    rises = [int((field.run(it).uphill < _steps(field)).sum()) for it in (plan, gd)]
    return tr(
        "GD follows the gradient of the whole error, so any small enough η lowers it. SGD follows "
        "one row's gradient, which is right only on average: pleasing that row can hurt the rest.\n"
        "Here {method} goes uphill in {rises:,} of {steps:,} steps, "
        "and GD at the same η in {gd:,}.",
        method=title_of(plan),
        rises=rises[0],
        steps=_steps(field),
        gd=rises[1],
    )


def _ridge_update(context: Context[StepSettings]) -> str:
    field = Field(context)
    plan = _plan(field, context.settings)
    presume(premises.follows(field, context.settings.entrant, "sgd", "gd"), premises.ridge(field))
    run = field.run(plan)
    presume(premises.stable_step(holds=run.steps > 0 or not run.diverged))
    step = _step(context, run)
    sums = Arithmetic(field, plan, step)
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
)
