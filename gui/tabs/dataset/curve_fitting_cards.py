"""The cards beside the fitted curve: weights side by side, and the error by degree or by λ."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from core.arrays import Floats
from core.models import LASSO, NO_PENALTY, Penalty
from core.studies.polynomials import Polynomial
from gui.language import tr
from gui.numbers import fixed, number, subscript
from gui.spec.cards import Axis, Card, Plot, Span, Table
from gui.spec.colors import Color, model_color
from gui.spec.context import Context
from gui.spec.marks import Mark, Pointer, Rule
from gui.spec.scene import Edit
from gui.tabs.dataset.curve_fitting_models import (
    LAMS,
    CurveFitting,
    by_lam,
    lam_key,
    names,
    polynomial,
)
from gui.tabs.dataset.error_plot import error_plot
from gui.tabs.shared.errors import (
    Kind,
    error_dots,
    error_lines,
    error_name,
    error_text,
    error_words,
)
from gui.tabs.shared.phrases import cell, formatted, zero_cell

ERROR_RANGE = 0.001, 100  # a log axis has no place for an error of 0
KINDS: tuple[Kind, Kind] = "train", "test"


def degrees_card(fits: Sequence[Polynomial], degree: int) -> Card:
    """`fits` are those of degree 0, 1, 2 and so on. Five low degrees stand beside a high one."""
    degrees = sorted({1, 2, 3, 4, 5, 9 if 1 <= degree <= 5 else degree})
    colors: list[Color] = ["ink" if it == degree else "muted" for it in degrees]
    header = [Span(f"M = {it}", fill="grey") if it == degree else f"M = {it}" for it in degrees]
    table = Table(
        ["", *header],
        _rows([fits[it] for it in degrees], colors, decimals=2),
        click=lambda _, column: {"data.source.degree": degrees[column - 1]} if column else {},
    )
    largest = number(np.abs(fits[degree].coefficients).max())
    subtitle = tr("least squares · at M = {degree} they reach {size}", degree=degree, size=largest)
    return Card(tr("Weights"), subtitle, table, key="weights")


def models_card(fits: Mapping[Penalty, Polynomial], names: Mapping[Penalty, str]) -> Card:
    """Both are by penalty."""
    errors: list[list[Span | str]] = [
        [Span(term, bold=True), *(cell(it, error_text, bold=True) for it in values)]
        for term, values in (
            (tr("training MSE"), [fit.errors.train for fit in fits.values()]),
            (tr("test MSE"), [fit.errors.test for fit in fits.values()]),
        )
    ]
    header = [Span(names[it], model_color(it)) for it in fits]
    weights = _rows(list(fits.values()), [it.color for it in header], decimals=4)
    subtitle = ""
    if LASSO in fits:
        w = fits[LASSO].coefficients[1:]
        subtitle = tr("the lasso sets {count:,} of {total:,} to 0", count=sum(w == 0), total=len(w))
    return Card(tr("Weights"), subtitle, Table(["", *header], [*errors, *weights]), key="weights")


def errors_card(fits: Sequence[Polynomial], degree: int) -> Card:
    train, test = np.transpose([fit.errors for fit in fits])
    low, high = ERROR_RANGE
    drawn: dict[Kind, Floats] = {"train": train.clip(low, high), "test": test.clip(low, high)}
    return Card(
        tr("Error of least squares"),
        error_words({"train": train[degree], "test": test[degree]}),
        error_plot(drawn, "data.source.degree", degree, tr("degree M"), _error_axis(high)),
        columns=lambda: {"M": range(len(fits)), tr("training MSE"): train, tr("test MSE"): test},
        key="errors",
    )


def lam_card(context: Context[CurveFitting]) -> Card:
    """Each penalty's errors against λ, with a line to drag at its own λ."""
    penalties, ends = context.settings.penalties, (ERROR_RANGE[0], 10)
    curves: list[Mark] = []
    cursors: list[Mark] = []
    columns: dict[str, Floats] = {}
    for penalty in penalties:
        lams, *sweeps = by_lam(context, penalty)
        lam, color = context.settings.objective(penalty)[1], model_color(penalty)
        move = partial(_move, [penalty])
        cursors.append(Rule(x=lam, color=color, drag=move, key="cursor"))
        columns[f"{names()[penalty]} λ"] = lams
        for kind, sweep, here in zip(
            KINDS, sweeps, polynomial(context, penalty).errors, strict=True
        ):
            name = tr("{model}, {error}", model=names()[penalty], error=error_name(kind))
            (line,) = error_lines(lams, {kind: sweep.clip(*ends)}, legend=True)
            (dot,) = error_dots(lam, {kind: np.clip(here, *ends)})
            curves.append(replace(line, color=color, name=name))
            cursors.append(replace(dot, color=color))
            columns[name] = sweep
    errors = [polynomial(context, it).errors for it in penalties]
    subtitle = error_words(dict(zip(KINDS, errors[0], strict=True)))
    if len(errors) > 1:
        ridge, lasso = (error_text(it.test) for it in errors)
        kind_name = tr("test MSE")
        subtitle = tr(
            "{error}: ridge {ridge} · lasso {lasso}", error=kind_name, ridge=ridge, lasso=lasso
        )
    x = Axis("λ", (min(by_lam(context, it)[0][0] for it in penalties), LAMS[-1]), log=True)
    move = partial(_move, penalties)
    plot = Plot([*curves, *cursors], x, _error_axis(ends[1]), drag=move, click=move)
    return Card(tr("Error against λ"), subtitle, plot, columns=lambda: columns, key="errors")


def model_key(penalty: Penalty) -> str:
    return "least-squares" if penalty == NO_PENALTY else penalty.name


def _move(penalties: Sequence[Penalty], to: Pointer) -> Edit:
    return {lam_key(it): float(f"{to.x:.2g}") for it in penalties}


def _error_axis(high: float) -> Axis:
    low = ERROR_RANGE[0]
    ticks = [(10.0**power, number(10.0**power)) for power in range(-2, 2) if 10**power < high]
    ticks = [(low, f"≤ {low}"), *ticks, (high, f"≥ {high}")]
    return Axis(tr("MSE"), (0.6 * low, 1.5 * high), log=True, ticks=ticks)


def _rows(
    fits: Sequence[Polynomial], colors: Sequence[Color], decimals: int
) -> list[list[Span | str]]:
    """A row for each weight. An exact zero is marked, and a power that a fit lacks is blank."""

    def weight(fit: Polynomial, j: int, color: Color) -> Span | str:
        if j >= len(fit.coefficients):
            return ""
        w = float(fit.coefficients[j])
        if w == 0:
            return zero_cell(color)
        text = formatted(w, f",.{decimals}f") if 1e6 <= abs(w) < 1e7 else fixed(w, decimals)
        return Span(text, color, value=w)

    return [
        [
            f"w{subscript(j)}",
            *(weight(fit, j, color) for fit, color in zip(fits, colors, strict=True)),
        ]
        for j in range(max(len(fit.coefficients) for fit in fits))
    ]
