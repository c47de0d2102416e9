"""The two panels of the weight plane, with their marks and words."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from core.arrays import Floats, dense_column
from core.geometry import Net, Shape, Solution, Trail, ellipses
from core.models import ELASTIC_NET
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.colors import LASSO_COLOR, LEAST_SQUARES_COLOR, RIDGE_COLOR, Color, model_color
from gui.spec.context import Context
from gui.spec.marks import Arrow, Dash, Gesture, Label, Line, Mark, Pointer, Points, Side
from gui.spec.scene import Edit
from gui.tabs.geometry.settings import RIDGE_SHAPE, Problem, TwoWeights, chosen_features
from gui.tabs.shared.ranges import padded, with_zero
from gui.tabs.shared.scatter import cloud, some_rows
from gui.tabs.shared.shapes import CROSS_HAIRS, strokes, xy

DASHES: dict[Color, Dash] = {
    LEAST_SQUARES_COLOR: "dotted",
    RIDGE_COLOR: "dashed",
}


def pair(w: Iterable[float]) -> str:
    """Without thousands marks, since a comma parts the two."""
    return f"({', '.join(number(it).replace(',', '') for it in w)})"


class Panel(NamedTuple):
    key: str
    shape: Shape
    color: Color

    @property
    def title(self) -> str:
        if isinstance(self.shape, Net):
            return tr("Elastic net, m = {mix}", mix=number(self.shape.mix))
        named = {2.0: tr("Ridge, p = 2"), 1.0: tr("Lasso, p = 1")}
        return named.get(self.shape.p, f"p = {number(self.shape.p)}")


def panels(settings: TwoWeights) -> tuple[Panel, Panel]:
    color = model_color(ELASTIC_NET) if settings.net else LASSO_COLOR
    return Panel("ridge", RIDGE_SHAPE, RIDGE_COLOR), Panel("lasso", settings.shape, color)


def keyed(key: str, *marks: Mark) -> list[Mark]:
    """Marks that a lesson hides or highlights together."""
    return [replace(mark, key=key) for mark in marks]


def weight_card(
    problem: Problem, panel: Panel, marks: Sequence[Mark], verdict: str, coupling: str
) -> Card:
    x, y = (
        Axis(f"{symbol}  {meaning}".strip(), (low, high))
        for symbol, meaning, (low, high) in zip(
            problem.symbols, problem.meanings, problem.window.T, strict=True
        )
    )
    plot = Plot(marks, x, y, equal=True)
    if problem.settings.loss == "line":  # the cards are narrow, so the longer text goes below
        title = f"m = {number(panel.shape.mix)}" if isinstance(panel.shape, Net) else panel.title
        return Card(title, coupling, plot, verdict, key=panel.key)
    return Card(panel.title, verdict, plot, coupling, key=panel.key)


def verdict(problem: Problem, shape: Shape, solution: Solution, cause_of_zero: str) -> str:
    """What the solution's weights mean."""
    loss, w = problem.loss, solution.weights
    if not loss.b.any():
        return tr("the optimum is the origin: nothing to shrink")
    if solution.is_slack:
        return tr("slack: an optimum lies inside the ball")
    if solution.lam == 0:
        return tr("no penalty: this is least squares")
    if not w.any():
        return tr("both weights are exactly 0")
    if loss.is_singular:
        return _valley_verdict(problem, shape, w)
    if w.all():
        shrunk = ((w * loss.center > 0) & (np.abs(w) <= np.abs(loss.center))).all()
        return tr("both shrink; here neither is 0") if shrunk else tr("neither weight is 0")
    weight = problem.symbols[int(w[1] == 0)]
    if not shape.has_corners:
        return tr("no corner, yet {weight} is 0 to every digit", weight=weight)
    return tr("{weight} is exactly 0: {cause}", weight=weight, cause=cause_of_zero)


def _valley_verdict(problem: Problem, shape: Shape, w: Floats) -> str:
    first, second = problem.loss.H.diagonal()
    if not first * second:
        weight = problem.symbols[int(second == 0)]
        return tr("a constant feature: {weight} is 0", weight=weight)
    if shape.is_strictly_convex and (w.all() or not shape.has_corners):
        return tr("one feature twice: the weights share it")
    if abs(first - second) > 1e-12 * first:
        return tr("one feature twice: the larger copy is kept")
    if not shape.is_convex:
        return tr("one feature twice: both corners tie")
    return tr("one feature twice: a whole edge ties")


def objective_formula(problem: Problem) -> str:
    return (
        rf"E(\mathbf{{w}}) = \mathrm{{RSS}}(\mathbf{{w}}) + \lambda\,({penalty_formula(problem)})"
    )


def penalty_formula(problem: Problem) -> str:
    if problem.settings.net:
        return r"m\|\mathbf{w}\|_1 + (1 - m)\|\mathbf{w}\|_2^2"
    return "|w_0|^p + |w_1|^p" if problem.settings.loss == "line" else "|w_1|^p + |w_2|^p"


def trail_marks(problem: Problem, trail: Trail, color: Color) -> list[Mark]:
    marks: list[Mark] = [
        Line(*strokes(trail.pieces), 1.6, "dashed", color=color, name=tr("trail over all λ"))
    ]
    if trail.skipped and problem.settings.bound is not None:
        name = tr("bounds that no λ gives")
        marks.append(Line(*strokes(trail.skipped), 3, color="green", opacity=0.6, name=name))
    for jump in trail.jumps:
        inner, outer = map(tuple, jump.ends)
        name = tr("jump at λ = {lam}", lam=number(jump.lam))
        marks.append(Arrow(outer, inner, 1.6, "dotted", color="muted", name=name))
    return keyed("trail", *marks)


def point_marks(
    problem: Problem, solution: Solution, color: Color, place: str, drag: Gesture | None = None
) -> list[Mark]:
    """The solution, and the least-squares optimum labelled with `place` after its name."""
    loss, (x, y) = problem.loss, solution.weights
    best_x, best_y = loss.center

    def move_optimum(at: Pointer) -> Edit:
        return {"center": tuple(np.clip([at.x, at.y], *problem.window).round(2) + 0.0)}

    side: Side = "left" if x <= 0 else "right" if y else "below"  # clear of the star
    name = tr("least squares")
    floors = ellipses(loss.H, loss.center, [0] * loss.is_singular, 9 * problem.extent, 5)
    movable = move_optimum if problem.settings.loss == "ellipse" else None
    optimum = Points(
        best_x,
        best_y,
        13,
        "star",
        color=LEAST_SQUARES_COLOR,
        name=name,
        drag=movable,
        key="optimum",
    )
    dot = Points(x, y, 14, color=color, name=tr("solution"), drag=drag, key="solution")
    return [
        *(
            Line(*xy(floor[:2]), width=1.5, dash="dash-dot", name=name, key="optimum")
            for floor in floors
        ),
        # At λ = 0 they coincide, so the solution grows and lies under the star.
        *((optimum, dot) if solution.lam else (replace(dot, size=26, drag=None), optimum)),
        Label(pair((x, y)), x, y, side, color=color, key="solution"),
        Label(
            tr("least squares {point}", point=place).strip(), best_x, best_y, "above", key="optimum"
        ),
    ]


def feature_label(context: Context[Any], feature: int) -> str:
    name = context.split.names[feature]
    return tr("{name} (standardised)", name=name) if context.data.standardise else name


def line_cards(problem: Problem, fits: Iterable[tuple[Panel, Solution]]) -> list[Card]:
    """The line of each solution, if the loss is that of a line."""
    if problem.settings.loss != "line":
        return []
    context = problem.context
    split, feature = context.split, chosen_features(context)[0]
    rows = some_rows(len(split.y))
    x, t = context.get(dense_column, split.X, feature)[rows], split.y[rows]
    across, up = (padded(with_zero(values), 0.06) for values in (x, t))

    def line(w: Floats, name: str, color: Color, width: float, key: str) -> Line:
        ends = np.array(across)
        return Line(
            ends,
            w[0] + w[1] * ends,
            width,
            DASHES.get(color, "solid"),
            color=color,
            name=name,
            legend=True,
            key=key,
        )

    marks = [
        *CROSS_HAIRS,
        cloud(x, t, key="data"),
        line(problem.loss.center, tr("least squares"), LEAST_SQUARES_COLOR, 1.5, "optimum"),
        *(line(fit.weights, it.title, it.color, 2.4, it.key) for it, fit in fits),
    ]
    name = feature_label(context, feature)
    plot = Plot(marks, Axis(name, across), Axis(split.dataset.target_name, up))
    return [
        Card(
            tr("Fitted line"),
            "y = w₀ + w₁x",
            plot,
            tr("the intercept is penalised too"),
            key="line",
        )
    ]
