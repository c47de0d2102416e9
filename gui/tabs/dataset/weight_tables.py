"""The weights of polynomials, side by side."""

from collections.abc import Sequence

import numpy as np

from core.exploration import Polynomial
from gui.language import tr
from gui.numbers import fixed, number, subscript
from gui.views import Card, Color, Span, Table


def by_degree(fits: Sequence[Polynomial], degree: int) -> Card:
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
    return Card(tr("Weights"), subtitle, table)


def by_model(fits: Sequence[Polynomial], names: Sequence[Span]) -> Card:
    """The last of `fits` is the lasso's."""
    errors: list[list[Span | str]] = [
        [Span(term, bold=True), *(Span(number(it), bold=True, value=it) for it in values)]
        for term, values in (
            (tr("training MSE"), [fit.errors.train for fit in fits]),
            (tr("test MSE"), [fit.errors.test for fit in fits]),
        )
    ]
    weights = _rows(fits, [name.color for name in names], decimals=4)
    lasso = fits[-1].coefficients[1:]
    subtitle = tr(
        "the lasso sets {zeros} of {count} to exactly 0", zeros=sum(lasso == 0), count=len(lasso)
    )
    return Card(tr("Weights"), subtitle, Table(["", *names], [*errors, *weights]))


def _rows(
    fits: Sequence[Polynomial], colors: Sequence[Color], decimals: int
) -> list[list[Span | str]]:
    """A row for each weight. An exact zero is marked, and a power that a fit lacks is blank."""

    def cell(fit: Polynomial, j: int, color: Color) -> Span | str:
        if j >= len(fit.coefficients):
            return ""
        w = float(fit.coefficients[j])
        if w == 0:
            return Span("0", color, bold=True, fill=color, value=0.0)
        text = f"{w:,.{decimals}f}".replace("-", "−") if 1e6 <= abs(w) < 1e7 else fixed(w, decimals)
        return Span(text, color, value=w)

    return [
        [
            f"w{subscript(j)}",
            *(cell(fit, j, color) for fit, color in zip(fits, colors, strict=True)),
        ]
        for j in range(max(len(fit.coefficients) for fit in fits))
    ]
