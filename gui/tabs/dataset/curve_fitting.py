"""Curve fitting: how does a polynomial overfit, and how does a penalty tame it?"""

import math
from dataclasses import replace
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta, structs

from core.data.generated import DRAWS
from core.data.sine import MOST_POINTS, Sine, true_curve
from core.messages import Message
from core.models import LASSO, NO_PENALTY, RIDGE, Penalty
from core.studies.polynomials import Polynomial, earlier_fits, fits_by_degree, polynomial_fit
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row
from gui.spec.colors import model_color
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Check, Choice, Control, Heading, More, Note, Slider
from gui.spec.marks import Band, Dash, Label, Line, Mark
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable, View
from gui.tabs.dataset.curve_fitting_cards import degrees_card, errors_card, models_card
from gui.tabs.dataset.curve_fitting_points import Placed, point_controls
from gui.tabs.shared.data_controls import source_controls
from gui.tabs.shared.models import intercept_control, lam_slider
from gui.tabs.shared.phrases import joined

MOST_GHOSTS = 10
GRID = np.linspace(0, 1, 301)


class CurveFitting(Settings, frozen=True):
    least_squares: bool = True
    ridge: bool = False
    lasso: bool = False
    ridge_lam: Annotated[float, Meta(ge=1e-16, le=100)] = 0.01
    lasso_lam: Annotated[float, Meta(ge=1e-10, le=100)] = 0.02
    penalise_intercept: bool = False
    # By default it compares the models when there are several, and else the degrees.
    table: Literal["degree", "model"] | None = None
    ghosts: Annotated[int, Meta(ge=0, le=MOST_GHOSTS)] = 0
    point: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 1  # the one that the keyboard moves
    hint: bool = False  # a label that invites the first drag

    @property
    def compares(self) -> str:
        return self.table or ("model" if self.ridge or self.lasso else "degree")

    def objective(self, penalty: Penalty) -> tuple[Penalty, float, bool]:
        """The penalty, λ, and whether it includes w₀."""
        if penalty == NO_PENALTY:
            return penalty, 0.0, False
        lam = self.ridge_lam if penalty.is_smooth else self.lasso_lam
        return penalty, lam, self.penalise_intercept


def controls(context: Context[CurveFitting]) -> list[Control]:
    source, settings = _sine(context), context.settings
    degree, count, noise, _ = source_controls(context.data)
    resample = {
        "data.source.draw": (source.draw + 1) % DRAWS,
        "data.source.placed": None,
        "ghosts": settings.ghosts + 1,
    }
    tidy = {"data.source.placed": None, "ghosts": 0} if source.placed or settings.ghosts else None
    return [
        Heading(tr("Model")),
        degree,
        Check("least_squares", tr("Least squares"), tr("Draw the fit that has no penalty.")),
        Check("ridge", tr("Ridge"), tr("Draw the fit that is penalised by Σw².")),
        *([lam_slider("ridge_lam", tr("Ridge λ"))] if settings.ridge else []),
        Check("lasso", tr("Lasso"), tr("Draw the fit that is penalised by Σ|w|.")),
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
        intercept_control(),
        Slider("ghosts", tr("Ghosts"), tr("How many fits to earlier draws to show.")),
        *point_controls(source, settings.point),
    ]


def board(context: Context[CurveFitting]) -> Board:
    source, settings, by_degree = _sine(context), context.settings, _by_degree(context)
    if settings.compares == "model":
        penalties = [it for it, shown in _ticked(settings).items() if shown and it != NO_PENALTY]
        models = [NO_PENALTY, *(penalties or (RIDGE, LASSO))]
        weights = models_card({it: _fit(context, it) for it in models}, _names())
    else:
        weights = degrees_card(by_degree, source.degree)
    side = Column(weights, errors_card(by_degree, source.degree), shares=(1.2, 1))
    return Board(Row(_curves(context), side, shares=(1.2, 1)), _formula(settings))


def _sine(context: Context[CurveFitting]) -> Sine:
    if not isinstance(context.data.source, Sine):
        raise Unsuitable(tr("This view fits polynomials to points on a sine curve."), Sine())
    return context.data.source


def _by_degree(context: Context[CurveFitting]) -> list[Polynomial]:
    points = structs.replace(_sine(context), degree=0)  # so that turning the degree solves nothing
    return context.get(fits_by_degree, points, context.data.standardise)


def _fit(context: Context[CurveFitting], penalty: Penalty) -> Polynomial:
    if penalty == NO_PENALTY:
        return _by_degree(context)[_sine(context).degree]
    return context.get(polynomial_fit, context.split, *context.settings.objective(penalty))


def _ticked(settings: CurveFitting) -> dict[Penalty, bool]:
    return {NO_PENALTY: settings.least_squares, RIDGE: settings.ridge, LASSO: settings.lasso}


def _names() -> dict[Penalty, str]:
    return {NO_PENALTY: tr("least squares"), RIDGE: tr("ridge"), LASSO: tr("lasso")}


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
    source, settings, truth = _sine(context), context.settings, true_curve(GRID)
    fits = {model: _fit(context, model) for model, shown in _ticked(settings).items() if shown}
    marks: list[Mark] = [
        Band(GRID, truth - source.noise, truth + source.noise, color="green", opacity=0.1),
        Line(GRID, truth, 2, "dashed", color="green", name="sin 2πx", legend=True),
    ]
    draws = structs.replace(source, placed=None), context.data.standardise, settings.ghosts
    for model in fits:
        earlier = context.get(earlier_fits, *draws, *settings.objective(model))
        marks += [Line(GRID, it(GRID), 1, color=model_color(model), opacity=0.4) for it in earlier]
    for model, fit in fits.items():
        dash: Dash = "dash-dot" if model.corner else "solid"
        color, name = model_color(model), _names()[model]
        marks.append(Line(GRID, fit(GRID), 2.6, dash, color=color, name=name, legend=True))
    placed = Placed(source)
    x, t = placed.x, placed.t
    marks.append(placed.handles())
    if settings.hint and source.placed is None and not settings.ghosts:
        near = np.abs(x - 0.45).argmin()
        marks.append(Label(tr("drag me"), x[near], t[near], color="orange"))

    sizes = {"degree": source.degree, "count": len(x)}
    subtitle = tr("degree {degree} · {count} points", **sizes)
    if [fit.errors.train for fit in fits.values()] == [0]:
        subtitle = tr("degree {degree} passes through all {count} points", **sizes)
    strengths = [f"{_names()[it]} λ = {number(settings.objective(it)[1])}" for it in fits if it]
    reach = max(2, math.ceil(np.abs(t).max()))
    axes = Axis("x", (-0.03, 1.03)), Axis("t", (-reach, reach))
    plot = Plot(marks, *axes, click=placed.add)
    return Card(tr("Fitted curve"), subtitle, plot, joined(*strengths) or None)


VIEW = View(
    "dataset.curve-fitting",
    Message("Curve fitting"),
    Message("How does a polynomial overfit, and how does a penalty tame it?"),
    CurveFitting,
    controls,
    board,
    shows=lambda _: False,
)
