"""Bias and variance: is the model wrong on average, or does it change with every sample?"""

from dataclasses import replace
from typing import Annotated

import numpy as np
from msgspec import Meta

from core.arrays import Floats
from core.data.sine import true_curve
from core.messages import Message
from core.studies.bias_variance import (
    GRID,
    Parts,
    Smoother,
    parts_by_degree,
    parts_by_lam,
    samples,
    smoothers,
)
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row, Span, Text
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.controls import Check, Control, Heading, Slider
from gui.spec.marks import Band, Line, Mark, Pointer, Points, Rule
from gui.spec.readings import Reading
from gui.spec.scene import Edit, Settings
from gui.spec.view import View
from gui.tabs.dataset.curve_fitting_models import sine
from gui.tabs.dataset.scripts import bias_variance_script
from gui.tabs.shared.data_controls import source_controls
from gui.tabs.shared.equations import Equation, Quantity, settle
from gui.tabs.shared.models import lam_slider
from gui.tabs.shared.phrases import formatted, joined, whole
from gui.tabs.shared.ranges import rounded_out
from gui.tabs.shared.shapes import strokes

LAMS = np.logspace(-14, 2, 81)
COLORS: dict[str, Color] = {"bias": "vermilion", "variance": "sky", "noise": "grey"}


class BiasVariance(Settings, frozen=True):
    stand_ins = ("data.source.noise",)  # its errors are averages over all draws

    ridge: bool = False  # with it the parts are plotted against λ, and else against the degree
    lam: Annotated[float, Meta(ge=1e-14, le=100)] = 0.01
    samples: Annotated[int, Meta(ge=1, le=100)] = 20  # whose fits are drawn

    @property
    def strength(self) -> float:
        return self.lam if self.ridge else 0.0


def controls(context: Context[BiasVariance]) -> list[Control]:
    points = len(sine(context).points()[0])
    degree, count, noise, _ = source_controls(context.data)
    return [
        Heading(tr("Model")),
        degree,
        Check("ridge", tr("Ridge"), tr("Penalise Σw², and plot the error against λ.")),
        *([lam_slider()] if context.settings.ridge else []),
        Heading(tr("Each sample")),
        replace(count, value=points),
        noise,
        Slider("samples", tr("Samples drawn"), tr("How many samples' fits to draw.")),
    ]


def board(context: Context[BiasVariance]) -> Board:
    beside = Column(_sweep(context), _sum(context), shares=(5, 1))
    formula = r"\mathbb{E}(y - t)^2 = (\bar{y} - f)^2 + \mathbb{E}(y - \bar{y})^2 + \sigma^2"
    return Board(Row(_fits(context), beside), formula)


def _smoothers(context: Context[BiasVariance]) -> list[Smoother]:
    return context.get(smoothers, sine(context).points()[0], context.data.standardise)


def _smoother(context: Context[BiasVariance]) -> Smoother:
    return _smoothers(context)[sine(context).degree]


def _parts(context: Context[BiasVariance]) -> Parts:
    return _smoother(context).parts(context.settings.strength, sine(context).noise)


def _by_degree(context: Context[BiasVariance]) -> Floats:
    lam, noise = context.settings.strength, sine(context).noise
    return context.get(parts_by_degree, _smoothers(context), lam, noise)


def _names() -> dict[str, str]:
    return {"bias": tr("bias²"), "variance": tr("variance"), "noise": tr("noise")}


def _fits(context: Context[BiasVariance]) -> Card:
    source, settings, smoother = sine(context), context.settings, _smoother(context)
    T = context.get(samples, smoother.x, source.noise, source.draw, settings.samples)
    fits, mean, truth = (
        smoother.fits(T, settings.strength),
        smoother.mean_fit(settings.strength),
        true_curve(GRID),
    )
    thin = strokes(np.column_stack([GRID, it])[1::3] for it in fits)
    marks: list[Mark] = [
        Band(
            GRID,
            np.minimum(mean, truth),
            np.maximum(mean, truth),
            color=COLORS["bias"],
            opacity=0.25,
            key="mean",
        ),
        Line(
            *thin,
            1,
            color=COLORS["variance"],
            opacity=0.7,
            name=tr("fits"),
            legend=True,
            key="fits",
        ),
        Line(GRID, mean, 3, color=COLORS["bias"], name=tr("mean fit"), legend=True, key="mean"),
        Line(GRID, truth, 2.2, "dashed", color="green", name="sin 2πx", legend=True, key="truth"),
        Points(
            smoother.x,
            T[0],
            9 if len(T[0]) <= 30 else 5,
            color="orange",
            name=tr("one sample"),
            legend=True,
            key="points",
        ),
    ]
    subtitle = joined(
        tr("degree {degree} · {count} points", degree=source.degree, count=len(smoother.x)),
        f"λ = {number(settings.lam)}" * settings.ridge,
    )
    plot = Plot(marks, Axis("x", (-0.03, 1.03)), Axis("t", (-2, 2)))
    columns = {"x": GRID, "sin 2πx": truth, tr("mean fit"): mean}
    return Card(
        tr("Fits to many samples"),
        subtitle,
        plot,
        columns=lambda: (
            columns | {tr("sample {number}", number=n + 1): it for n, it in enumerate(fits)}
        ),
        key="fits",
    )


def _sweep(context: Context[BiasVariance]) -> Card:
    """The three parts are stacked, so that their top edge is the test error."""
    source, settings = sine(context), context.settings
    if settings.ridge:
        parts = context.get(parts_by_lam, _smoother(context), LAMS, source.noise)
        key, x, at, axis = "lam", LAMS, settings.lam, Axis("λ", (LAMS[0], LAMS[-1]), log=True)
    else:
        parts = _by_degree(context)
        key, x, at = "data.source.degree", np.arange(len(parts), dtype=float), source.degree
        axis = Axis(tr("degree M"), (0, x[-1]), whole=True)

    def move(to: Pointer) -> Edit:
        return {key: float(f"{to.x:.2g}")}

    names, by_name, total = _names(), dict(zip(COLORS, parts.T, strict=True)), parts.sum(axis=1)
    top = rounded_out([0.2 + 4 * source.noise**2, 1.5 * total.min()])[1]
    marks: list[Mark] = []
    low = np.zeros(len(x))
    for part in reversed(COLORS):
        high = low + by_name[part]
        edges = np.minimum([low, high], 100 * top)
        marks.append(
            Band(
                x, *edges, color=COLORS[part], opacity=0.45, name=names[part], legend=True, key=part
            )
        )
        low = high
    name = tr("test error")
    marks += [
        Line(x, np.minimum(total, 100 * top), 2.6, name=name, legend=True, key="total"),
        Rule(x=at, drag=move, key="cursor"),
        Points(at, sum(_parts(context)), 11, "diamond", key="total"),
    ]
    return Card(
        tr("Parts of the test error"),
        tr("stacked one on another"),
        Plot(marks, axis, Axis(tr("MSE"), (0, top)), drag=move, click=move),
        columns=lambda: {axis.label: x, **{names[it]: by_name[it] for it in names}, name: total},
        key="parts",
    )


def _part_text(value: float, decimals: int = 4) -> str:
    return formatted(value, f",.{decimals}f") if value < 1e6 else number(value, decimals)


def _sum(context: Context[BiasVariance]) -> Card:
    parts = _parts(context)
    terms, total = Quantity(parts, 4, _part_text), Quantity(sum(parts), 4, _part_text)
    equation = Equation(total, np.sum, terms)
    settle([equation])
    line: list[Span | str] = []
    for (part, name), text in zip(_names().items(), terms.texts, strict=True):
        line += [Span(f"{name}\N{NO-BREAK SPACE}{text}", fill=COLORS[part]), " + "]
    line[-1] = Span(f" {equation.sign}\N{NO-BREAK SPACE}{total.texts[0]}", bold=True)
    return Card(tr("Expected test error"), tr("over all possible samples"), Text([line]), key="sum")


READINGS: dict[str, Reading[BiasVariance]] = {
    "degree": Reading(Message("the degree"), lambda it: sine(it).degree, whole),
    "lam": Reading(Message("the strength λ"), lambda it: it.settings.strength),
    "bias": Reading(
        Message("the squared bias"),
        lambda it: _parts(it).bias,
        _part_text,
        shown_by=("parts/bias", "sum"),
    ),
    "variance": Reading(
        Message("the variance"),
        lambda it: _parts(it).variance,
        _part_text,
        shown_by=("parts/variance", "sum"),
    ),
    "noise": Reading(
        Message("the variance of the noise"),
        lambda it: _parts(it).noise,
        _part_text,
        shown_by=("parts/noise", "sum"),
    ),
    "test_error": Reading(
        Message("the test error"), lambda it: sum(_parts(it)), _part_text, shown_by=("parts", "sum")
    ),
    "best_degree": Reading(
        Message("the degree with the lowest test error"),
        lambda it: int(_by_degree(it).sum(axis=1).argmin()),
        whole,
        shown_by=("parts",),
    ),
}

VIEW = View(
    "dataset.bias-variance",
    Message("Bias and variance"),
    Message("Is the model wrong on average, or does it change with every sample?"),
    BiasVariance,
    controls,
    board,
    shows=lambda _: False,
    readings=READINGS,
    script=lambda it: bias_variance_script(it, it.settings.strength),
    squared_only=None,  # a sine curve is never two classes
)
