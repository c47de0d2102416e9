"""Race: which optimizer gets there first, and at what cost?"""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal

import numpy as np
from msgspec import Meta

from core import limits
from core.arrays import is_sparse
from core.messages import Message
from core.optimizers.plan import Plan, shrinks
from core.optimizers.race import Standing, Status, ranked, standing, steps_for_rows
from core.optimizers.rules import methods_for
from core.optimizers.schedules import SCHEDULES
from gui.language import tr
from gui.numbers import number
from gui.tabs.race.entrant import (
    DrawSettings,
    Entrant,
    draw_controls,
    entrant_controls,
    method_and_batch,
    plan_of,
    title_of,
)
from gui.tabs.race.field import (
    Field,
    Position,
    pair_controls,
    penalty_controls,
    start_controls,
    steps_control,
)
from gui.tabs.race.plots import (
    Trace,
    gap_axis,
    gap_marks,
    gap_note,
    gap_text,
    objective_formula,
    weights_card,
)
from gui.views import (
    SERIES,
    Axis,
    Board,
    Button,
    Buttons,
    Card,
    Choice,
    Column,
    Context,
    Control,
    Dash,
    Edit,
    Heading,
    Line,
    Mark,
    More,
    Plot,
    Points,
    Row,
    Rule,
    Slider,
    Span,
    Table,
    Timeline,
    View,
)

MOST_ENTRANTS = 6
USUAL_STEPS = 200
# In the close-up, where runs that have landed lie on top of each other.
DASHES: tuple[Dash, ...] = ("solid", "solid", "dashed", "dotted", "dash-dot", "dotted")
RECENT = 40  # steps in the close-up of a weight near zero

SMOOTH_LINE_UP = tuple(map(Entrant, ("gd", "sgd", "minibatch", "momentum")))
LASSO_LINE_UP = tuple(map(Entrant, ("subgradient", "fobos", "fista")))


class RaceSettings(DrawSettings, frozen=True):
    data_bound: ClassVar[tuple[str, ...]] = (*DrawSettings.data_bound, "entrants", "epochs")

    entrants: (
        Annotated[tuple[Entrant, ...], Meta(min_length=1, max_length=MOST_ENTRANTS)] | None
    ) = None
    chosen: Annotated[int, Meta(ge=0, le=MOST_ENTRANTS - 1)] = 0
    clock: Literal["steps", "rows"] = "steps"
    epochs: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    step: Position = limits.STEPS


def controls(context: Context[RaceSettings]) -> list[Control]:
    field, settings = Field(context), context.settings
    entrants, plans = _entrants(field, settings), _plans(field, settings)
    chosen = min(settings.chosen, len(entrants) - 1)
    before, after = entrants[:chosen], entrants[chosen + 1 :]
    taken = [plan.name for plan in plans]
    newcomer = Entrant(min(methods_for(field.model), key=lambda it: taken.count(it.name)).name)
    add: Edit = {"entrants": (*entrants, newcomer), "chosen": len(entrants)}
    remove: Edit = {"entrants": (*before, *after), "chosen": max(chosen - 1, 0)}
    return [
        *penalty_controls(field, also={"entrants": None}),
        Choice(
            "clock",
            tr("Compare by"),
            tr("Give every entrant the same number of steps, or the same number of rows to touch."),
            [("steps", tr("Steps")), ("rows", tr("Rows"))],
            change=lambda clock: {"clock": clock, "step": limits.STEPS},
        ),
        Heading(tr("Entrants")),
        Choice(
            "chosen",
            tr("Entrant"),
            tr("The entrant that the controls below belong to. You can also click its row."),
            list(enumerate(_names(plans))),
            value=chosen,
        ),
        *entrant_controls(
            field, entrants[chosen], tr("Method"), lambda it: {"entrants": (*before, it, *after)}
        ),
        Buttons(
            Button(
                tr("Add"),
                tr("Add an entrant, up to six."),
                add if len(entrants) < MOST_ENTRANTS else None,
            ),
            Button(
                tr("Remove"), tr("Take this entrant out."), remove if len(entrants) > 1 else None
            ),
        ),
        More(),
        steps_control(field, field.steps(USUAL_STEPS))
        if settings.clock == "steps"
        else Slider(
            "epochs",
            tr("Epochs"),
            tr("How many times each entrant may touch as many rows as the data has."),
            value=_epochs(field, settings),
            log=True,
        ),
        *pair_controls(field),
        *start_controls(field),
        *draw_controls(),
    ]


def board(context: Context[RaceSettings]) -> Board:
    field, settings = Field(context), context.settings
    plans = _plans(field, settings)
    runs = [field.run(plan) for plan in plans]
    # By rows, the play bar counts the steps of the entrant with the smallest batch.
    costs = [run.rows_per_step if settings.clock == "rows" else 1 for run in runs]
    last = max(plan.steps for plan in plans)
    spent = min(settings.step, last) * min(costs)
    traces = [
        Trace(runs[slot], spent // costs[slot], name, SERIES[slot])
        for slot, name in enumerate(_names(plans))
    ]
    standings = [standing(field.landscape, trace.run, trace.k) for trace in traces]
    order = ranked(standings, costs)

    paths = weights_card(field, "", traces[::-1])
    left = (
        Column(paths, _zero_card(field, traces), shares=(3, 2)) if field.model == "lasso" else paths
    )
    table = 74 + 23 * len(traces)
    right = Column(
        _gap_card(field, settings, traces, _leader(traces[order[0]], standings[order[0]])),
        _leaderboard(field, settings, traces, standings, order),
        shares=(530 - table, table),
    )
    return Board(Row(left, right, shares=(43, 57)), objective_formula(field), Timeline(last))


def _entrants(field: Field, settings: RaceSettings) -> tuple[Entrant, ...]:
    return settings.entrants or (LASSO_LINE_UP if field.model == "lasso" else SMOOTH_LINE_UP)


def _epochs(field: Field, settings: RaceSettings) -> int:
    """By default, as many as SGD gets through in a moment."""
    rows = 4000 if is_sparse(field.design.X) else 15_000
    return settings.epochs or int(np.clip(rows // field.design.rows, 2, 20))


def _plans(field: Field, settings: RaceSettings) -> list[Plan]:
    entrants = _entrants(field, settings)
    steps = [field.steps(USUAL_STEPS)] * len(entrants)
    if settings.clock == "rows":
        batches = [method_and_batch(field, entrant)[1] for entrant in entrants]
        steps = steps_for_rows(field.design, batches, _epochs(field, settings) * field.design.rows)
    return [plan_of(field, *it) for it in zip(entrants, steps, strict=True)]


def _names(plans: Sequence[Plan]) -> list[str]:
    """Entrants that share a method are told apart by schedule, or else η, or else number."""
    names = [title_of(plan) for plan in plans]
    for details in (
        [tr(SCHEDULES[plan.schedule].title) for plan in plans],
        [f"η {number(plan.eta)}" for plan in plans],
        [f"#{slot + 1}" for slot in range(len(plans))],
    ):
        pairs = list(zip(names, details, strict=True))
        names = [
            f"{name}, {detail}" if pairs.count((name, detail)) < names.count(name) else name
            for name, detail in pairs
        ]
    return names


def _gap_card(field: Field, settings: RaceSettings, traces: Sequence[Trace], subtitle: str) -> Card:
    by_rows, runs = settings.clock == "rows", [trace.run for trace in traces]
    widths = [run.rows_per_step / field.design.rows if by_rows else 1 for run in runs]
    marks = [
        mark for it in [*zip(traces, widths, strict=True)][::-1] for mark in gap_marks(field, *it)
    ]
    end = max(run.plan.steps * width for run, width in zip(runs, widths, strict=True))
    label = (
        tr("epochs (rows touched ÷ {rows:,})", rows=field.design.rows) if by_rows else tr("step")
    )
    # As deep as the entrants can be expected to get: noise holds a run up until its η falls.
    decades = [
        10 if not run.plan.batch else 4 if run.plan.schedule == "constant" else 6 for run in runs
    ]
    depth = 4 if by_rows else min(max(decades), min(decades) + 3)
    plot = Plot(marks, Axis(label, (0, end), whole=end > 3), gap_axis(field, depth, tr("gap")))
    return Card(tr("Gap to the minimum"), subtitle, plot, gap_note(traces))


def _leader(trace: Trace, entry: Standing) -> str:
    if entry.status in (Status.READY, Status.DIVERGED):
        return ""
    if entry.arrival is not None:
        return tr("{name} arrived first, at step {step:,}", name=trace.name, step=entry.arrival)
    return tr("{name} leads", name=trace.name)


def _leaderboard(
    field: Field,
    settings: RaceSettings,
    traces: Sequence[Trace],
    standings: Sequence[Standing],
    order: list[int],
) -> Card:
    rows = []
    for slot in order:
        trace, entry = traces[slot], standings[slot]
        failing = entry.status in (Status.DIVERGED, Status.RISING)
        counts = entry.steps, entry.rows_touched, entry.zeros
        rows.append(
            [
                Span(trace.name, trace.color, bold=True),
                Span(tr(entry.status.value), "vermilion" if failing else "ink", bold=failing),
                Span(number(trace.run.plan.eta), value=trace.run.plan.eta),
                Span(gap_text(field, trace.run, entry.gap), value=entry.gap),
                *(Span(f"{count:,}", value=count) for count in counts),
            ]
        )
    header = [
        tr("Entrant"),
        tr("Status"),
        "η",
        tr("Gap"),
        tr("Steps"),
        tr("Rows used"),
        tr("Zeros"),
    ]
    current = order.index(min(settings.chosen, len(order) - 1))
    table = Table(header, rows, 2, current, lambda row, _: {"chosen": order[row]})
    subtitle = tr(
        "at the optimum {zeros:,} of {count:,} weights are exactly 0",
        zeros=field.landscape.zeros,
        count=field.design.weights - 1,
    )
    return Card(tr("Leaderboard"), subtitle if field.model == "lasso" else "", table)


def _zero_card(field: Field, traces: Sequence[Trace]) -> Card:
    """A close-up of one weight, on the scale of the penalty's own step ηλ/N."""
    axis = 1 if field.pair[1] else 0
    j = field.pair[axis]
    target = field.landscape.optimum[j]
    marks: list[Mark] = [Rule(y=target, width=1, color="grey")]
    for trace, dash in zip(traces, DASHES, strict=False):
        k = min(trace.k, trace.run.steps)
        steps = np.arange(max(k - RECENT, 0), k + 1)
        x, w = steps - k, trace.run.trail[steps, axis]
        marks += [
            Line(x, w, 1.8, dash, color=trace.color, name=trace.name),
            Points(x, w, 4, color=trace.color),
        ]
    plans = [trace.run.plan for trace in traces if not trace.run.diverged]
    chattering = [plan for plan in plans if not shrinks(field.problem, plan)]
    reach = (
        2.5 * max((plan.eta for plan in chattering or plans), default=1) * field.problem.strength
    )
    x_axis = Axis(
        tr("steps before now"),
        (-RECENT, 0),
        ticks=[(-it, str(it)) for it in range(0, RECENT + 1, 10)],
    )
    plot = Plot(marks, x_axis, Axis(tr("weight"), (target - reach, target + reach)))
    subtitle = tr(
        "{name} should be {value}",
        name=field.symbol(j),
        value=number(target) if target else tr("exactly 0"),
    )
    return Card(tr("Close-up"), subtitle, plot)


VIEW = View(
    "race.race",
    Message("Race"),
    Message("Which optimizer gets there first, and at what cost?"),
    RaceSettings,
    controls,
    board,
)
