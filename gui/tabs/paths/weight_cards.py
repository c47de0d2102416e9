"""The cards of the Weights view."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from core.arrays import Floats, Ints
from core.regression import Fit, Model
from core.regression.study import MODELS, Score, Study, Units
from gui.language import tr
from gui.numbers import number
from gui.tabs.paths.shared import (
    COLORS,
    PathsContext,
    error_name,
    error_text,
    model_name,
)
from gui.views import (
    LEAST_SQUARES,
    Axis,
    Bars,
    Card,
    Color,
    Mark,
    Plot,
    Points,
    Rule,
    Span,
    Table,
)

MOST_BARS = 15
_LASSO_COLUMN = 2
Scores: TypeAlias = dict[Model | None, Score]


def is_raw(context: PathsContext) -> bool:
    """Until told otherwise, the units that the models were fitted in."""
    raw = context.settings.raw
    return not context.data.standardise if raw is None else raw


def reading_order(study: Study) -> Ints:
    """As in the data if all fit. Otherwise the true features, then as the lasso takes them."""
    features, truth = range(len(study.split.names)), study.split.dataset.true_weights
    if len(features) <= MOST_BARS:
        return np.array(features)
    true = [] if truth is None else np.argsort(-np.abs(truth))[: np.count_nonzero(truth)].tolist()
    entering = [knot.feature for knot in study.lasso.knots]
    return np.array(list(dict.fromkeys([*true, *entering, *features])))


def _color(model: Model | None) -> Color:
    return COLORS[model] if model else LEAST_SQUARES


def bars_card(
    context: PathsContext, fits: dict[Model | None, Fit], units: Units, order: Ints
) -> Card:
    shown = order[:MOST_BARS]
    names, rows = [context.split.names[j] for j in shown], np.arange(len(shown))
    marks: list[Mark] = [Rule(x=0, color="grey", width=1)]
    for place, (model, fit) in zip((-0.27, 0, 0.27), fits.items(), strict=True):
        marks.append(
            Bars(
                rows + place,
                fit.weights[shown],
                thickness=0.25,
                names=names,
                color=COLORS[model] if model else "grey",
                name=model_name(model),
                legend=True,
            )
        )
    zeros = rows[fits["lasso"].weights[shown] == 0]
    marks.append(
        Points(
            0 * zeros,
            zeros + 0.27,
            7,
            "ring",
            [names[row] for row in zeros],
            color=COLORS["lasso"],
            name=tr("exactly 0"),
            legend=True,
        )
    )
    reach = [fit.weights[shown] for fit in fits.values()]
    reach.append(1.2 * reach[0])  # past what a growing weight reaches, so that the axis holds still
    if (truth := units.true_weights) is not None:
        real = np.where(truth[shown] != 0, truth[shown], np.nan)
        marks.append(Points(real, rows, 9, "diamond", names, name=tr("true weight"), legend=True))
        reach.append(truth[shown])
    low, high = min(0, np.min(reach)), max(0, np.max(reach))
    pad = 0.04 * (high - low)
    x = Axis(tr("weight"), (low - pad, high + pad))
    subtitle = tr("per raw unit") if is_raw(context) else tr("per standard deviation")
    if len(shown) < len(order):
        subtitle += " · " + tr("{count} of {total:,} features", count=len(shown), total=len(order))
    return Card(tr("Weights"), subtitle, Plot(marks, x, Axis.of_names(names)))


class _WeightRows(Sequence[Sequence[Span | str]]):
    """Made only as they come into sight, since there may be thousands. The intercept is first."""

    def __init__(
        self, names: Sequence[str], order: Ints, columns: list[tuple[Floats, float]]
    ) -> None:
        self.names, self.order, self.columns = names, order, columns

    def __len__(self) -> int:
        return len(self.order) + 1

    def __getitem__(self, row: Any) -> Any:
        if row == 0:
            return [tr("intercept"), *(Span(number(w0), value=w0) for _, w0 in self.columns)]
        j = self.order[row - 1]
        cells = [Span(number(weights[j]), value=weights[j]) for weights, _ in self.columns]
        if cells[_LASSO_COLUMN].value == 0:
            cells[_LASSO_COLUMN] = Span("0", bold=True, fill=COLORS["lasso"], value=0.0)
        return [self.names[j], *cells]


def values_card(
    context: PathsContext, fits: dict[Model | None, Fit], units: Units, order: Ints
) -> Card:
    header: list[Span | str] = [Span(model_name(it), _color(it), bold=True) for it in fits]
    columns = [(fit.weights, fit.intercept) for fit in fits.values()]
    kept = fits["lasso"].weights != 0
    subtitle = tr(
        "the lasso sets {count:,} of {total:,} to 0", count=(~kept).sum(), total=len(kept)
    )
    if (truth := units.true_weights) is not None:
        header.append(tr("true weight"))
        columns.append((truth, np.nan))
        subtitle = tr(
            "the lasso keeps {found:,} of {true:,} true features, and {extra:,} false",
            found=np.count_nonzero(truth[kept]),
            true=np.count_nonzero(truth),
            extra=np.count_nonzero(truth[kept] == 0),
        )
    rows = _WeightRows(context.split.names, order, columns)
    return Card(tr("Values"), subtitle, Table(["", *header], rows))


def objective_card(scores: Scores) -> Card:
    names = [model_name(model) for model in scores]
    rows = [
        [
            Span(name, _color(model), bold=True),
            *(Span(number(x, 4), value=x) for x in (it.loss, it.penalty, it.loss + it.penalty)),
        ]
        for name, (model, it) in zip(names, scores.items(), strict=True)
    ]
    header = ["", tr("loss"), "+ " + tr("penalty"), "= E"]
    ridge, lasso = (
        f"{it.penalty / (it.loss + it.penalty or 1):.0%}" for it in map(scores.__getitem__, MODELS)
    )
    subtitle = tr("the penalty's share: ridge {ridge}, lasso {lasso}", ridge=ridge, lasso=lasso)
    return Card(tr("Objective"), subtitle, Table(header, rows))


def errors_card(context: PathsContext, scores: Scores) -> Card:
    rows = [
        [
            Span(model_name(model), _color(model), bold=True),
            Span(f"{it.non_zeros:,}", value=it.non_zeros),
            *(Span(error_text(error), value=error) for error in (it.train, it.test)),
        ]
        for model, it in scores.items()
    ]
    header = ["", tr("non-zero"), error_name("train"), error_name("test")]
    subtitle = ""
    if context.split.has_test:
        best = min(scores, key=lambda model: scores[model].test)
        subtitle = tr("lowest test MSE: {model}", model=model_name(best))
    return Card(tr("Error"), subtitle, Table(header, rows))
