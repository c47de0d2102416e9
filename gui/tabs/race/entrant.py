"""One optimizer with its own settings."""

from typing import Annotated, ClassVar

from msgspec import Meta, Struct

from core import limits
from core.optimizers.method import Method
from core.optimizers.plan import Plan, batch_for, default_step, most_steps
from core.optimizers.rules import METHODS
from core.optimizers.schedules import SCHEDULES
from core.optimizers.typed_rule import EXAMPLE, TYPED, draft_method
from gui.language import tr
from gui.spec.scene import Seed
from gui.tabs.race.settings import ProblemSettings, Setup

ETA_LIMITS = 1e-60, 1e30
BY_BATCH = "gd", "sgd", "minibatch"  # one rule, whose name depends on the size of its batch

MethodName = Annotated[str, Meta(pattern=f"^({'|'.join([*METHODS, TYPED])})$")]
ScheduleName = Annotated[str, Meta(pattern=f"^({'|'.join(SCHEDULES)})$")]
Eta = Annotated[float, Meta(ge=ETA_LIMITS[0], le=ETA_LIMITS[1])]
Rule = Annotated[str, Meta(max_length=2 * limits.RULE_LINES * limits.RULE_WIDTH)]
BatchSize = Annotated[int, Meta(ge=1, le=limits.ROWS)]


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    method: MethodName
    eta: Eta | None = None
    batch: BatchSize | None = None
    schedule: ScheduleName = "constant"
    rule: Rule = EXAMPLE  # if the method is a typed one


class DrawSettings(ProblemSettings, frozen=True):
    shuffled: bool = False
    draw: Seed = 0


class SoloSettings(DrawSettings, frozen=True):
    """For views of one optimizer. The fields lie flat, so new data resets only η and the batch."""

    data_bound: ClassVar[tuple[str, ...]] = (*ProblemSettings.data_bound, "eta", "batch")

    method: MethodName = "sgd"
    eta: Eta | None = None
    batch: BatchSize | None = None
    schedule: ScheduleName = "constant"
    rule: Rule = EXAMPLE  # if the method is a typed one

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.method, self.eta, self.batch, self.schedule, self.rule)


def offered(setup: Setup) -> list[Method]:
    return [it for it in (*METHODS.values(), draft_method(EXAMPLE)) if _suits(setup, it)]


def _suits(setup: Setup, method: Method) -> bool:
    """Weights that take turns must each get one within the limit on steps."""
    too_many = method.one_weight and setup.design.weights > most_steps(setup.design)
    return method.suits(setup.penalty) and not too_many


def method_and_batch(setup: Setup, entrant: Entrant) -> tuple[Method, int | None]:
    """A method that does not suit the problem gives way to plain descent on the same batch."""
    method, design = METHODS.get(entrant.method) or draft_method(entrant.rule), setup.design
    asked = min(entrant.batch, design.rows) if entrant.batch and method.any_batch else None
    batch = batch_for(method, design, asked)
    if not _suits(setup, method):
        method = METHODS["subgradient" if setup.penalty.corner else "gd"]
    return METHODS.get(named_for(method.name, batch), method), batch


def plan_of(setup: Setup, entrant: Entrant, steps: int) -> Plan:
    method, batch = method_and_batch(setup, entrant)
    settings: DrawSettings = setup.context.settings
    drawing = (settings.shuffled, settings.draw) if batch else (False, 0)
    if not method.has_eta:
        return Plan(method, None, steps, batch, "constant", *drawing)
    eta = entrant.eta or default_step(method, setup.problem, setup.curvature.L, batch)
    return Plan(method, eta, steps, batch, entrant.schedule, *drawing)


def title_of(plan: Plan) -> str:
    title = tr(plan.method.title)
    if plan.batch is None or plan.method.name == "sgd":
        return title
    if plan.method.name in BY_BATCH:
        return f"{title} {plan.batch:,}"
    return tr("{method}, batch {size:,}", method=title, size=plan.batch)


def named_for(name: str, batch: int | None) -> str:
    if name not in BY_BATCH:
        return name
    return "gd" if batch is None else "sgd" if batch == 1 else "minibatch"
