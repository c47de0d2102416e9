"""Resamples: would a slightly different sample keep the same features?"""

from dataclasses import replace
from functools import partial

import numpy as np

from core.messages import Message
from core.models import LASSO, ElasticNet
from core.studies.regularization.resamples import (
    RESAMPLES,
    tracing_resamples,
    weighing_resamples,
)
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Board, Card, Column, Notice, Plot, Row
from gui.spec.colors import model_color
from gui.spec.context import Context, Pending
from gui.spec.controls import Button, Buttons, Control, Heading, More
from gui.spec.marks import Cells, Mark, Points, Symbol, Zone
from gui.spec.readings import Reading, Value
from gui.spec.view import View
from gui.tabs.paths.annotations import objective_formula
from gui.tabs.paths.controls import changes_to_the_model, folds_control, model_controls, rule_tip
from gui.tabs.paths.resamples_fits import (
    KEYS,
    common_lam,
    fitted_count,
    is_traced,
    model_of,
    pair_of,
    shown_features,
    weights_of,
)
from gui.tabs.paths.score_readings import DATA_READINGS, Readings, titled
from gui.tabs.paths.scripts import resamples_script
from gui.tabs.paths.settings import LARGEST, SMALLEST, Strength, study_of
from gui.tabs.paths.weights_fits import lam_of
from gui.tabs.shared.models import lam_slider, mix_slider, model_name
from gui.tabs.shared.phrases import joined, short_name, whole
from gui.tabs.shared.ranges import padded, with_zero
from gui.tabs.shared.shapes import X_IS_ZERO, Y_IS_ZERO

_SYMBOLS: dict[str, Symbol] = {"lasso": "circle", "net": "diamond"}


def controls(context: Context[Strength]) -> list[Control]:
    settings = context.settings
    chosen = (settings.lasso_lam, settings.one_se) == (None, True)
    edit = {"lasso_lam": None, "one_se": True}
    return [
        Heading(tr("Strength")),
        lam_slider(
            "lasso_lam",
            value=lam_of(context, LASSO),
            kept={"lasso_lam": settings.lasso_lam},
            limits=(SMALLEST, LARGEST),
            span=study_of(context, all_on=True).span_of(LASSO),
        ),
        mix_slider(),
        Heading(tr("Choose by cross-validation")),
        Buttons(Button(tr("{model} 1 SE", model=model_name(LASSO)), rule_tip(True), edit, chosen)),
        *changes_to_the_model(context),
        More(),
        folds_control(),
        *model_controls(context),
    ]


def board(context: Context[Strength]) -> Board:
    grids = [context.card(key, _grid_card, context, key) for key in KEYS]
    layout = Row(Column(*grids), context.card("pair", _pair_card, context), shares=(1.15, 1))
    return Board(layout, objective_formula(context, mixed=True))


def _keeping(context: Context[Strength], key: str, count: int) -> Value:
    """The number of resamples in which the model keeps this many of the pair."""
    if not (pair := pair_of(context)):
        return None
    return int((np.count_nonzero(weights_of(context, key)[:, pair[:2]], axis=1) == count).sum())


def _keeping_of_all(context: Context[Strength], key: str, count: int) -> Value:
    """A page's words speak of all the resamples, so they wait for the full picture."""
    if fitted_count(context) < RESAMPLES:
        raise Pending
    return _keeping(context, key, count)


def _grid_card(context: Context[Strength], key: str) -> Card:
    model, shown, weights = (
        model_of(context, key),
        shown_features(context),
        weights_of(context, key),
    )
    names, kept = [context.split.names[j] for j in shown], weights[:, shown].T != 0
    numbers = [str(n + 1) for n in range(len(weights))]
    cells = Cells(
        0.85 * kept,
        row_names=names,
        column_names=numbers,
        color=model_color(model),
        name=tr("non-zero"),
        key="kept",
    )
    ticks = [(float(n - 1), str(n)) for n in (1, *range(10, RESAMPLES + 1, 10))]
    x = Axis(tr("resample"), (-0.5, RESAMPLES - 0.5), ticks=ticks)

    def columns() -> dict[str, object]:
        return {tr("resample"): numbers, **dict(zip(names, weights[:, shown].T, strict=True))}

    subtitle = joined(f"λ = {number(common_lam(context))}", tr("filled: the weight is not 0"))
    if len(shown) < (count := len(context.split.names)):
        part = tr("{shown} of {count:,} weights shown", shown=len(shown), count=count)
        subtitle = joined(subtitle, part)
    # Resamples that a draft has not fitted must not look as if they kept nothing.
    waiting = [Zone(x=(len(weights) - 0.5, RESAMPLES), color="grey", opacity=0.12)]
    plot = Plot([cells, *waiting * (len(weights) < RESAMPLES)], x, Axis.of_names(names))
    return Card(model_name(model), subtitle, plot, columns=columns, key=key)


def _pair_card(context: Context[Strength]) -> Card:
    title = tr("The most correlated pair")
    if not (pair := pair_of(context)):
        return Card(title, "", Notice(tr("A pair needs two features that vary.")), key="pair")
    i, j, r = pair
    marks: list[Mark] = [X_IS_ZERO, Y_IS_ZERO]
    for key, symbol in _SYMBOLS.items():
        model, weights = model_of(context, key), weights_of(context, key)
        points = Points(weights[:, i], weights[:, j], 11, symbol, opacity=0.8, legend=True)
        marks.append(replace(points, color=model_color(model), name=model_name(model), key=key))
    ends = _pair_range(context, i, j)
    x, y = (
        Axis(tr("weight of {feature}", feature=short_name(context.split.names[k])), ends)
        for k in (i, j)
    )
    note = tr(
        "both kept, of {total}: lasso {lasso}, elastic net {net}",
        total=fitted_count(context),
        lasso=_keeping(context, "lasso", 2),
        net=_keeping(context, "net", 2),
    )
    subtitle = tr("r = {r} · a point for each resample", r=number(r, 5 if abs(r) > 0.99 else 2))
    return Card(title, subtitle, Plot(marks, x, y), note, key="pair")


def _pair_range(context: Context[Strength], i: int, j: int) -> tuple[float, float]:
    """It holds the lasso's weights at a small λ, and so stays still in a drag."""
    count = RESAMPLES if is_traced(context) else fitted_count(context)
    paths = context.get(tracing_resamples, study_of(context), LASSO, count)
    small = max(study_of(context).lasso.highest / 30, *(it.lowest for it in paths)) or 1.0
    weak = context.get(weighing_resamples, paths, small)
    return padded(with_zero(weak[:, [i, j]]), 0.1)


def _pair_name(context: Context[Strength], place: int) -> Value:
    return context.split.names[int(pair[place])] if (pair := pair_of(context)) else None


def _model_readings(key: str, title: Message) -> Readings:
    kinds = {
        "one": (1, Message("the resamples in which it keeps just one of the pair")),
        "both": (2, Message("the resamples in which it keeps both of the pair")),
    }
    return {
        f"{key}-keeps-{name}": Reading(
            titled(title, what),
            partial(_keeping_of_all, key=key, count=count),
            whole,
            shown_by=(f"{key}/kept", f"pair/{key}"),
        )
        for name, (count, what) in kinds.items()
    }


READINGS: Readings = {
    **DATA_READINGS,
    "lam": Reading(Message("the strength λ"), common_lam),
    "resamples": Reading(Message("the number of resamples"), lambda _: RESAMPLES, whole),
    "first-of-pair": Reading(Message("the first of the pair"), partial(_pair_name, place=0)),
    "second-of-pair": Reading(Message("the second of the pair"), partial(_pair_name, place=1)),
    **_model_readings("lasso", LASSO.title),
    **_model_readings("net", ElasticNet.title),
}

VIEW = View(
    "paths.resamples",
    Message("Resamples"),
    Message("Would a slightly different sample keep the same features?"),
    Strength,
    controls,
    board,
    readings=READINGS,
    script=resamples_script,
    squared_only=None,
)
