"""Race: which optimizer gets there first, and at what cost?"""

from core import limits
from core.messages import Message
from core.optimizers.race import ranked
from gui.language import tr
from gui.spec.cards import Board, Column, Row, Timeline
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
from gui.tabs.race.entrant import Entrant, offered
from gui.tabs.race.formulas import objective_formula
from gui.tabs.race.plane import weights_card
from gui.tabs.race.race_cards import close_up_card, gaps_card, leader_words, leaderboard_card
from gui.tabs.race.race_readings import READINGS
from gui.tabs.race.race_setup import MOST_ENTRANTS, USUAL_STEPS, RaceSettings, RaceSetup
from gui.tabs.race.scripts import race_script

MOST_NAMED = 3  # paths; more names would hide them, and the other cards have them too


def controls(context: Context[RaceSettings]) -> list[Control]:
    setup, settings = RaceSetup(context), context.settings
    entrants, plans = setup.entrants, setup.plans
    chosen = min(settings.chosen, len(entrants) - 1)
    before, after = entrants[:chosen], entrants[chosen + 1 :]
    taken = [plan.method.name for plan in plans]
    newcomer = Entrant(min(offered(setup), key=lambda it: taken.count(it.name)).name)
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
            list(enumerate(setup.names)),
            value=chosen,
        ),
        *entrant_controls(setup, entrants[chosen], lambda it: {"entrants": (*before, it, *after)}),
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
            value=setup.epochs,
            log=True,
        ),
        *run_controls(setup),
    ]


def board(context: Context[RaceSettings]) -> Board:
    setup, settings = RaceSetup(context), context.settings
    traces, standings, costs = setup.traces, setup.standings, setup.costs
    card, named = context.card, len(traces) <= MOST_NAMED
    paths = card("weights", weights_card, setup, "", traces[::-1], named=named)
    left = (
        Column(paths, card("close-up", close_up_card, setup, traces), shares=(3, 2))
        if setup.usual_penalty.corner
        else paths
    )
    leader = leader_words(traces, standings, costs)
    table, order = 74 + 23 * len(traces), ranked(standings, costs)
    right = Column(
        card("gap", gaps_card, setup, traces, leader, by_rows=settings.clock == "rows"),
        card("leaderboard", leaderboard_card, setup, settings.chosen, traces, standings, order),
        shares=(530 - table, table),
    )
    return Board(
        Row(left, right, shares=(43, 57)), objective_formula(setup.problem), Timeline(setup.last)
    )


VIEW = View(
    "race.race",
    Message("Race"),
    Message("Which optimizer gets there first, and at what cost?"),
    RaceSettings,
    controls,
    board,
    readings=READINGS,
    squared_only=None,
    script=race_script,
)
