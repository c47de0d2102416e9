"""Theory: what do convexity and smoothness promise about the speed of GD?"""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, Any, ClassVar

import numpy as np
from msgspec import Meta

from core.arrays import Floats
from core.messages import Message
from core.optimizers.landscape import Landscape
from core.optimizers.plan import Plan
from core.optimizers.race import sampled_steps
from core.optimizers.rules.descent import GD
from core.optimizers.rules.fobos import FOBOS
from core.optimizers.run import Run
from core.optimizers.theory import Bound, bounds, slicing, steps_to_reach
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Paragraph, Plot, Row, Span, Table, Text
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.controls import Control, Heading, Slider
from gui.spec.marks import HINT, Band, Dash, Label, Line, Mark, Points, Rule
from gui.spec.readings import Reading, Value
from gui.spec.script import Script
from gui.spec.view import View
from gui.tabs.race.controls import advice_controls, eta_controls, penalty_controls, steps_control
from gui.tabs.race.entrant import Eta, title_of
from gui.tabs.race.readings import PROBLEM_READINGS, reading
from gui.tabs.race.scripts import theory_script
from gui.tabs.race.settings import ProblemSettings, Setup
from gui.tabs.race.traces import Trace, gap_axis, gap_marks
from gui.tabs.shared.phrases import cell, whole

USUAL_STEPS = 400
MU: Color = "green"
SMOOTH: Color = "vermilion"
# From the last bound back: the linear one rests on μ, and the others on L.
BOUND_LOOKS: tuple[tuple[Color, Dash], ...] = (
    (MU, "dashed"),
    (SMOOTH, "dashed"),
    ("orange", "dash-dot"),
)


class TheorySettings(ProblemSettings, frozen=True):
    data_bound: ClassVar[tuple[str, ...]] = (*ProblemSettings.data_bound, "eta")

    eta: Eta | None = None
    angle: Annotated[float, Meta(ge=0, le=90)] = 35.0
    point: Annotated[float, Meta(ge=-1, le=1)] = 0.45  # as a share of the slice's half width


def controls(context: Context[TheorySettings]) -> list[Control]:
    setup = Setup(context)
    plan = _plan(setup)
    return [
        *advice_controls(setup),
        Heading(tr("Problem")),
        *penalty_controls(setup),
        Heading(tr("Slice")),
        Slider(
            "angle",
            tr("Direction"),
            tr("Turn the slice from the flattest direction (0°) to the steepest (90°)."),
            snaps=[(0, tr("flattest")), (90, tr("steepest"))],
        ),
        Slider("point", tr("Point"), tr("Where the tangent touches. You can also drag the point.")),
        Heading(title_of(plan)),
        *eta_controls(
            setup, plan.method, _eta(setup), 0.2 / setup.curvature.L, lambda eta: {"eta": eta}
        ),
        steps_control(setup, plan.steps),
    ]


def board(context: Context[TheorySettings]) -> Board:
    setup, settings = Setup(context), context.settings
    plan = _plan(setup)
    run = setup.run(plan)
    promised = context.get(bounds, setup.landscape, setup.start_weights, _eta(setup))
    # The lasso has no gradient at its corners, but the bound holds for every subgradient.
    slope = r"\nabla f(\mathbf{w})" if setup.problem.is_smooth else r"\partial f(\mathbf{w})"
    return Board(
        Row(
            Column(_slice_card(setup, settings), _constants(setup), shares=(72, 28)),
            Column(
                _bounds_card(setup, run, promised), _table(setup, run, promised), shares=(68, 32)
            ),
            shares=(47, 53),
        ),
        rf"f(\mathbf{{v}}) \geq f(\mathbf{{w}}) + {slope}^T(\mathbf{{v}} - \mathbf{{w}})"
        r" + \frac{\mu}{2}\|\mathbf{v} - \mathbf{w}\|^2,\ \ \ f = E/N",
    )


def _eta(setup: Setup) -> float:
    settings: TheorySettings = setup.context.settings
    return settings.eta or 1 / setup.curvature.L


def _plan(setup: Setup) -> Plan:
    method = GD if setup.problem.is_smooth else FOBOS
    return Plan(method, _eta(setup), setup.steps(USUAL_STEPS))


def _targets(setup: Setup) -> tuple[float, float]:
    """Smaller for a small target, whose very start would meet the usual ones."""
    unit = 100.0 ** min(setup.design.decade, 0)
    return 0.01 * unit, 0.001 * unit


def _slice_card(setup: Setup, settings: TheorySettings) -> Card:
    # As far as the steepest direction needs to climb to the starting gap.
    reach = float(np.sqrt(2 * (setup.usual_gap or 1.0) / setup.usual.curvature.L))
    cut = setup.context.get(slicing, setup.landscape, settings.angle, reach, settings.point * reach)
    steepest = setup.context.get(slicing, setup.usual, 90.0, reach, 0.0)
    height = 1.05 * max(steepest.loss.max(), cut.point[1])
    marks: list[Mark] = []
    if cut.L_parabola is not None:
        below = cut.tangent if cut.mu_parabola is None else cut.mu_parabola
        marks.append(Band(cut.s, below, cut.L_parabola, color="blue", opacity=0.06, key="between"))
    curves: list[tuple[Floats | None, str, Color, Dash, str]] = [
        (cut.loss, tr("the objective"), "blue", "solid", "objective"),
        (cut.L_parabola, tr("L-parabola"), SMOOTH, "dashed", "upper"),
        (cut.mu_parabola, tr("μ-parabola"), MU, "dashed", "lower"),
        (cut.tangent, tr("tangent"), "muted", "dotted", "tangent"),
    ]
    for y, name, color, dash, key in curves:
        if y is not None:
            width = 3.0 if dash == "solid" else 2.0
            marks.append(Line(cut.s, y, width, dash, color=color, name=name, legend=True, key=key))
    marks += [
        Points(0, 0, 12, "star", name=tr("optimum"), key="optimum"),
        Points(
            *cut.point,
            13,
            name=tr("Point"),
            drag=lambda at: {"point": round(at.x / reach, 3)},
            key="point",
        ),
        Label(tr("drag"), *cut.point, "below", color="muted", key=HINT),
    ]
    x = Axis(tr("position along the slice (optimum at 0)"), (-reach, reach))
    plot = Plot(marks, x, Axis(tr("gap"), (-0.35 * height, height)))
    return Card(
        tr("A slice of the objective"),
        tr("it bends by {bend} here", bend=number(cut.bend)),
        plot,
        key="slice",
    )


def _constants(setup: Setup) -> Card:
    curvature, smooth = setup.curvature, setup.problem.is_smooth
    mu, L = number(curvature.mu), number(curvature.L)
    convex: Paragraph
    if curvature.mu:
        convex = [
            Span(mu if curvature.exact else f"≥ {mu}", MU, True),
            "  ",
            tr("strongly convex: it bends at least this much"),
        ]
    elif curvature.flattens:
        convex = [Span("0", MU, True), "  ", tr("not strongly convex: far out it flattens")]
    elif curvature.exact:
        convex = [Span("0", MU, True), "  ", tr("not strongly convex: some direction is flat")]
    else:
        convex = [Span("≥ 0", MU, True), "  ", tr("too many weights to show strong convexity")]
    bends = (
        tr("smooth: it bends at most this much")
        if smooth
        else tr("not smooth: L leaves out the penalty's corners")
    )
    condition = number(curvature.condition)
    lines: list[Paragraph] = [
        convex,
        [Span(L, SMOOTH, True), "  ", bends],
        [
            Span(
                condition if curvature.exact or curvature.flattens else f"≤ {condition}", bold=True
            ),
            "  ",
            tr("the condition number: the larger, the slower GD"),
        ],
    ]
    return Card(
        tr("Curvature"),
        f"λ = {number(setup.problem.lam)}" if setup.problem.is_penalised else "",
        Text(lines, ["μ", "L", "L/μ"]),
        columns=lambda: {"μ": [curvature.mu], "L": [curvature.L], "L/μ": [curvature.condition]},
        key="curvature",
    )


def _looks(promised: Sequence[Bound]) -> list[tuple[Bound, Color, Dash]]:
    looks = BOUND_LOOKS[: len(promised)][::-1]
    return [(bound, *look) for bound, look in zip(promised, looks, strict=True)]


def _bounds_card(setup: Setup, run: Run, promised: Sequence[Bound]) -> Card:
    plan = run.plan
    k, floor = sampled_steps(plan.steps, plan.steps), setup.landscape.gap_floor(run.objective[0])
    marks: list[Mark] = [
        Rule(y=gap, width=1, color="grey", text=number(gap), key="targets")
        for gap in _targets(setup)
    ]
    marks += [
        Line(
            k,
            np.maximum(bound.at(k), floor),
            2.0,
            dash,
            "end",
            color=color,
            name=tr(bound.title),
            key=bound.key,
        )
        for bound, color, dash in _looks(promised)
        if not bound.fails
    ]
    marks += gap_marks(setup, Trace(run, plan.steps, title_of(plan), "blue", "run"))
    y = gap_axis(setup, 8)
    plot = Plot(marks, Axis(tr("step k"), (0, plan.steps), whole=True), y)
    ends = [float(bound.at(k[-1:])[0]) for bound in promised if not bound.fails]
    if not ends:
        subtitle = tr("past 1/L none of these bounds applies")
    elif y.range and min(ends) > y.range[1]:
        subtitle = tr("the bounds hold, but lie above this plot")
    else:
        subtitle = tr("the real gap stays under every bound")
    return Card(tr("Bounds"), subtitle, plot, key="bounds")


def _table(setup: Setup, run: Run, promised: Sequence[Bound]) -> Card:
    landscape, targets = setup.landscape, _targets(setup)
    real = run.objective - landscape.minimum

    def taken(gap: float) -> Span:
        if gap <= landscape.gap_floor(landscape.minimum):
            return Span(tr("below rounding"), "muted")
        if (k := steps_to_reach(real, gap)) is not None:
            return cell(k, whole, bold=True)
        return Span(tr("diverged") if run.diverged else f"> {run.steps:,}", "muted")

    rows = [
        [Span(title_of(run.plan), "blue", True), Span(tr("the real run")), *map(taken, targets)]
    ]
    for bound, color, _ in _looks(promised):
        if bound.fails:
            cells = [Span(tr(bound.fails), "muted"), Span("–", "muted"), Span("–", "muted")]
        else:
            needed = [bound.steps_for(gap) for gap in targets]
            cells = [Span(bound.formula), *map(cell, needed)]
        rows.append([Span(tr(bound.title), color, True), *cells])
    header = ["", tr("Bound"), *(tr("to {gap}", gap=number(gap)) for gap in targets)]
    return Card(
        tr("Steps needed"),
        tr(
            "from Δ₀ = {gap}, at a distance R = {distance}",
            gap=number(setup.context.get(Landscape.gap_at, landscape, setup.start_weights)),
            distance=number(landscape.distance_to(setup.start_weights)),
        ),
        Table(header, rows, 2),
        key="steps",
    )


def _steps_needed(key: str, target: int, setup: Setup) -> Value:
    """By the bound with this key, or by the real run."""
    plan, gap = _plan(setup), _targets(setup)[target]
    if key == "run":
        return steps_to_reach(setup.run(plan).objective - setup.landscape.minimum, gap)
    promised = setup.context.get(bounds, setup.landscape, setup.start_weights, _eta(setup))
    return next((it.steps_for(gap) for it in promised if it.key == key and not it.fails), None)


def _readings() -> dict[str, Reading[Any]]:
    found = PROBLEM_READINGS | {
        "condition": reading(
            Setup,
            Message("the condition number L/μ"),
            lambda it: it.curvature.condition,
            "curvature",
        ),
        "eta": reading(Setup, Message("the step size η"), _eta),
    }
    rows = {
        "run": Message("the real run"),
        "sublinear": Message("O(1/k)"),
        "tight": Message("Tight O(1/k)"),
        "linear": Message("Linear rate"),
    }
    for key, name in rows.items():
        for target in 0, 1:
            title = Message("{row}: the steps to target gap {n}", row=name, n=target + 1)
            found[f"{key}-steps-{target + 1}"] = reading(
                Setup, title, partial(_steps_needed, key, target), "steps", f"bounds/{key}"
            )
    return found


def _script(context: Context[TheorySettings]) -> Script:
    setup = Setup(context)
    return theory_script(setup, _plan(setup), _targets(setup))


VIEW = View(
    "race.theory",
    Message("Theory"),
    Message("What do convexity and smoothness promise about the speed of GD?"),
    TheorySettings,
    controls,
    board,
    readings=_readings(),
    squared_only=None,
    script=_script,
)
