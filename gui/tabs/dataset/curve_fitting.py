"""Curve fitting: how does a polynomial overfit, and how does a penalty tame it?"""

import math
from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta, structs

from core.data.generated import DRAWS
from core.data.sine import MOST_DEGREE, MOST_POINTS, Sine, true_curve
from core.exploration import Polynomial, earlier_fits, fits_by_degree, polynomial_fit
from core.messages import Message
from gui.language import tr
from gui.numbers import number
from gui.tabs.dataset import sine_points, weight_tables
from gui.tabs.dataset.parts import error_curves, error_words
from gui.views import (
    LASSO,
    LEAST_SQUARES,
    RIDGE,
    Axis,
    Band,
    Board,
    Button,
    Buttons,
    Card,
    Check,
    Choice,
    Color,
    Column,
    Context,
    Control,
    Dash,
    Edit,
    Heading,
    Label,
    Line,
    Mark,
    More,
    Note,
    Plot,
    Pointer,
    Row,
    Settings,
    Slider,
    Span,
    Unsuitable,
    View,
    source_controls,
)

MOST_GHOSTS = 10
GRID = np.linspace(0, 1, 301)
ERROR_RANGE = 0.001, 100

_Lam = Annotated[float, Meta(ge=1e-10, le=100)]


class CurveFitting(Settings, frozen=True):
    least_squares: bool = True
    ridge: bool = False
    lasso: bool = False
    ridge_lam: _Lam = 0.01
    lasso_lam: _Lam = 0.02
    penalise_intercept: bool = False
    # By default it compares the models when there are several, and else the degrees.
    table: Literal["degree", "model"] | None = None
    ghosts: Annotated[int, Meta(ge=0, le=MOST_GHOSTS)] = 0
    point: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 1  # the one that the keyboard moves
    hint: bool = False  # a label that invites the first drag

    @property
    def compares(self) -> str:
        return self.table or ("model" if self.ridge or self.lasso else "degree")


class Model(NamedTuple):
    name: str
    color: Color
    dash: Dash
    shown: bool
    objective: tuple[str | None, float, bool]  # the penalty, λ, and whether it includes w₀


def _models(settings: CurveFitting) -> list[Model]:
    with_intercept = settings.penalise_intercept
    return [
        Model(
            tr("least squares"), LEAST_SQUARES, "solid", settings.least_squares, (None, 0.0, False)
        ),
        Model(
            tr("ridge"),
            RIDGE,
            "solid",
            settings.ridge,
            ("ridge", settings.ridge_lam, with_intercept),
        ),
        Model(
            tr("lasso"),
            LASSO,
            "dash-dot",
            settings.lasso,
            ("lasso", settings.lasso_lam, with_intercept),
        ),
    ]


def _sine(context: Context[CurveFitting]) -> Sine:
    if not isinstance(context.data.source, Sine):
        raise Unsuitable(tr("This view fits polynomials to points on a sine curve."), Sine())
    return context.data.source


def _by_degree(context: Context[CurveFitting]) -> list[Polynomial]:
    points = structs.replace(_sine(context), degree=0)  # so that turning the degree solves nothing
    return context.get(fits_by_degree, points, context.data.standardise)


def _fit(context: Context[CurveFitting], model: Model) -> Polynomial:
    if model.objective[0] is None:
        return _by_degree(context)[_sine(context).degree]
    return context.get(polynomial_fit, context.split, *model.objective)


def controls(context: Context[CurveFitting]) -> list[Control]:
    source, settings = _sine(context), context.settings
    degree, count, noise, _ = source_controls(context.data)
    tip = tr("The strength of the penalty.")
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
        *([Slider("ridge_lam", tr("Ridge λ"), tip, log=True)] if settings.ridge else []),
        Check("lasso", tr("Lasso"), tr("Draw the fit that is penalised by Σ|w|.")),
        *([Slider("lasso_lam", tr("Lasso λ"), tip, log=True)] if settings.lasso else []),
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
        Check("penalise_intercept", tr("Penalise the intercept"), tr("Add w₀ to the penalty.")),
        Slider("ghosts", tr("Ghosts"), tr("How many fits to earlier draws to show.")),
        *sine_points.controls(source, settings.point),
    ]


def board(context: Context[CurveFitting]) -> Board:
    source, settings, by_degree = _sine(context), context.settings, _by_degree(context)
    if settings.compares == "model":
        models = _models(settings)
        fits = [_fit(context, model) for model in models]
        weights = weight_tables.by_model(fits, [Span(it.name, it.color) for it in models])
    else:
        weights = weight_tables.by_degree(by_degree, source.degree)
    side = Column(weights, _errors(by_degree, source.degree), shares=(1.2, 1))
    return Board(Row(_curves(context), side, shares=(1.2, 1)), _formula(settings))


def _formula(settings: CurveFitting) -> str:
    if not (settings.ridge or settings.lasso):
        return r"y(x) = w_0 + w_1 x + w_2 x^2 + \cdots + w_M x^M"
    term = "|w_j|^p" if settings.ridge == settings.lasso else "w_j^2" if settings.ridge else "|w_j|"
    return rf"E(\mathbf{{w}}) = \sum_n (t_n - y(x_n))^2 + \lambda \sum_j {term}"


def _curves(context: Context[CurveFitting]) -> Card:
    source, settings, truth = _sine(context), context.settings, true_curve(GRID)
    models = [model for model in _models(settings) if model.shown]
    marks: list[Mark] = [
        Band(GRID, truth - source.noise, truth + source.noise, color="green", opacity=0.1),
        Line(GRID, truth, 2, "dashed", color="green", name="sin 2πx", legend=True),
    ]
    draws = structs.replace(source, placed=None), context.data.standardise, settings.ghosts
    for model in models:
        earlier = context.get(earlier_fits, *draws, *model.objective)
        marks += [Line(GRID, it(GRID), 1, color=model.color, opacity=0.4) for it in earlier]
    for model in models:
        y = _fit(context, model)(GRID)
        marks.append(
            Line(GRID, y, 2.6, model.dash, color=model.color, name=model.name, legend=True)
        )
    marks.append(sine_points.handles(source))
    x, t = source.points()
    if settings.hint and source.placed is None and not settings.ghosts:
        near = np.abs(x - 0.45).argmin()
        marks.append(Label(tr("drag me"), x[near], t[near], color="orange"))

    sizes = {"degree": source.degree, "count": len(x)}
    subtitle = tr("degree {degree} · {count} points", **sizes)
    if len(models) == 1 and _fit(context, models[0]).errors.train == 0:
        subtitle = tr("degree {degree} passes through all {count} points", **sizes)
    reach = max(2, math.ceil(np.abs(t).max()))
    axes = Axis("x", (-0.03, 1.03)), Axis("t", (-reach, reach))
    return Card(tr("Fitted curve"), subtitle, Plot(marks, *axes, click=sine_points.adding(source)))


def _errors(by_degree: list[Polynomial], degree: int) -> Card:
    def drag(at: Pointer) -> Edit:
        return {"data.source.degree": at.x}

    errors = np.transpose([fit.errors for fit in by_degree])
    train, test = errors.clip(*ERROR_RANGE)  # a log axis has no place for an error of 0
    ticks = [(10.0**power, number(10.0**power)) for power in range(-2, 2)]
    ticks = [
        (ERROR_RANGE[0], f"≤ {ERROR_RANGE[0]}"),
        *ticks,
        (ERROR_RANGE[1], f"≥ {ERROR_RANGE[1]}"),
    ]
    plot = Plot(
        error_curves(train, test, degree, drag),
        Axis(tr("degree M of least squares"), (0, MOST_DEGREE), whole=True),
        Axis(tr("MSE"), (0.6 * ERROR_RANGE[0], 1.5 * ERROR_RANGE[1]), log=True, ticks=ticks),
        drag=drag,
        click=drag,
    )
    return Card(
        tr("Error"),
        error_words(by_degree[degree].errors),
        plot,
        columns=lambda: {
            "M": range(len(by_degree)),
            tr("training MSE"): errors[0],
            tr("test MSE"): errors[1],
        },
    )


VIEW = View(
    "dataset.curve-fitting",
    Message("Curve fitting"),
    Message("How does a polynomial overfit, and how does a penalty tame it?"),
    CurveFitting,
    controls,
    board,
)
