"""Weights: how do least squares, ridge and the lasso weigh the same features?"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from core.arrays import Floats, Ints
from core.messages import Message
from core.regression import Fit, Model, fitting
from core.regression.study import MODELS, Score, Study, Units, measuring_units, score
from core.work import Work
from gui.language import tr
from gui.numbers import number
from gui.tabs.paths.shared import (
    COLORS,
    LARGEST,
    SMALLEST,
    PathsContext,
    Strength,
    changes_to_the_model,
    chosen_lam,
    error_name,
    error_text,
    folds_control,
    lam_per_unit,
    model_controls,
    model_name,
    objective_formula,
    rule_tip,
    study_of,
    symbol,
    units_control,
)
from gui.views import (
    LEAST_SQUARES,
    Axis,
    Bars,
    Board,
    Button,
    Buttons,
    Card,
    Choice,
    Color,
    Column,
    Control,
    Heading,
    Mark,
    More,
    Plot,
    Points,
    Row,
    Rule,
    Slider,
    Span,
    Table,
    View,
)

MOST_BARS = 15
_LASSO_COLUMN = 2
Scores: TypeAlias = dict[Model | None, Score]


def controls(context: PathsContext) -> list[Control]:
    settings, whole = context.settings, study_of(context, all_on=True)

    def slider(model: Model) -> Slider:
        key, unit = f"{model}_lam", lam_per_unit(context, model)
        low, high = whole.spans[model]
        return Slider(
            key,
            f"{model_name(model)} {symbol(context)}",
            tr("The strength of this model's penalty."),
            value=_lam(context, model) / unit,
            change=lambda value: {key: value * unit},
            limits=(SMALLEST, LARGEST),
            span=(max(low, whole.floor(model)) / unit, high / unit),
            log=True,
        )

    def choose(text: str, one_se: bool) -> Button:
        held = (settings.ridge_lam, settings.lasso_lam, settings.one_se) == (None, None, one_se)
        edit = {"ridge_lam": None, "lasso_lam": None, "one_se": one_se}
        return Button(text, rule_tip(one_se), edit, primary=held)

    return [
        Heading(tr("Strength")),
        *map(slider, MODELS),
        Heading(tr("Choose by cross-validation")),
        Buttons(choose(tr("Best λ"), False), choose(tr("1 SE"), True)),
        Heading(tr("Show")),
        Choice(
            "raw",
            tr("Weights per"),
            tr("A weight is the change in the prediction for one such step in its feature."),
            [(False, tr("standard deviation")), (True, tr("raw unit"))],
            value=_is_raw(context),
        ),
        *changes_to_the_model(context),
        More(),
        units_control(context),
        folds_control(),
        *model_controls(context),
    ]


def board(context: PathsContext) -> Board:
    scores, units = _scores(context), context.get(measuring_units, context.split, _is_raw(context))
    fits = {model: units.of(it.fit) for model, it in scores.items()}
    order = context.get(_reading_order, study_of(context, all_on=True))
    return Board(
        Column(
            Row(_bars(context, fits, units, order), _table(context, fits, units, order)),
            Row(_objective(scores), _errors(context, scores)),
            shares=(3, 1.05),
        ),
        formula=objective_formula(context),
    )


def models_differ(context: PathsContext) -> str:
    least, ridge, lasso = _scores(context).values()
    dropped = [
        name for name, w in zip(context.split.names, lasso.fit.weights, strict=True) if not w
    ]
    kept = tr(
        "Ridge keeps {ridge:,} features and the lasso {lasso:,}.",
        ridge=ridge.non_zeros,
        lasso=lasso.non_zeros,
    )
    if dropped:
        names = ", ".join(dropped[:6]) + "…" * (len(dropped) > 6)
        kept += " " + tr("The lasso gives exactly 0 to {names}.", names=names)
    errors = [
        error_text(it.test if context.split.has_test else it.train) for it in (ridge, lasso, least)
    ]
    compared = tr(
        "MSE ({rows}): {ridge} for ridge, {lasso} for the lasso and {least} for least squares.",
        rows=error_name("test" if context.split.has_test else "train"),
        ridge=errors[0],
        lasso=errors[1],
        least=errors[2],
    )
    moral = tr(
        "Ridge shares weight among correlated features. The lasso tends to keep a few of them, so "
        "its model is easier to read and cheaper to use."
    )
    return "\n".join([kept, compared, moral])


def _is_raw(context: PathsContext) -> bool:
    """Until told otherwise, the units that the models were fitted in."""
    raw = context.settings.raw
    return not context.data.standardise if raw is None else raw


def _lam(context: PathsContext, model: Model) -> float:
    settings = context.settings
    lam = settings.ridge_lam if model == "ridge" else settings.lasso_lam
    lam = lam or chosen_lam(context, model, study_of(context, all_on=True).reach(model))
    return max(lam, context.get(Study.tracing, study_of(context), model).lowest)


def _scores(context: PathsContext) -> Scores:
    study = study_of(context)
    scores: Scores = {None: context.get(score, study, context.get(_least_squares, study), None, 0)}
    for model in MODELS:
        lam = _lam(context, model)
        scores[model] = score(study, context.get(Study.tracing, study, model).at(lam), model, lam)
    return scores


def _least_squares(study: Study) -> Work[Fit]:
    return fitting(study.X, study.split.y)


def _reading_order(study: Study) -> Ints:
    """As in the data if all fit. Otherwise the true features, then as the lasso takes them."""
    features, truth = range(len(study.split.names)), study.split.dataset.true_weights
    if len(features) <= MOST_BARS:
        return np.array(features)
    true = [] if truth is None else np.argsort(-np.abs(truth))[: np.count_nonzero(truth)].tolist()
    entering = [knot.feature for knot in study.lasso.knots]
    return np.array(list(dict.fromkeys([*true, *entering, *features])))


def _color(model: Model | None) -> Color:
    return COLORS[model] if model else LEAST_SQUARES


def _bars(context: PathsContext, fits: dict[Model | None, Fit], units: Units, order: Ints) -> Card:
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
    subtitle = tr("per raw unit") if _is_raw(context) else tr("per standard deviation")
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


def _table(context: PathsContext, fits: dict[Model | None, Fit], units: Units, order: Ints) -> Card:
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


def _objective(scores: Scores) -> Card:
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


def _errors(context: PathsContext, scores: Scores) -> Card:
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


VIEW = View(
    "paths.weights",
    Message("Weights"),
    Message("How do least squares, ridge and the lasso weigh the same features?"),
    Strength,
    controls,
    board,
    answers={"models-differ": models_differ},
)
