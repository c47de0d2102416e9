"""Race: which optimizer gets there first, and at what cost?"""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from msgspec import Meta, structs

from core import limits
from core.arrays import is_sparse
from core.messages import Message
from core.optimizers.plan import Plan
from core.optimizers.race import ranked, standing, steps_for_rows
from core.optimizers.rules import methods_for
from core.optimizers.schedules import SCHEDULES
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Board, Column, Row, Timeline
from gui.spec.colors import SERIES
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Choice, Control, Heading, More, Slider
from gui.spec.scene import Edit
from gui.spec.view import View
from gui.tabs.race.controls import (
    advice_controls,
    entrant_controls,
    penalty_controls,
    run_controls,
    steps_control,
)
from gui.tabs.race.entrant import DrawSettings, Entrant, method_and_batch, plan_of, title_of
from gui.tabs.race.formulas import objective_formula
from gui.tabs.race.plane import weights_card
from gui.tabs.race.race_cards import close_up_card, gaps_card, leader_words, leaderboard_card
from gui.tabs.race.settings import Position, Setup
from gui.tabs.race.traces import Trace

MOST_ENTRANTS = 6
USUAL_STEPS = 200
MOST_NAMED = 3  # paths; more names would hide them, and the other cards have them too

SMOOTH_LINE_UP = tuple(map(Entrant, ("gd", "sgd", "minibatch", "momentum")))
LASSO_LINE_UP = tuple(map(Entrant, ("subgradient", "fobos", "fista")))


class RaceSettings(DrawSettings, frozen=True):
    data_bound: ClassVar[tuple[str, ...]] = (*DrawSettings.data_bound, "epochs")

    entrants: (
        Annotated[tuple[Entrant, ...], Meta(min_length=1, max_length=MOST_ENTRANTS)] | None
    ) = None
    chosen: Annotated[int, Meta(ge=0, le=MOST_ENTRANTS - 1)] = 0
    clock: Literal["steps", "rows"] = "steps"
    epochs: Annotated[int, Meta(ge=1, le=10_000)] | None = None
    step: Position = limits.STEPS

    def for_other_data(self) -> Self:
        """The line-up stays, but each η has to suit the data."""
        entrants = self.entrants and tuple(structs.replace(it, eta=None) for it in self.entrants)
        return structs.replace(super().for_other_data(), entrants=entrants)


def controls(context: Context[RaceSettings]) -> list[Control]:
    setup, settings = Setup(context), context.settings
    entrants, plans = _entrants(setup, settings), _plans(setup, settings)
    chosen = min(settings.chosen, len(entrants) - 1)
    before, after = entrants[:chosen], entrants[chosen + 1 :]
    taken = [plan.method.name for plan in plans]
    newcomer = Entrant(min(methods_for(setup.penalty), key=lambda it: taken.count(it.name)).name)
    add: Edit = {"entrants": (*entrants, newcomer), "chosen": len(entrants)}
    remove: Edit = {"entrants": (*before, *after), "chosen": max(chosen - 1, 0)}
    return [
        *advice_controls(setup),
        *penalty_controls(setup, also={"entrants": None}),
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
            setup, entrants[chosen], tr("Method"), lambda it: {"entrants": (*before, it, *after)}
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
        steps_control(setup, setup.steps(USUAL_STEPS))
        if settings.clock == "steps"
        else Slider(
            "epochs",
            tr("Epochs"),
            tr("How many times each entrant may touch as many rows as the data has."),
            value=_epochs(setup, settings),
            log=True,
        ),
        *run_controls(setup),
    ]


def board(context: Context[RaceSettings]) -> Board:
    setup, settings = Setup(context), context.settings
    plans = _plans(setup, settings)
    runs = [setup.run(plan) for plan in plans]
    # By rows, the play bar counts the steps of the entrant with the smallest batch.
    costs = [run.rows_per_step if settings.clock == "rows" else 1 for run in runs]
    last = max(plan.steps for plan in plans)
    spent = min(settings.step, last) * min(costs)
    traces = [
        Trace(runs[slot], spent // costs[slot], name, SERIES[slot])
        for slot, name in enumerate(_names(plans))
    ]
    standings = [standing(setup.landscape, trace.run, trace.k) for trace in traces]
    order = ranked(standings, costs)

    paths = weights_card(setup, "", traces[::-1], named=len(traces) <= MOST_NAMED)
    left = (
        Column(paths, close_up_card(setup, traces), shares=(3, 2))
        if setup.penalty.corner
        else paths
    )
    leader = leader_words(traces, standings, costs)
    table = 74 + 23 * len(traces)
    right = Column(
        gaps_card(setup, traces, leader, by_rows=settings.clock == "rows"),
        leaderboard_card(setup, settings.chosen, traces, standings, order),
        shares=(530 - table, table),
    )
    return Board(
        Row(left, right, shares=(43, 57)), objective_formula(setup.problem), Timeline(last)
    )


def _entrants(setup: Setup, settings: RaceSettings) -> tuple[Entrant, ...]:
    return settings.entrants or (LASSO_LINE_UP if setup.penalty.corner else SMOOTH_LINE_UP)


def _epochs(setup: Setup, settings: RaceSettings) -> int:
    """By default, as many as SGD gets through in a moment."""
    rows = 4000 if is_sparse(setup.design.X) else 15_000
    return settings.epochs or int(np.clip(rows // setup.design.rows, 2, 20))


def _plans(setup: Setup, settings: RaceSettings) -> list[Plan]:
    entrants = _entrants(setup, settings)
    steps = [setup.steps(USUAL_STEPS)] * len(entrants)
    if settings.clock == "rows":
        batches = [method_and_batch(setup, entrant)[1] for entrant in entrants]
        steps = steps_for_rows(setup.design, batches, _epochs(setup, settings) * setup.design.rows)
    return [plan_of(setup, *it) for it in zip(entrants, steps, strict=True)]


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


VIEW = View(
    "race.race",
    Message("Race"),
    Message("Which optimizer gets there first, and at what cost?"),
    RaceSettings,
    controls,
    board,
)
