"""The settings of the Race view, and the runs and standings that they lead to."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Annotated, ClassVar, Literal, Self

import numpy as np
from msgspec import Meta, structs

from core import limits
from core.arrays import is_sparse
from core.optimizers.plan import Plan
from core.optimizers.race import Standing, standing, steps_for_rows
from core.optimizers.schedules import SCHEDULES
from gui.language import tr
from gui.numbers import number
from gui.spec.colors import SERIES
from gui.tabs.race.entrant import DrawSettings, Entrant, plan_of, title_of
from gui.tabs.race.settings import Position, Setup
from gui.tabs.race.traces import Trace

MOST_ENTRANTS = 6
USUAL_STEPS = 200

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


class RaceSetup(Setup):
    settings: RaceSettings

    @property
    def entrants(self) -> tuple[Entrant, ...]:
        return self.settings.entrants or (
            SMOOTH_LINE_UP if self.usual_penalty.is_smooth else LASSO_LINE_UP
        )

    @property
    def epochs(self) -> int:
        """By default, as many as SGD gets through in a moment."""
        rows = 4000 if is_sparse(self.design.X) else 15_000
        return self.settings.epochs or int(np.clip(rows // self.design.rows, 2, 20))

    @cached_property
    def plans(self) -> list[Plan]:
        plans = [plan_of(self, it, self.steps(USUAL_STEPS)) for it in self.entrants]
        if self.settings.clock == "steps":
            return plans
        steps = steps_for_rows(self.design, plans, self.epochs * self.design.rows)
        return [replace(plan, steps=count) for plan, count in zip(plans, steps, strict=True)]

    @cached_property
    def names(self) -> list[str]:
        return _names(self.plans)

    @property
    def last(self) -> int:
        """By rows, the play bar counts the steps of the entrant whose steps cost least."""
        return max(plan.steps for plan in self.plans)

    @cached_property
    def costs(self) -> list[Fraction]:
        """What a step of each entrant counts."""
        by_rows = self.settings.clock == "rows"
        return [plan.cost(self.design) if by_rows else Fraction(1) for plan in self.plans]

    @cached_property
    def traces(self) -> list[Trace]:
        spent = self.settings.step * min(self.costs)
        # A batch need not divide the rows, so the end of the play bar is everyone's end.
        ks = [
            spent // cost if self.settings.step < self.last else plan.steps
            for plan, cost in zip(self.plans, self.costs, strict=True)
        ]
        return [
            Trace(self.run(plan), k, self.names[i], SERIES[i], f"entrant-{i + 1}")
            for i, (plan, k) in enumerate(zip(self.plans, ks, strict=True))
        ]

    @cached_property
    def standings(self) -> list[Standing]:
        return [standing(self.landscape, trace.run, trace.k) for trace in self.traces]


def _names(plans: Sequence[Plan]) -> list[str]:
    """Entrants that share a method are told apart by schedule, or else η, or else number."""
    names = [title_of(plan) for plan in plans]
    for details in (
        [tr(SCHEDULES[plan.schedule].title) for plan in plans],
        [f"η {number(plan.eta)}" if plan.eta else "" for plan in plans],
        [f"#{slot + 1}" for slot in range(len(plans))],
    ):
        pairs = list(zip(names, details, strict=True))
        names = [
            tr("{name}, {detail}", name=name, detail=detail)
            if detail and pairs.count((name, detail)) < names.count(name)
            else name
            for name, detail in pairs
        ]
    return names
