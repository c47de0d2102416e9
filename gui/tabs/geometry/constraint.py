"""Constraint: where does the loss first touch the ball?"""

import numpy as np

from core.geometry import (
    Solution,
    ellipses,
    penalty,
    spine,
    trail,
    unit_ball,
    zeros_at_bound,
    zeros_at_lam,
)
from core.messages import Message
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Board, Card, Row
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.controls import Check, Control, More
from gui.spec.marks import Area, Dash, Label, Line, Mark, Pointer
from gui.spec.scene import Edit
from gui.spec.view import View
from gui.tabs.geometry.controls import (
    ellipse_controls,
    loss_controls,
    penalty_controls,
    trail_control,
)
from gui.tabs.geometry.panels import (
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
from gui.tabs.geometry.settings import Problem, TwoWeights, problem_of
from gui.tabs.shared.shapes import CROSS_HAIRS, contour_marks, xy

ZERO_COLORS: tuple[Color, Color] = ("green", "pink")


def controls(context: Context[TwoWeights]) -> list[Control]:
    tip = tr("Shade where the optimum may lie for a weight of the solution to be exactly 0.")
    return [
        *penalty_controls(context, tr("Exponent p, right")),
        *loss_controls(context),
        trail_control(),
        Check("zeros", tr("Where a weight is 0"), tip),
        More(),
        *ellipse_controls(context.settings),
    ]


def board(context: Context[TwoWeights]) -> Board:
    problem = problem_of(context)
    fits = [(problem.solve(p), color) for p, color in panels(context.settings)]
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


def _card(problem: Problem, bowl: list[Mark], solution: Solution, color: Color) -> Card:
    loss, settings, p = problem.loss, problem.settings, solution.p

    def resize(at: Pointer) -> Edit:
        return {"bound": float(f"{penalty(np.array([at.x, at.y]), p):.3g}")}

    marks = [*CROSS_HAIRS, *(_zero_regions(problem, solution) if settings.zeros else []), *bowl]
    ball = unit_ball(p) * min(solution.radius, 100 * problem.extent)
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
        marks += trail_marks(problem, problem.context.get(trail, loss, p), color)
    marks += point_marks(problem, solution, color, "", resize)
    meaning = verdict(problem, solution, tr("the corner touches first"))
    return weight_card(problem, p, color, marks, meaning, _coupling(problem, solution))


def _coupling(problem: Problem, solution: Solution) -> str:
    lam, c = number(solution.lam), number(solution.bound)
    if problem.settings.bound is None:
        return tr("λ = {lam} gives c = {c}", lam=lam, c=c)
    if solution.is_reached:
        return tr("c = {c} gives λ = {lam}", lam=lam, c=c)
    return tr("no λ gives c = {c}", c=c)


def _zero_regions(problem: Problem, solution: Solution) -> list[Mark]:
    H, p, reach = problem.loss.H, solution.p, 3 * problem.extent
    if problem.settings.bound is None:
        regions = problem.context.get(zeros_at_lam, H, solution.lam, p, reach)
    else:
        regions = problem.context.get(zeros_at_bound, H, solution.bound, p, reach)
    marks: list[Mark] = []
    for j, outline in enumerate(regions):
        color, text = ZERO_COLORS[j], tr("★ here gives {weight} = 0", weight=problem.symbols[j])
        # Each is named on its middle line, near the far end of the axis that it follows.
        middle, far = spine(outline), 0.9 * max(problem.window[:, 1 - j], key=abs)
        place = np.full(2, far)
        place[j] = np.interp(far, middle[:, 1 - j], middle[:, j])
        x, y = place.clip(*(0.9 * problem.window))
        marks += [
            Area(*xy(outline), edge=1 if p <= 1 else 2, color=color, opacity=0.16, name=text),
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
)
