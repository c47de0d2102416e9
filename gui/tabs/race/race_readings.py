"""The numbers of a race, by name. Those of an entrant end in its place in the line-up, from 1."""

from collections.abc import Callable
from functools import partial
from typing import Any

from core.messages import Message
from gui.spec.readings import Reading, Value
from gui.tabs.race.race_cards import leaders
from gui.tabs.race.race_setup import MOST_ENTRANTS, RaceSetup
from gui.tabs.race.readings import OPTIMUM, PROBLEM_READINGS, gap_digits, reading
from gui.tabs.shared.phrases import whole

_reading = partial(reading, RaceSetup)


def _leader(setup: RaceSetup) -> str | None:
    return ", ".join(setup.names[i] for i in leaders(setup.standings, setup.costs)) or None


def _of_entrant(i: int) -> dict[str, Reading[Any]]:
    n = i + 1

    def of(title: Message, value: Callable[[RaceSetup], Value], *by: str, **options: Any) -> Any:
        return _reading(
            title,
            lambda it: value(it) if i < len(it.plans) else None,
            "leaderboard",
            *by,
            **options,
        )

    return {
        f"eta-{n}": of(Message("the η of entrant {n}", n=n), lambda it: it.plans[i].eta),
        f"gap-{n}": of(
            Message("the gap of entrant {n}", n=n),
            lambda it: it.standings[i].gap,
            f"gap/entrant-{n}",
            digits=gap_digits,
        ),
        f"steps-{n}": of(
            Message("the steps taken by entrant {n}", n=n),
            lambda it: it.standings[i].steps,
            digits=whole,
        ),
        f"zeros-{n}": of(
            Message("the exact zeros of entrant {n}", n=n),
            lambda it: it.standings[i].zeros,
            f"close-up/entrant-{n}",
            digits=whole,
        ),
    }


READINGS = PROBLEM_READINGS | {
    "optimum": OPTIMUM,
    "leader": _reading(Message("the entrant in front"), _leader, "leaderboard", "gap"),
    "epochs": _reading(Message("the number of epochs"), lambda it: it.epochs, digits=whole),
    **{name: it for i in range(MOST_ENTRANTS) for name, it in _of_entrant(i).items()},
}
