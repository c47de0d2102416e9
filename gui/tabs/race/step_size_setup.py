"""The settings of the Step size view, and the runs and stops that they lead to."""

from dataclasses import replace
from functools import cached_property
from typing import Annotated, ClassVar

import numpy as np
from msgspec import Meta

from core.optimizers.plan import Plan, shrinks
from core.optimizers.run import Run
from core.optimizers.running import sweeping
from core.optimizers.stopping import STOP_RULES, Tolerances, stops
from core.optimizers.typical_steps import TypicalSteps, typical_steps
from gui.language import tr
from gui.spec.colors import Color
from gui.tabs.race.entrant import MethodName, SoloSettings, plan_of, title_of
from gui.tabs.race.settings import Setup
from gui.tabs.race.traces import Trace

COLORS: tuple[Color, ...] = ("sky", "green", "orange", "pink")

MOST_SWEPT = 24  # further step sizes, where runs are quick
SWEPT_STEPS = 96_000  # that they share
SWEPT_CELLS = 300_000  # of the data, past which a step on all of it is not quick
SHORT_RUN = 3000  # steps; it is quicker to search such a run again than to look it up

Tolerance = Annotated[float, Meta(ge=1e-40, le=1e40)]


class StepSizeSettings(SoloSettings, frozen=True):
    data_bound: ClassVar[tuple[str, ...]] = (*SoloSettings.data_bound, "change", "gradient")

    method: MethodName = "gd"
    change: Tolerance | None = None
    gradient: Tolerance | None = None
    window: Annotated[int, Meta(ge=1, le=100_000)] = Tolerances.window
    patience: Annotated[int, Meta(ge=1, le=100)] = Tolerances.patience


class StepSizeSetup(Setup):
    settings: StepSizeSettings

    @cached_property
    def plan(self) -> Plan:
        plan = plan_of(self, self.settings.entrant, 0)
        usual = 2000 if plan.batch and self.design.is_factored else 600
        return replace(plan, steps=self.steps(usual))

    @cached_property
    def tolerances(self) -> Tolerances:
        usual, it = Tolerances.on_scale(self.design.decade), self.settings
        change, gradient = it.change or usual.change, it.gradient or usual.gradient
        return Tolerances(change, gradient, it.window, it.patience)

    @property
    def is_textbook(self) -> bool:
        """A falling η, or a subgradient's chatter, changes which step size does well."""
        steady = self.problem.is_smooth or shrinks(self.problem, self.plan)
        return self.plan.schedule == "constant" and steady

    @cached_property
    def typical(self) -> TypicalSteps:
        return typical_steps(self.plan.method, self.problem, self.curvature.L, self.plan.batch)

    @property
    def span(self) -> tuple[float, float]:
        """The smallest and the largest η of the sweep."""
        past_marks = 0 if self.plan.method.adaptive else 4 / self.curvature.L
        return self.typical.slow / 2, max(1.6 * self.typical.diverging, past_marks)

    @cached_property
    def swept(self) -> tuple[Run, ...]:
        """The runs at the four typical step sizes, and then at any further ones."""
        quick = self.design.is_factored and self.problem.all_rows.X.size <= SWEPT_CELLS
        count = min(MOST_SWEPT, SWEPT_STEPS // self.plan.steps) if quick else 0
        etas = (*self.typical, *np.geomspace(*self.span, count).tolist())
        plan = replace(self.plan, eta=None)  # so that dragging η leaves these runs cached
        return self.context.watch(
            sweeping, self.problem, plan, etas, self.start_weights, self.pair, True
        ).value

    @cached_property
    def traces(self) -> list[Trace]:
        """The four typical step sizes, and the chosen η last unless it is one of them."""
        plan, traces = self.plan, []
        if plan.eta:
            looks = zip(self.swept, self._names(), COLORS, TypicalSteps._fields, strict=False)
            traces = [Trace(run, plan.steps, name, color, key) for run, name, color, key in looks]
        if plan.eta and plan.eta in self.typical:
            return traces
        run, name = self.run(plan, gradient_norm=True), tr("your η") if plan.eta else title_of(plan)
        return [*traces, Trace(run, plan.steps, name, "ink", "chosen")]

    def stops(self, run: Run) -> dict[str, int | None]:
        """To stop a run that is blowing up is no success, so that counts as no stop."""
        if run.diverged:
            return dict.fromkeys(STOP_RULES)
        if run.steps <= SHORT_RUN:
            return stops(run, self.tolerances)
        return dict(self.about(run)(stops, run, self.tolerances))

    def _names(self) -> tuple[str, ...]:
        # The logistic loss has a bounded slope, so no step size need blow a run up.
        if not (self.is_textbook and self.design.is_quadratic):
            return tr("small"), tr("default"), tr("large"), tr("very large")
        largest, run = tr("diverging"), self.swept[3]
        if self.plan.method.adaptive:
            largest = tr("too large")
        elif run.finished and run.objective[-1] <= run.objective[0]:
            largest = tr("very large")  # on batches the edge of stability is only an estimate
        return tr("slow"), tr("good"), tr("oscillating"), largest
