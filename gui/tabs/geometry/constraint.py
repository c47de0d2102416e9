"""Constraint: where does the loss first touch the ball?"""

import numpy as np

from core.arrays import Floats
from core.geometry import Shape, Solution, ellipses, spine
from core.messages import Message
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Board, Card, Row
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.controls import Check, Control, More
from gui.spec.marks import Area, Arrow, Dash, Label, Line, Mark, Pointer
from gui.spec.scene import Edit
from gui.spec.view import View
from gui.tabs.geometry.controls import (
    ellipse_controls,
    loss_controls,
    net_control,
    penalty_controls,
    trail_control,
)
from gui.tabs.geometry.panels import (
    Panel,
    keyed,
    line_cards,
    panels,
    penalty_formula,
    point_marks,
    trail_marks,
    verdict,
    weight_card,
)
from gui.tabs.geometry.readings import panel_readings
from gui.tabs.geometry.scripts import panels_script
from gui.tabs.geometry.settings import Problem, TwoWeights, problem_of
from gui.tabs.shared.shapes import CROSS_HAIRS, contour_marks, xy


def controls(context: Context[TwoWeights]) -> list[Control]:
    tip = tr("Shade where the optimum may lie for a weight of the solution to be exactly 0.")
    return [
        *penalty_controls(context),
        *loss_controls(context),
        trail_control(),
        Check("zeros", tr("Where a weight is 0"), tip),
        More(),
        net_control(),
        Check(
            "arrows", tr("Gradients"), tr("Show the two gradients that balance at the solution.")
        ),
        *ellipse_controls(context.settings),
    ]


def board(context: Context[TwoWeights]) -> Board:
    problem = problem_of(context)
    fits = [(panel, problem.solve(panel.shape)) for panel in panels(context.settings)]
    bowl = _bowl(problem)
    cards = [_card(problem, bowl, *fit) for fit in fits]
    return Board(
        Row(*cards, *line_cards(problem, fits)),
        r"\mathrm{min} \; \mathrm{RSS}(\mathbf{w}) \quad \mathrm{s.t.} \quad "
        rf"{penalty_formula(problem)} \le c",
    )


def _bowl(problem: Problem) -> list[Mark]:
    """Evenly spaced contours that stay put while the ball changes."""
    loss, extent = problem.loss, problem.extent
    levels = np.linalg.eigvalsh(loss.H)[1] * (0.15 * extent * np.arange(4, 0, -1)) ** 2
    curves = ellipses(loss.H, loss.center, levels, 9 * extent, 81)
    return keyed("contours", *contour_marks(curves, "grey", 0.065, opacity=0.5))


def _card(problem: Problem, bowl: list[Mark], panel: Panel, solution: Solution) -> Card:
    loss, settings, shape, color = problem.loss, problem.settings, panel.shape, panel.color

    def resize(at: Pointer) -> Edit:
        return {"bound": float(f"{shape.value(np.array([at.x, at.y])):.3g}")}

    marks = [
        *CROSS_HAIRS,
        *(_zero_regions(problem, shape, solution) if settings.zeros else []),
        *bowl,
    ]
    ball = shape.ball(min(solution.bound, float(shape.value(np.array([100 * problem.extent, 0])))))
    dash: Dash = "dashed" if solution.is_slack else "solid"
    marks += [
        Area(*xy(ball), color=color, opacity=0.07 if solution.is_slack else 0.17, key="ball"),
        Line(*xy(ball), 2.4, dash, color=color, name=tr("ball"), drag=resize, key="ball"),
    ]
    if solution.lam:
        (touching,) = ellipses(loss.H, loss.center, loss(solution.weights), 9 * problem.extent)
        marks.append(
            Line(*xy(touching), width=2, name=tr("touching contour"), key="touching-contour")
        )
    if settings.trail:
        marks += trail_marks(problem, problem.trail(shape), color)
    if settings.arrows:
        marks += _gradients(problem, panel, solution)
    marks += point_marks(problem, solution, color, "", resize)
    meaning = verdict(problem, shape, solution, tr("the corner touches first"))
    return weight_card(problem, panel, marks, meaning, _coupling(problem, solution))


def _coupling(problem: Problem, solution: Solution) -> str:
    lam, c = number(solution.lam), number(solution.bound)
    if problem.settings.bound is None:
        return tr("λ = {lam} gives c = {c}", lam=lam, c=c)
    if solution.is_reached:
        return tr("c = {c} gives λ = {lam}", lam=lam, c=c)
    return tr("no λ gives c = {c}", c=c)


def _gradients(problem: Problem, panel: Panel, solution: Solution) -> list[Mark]:
    """The way down the loss, and the ways up the penalty: at a corner, a whole fan of them."""
    w, shape, color = solution.weights, panel.shape, panel.color
    downhill = -problem.loss.gradient(w)
    if not (solution.lam and shape.is_convex and w.any() and downhill.any()):
        return []

    def tip(direction: Floats, length: float) -> Floats:
        return np.asarray(w + length * problem.extent * direction / np.hypot(*direction))

    low, high = shape.slopes(w)
    fan = np.array([tip(low + share * (high - low), 0.25) for share in np.linspace(0, 1, 17)])
    (x, y), (side_x, side_y) = tip(downhill, 0.42), fan[0]
    return keyed(
        "arrows",
        Area(*xy(np.r_[[w], fan]), color=color, opacity=0.3),
        Arrow(tuple(w), (x, y), 2.6, color="green"),
        *(Arrow(tuple(w), tuple(end), 3.2, color=color) for end in np.unique(fan[::16], axis=0)),
        Label(tr("the loss falls"), x, y, color="green"),
        Label(tr("the penalty rises"), side_x, side_y, "left", color=color),
    )


def _zero_regions(problem: Problem, shape: Shape, solution: Solution) -> list[Mark]:
    H, reach = problem.loss.H, 3 * problem.extent
    if problem.settings.bound is None:
        regions = shape.zeros_at_lam(H, solution.lam, reach)
    else:
        regions = shape.zeros_at_bound(H, solution.bound, reach)
    marks: list[Mark] = []
    colors: tuple[Color, Color] = ("green", "orange" if problem.settings.net else "pink")
    for j, outline in enumerate(regions):
        color, text = colors[j], tr("★ here gives {weight} = 0", weight=problem.symbols[j])
        # Each is named on its middle line, near the far end of the axis that it follows.
        middle, far = spine(outline), 0.9 * max(problem.window[:, 1 - j], key=abs)
        place = np.full(2, far)
        place[j] = np.interp(far, middle[:, 1 - j], middle[:, j])
        x, y = place.clip(*(0.9 * problem.window))
        marks += [
            Area(
                *xy(outline),
                edge=1 if shape.has_corners else 2,
                color=color,
                opacity=0.16,
                name=text,
            ),
            Label(text, x, y, "center", color=color, optional=True),
        ]
    return keyed("zeros", *marks)


VIEW = View(
    "geometry.constraint",
    Message("Constraint"),
    Message("Why does the lasso set weights to exactly zero, and ridge not?"),
    TwoWeights,
    controls,
    board,
    readings=panel_readings(Problem.solve),
    script=panels_script,
)
