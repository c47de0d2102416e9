"""The settings of the Step view, and the run and the step that they lead to."""

from functools import cached_property
from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from core import limits
from core.optimizers.fan import Fan, fan, has_fan
from core.optimizers.inspection import Step, inspecting
from core.optimizers.plan import Plan, most_steps, shrinks
from core.optimizers.run import Run
from core.work import finish
from gui.tabs.race.entrant import Entrant, SoloSettings, plan_of
from gui.tabs.race.settings import Position, Setup


class StepSettings(SoloSettings, frozen=True):
    data_bound: ClassVar[tuple[str, ...]] = (*SoloSettings.data_bound, "marked")

    step: Position = 10
    beside: bool = True
    lower: Literal["gap", "bars", "data", "fan", "parabola"] | None = None
    marked: Annotated[int, Meta(ge=0, le=limits.ROWS)] | None = None  # a row to trace in the fan


class StepSetup(Setup):
    settings: StepSettings

    @property
    def last(self) -> int:
        """The end of the play bar."""
        usual = 60 if self.design.weights == 2 else 400
        return min(self.steps(usual), most_steps(self.design) - 1)

    @cached_property
    def plan(self) -> Plan:
        """One step longer than the play bar, whose positions show the step about to be taken."""
        return plan_of(self, self.settings.entrant, self.last + 1)

    @cached_property
    def followed(self) -> Run:
        return self.run(self.plan)

    @cached_property
    def step(self) -> Step:
        run = self.followed
        k = min(self.settings.step, run.steps - 1)
        return self.context.get(inspecting, run, k) if run.finished else finish(inspecting(run, k))

    @cached_property
    def companion(self) -> Plan:
        """GD, or on the lasso whichever of its two stand-ins is not being followed."""
        plan = self.plan
        if self.penalty.corner:
            name = "subgradient" if plan.method.name == "fobos" else "fobos"
        else:
            name = "sgd" if plan.method.name == "gd" else "gd"
        same_step = not plan.method.adaptive and name != "sgd"
        entrant = Entrant(name, plan.eta, None, plan.schedule) if same_step else Entrant(name)
        return plan_of(self, entrant, plan.steps)

    @property
    def thresholds(self) -> bool:
        """Whether each step ends by shrinking all the weights by ηλ/N."""
        return shrinks(self.problem, self.plan) and not self.plan.method.one_weight

    @property
    def extras(self) -> list[str]:
        """The keys of the cards that can be chosen."""
        shrinking = ["data", "parabola"] if self.thresholds else []
        return ["gap", "bars", *shrinking, *(["fan"] if has_fan(self.plan.method) else [])]

    @property
    def extra(self) -> str:
        if (chosen := self.settings.lower) and chosen in self.extras:
            return chosen
        if self.design.weights > 2:
            return "bars"
        return "data" if self.thresholds and self.plan.batch else "gap"

    @cached_property
    def fan(self) -> Fan | None:
        if not has_fan(self.plan.method):
            return None
        found: Fan = self.about(self.followed)(fan, self.followed, self.step, self.pair)
        return found

    @property
    def marked(self) -> int | None:
        """The row that was clicked, while the fan has an arrow for each row."""
        row, shown = self.settings.marked, self.extra == "fan" and self.plan.batch == 1
        return row if shown and self.fan and row is not None and row in self.fan.rows else None

    def rises(self, plan: Plan) -> int:
        """How many of the play bar's steps raise the objective."""
        return int((self.run(plan).uphill < self.last).sum())
