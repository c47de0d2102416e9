"""The cards of the Weights view."""

from dataclasses import replace
from typing import TypeAlias

import numpy as np

from core.arrays import Ints
from core.models import LASSO, NO_PENALTY, Fit, Penalty
from core.studies.regularization import MODELS, Score, Study, Units
from gui.language import tr
from gui.spec.cards import Axis, Card, Plot, Span, Table
from gui.spec.colors import LASSO_COLOR, model_color
from gui.spec.context import Context
from gui.spec.lazy import Lazy
from gui.spec.marks import Bars, Mark, Points
from gui.tabs.paths.settings import Strength, options_of
from gui.tabs.shared.equations import Equation, Quantity, settle
from gui.tabs.shared.errors import error_name, error_text
from gui.tabs.shared.models import model_name
from gui.tabs.shared.phrases import cell, joined, whole, zero_cell
from gui.tabs.shared.ranges import padded, with_zero
from gui.tabs.shared.shapes import X_IS_ZERO
from gui.tabs.shared.winners import lowest

MOST_BARS = 15
Scores: TypeAlias = dict[Penalty, Score]


def is_raw(context: Context[Strength]) -> bool:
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


def bars_card(
    context: Context[Strength],
    fits: dict[Penalty, Fit],
    units: Units,
    order: Ints,
    strengths: str,
) -> Card:
    shown = order[:MOST_BARS]
    names, rows = [context.split.names[j] for j in shown], np.arange(len(shown))
    marks: list[Mark] = [X_IS_ZERO]
    for place, (model, fit) in zip((-0.27, 0, 0.27), fits.items(), strict=True):
        bars = Bars(rows + place, fit.weights[shown], thickness=0.25, names=names, legend=True)
        marks.append(
            replace(
                bars,
                color="grey" if model == NO_PENALTY else model_color(model),
                name=model_name(model),
            )
        )
    zeros = rows[fits[LASSO].weights[shown] == 0]
    rings = Points(0 * zeros, zeros + 0.27, 7, "ring", [names[row] for row in zeros], legend=True)
    marks.append(replace(rings, color=LASSO_COLOR, name=tr("exactly 0")))
    least, *reach = (fit.weights[shown] for fit in fits.values())
    # Past what a growing weight reaches, so that the axis holds still. But least squares runs off
    # the plot where it would leave nothing to see of the others.
    largest = np.abs(reach).max()
    reach.append(
        1.2 * (least.clip(-largest, largest) if 0 < 100 * largest < np.abs(least).max() else least)
    )
    if (truth := units.true_weights) is not None:
        real = np.where(truth[shown] != 0, truth[shown], np.nan)
        marks.append(Points(real, rows, 9, "diamond", names, name=tr("true weight"), legend=True))
        reach.append(truth[shown])
    x = Axis(tr("weight"), padded(with_zero(reach), 0.04))
    subtitle = tr("per raw unit") if is_raw(context) else tr("per standard deviation")
    if len(shown) < len(order):
        part = tr("{shown} of {count:,} weights shown", shown=len(shown), count=len(order))
        subtitle = joined(subtitle, part)
    return Card(tr("Weights"), subtitle, Plot(marks, x, Axis.of_names(names)), strengths)


def values_card(
    context: Context[Strength], fits: dict[Penalty, Fit], units: Units, order: Ints
) -> Card:
    header: list[Span | str] = [*map(_heading, fits)]
    columns = [(fit.weights, fit.intercept) for fit in fits.values()]
    kept = fits[LASSO].weights != 0
    total = len(kept) - len(options_of(context).off)
    subtitle = tr(
        "the lasso sets {count:,} of {total:,} to 0", count=total - kept.sum(), total=total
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

    def row(place: int) -> list[Span | str]:
        if place == 0:
            return [tr("intercept"), *(cell(intercept) for _, intercept in columns)]
        j = order[place - 1]
        least, ridge, lasso, *rest = (cell(weights[j]) for weights, _ in columns)
        return [
            context.split.names[j],
            least,
            ridge,
            lasso if kept[j] else zero_cell(LASSO_COLOR),
            *rest,
        ]

    return Card(tr("Values"), subtitle, Table(["", *header], Lazy(len(order) + 1, row)))


def objective_card(scores: Scores) -> Card:
    rows = []
    for model, it in scores.items():
        loss, penalty, total = terms = [
            Quantity(x, 4) for x in (it.loss, it.penalty, it.loss + it.penalty)
        ]
        settle([Equation(total, np.add, loss, penalty)])
        rows.append([_heading(model), *(Span(x.texts[0], value=float(x.value)) for x in terms)])
    header = ["", tr("loss"), "+ " + tr("penalty"), "= E"]
    ridge, lasso = (
        f"{it.penalty / (it.loss + it.penalty or 1):.0%}" for it in map(scores.__getitem__, MODELS)
    )
    subtitle = tr("the penalty's share: ridge {ridge}, lasso {lasso}", ridge=ridge, lasso=lasso)
    return Card(tr("Objective"), subtitle, Table(header, rows))


def scores_card(context: Context[Strength], scores: Scores) -> Card:
    rows = [
        [
            _heading(model),
            cell(it.non_zeros, whole),
            cell(it.train, error_text),
            cell(it.test, error_text),
        ]
        for model, it in scores.items()
    ]
    header = ["", tr("non-zero"), error_name("train"), error_name("test")]
    subtitle = ""
    if context.split.has_test:
        best = [
            *map(model_name, lowest({model: it.test for model, it in scores.items()}, error_text))
        ]
        if len(best) == 1:
            subtitle = tr("lowest on these test rows: {model}", model=best[0])
        else:
            subtitle = tr("the lowest test errors tie")
    return Card(tr("Error"), subtitle, Table(header, rows))


def _heading(model: Penalty) -> Span:
    return Span(model_name(model), model_color(model), bold=True)
