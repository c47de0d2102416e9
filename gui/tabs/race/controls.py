"""The controls that the views share."""

from collections.abc import Callable

from msgspec import structs

from core.arrays import is_sparse
from core.data.generated import Line
from core.models import NO_PENALTY, PENALTIES, ElasticNet
from core.optimizers.method import Method
from core.optimizers.plan import default_step, most_steps
from core.optimizers.schedules import SCHEDULES
from core.optimizers.typed_rule import TYPED
from gui.language import tr
from gui.numbers import number
from gui.spec.controls import Button, Buttons, Check, Choice, Control, Entry, Note, Number, Slider
from gui.spec.scene import Data, Edit
from gui.tabs.race.entrant import BY_BATCH, ETA_LIMITS, Entrant, named_for, offered, plan_of
from gui.tabs.race.settings import FARTHEST, Setup
from gui.tabs.shared.models import lam_slider, mix_slider

MOST_OFFERED = 50  # weights in a chooser


def advice_controls(setup: Setup) -> list[Control]:
    """A way out, on data where the runs get nowhere."""
    if not setup.curvature.is_hopeless:
        return []
    data, note = setup.context.data, Note(tr("Too ill-conditioned for the runs to get far."))
    if data.source.can_scale and not data.standardise:
        tip = tr("Features on one scale often mend that.")
        edit = {"data.standardise": True} | (
            {"lam": setup.problem.lam} if setup.problem.is_penalised else {}
        )
        scale = Button(tr("Standardise features"), tip, edit, primary=True)
        return [note, Buttons(scale)]
    tip = tr("Switch to a data set that suits this view.")
    use = Button(tr("Use {data}", data=Line().label), tip, {"data": Data.of(Line())}, primary=True)
    return [note, Buttons(use)]


def penalty_controls(setup: Setup, also: Edit | None = None) -> list[Control]:
    """`also` is what else to change along with the penalty."""
    options = [
        (NO_PENALTY.name, tr("None")),
        *((name, tr(it.title)) for name, it in PENALTIES.items()),
    ]
    tip = tr("The term that is added to the loss.")
    if setup.needs_penalty:
        options = options[1:]
        tip = tr("Sparse or wide data, and separable classes, need a penalty to have one optimum.")
    penalty = Choice(
        "penalty",
        tr("Penalty"),
        tip,
        options,
        value=setup.penalty.name,
        change=lambda name: {"penalty": name, "lam": None, **(also or {})},
    )
    if not setup.problem.is_penalised:
        return [penalty]
    lam = setup.problem.lam
    # The exact optimum of a bag of words takes ever longer to find as λ falls.
    least = setup.usual_lam / (8 if is_sparse(setup.design.X) else 100)
    strength = lam_slider(value=lam, span=(least, 20 * setup.usual_lam), kept={"lam": lam})
    return [penalty, strength, *([mix_slider()] if isinstance(setup.penalty, ElasticNet) else [])]


def run_controls(setup: Setup) -> list[Control]:
    """Which two weights are in sight, where they start, and how the rows are drawn."""
    return [*_pair_controls(setup), *_start_controls(setup), *_draw_controls()]


def steps_control(setup: Setup, steps: int) -> Control:
    most = most_steps(setup.design)
    tip = tr("How many steps a run takes.")
    return Slider(
        "steps", tr("Steps"), tip, value=steps, limits=(1, most), span=(10, most), log=True
    )


def entrant_controls(
    setup: Setup,
    entrant: Entrant,
    edit: Callable[[Entrant], Edit] = structs.asdict,
    *,
    hold_eta: bool = False,
) -> list[Control]:
    """The default η follows the batch size, unless `hold_eta`."""
    plan, rows = plan_of(setup, entrant, 0), setup.design.rows
    method = plan.method

    def changed(**changes: object) -> Edit:
        return edit(structs.replace(entrant, **changes))

    def with_batch(batch: int) -> Edit:
        drawn = None if batch == rows else batch
        eta = plan.eta if hold_eta else entrant.eta
        return changed(batch=drawn, eta=eta, method=named_for(plan.method.name, drawn))

    choice = Choice(
        "method",
        tr("Method"),
        tr("The update rule. Only those that suit the penalty are listed."),
        [(it.name, tr(it.title)) for it in offered(setup)],
        value=plan.method.name,
        change=lambda name: changed(method=name, eta=None, batch=None),
    )
    batch = Slider(
        "batch",
        tr("Batch size"),
        tr("How many rows each step looks at."),
        value=plan.batch or rows,
        limits=(1, rows),
        whole=True,
        log=True,
        change=with_batch,
        enabled=method.any_batch or plan.method.name in BY_BATCH,
    )
    if method.one_weight:
        words = tr(
            "It has no η. A step moves one weight, so {count:,} steps cost one epoch.",
            count=setup.design.weights,
        )
        return [choice, Note(words)]
    usual = default_step(method, setup.problem, setup.curvature.L, plan.batch)
    if not (plan.eta and usual):
        return [choice, batch]
    schedule = Choice(
        "schedule",
        tr("Schedule"),
        tr("How η changes with the step number k."),
        [(name, tr(schedule.title)) for name, schedule in SCHEDULES.items()],
        value=plan.schedule,
        change=lambda name: changed(schedule=name),
    )
    eta = eta_controls(setup, method, plan.eta, usual, lambda eta: changed(eta=eta))
    typed = _rule_controls(entrant.rule, lambda rule: changed(rule=rule))
    return [choice, *(typed if method.name == TYPED else ()), *eta, schedule, batch]


def _rule_controls(rule: str, change: Callable[[str], Edit]) -> list[Control]:
    tip = tr(
        "One line for each name, with + - * / ^ and sqrt, abs, sign, exp, log, max and min. "
        "Your own names start at 0."
    )
    label = tr("Weight w, gradient g, eta and step k")
    return [Entry("rule", label, tip, value=rule, change=change)]


def eta_controls(
    setup: Setup, method: Method, eta: float, usual: float, change: Callable[[float], Edit]
) -> list[Control]:
    L = setup.curvature.L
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
    note = tr("1/L = {value} · GD diverges past 2/L", value=number(1 / L))
    if not setup.design.is_quadratic:  # L is only a bound, so a longer step may do no harm
        note = tr("1/L = {value} · GD is safe below 2/L", value=number(1 / L))
    return [slider, Note(note.replace("2/L", "2/\N{WORD JOINER}L"))]


def _pair_controls(setup: Setup) -> list[Control]:
    if setup.design.weights == 2:
        return []
    offered = dict.fromkeys([*setup.usual.leading[:MOST_OFFERED], *setup.pair, 0])
    options = [(j, setup.label(j)) for j in offered]
    across, up = setup.pair

    def show(first: int, second: int) -> Edit:
        return {"pair": (first, second) if first != second else (up, across), "start": None}

    tip = tr("Which weight to draw along this axis.")
    return [
        Choice("pair.0", tr("Across"), tip, options, value=across, change=lambda j: show(j, up)),
        Choice("pair.1", tr("Up"), tip, options, value=up, change=lambda j: show(across, j)),
    ]


def _start_controls(setup: Setup) -> list[Control]:
    def typed(axis: int) -> Number:
        return Number(
            f"start.{axis}",
            tr("Start {weight}", weight=setup.symbol(setup.pair[axis])),
            tr("Where this weight starts. You can also drag the start."),
            value=setup.start[axis],
            limits=(-FARTHEST, FARTHEST),
            change=lambda to: {"start": (setup.start[0], to) if axis else (to, setup.start[1])},
        )

    return [typed(0), typed(1)]


def _draw_controls() -> list[Control]:
    return [
        Check(
            "shuffled",
            tr("Shuffled epochs"),
            tr("Visit every row once before any comes again, rather than draw with replacement."),
        ),
        Number("draw", tr("Row seed"), tr("Each number draws the rows in another order.")),
    ]
