"""Surfaces: what do the loss, the penalty and their sum look like?"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from core.arrays import Floats
from core.geometry import Camera, QuadraticLoss, Solution, Surface, contours, surfaces
from core.messages import Message
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Plot, Row
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.controls import Control, More, Slider
from gui.spec.marks import Label, Line, Mark, Pointer, Points, Quads
from gui.spec.readings import Place, Reading
from gui.spec.scene import Edit
from gui.spec.view import View
from gui.tabs.geometry.controls import (
    ellipse_controls,
    loss_controls,
    net_control,
    penalty_controls,
)
from gui.tabs.geometry.panels import line_cards, objective_formula, pair, panels
from gui.tabs.geometry.scripts import surfaces_script
from gui.tabs.geometry.settings import RIDGE_SHAPE, Problem, TwoWeights, problem_of
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.shapes import strokes, xy

FLAT = QuadraticLoss(np.zeros((2, 2)), np.zeros(2))


def controls(context: Context[TwoWeights]) -> list[Control]:
    return [
        *penalty_controls(context),
        *loss_controls(context),
        Slider(
            "turn", tr("Turn"), tr("Degrees about the vertical. Dragging a surface does it too.")
        ),
        More(),
        net_control(),
        Slider("tilt", tr("Tilt"), tr("Degrees above the floor. At 90 you look straight down.")),
        *ellipse_controls(context.settings),
    ]


def board(context: Context[TwoWeights]) -> Board:
    problem, settings = problem_of(context), context.settings
    solution, _ = problem.solve_as_penalty(settings.shape)
    loss, lam, shape = problem.loss, solution.lam, settings.shape
    camera = Camera(problem.window, settings.turn, settings.tilt)
    ridge, panel = panels(settings)
    if shape == ridge.shape:
        panel = panel._replace(color=ridge.color)

    def card(title: str, surface: Surface, color: Color, loss: QuadraticLoss, lam: float) -> Card:
        is_flat = loss is FLAT and not lam
        levels = (
            ()
            if is_flat
            else context.get(contours, loss, lam, shape if lam else RIDGE_SHAPE, camera.window)
        )
        return _card(problem, camera, title, surface, [*chain(*levels)], color)

    kind = f"m = {number(settings.mix)}" if settings.net else f"p = {number(settings.p)}"
    strength = joined(f"λ = {number(lam)}", kind)
    bowl, cone, total = surfaces(loss, shape, solution, camera)
    cards = [
        replace(card(tr("Loss"), bowl, "grey", loss, 0), key="loss"),
        replace(
            card(tr("+ Penalty"), cone, "green", FLAT, float(lam > 0)),
            subtitle=strength,
            key="penalty",
        ),
        replace(card(tr("= Sum"), total, panel.color, loss, lam), key="sum"),
        *line_cards(problem, [(panel, solution)]),
    ]
    return Board(Row(*cards), objective_formula(problem))


def _card(
    problem: Problem,
    camera: Camera,
    title: str,
    surface: Surface,
    curves: Sequence[Floats],
    color: Color,
) -> Card:
    def rotate(at: Pointer) -> Edit:
        return {
            "turn": round(camera.turn - 200 * at.dx) % 360,
            "tilt": round(camera.tilt - 150 * at.dy),
        }

    rings = np.column_stack(strokes(curves))
    foot, lowest = surface.stem
    marks: list[Mark] = [
        *_floor(problem, camera),
        Line(*xy(camera.on_floor(rings.clip(*camera.window))), 1, color=color, key="contours"),
        Line(*xy(surface.stem), width=1.5, dash="dashed", key="lowest"),
        Points(foot[0], foot[1], 7, key="lowest"),
        Quads(
            surface.facets[..., 0],
            surface.facets[..., 1],
            0.85 - 0.72 * surface.light,
            color=color,
            key="surface",
        ),
        Points(lowest[0], lowest[1], 11, key="lowest"),
    ]
    across, up = camera.outer_limits
    plot = Plot(
        marks, Axis(range=across, hidden=True), Axis(range=up, hidden=True), equal=True, drag=rotate
    )
    return Card(
        title,
        "",
        plot,
        tr("lowest at {point}", point=pair(surface.lowest)) if curves else tr("flat, since λ = 0"),
        columns=lambda: dict(zip([*problem.symbols, tr("height")], surface.mesh.T, strict=True)),
    )


def _floor(problem: Problem, camera: Camera) -> list[Mark]:
    """Its rim, and the two axes, each named at its positive end."""
    (left, near), (right, far) = camera.window
    rim = np.array([[left, near], [right, near], [right, far], [left, far], [left, near]])
    axes = [camera.on_floor(camera.window * along * [[1], [1.2]]) for along in np.eye(2)]
    marks: list[Mark] = [Line(*strokes([camera.on_floor(rim), *axes]), 1, color="grey")]
    for symbol, (start, end) in zip(problem.symbols, axes, strict=True):
        marks.append(
            Label(symbol, end[0], end[1], "right" if end[0] > start[0] else "left", color="muted")
        )
    return marks


def _solution(context: Context[TwoWeights]) -> Solution:
    return problem_of(context).solve_as_penalty(context.settings.shape)[0]


READINGS: dict[str, Reading[TwoWeights]] = {
    "solution": Reading(
        Message("the lowest point of the sum"),
        lambda context: Place(*_solution(context).weights.tolist()),
        shown_by=("sum/lowest", "sum/contours"),
    ),
    "lam": Reading(Message("the strength λ"), lambda context: _solution(context).lam),
}

VIEW = View(
    "geometry.surfaces",
    Message("Surfaces"),
    Message("What shape does the penalty add to the loss?"),
    TwoWeights,
    controls,
    board,
    readings=READINGS,
    script=surfaces_script,
)
