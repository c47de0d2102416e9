"""One optimizer with its own settings, and the controls for them."""

from collections.abc import Callable
from typing import Annotated, ClassVar

from msgspec import Meta, Struct, structs

from core import limits
from core.optimizers.method import Method
from core.optimizers.plan import Plan, batch_for, default_step
from core.optimizers.rules import METHODS, methods_for
from core.optimizers.schedules import SCHEDULES
from gui.language import tr
from gui.numbers import number
from gui.scenes.scene import Seed
from gui.tabs.race.field import Field, FieldSettings
from gui.views import Check, Choice, Control, Edit, Note, Number, Slider

ETA_LIMITS = 1e-60, 1e30
BY_BATCH = "gd", "sgd", "minibatch"  # one rule, whose name depends on the size of its batch

MethodName = Annotated[str, Meta(pattern=f"^({'|'.join(METHODS)})$")]
ScheduleName = Annotated[str, Meta(pattern=f"^({'|'.join(SCHEDULES)})$")]
Eta = Annotated[float, Meta(ge=ETA_LIMITS[0], le=ETA_LIMITS[1])]
BatchSize = Annotated[int, Meta(ge=1, le=limits.ROWS)]


class Entrant(Struct, frozen=True, forbid_unknown_fields=True):
    method: MethodName
    eta: Eta | None = None
    batch: BatchSize | None = None
    schedule: ScheduleName = "constant"


class DrawSettings(FieldSettings, frozen=True):
    shuffled: bool = False
    draw: Seed = 0


class SoloSettings(DrawSettings, frozen=True):
    """For views of one optimizer. The fields lie flat, so new data resets only η and the batch."""

    data_bound: ClassVar[tuple[str, ...]] = (*FieldSettings.data_bound, "eta", "batch")

    method: MethodName = "sgd"
    eta: Eta | None = None
    batch: BatchSize | None = None
    schedule: ScheduleName = "constant"

    @property
    def entrant(self) -> Entrant:
        return Entrant(self.method, self.eta, self.batch, self.schedule)


def method_and_batch(field: Field, entrant: Entrant) -> tuple[Method, int | None]:
    """A method that does not suit the penalty gives way to plain descent on the same batch."""
    method, design = METHODS[entrant.method], field.design
    asked = min(entrant.batch, design.rows) if entrant.batch and method.any_batch else None
    batch = batch_for(method, design, asked)
    if field.model not in method.models:
        method = METHODS["subgradient" if field.model == "lasso" else "gd"]
    return METHODS[_named_for(method.name, batch)], batch


def plan_of(field: Field, entrant: Entrant, steps: int) -> Plan:
    method, batch = method_and_batch(field, entrant)
    eta = entrant.eta or default_step(method, field.problem, field.curvature.L, batch)
    settings: DrawSettings = field.context.settings
    drawing = (settings.shuffled, settings.draw) if batch else (False, 0)
    return Plan(method.name, eta, steps, batch, entrant.schedule, *drawing)


def title_of(plan: Plan) -> str:
    title = tr(plan.method.title)
    if plan.batch is None or plan.name == "sgd":
        return title
    return f"{title} {plan.batch:,}" if plan.name in BY_BATCH else f"{title} ({plan.batch:,})"


def entrant_controls(
    field: Field,
    entrant: Entrant,
    label: str,
    edit: Callable[[Entrant], Edit] = structs.asdict,
) -> list[Control]:
    plan, rows = plan_of(field, entrant, 0), field.design.rows
    method = plan.method

    def changed(**changes: object) -> Edit:
        return edit(structs.replace(entrant, **changes))

    def with_batch(batch: int) -> Edit:
        return changed(batch=batch, method=_named_for(plan.name, None if batch == rows else batch))

    usual = default_step(method, field.problem, field.curvature.L, plan.batch)
    return [
        Choice(
            "method",
            label,
            tr("The update rule. Only those that suit the penalty are listed."),
            [(it.name, tr(it.title)) for it in methods_for(field.model)],
            value=plan.name,
            change=lambda name: changed(method=name, eta=None, batch=None),
        ),
        *eta_controls(field, method, plan.eta, usual, lambda eta: changed(eta=eta)),
        Choice(
            "schedule",
            tr("Schedule"),
            tr("How η changes with the step number k."),
            [(name, tr(schedule.title)) for name, schedule in SCHEDULES.items()],
            value=plan.schedule,
            change=lambda name: changed(schedule=name),
        ),
        Slider(
            "batch",
            tr("Batch size"),
            tr("How many rows each step looks at."),
            value=plan.batch or rows,
            limits=(1, rows),
            whole=True,
            log=True,
            change=with_batch,
            enabled=method.any_batch or plan.name in BY_BATCH,
        ),
    ]


def eta_controls(
    field: Field, method: Method, eta: float, usual: float, change: Callable[[float], Edit]
) -> list[Control]:
    L = field.curvature.L
    snaps = [] if method.adaptive else [(1 / L, "1/L"), (2 / L, "2/L")]
    slider = Slider(
        "eta",
        tr("Step size η"),
        tr("How far each step goes, as a multiple of the gradient."),
        value=eta,
        limits=ETA_LIMITS,
        span=(usual / 30, 40 * usual if method.adaptive else 5 / L),
        log=True,
        snaps=snaps,
        change=change,
    )
    if method.adaptive:
        return [slider, Note(tr("Each weight moves by about η"))]
    return [slider, Note(tr("1/L = {value} · GD diverges past 2/L", value=number(1 / L)))]


def draw_controls() -> list[Control]:
    return [
        Check(
            "shuffled",
            tr("Shuffled epochs"),
            tr("Visit every row once before any comes again, rather than draw with replacement."),
        ),
        Number("draw", tr("Row seed"), tr("Each number draws the rows in another order.")),
    ]


def _named_for(name: str, batch: int | None) -> str:
    if name not in BY_BATCH:
        return name
    return "gd" if batch is None else "sgd" if batch == 1 else "minibatch"
