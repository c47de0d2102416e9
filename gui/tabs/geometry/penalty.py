"""Penalty: how does λ bend the contours, and move their lowest point?"""

from itertools import chain

from core.geometry import Solution, Trail, contours
from core.messages import Message
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Board, Card, Row
from gui.spec.context import Context
from gui.spec.controls import Control, More
from gui.spec.marks import Label, Mark, Points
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
    objective_formula,
    pair,
    panels,
    point_marks,
    trail_marks,
    verdict,
    weight_card,
)
from gui.tabs.geometry.readings import panel_readings
from gui.tabs.geometry.scripts import panels_script
from gui.tabs.geometry.settings import Problem, TwoWeights, problem_of
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.shapes import CROSS_HAIRS, contour_marks


def controls(context: Context[TwoWeights]) -> list[Control]:
    return [
        *penalty_controls(context),
        *loss_controls(context),
        trail_control(),
        More(),
        net_control(),
        *ellipse_controls(context.settings),
    ]


def board(context: Context[TwoWeights]) -> Board:
    problem, cards, fits = problem_of(context, cropped=True), [], []
    for panel in panels(context.settings):
        solution, constrained = problem.solve_as_penalty(panel.shape)
        cards.append(_card(problem, panel, solution, constrained))
        fits.append((panel, solution))
    layout = Row(*cards, *line_cards(problem, fits))
    return Board(layout, objective_formula(problem))


def _card(problem: Problem, panel: Panel, solution: Solution, constrained: Solution) -> Card:
    loss, shape, color = problem.loss, panel.shape, panel.color
    curves = chain(*problem.context.get(contours, loss, solution.lam, shape, problem.window))
    path = problem.trail(shape)
    rings = contour_marks(curves, color, 0.05, opacity=0.7, name=tr("contour"))
    marks = [*CROSS_HAIRS, *keyed("objective", *rings)]
    if problem.settings.trail:
        marks += trail_marks(problem, path, color)
    if len(others := shape.higher_valleys(loss, solution)):
        x, y = others.T
        marks.append(
            Points(x, y, 9, "ring", color=color, name=tr("local minimum"), key="local-minima")
        )
    marks += point_marks(problem, solution, color, pair(loss.center))
    if not constrained.is_reached:
        (x, y), name = constrained.weights, tr("the constraint's solution")
        marks += [
            Points(x, y, 11, "diamond", color="green", name=name, key="solution"),
            Label(name, x, y, color="green", key="solution"),
        ]
    if problem.settings.trail:
        marks += _jump_labels(path)
    for x, y in others[-1:]:
        marks.append(
            Label(
                tr("local minimum"),
                x,
                y,
                "below",
                bold=False,
                optional=True,
                color=color,
                key="local-minima",
            )
        )
    meaning = verdict(problem, shape, solution, tr("the minimum is in a crease"))
    return weight_card(problem, panel, marks, meaning, _agreement(problem, constrained, path))


def _jump_labels(path: Trail) -> list[Mark]:
    marks: list[Mark] = []
    for jump in path.jumps:
        (x, y), text = jump.ends[0], tr("jump at λ = {lam}", lam=number(jump.lam))
        marks.append(
            Label(text, x, y, "below" if x else "left", color="muted", bold=False, optional=True)
        )
    return keyed("trail", *marks)


def _agreement(problem: Problem, constrained: Solution, path: Trail) -> str:
    """Where the penalty and the constraint give the same weights, and where they do not."""
    lam, c = f"λ = {number(constrained.lam)}", number(constrained.bound)
    if not constrained.is_reached:
        return joined(lam, tr("no λ gives c = {c}", c=c))
    if problem.settings.loss == "line":  # the cards are narrow
        return joined(lam, f"c = {c}")
    if not path.jumps:
        return joined(lam, tr("same as the constraint c = {c}", c=c))
    gaps = ", ".join(" < c < ".join(map(number, jump.bounds)) for jump in path.jumps)
    return joined(lam, tr("no λ gives {gaps}", gaps=gaps))


VIEW = View(
    "geometry.penalty",
    Message("Penalty"),
    Message("How does the penalty bend the contours and move the minimum?"),
    TwoWeights,
    controls,
    board,
    readings=panel_readings(lambda problem, shape: problem.solve_as_penalty(shape)[0]),
    script=panels_script,
)
