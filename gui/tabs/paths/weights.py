"""Weights: how do least squares, ridge and the lasso weigh the same features?"""

from core.messages import Message
from core.models import LASSO, Penalty
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Board, Column, Row
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Choice, Control, Heading, More, Slider
from gui.spec.premises import Premise, presume
from gui.spec.view import View
from gui.tabs.paths.annotations import objective_formula
from gui.tabs.paths.controls import (
    changes_to_the_model,
    folds_control,
    mix_controls,
    model_controls,
    penalty_control,
    rule_tip,
    units_controls,
)
from gui.tabs.paths.scripts import weights_script
from gui.tabs.paths.settings import (
    LARGEST,
    SMALLEST,
    Strength,
    has_mix,
    lam_per_unit,
    models_of,
    options_of,
    study_of,
    symbol,
)
from gui.tabs.paths.weights_cards import (
    bars_card,
    objective_card,
    reading_order,
    scores_card,
    values_card,
)
from gui.tabs.paths.weights_fits import is_raw, lam_key, lam_of, scores_of, units_of
from gui.tabs.paths.weights_readings import READINGS
from gui.tabs.shared.errors import error_name, error_text
from gui.tabs.shared.models import lam_slider, model_name
from gui.tabs.shared.phrases import first_few, joined


def controls(context: Context[Strength]) -> list[Control]:
    settings, whole = context.settings, study_of(context, all_on=True)

    def slider(model: Penalty) -> Slider:
        key, unit = lam_key(model), lam_per_unit(context, model)
        low, high = whole.reach(model)[0], whole.span_of(model)[1]
        return lam_slider(
            key,
            f"{model_name(model)} {symbol(context)}",
            value=lam_of(context, model) / unit,
            change=lambda value: {key: value * unit},
            kept={key: getattr(settings, key)},  # None leaves it to cross-validation
            limits=(SMALLEST, LARGEST),
            span=(max(low, whole.floor(model)) / unit, high / unit),
        )

    def choose(text: str, one_se: bool) -> Button:
        held = (settings.ridge_lam, settings.lasso_lam, settings.one_se) == (None, None, one_se)
        edit = {"ridge_lam": None, "lasso_lam": None, "one_se": one_se}
        return Button(text, rule_tip(one_se), edit, primary=held)

    return [
        Heading(tr("Strength")),
        *map(slider, models_of(context)),
        *mix_controls(context, {"lasso_lam": lam_of(context, models_of(context)[1])}),
        Heading(tr("Choose by cross-validation")),
        Buttons(choose(tr("Best λ"), False), choose(tr("1 SE"), True)),
        Heading(tr("Show")),
        Choice(
            "raw",
            tr("Weights per"),
            tr("A weight is the change in the prediction for one such step in its feature."),
            [(False, tr("standard deviation")), (True, tr("raw unit"))],
            value=is_raw(context),
        ),
        *changes_to_the_model(context),
        More(),
        penalty_control(),
        *units_controls(context),
        folds_control(),
        *model_controls(context),
    ]


def board(context: Context[Strength]) -> Board:
    scores, units = scores_of(context), units_of(context)
    fits = {model: units.of(it.fit) for model, it in scores.items()}
    order = context.get(reading_order, study_of(context, all_on=True))
    shown = {it: number(scores[it].lam / lam_per_unit(context, it)) for it in models_of(context)}
    strengths = joined(*(f"{model_name(it)} {symbol(context)} = {shown[it]}" for it in shown))
    bars = bars_card(context, fits, units, order, strengths)
    return Board(
        Column(
            Row(bars, values_card(context, fits, units, order)),
            Row(objective_card(context, scores), scores_card(context, scores)),
            shares=(3, 1.2),
        ),
        formula=objective_formula(context, mixed=has_mix(context)),
    )


def _models_differ(context: Context[Strength]) -> str:
    presume(
        Premise(LASSO in models_of(context), tr("the lasso"), {"penalty": LASSO.name}),
        Premise(not context.loss.classifies, tr("the squared error"), {"data.classify": False}),
    )
    least, ridge, lasso = scores_of(context).values()
    names, off = context.split.names, options_of(context).off
    dropped = [names[j] for j, w in enumerate(lasso.fit.weights) if not w and j not in off]
    kept = tr(
        "Ridge keeps {ridge:,} features and the lasso {lasso:,}.",
        ridge=ridge.non_zeros,
        lasso=lasso.non_zeros,
    )
    if dropped:
        kept += " " + tr("The lasso gives exactly 0 to {names}.", names=first_few(dropped, 6))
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


VIEW = View(
    "paths.weights",
    Message("Weights"),
    Message("How do least squares, ridge and the lasso weigh the same features?"),
    Strength,
    controls,
    board,
    answers={"models-differ": _models_differ},
    readings=READINGS,
    script=weights_script,
    squared_only=None,
)
