"""The cards of the Weights view."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats, Ints
from core.messages import Message
from core.models import NO_PENALTY, Fit, Penalty
from core.studies.regularization import MODELS, Study, Units, entry_order
from core.work import Work, relay
from gui.language import tr
from gui.spec.cards import Axis, Card, Plot, Span, Table
from gui.spec.colors import model_color
from gui.spec.context import Context
from gui.spec.lazy import Lazy
from gui.spec.marks import Bars, Mark, Points
from gui.tabs.paths.annotations import easier_test_rows, percent, title_of
from gui.tabs.paths.settings import SIDES, Strength, has_mix, models_of, options_of
from gui.tabs.paths.weights_fits import Scores, is_raw, lam_of, score_of, unpenalised
from gui.tabs.shared.equations import Equation, Quantity, settle
from gui.tabs.shared.errors import error_name, error_text
from gui.tabs.shared.models import model_name
from gui.tabs.shared.phrases import cell, joined, whole, zero_cell
from gui.tabs.shared.ranges import padded, with_zero
from gui.tabs.shared.shapes import X_IS_ZERO
from gui.tabs.shared.winners import lowest

MOST_BARS = 15


def reading_order(study: Study, room: int = MOST_BARS) -> Work[Ints]:
    """As in the data if all fit. Otherwise the true features, then as the lasso takes them."""
    features, truth = range(len(study.split.names)), study.split.dataset.true_weights
    if len(features) <= room:
        yield np.array(features)
        return
    true = [] if truth is None else np.argsort(-np.abs(truth))[: np.count_nonzero(truth)].tolist()
    entering = yield from relay(entry_order(study))
    yield np.array(list(dict.fromkeys([*true, *entering, *features])))


def bars_card(
    context: Context[Strength],
    fits: dict[Penalty, Fit],
    units: Units,
    order: Ints,
    strengths: str,
) -> Card:
    shown, sparse = order[:MOST_BARS], models_of(context)[1]
    names, rows = [context.split.names[j] for j in shown], np.arange(len(shown))
    keys = dict(zip(models_of(context), SIDES, strict=True))
    step = 0.81 / len(fits)
    places = dict(zip(fits, step * (np.arange(len(fits)) - (len(fits) - 1) / 2), strict=True))
    marks: list[Mark] = [X_IS_ZERO]
    marks += [
        Bars(
            rows + places[model],
            fit.weights[shown],
            thickness=step - 0.02,
            names=names,
            key=keys.get(model, "unpenalised"),
            color="grey" if model == NO_PENALTY else model_color(model),
            name=title_of(context, model),
            legend=True,
        )
        for model, fit in fits.items()
    ]
    zeros = rows[fits[sparse].weights[shown] == 0]
    rings = Points(0 * zeros, zeros + places[sparse], 7, "ring", [names[row] for row in zeros])
    marks.append(
        replace(rings, color=model_color(sparse), name=tr("exactly 0"), legend=True, key="lasso")
    )
    reach = _reach(context, fits, units, shown)
    if (truth := units.true_weights) is not None:
        real = np.where(truth[shown] != 0, truth[shown], np.nan)
        diamonds = Points(real, rows, 9, "diamond", names, name=tr("true weight"), legend=True)
        marks.append(replace(diamonds, key="truth"))
        reach.append(truth[shown])
    x = Axis(tr("weight"), padded(with_zero(reach), 0.04))
    subtitle = tr("per raw unit") if is_raw(context) else tr("per standard deviation")
    if len(shown) < len(order):
        part = tr("{shown} of {count:,} weights shown", shown=len(shown), count=len(order))
        subtitle = joined(subtitle, part)
    plot = Plot(marks, x, Axis.of_names(names))
    return Card(tr("Weights"), subtitle, plot, strengths, key="weights")


def _reach(
    context: Context[Strength], fits: dict[Penalty, Fit], units: Units, shown: Ints
) -> list[Floats]:
    """Weights that the axis has to hold. They reach past the fits, so that the axis holds still."""
    reach = [fits[model].weights[shown] for model in models_of(context)]
    if has_mix(context):  # the two ends of the mix stand in for it
        lam = lam_of(context, models_of(context)[1])
        reach[1:] = [units.of(score_of(context, it, lam).fit).weights[shown] for it in MODELS]
    largest = np.abs(reach).max()
    if NO_PENALTY not in fits:  # they run away as λ falls, so the axis follows in steps
        step = 2.0 ** np.ceil(np.log2(largest or 1.0))
        return [np.full(len(shown), it) for it in (-step, step)]
    # Least squares runs off the plot where it would leave nothing to see of the others.
    plain = fits[NO_PENALTY].weights[shown]
    if 0 < 100 * largest < np.abs(plain).max():
        plain = plain.clip(-largest, largest)
    return [*reach, 1.2 * plain]


def values_card(
    context: Context[Strength], fits: dict[Penalty, Fit], units: Units, order: Ints
) -> Card:
    sparse = models_of(context)[1]
    header: list[Span | str] = [_heading(context, model) for model in fits]
    columns = [(fit.weights, fit.intercept) for fit in fits.values()]
    kept, model = fits[sparse].weights != 0, model_name(sparse)
    total = len(kept) - len(options_of(context).off)
    subtitle = tr(
        "{model}: {count:,} of {total:,} are 0", model=model, count=total - kept.sum(), total=total
    )
    if (truth := units.true_weights) is not None:
        header.append(tr("true weight"))
        columns.append((truth, np.nan))
        subtitle = tr(
            "{model} keeps {found:,} of {true:,} true features, and {extra:,} false",
            model=model,
            found=np.count_nonzero(truth[kept]),
            true=np.count_nonzero(truth),
            extra=np.count_nonzero(truth[kept] == 0),
        )

    def row(place: int) -> list[Span | str]:
        if place == 0:
            return [tr("intercept"), *(cell(intercept) for _, intercept in columns)]
        j = order[place - 1]
        cells = [cell(weights[j]) for weights, _ in columns]
        if not kept[j]:
            cells[len(fits) - 1] = zero_cell(model_color(sparse))
        return [context.split.names[j], *cells]

    plain = unpenalised(context)
    missing = tr(plain) if isinstance(plain, Message) else None
    table = Table(["", *header], Lazy(len(order) + 1, row))
    return Card(tr("Values"), subtitle, table, missing, key="values")


def objective_card(context: Context[Strength], scores: Scores) -> Card:
    rows = []
    for model, it in scores.items():
        loss, penalty, total = terms = [
            Quantity(x, 4) for x in (it.loss, it.penalty, it.loss + it.penalty)
        ]
        settle([Equation(total, np.add, loss, penalty)])
        cells = [Span(x.texts[0], value=float(x.value)) for x in terms]
        rows.append([_heading(context, model), *cells])
    header = ["", tr("loss"), "+ " + tr("penalty"), "= E"]
    shares = [
        f"{model_name(model)} {it.penalty / (it.loss + it.penalty or 1):.0%}"
        for model, it in scores.items()
        if model != NO_PENALTY
    ]
    subtitle = tr("the penalty's share: {shares}", shares=joined(*shares))
    return Card(tr("Objective"), subtitle, Table(header, rows), key="objective")


def scores_card(context: Context[Strength], scores: Scores) -> Card:
    header = ["", tr("non-zero"), error_name("train"), error_name("test")]
    rows = [
        [
            _heading(context, model),
            cell(it.non_zeros, whole),
            cell(it.train, error_text),
            cell(it.test, error_text),
        ]
        for model, it in scores.items()
    ]
    title, subtitle, note, has_test = tr("Error"), "", None, context.split.has_test
    if context.loss.classifies:
        title = tr("Log loss")
        header.append(tr("test accuracy") if has_test else tr("training accuracy"))
        for row, it in zip(rows, scores.values(), strict=True):
            row.append(cell(it.test_accuracy if has_test else it.train_accuracy, percent))
    if has_test:
        best = lowest({model: it.test for model, it in scores.items()}, error_text)
        subtitle = tr("the lowest test errors tie")
        if len(best) == 1:
            subtitle = tr("lowest on these test rows: {model}", model=title_of(context, best[0]))
        if NO_PENALTY in scores and scores[NO_PENALTY].test < scores[NO_PENALTY].train:
            note = easier_test_rows() * all(it.test < it.train for it in scores.values())
    return Card(title, subtitle, Table(header, rows), note, key="errors")


def _heading(context: Context[Strength], model: Penalty) -> Span:
    return Span(title_of(context, model), model_color(model), bold=True)
