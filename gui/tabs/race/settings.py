"""The settings that the views share: the problem, the two weights in sight, and the start."""

from collections.abc import Callable
from functools import cached_property
from typing import Annotated, Any, ClassVar

from msgspec import Meta

from core import limits
from core.arrays import Floats, is_sparse
from core.data.generated import Line
from core.models import ELASTIC_NET, NO_PENALTY, PENALTIES, RIDGE, Penalty, penalty_of
from core.optimizers.curvature import Curvature, measuring_curvature
from core.optimizers.design import Design, designing
from core.optimizers.landscape import (
    Landscape,
    default_lam,
    default_start,
    finding_optimum,
    needing_penalty,
    starting_weights,
)
from core.optimizers.plan import Plan, most_steps
from core.optimizers.problem import Problem
from core.optimizers.run import Run
from core.optimizers.running import running
from gui.language import tr
from gui.numbers import subscript
from gui.spec.context import Context
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable
from gui.tabs.shared.models import Feature, Mix

FARTHEST = 1e40

PenaltyOrNone = Annotated[str, Meta(pattern=f"^({'|'.join([NO_PENALTY.name, *PENALTIES])})$")]
Place = Annotated[float, Meta(ge=-FARTHEST, le=FARTHEST)]
Steps = Annotated[int, Meta(ge=1, le=limits.STEPS)]
Position = Annotated[int, Meta(ge=0, le=limits.STEPS)]


class ProblemSettings(Settings, frozen=True):
    data_bound: ClassVar[tuple[str, ...]] = ("lam", "pair", "start", "steps")

    penalty: PenaltyOrNone = NO_PENALTY.name
    lam: Annotated[float, Meta(ge=1e-40, le=1e40)] | None = None
    mix: Mix = ELASTIC_NET.mix
    pair: tuple[Feature, Feature] | None = None
    start: tuple[Place, Place] | None = None
    steps: Steps | None = None


class Setup:
    """The settings with their blanks filled in from the data, each part only when needed."""

    def __init__(self, context: Context[Any]) -> None:
        self.context = context
        self.settings: ProblemSettings = context.settings

    @cached_property
    def design(self) -> Design:
        split = self.context.split
        if not split.names:
            raise Unsuitable(tr("With no features there is only one weight to move."), Line())
        return self.context.get(designing, split.X, split.y, self.context.loss)

    @cached_property
    def needs_penalty(self) -> bool:
        return self.context.get(needing_penalty, self.design)

    @cached_property
    def usual_penalty(self) -> Penalty:
        """At its usual mix."""
        chosen = PENALTIES.get(self.settings.penalty)
        return chosen or (RIDGE if self.needs_penalty else NO_PENALTY)

    @cached_property
    def penalty(self) -> Penalty:
        return penalty_of(self.usual_penalty, self.settings.mix)

    @cached_property
    def usual_lam(self) -> float:
        return default_lam(self.design, self.usual_penalty)

    @cached_property
    def problem(self) -> Problem:
        return self._problem(self.penalty, self.settings.lam or self.usual_lam)

    @cached_property
    def curvature(self) -> Curvature:
        return self.context.get(measuring_curvature, self.problem)

    @cached_property
    def landscape(self) -> Landscape:
        return self.context.get(finding_optimum, self.problem, self.curvature)

    @cached_property
    def usual(self) -> Landscape:
        """At the usual λ and mix. Axes and defaults come from this, and so stay during a drag."""
        problem = self._problem(self.usual_penalty, self.usual_lam)
        return self.context.get(
            finding_optimum, problem, self.context.get(measuring_curvature, problem)
        )

    @cached_property
    def pair(self) -> tuple[int, int]:
        pair = self.settings.pair
        if pair and pair[0] != pair[1] and max(pair) < self.design.weights:
            return pair
        return self.usual.default_pair

    @cached_property
    def usual_start(self) -> tuple[float, float]:
        return default_start(self.design, self.pair)

    @property
    def start(self) -> tuple[float, float]:
        return self.settings.start or self.usual_start

    @cached_property
    def start_weights(self) -> Floats:
        return self.context.get(starting_weights, self.design, self.pair, self.start)

    @cached_property
    def usual_gap(self) -> float:
        """At the usual start."""
        w = self.context.get(starting_weights, self.design, self.pair, self.usual_start)
        return self.context.get(Landscape.gap_at, self.usual, w)

    def steps(self, usual: int) -> int:
        return min(self.settings.steps or usual, most_steps(self.design))

    def run(self, plan: Plan, *, gradient_norm: bool = False) -> Run:
        """As far as it has got."""
        if plan.method.mistake:
            raise Unsuitable(tr(plan.method.mistake))
        start = self.start_weights
        return self.context.watch(
            running, self.problem, plan, start, self.pair, gradient_norm
        ).value

    def about(self, run: Run) -> Callable[..., Any]:
        """As `context.get`, but nothing is kept about a run under way: each frame has a new one."""
        if run.finished:
            return self.context.get
        return lambda function, *args: function(*args)

    def name(self, j: int) -> str:
        return self.context.split.names[j - 1] if j else tr("intercept")

    def symbol(self, j: int) -> str:
        """Among 12,000 words a weight's number says nothing, so there it goes by its word."""
        return f"“{self.name(j)}”" if j and is_sparse(self.design.X) else f"w{subscript(j)}"

    def label(self, j: int) -> str:
        plain = self.design.weights == 2 or is_sparse(self.design.X)
        return self.symbol(j) if plain else f"{self.symbol(j)}  {self.name(j)}"

    def _problem(self, penalty: Penalty, lam: float) -> Problem:
        return self.context.get(Problem, self.design, penalty, lam)
