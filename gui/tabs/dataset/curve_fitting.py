"""Curve fitting: how does a polynomial overfit, and how does a penalty tame it?"""

import math
from dataclasses import replace

import numpy as np
from msgspec import structs

from core.data.generated import DRAWS
from core.data.sine import true_curve
from core.messages import Message
from core.models import LASSO, NO_PENALTY, RIDGE
from core.studies.polynomials import earlier_fits
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row
from gui.spec.colors import model_color
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Check, Choice, Control, Heading, More, Note, Slider
from gui.spec.marks import Band, Dash, Label, Line, Mark
from gui.spec.view import View
from gui.tabs.dataset.curve_fitting_cards import (
    degrees_card,
    errors_card,
    lam_card,
    model_key,
    models_card,
)
from gui.tabs.dataset.curve_fitting_models import CurveFitting, by_degree, names, polynomial, sine
from gui.tabs.dataset.curve_fitting_points import Placed, point_controls
from gui.tabs.dataset.curve_fitting_readings import READINGS
from gui.tabs.dataset.scripts import curve_fitting_script
from gui.tabs.shared.data_controls import source_controls
from gui.tabs.shared.models import intercept_control, lam_slider
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.shapes import strokes

GRID = np.linspace(0, 1, 301)


def controls(context: Context[CurveFitting]) -> list[Control]:
    source, settings = sine(context), context.settings
    degree, count, noise, _ = source_controls(context.data)
    resample = {
        "data.source.draw": (source.draw + 1) % DRAWS,
        "data.source.placed": None,
        "ghosts": settings.ghosts + 1,
    }
    tidy = {"data.source.placed": None, "ghosts": 0} if source.placed or settings.ghosts else None

    def penalty_check(key: str, label: str, tip: str) -> Check:
        return Check(key, label, tip, change=lambda on: {key: on, "errors_by": "lam"})

    return [
        Heading(tr("Model")),
        degree,
        Check("least_squares", tr("Least squares"), tr("Draw the fit that has no penalty.")),
        penalty_check("ridge", tr("Ridge"), tr("Draw the fit that is penalised by Σw².")),
        *([lam_slider("ridge_lam", tr("Ridge λ"))] if settings.ridge else []),
        penalty_check("lasso", tr("Lasso"), tr("Draw the fit that is penalised by Σ|w|.")),
        *([lam_slider("lasso_lam", tr("Lasso λ"))] if settings.lasso else []),
        Heading(tr("Points")),
        replace(count, value=len(context.split.y)),
        noise,
        Buttons(
            Button(
                tr("Resample"),
                tr("Draw the noise again. The earlier fits stay as ghosts."),
                resample,
            ),
            Button(tr("Tidy up"), tr("Put moved points back, and clear the ghosts."), tidy),
        ),
        Note(tr("Drag a point, click to add one, or right-click one to remove it.")),
        More(),
        Choice(
            "table",
            tr("Weights by"),
            tr("What the columns of the weight table compare."),
            [("degree", tr("Degree")), ("model", tr("Model"))],
            value=settings.compares,
        ),
        Choice(
            "errors_by",
            tr("Error against"),
            tr("What the horizontal axis of the error plot shows."),
            [("degree", tr("Degree")), ("lam", "λ")],
            value=settings.errors_by if settings.penalties else "degree",
            enabled=bool(settings.penalties),
        ),
        intercept_control(),
        Check("residuals", tr("Show residuals"), tr("Join each point to the fitted curve.")),
        Slider("ghosts", tr("Ghosts"), tr("How many fits to earlier draws to show.")),
        *point_controls(source, settings.point),
    ]


def board(context: Context[CurveFitting]) -> Board:
    source, settings, fits = sine(context), context.settings, by_degree(context)
    if settings.compares == "model":
        models = [NO_PENALTY, *(settings.penalties or (RIDGE, LASSO))]
        weights = models_card({it: polynomial(context, it) for it in models}, names())
    else:
        weights = degrees_card(fits, source.degree)
    against_lam = settings.errors_by == "lam" and settings.penalties
    errors = lam_card(context) if against_lam else errors_card(fits, source.degree)
    side = Column(weights, errors, shares=(1.2, 1))
    return Board(Row(_curves(context), side, shares=(1.2, 1)), _formula(settings))


def _formula(settings: CurveFitting) -> str:
    if not (settings.ridge or settings.lasso):
        return r"y(x) = w_0 + w_1 x + w_2 x^2 + \cdots + w_M x^M"
    term = (
        "|w_j|^p"
        if settings.ridge == settings.lasso
        else (RIDGE if settings.ridge else LASSO).formula
    )
    first = 0 if settings.penalise_intercept else 1
    return rf"E(\mathbf{{w}}) = \sum_n (t_n - y(x_n))^2 + \lambda \sum_{{j \geq {first}}} {term}"


def _curves(context: Context[CurveFitting]) -> Card:
    source, settings, truth = sine(context), context.settings, true_curve(GRID)
    fits = {model: polynomial(context, model) for model in settings.models}
    marks: list[Mark] = [
        Band(
            GRID,
            truth - source.noise,
            truth + source.noise,
            color="green",
            opacity=0.1,
            key="truth",
        ),
        Line(GRID, truth, 2, "dashed", color="green", name="sin 2πx", legend=True, key="truth"),
    ]
    draws = structs.replace(source, placed=None), context.data.standardise, settings.ghosts
    for model in fits:
        earlier = context.get(earlier_fits, *draws, *settings.objective(model))
        marks += [
            Line(GRID, it(GRID), 1, color=model_color(model), opacity=0.4, key="ghosts")
            for it in earlier
        ]
    placed = Placed(source)
    x, t = placed.x, placed.t
    for fit in fits.values() if settings.residuals else ():
        sticks = np.transpose([[x, x], [t, fit(x)]])
        marks.append(Line(*strokes(sticks), 3, color="pink", key="residuals"))
    for model, fit in fits.items():
        dash: Dash = "dash-dot" if model.corner else "solid"
        color, name, key = model_color(model), names()[model], model_key(model)
        marks.append(Line(GRID, fit(GRID), 2.6, dash, color=color, name=name, legend=True, key=key))
    marks.append(placed.handles())
    if settings.hint and source.placed is None and not settings.ghosts:
        near = np.abs(x - 0.45).argmin()
        marks.append(Label(tr("drag me"), x[near], t[near], color="orange", key="hint"))

    sizes = {"degree": source.degree, "count": len(x)}
    subtitle = tr("degree {degree} · {count} points", **sizes)
    if [fit.errors.train for fit in fits.values()] == [0]:
        subtitle = tr("degree {degree} passes through all {count} points", **sizes)
    strengths = [
        f"{names()[it]} λ = {number(settings.objective(it)[1])}" for it in settings.penalties
    ]
    reach = max(2, math.ceil(np.abs(t).max()))
    axes = Axis("x", (-0.03, 1.03)), Axis("t", (-reach, reach))
    plot = Plot(marks, *axes, click=placed.add)
    return Card(tr("Fitted curve"), subtitle, plot, joined(*strengths) or None, key="curve")


VIEW = View(
    "dataset.curve-fitting",
    Message("Curve fitting"),
    Message("How does a polynomial overfit, and how does a penalty tame it?"),
    CurveFitting,
    controls,
    board,
    shows=lambda _: False,
    readings=READINGS,
    script=curve_fitting_script,
    squared_only=None,  # a sine curve is never two classes
)
