"""The settings of the Step view, and the run and the step that they lead to."""

from functools import cached_property
from typing import Literal

from core.optimizers.inspection import Step, inspecting
from core.optimizers.plan import Plan, most_steps
from core.optimizers.run import Run
from core.work import finish
from gui.tabs.race.entrant import Entrant, SoloSettings, plan_of
from gui.tabs.race.settings import Position, Setup


class StepSettings(SoloSettings, frozen=True):
    step: Position = 10
    beside: bool = True
    lower: Literal["gap", "bars", "data"] | None = None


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

    def rises(self, plan: Plan) -> int:
        """How many of the play bar's steps raise the objective."""
        return int((self.run(plan).uphill < self.last).sum())
