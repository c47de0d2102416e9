"""Paths: what happens to each weight, and to the error, as the penalty grows?"""

from core.messages import Message
from core.regression import Model
from core.regression.study import MODELS
from gui.language import tr
from gui.numbers import number
from gui.tabs.paths import answers
from gui.tabs.paths.curves import error_curves, errors_card, weight_axes, weights_card
from gui.tabs.paths.shared import (
    PathsContext,
    Strength,
    changes_to_the_model,
    error_axis,
    folds_control,
    model_controls,
    model_name,
    objective_formula,
    plan_of,
    rule_tip,
    study_of,
    symbol,
    units_control,
)
from gui.tabs.paths.track import axis_span, cursor, mover, track_of
from gui.views import (
    Board,
    Button,
    Buttons,
    Check,
    Choice,
    Column,
    Control,
    Heading,
    More,
    Note,
    Number,
    Row,
    Slider,
    View,
)


def controls(context: PathsContext) -> list[Control]:
    settings, (low, high), now = context.settings, axis_span(context), cursor(context)
    per_alpha = study_of(context).lam_per_alpha("lasso")

    def jump(model: Model, one_se: bool) -> Button:
        held = (settings.held_at, settings.one_se) == (model, one_se)
        edit = {"held_at": model, "one_se": one_se, "validation": True}
        text = (
            tr("{model} 1 SE", model=model_name(model))
            if one_se
            else tr("{model} best", model=model_name(model))
        )
        return Button(text, rule_tip(one_se), edit, primary=held)

    return [
        Heading(tr("Strength")),
        Slider(
            "lam",
            symbol(context),
            tr("The strength of the penalty, for both models."),
            value=now,
            change=mover(context),
            span=(low, high),
            log=True,
        ),
        Note(
            tr("The lasso's λ is {lam}", lam=number(now * per_alpha))
            if settings.alpha
            else tr("scikit-learn lasso alpha {alpha}", alpha=number(now / per_alpha, 2))
        ),
        Heading(tr("Choose by cross-validation")),
        *(Buttons(*(jump(model, one_se) for model in MODELS)) for one_se in (False, True)),
        Heading(tr("Show")),
        Choice(
            "axis",
            tr("Horizontal axis"),
            tr("Plot against the penalty's strength, or against how large the weights are."),
            [("lam", symbol(context)), ("norm", tr("norm"))],
        ),
        Check(
            "validation",
            tr("Cross-validation"),
            tr("The error on held-out folds of the training rows, within one standard error."),
        ),
        Check(
            "growth",
            tr("Where weights grow"),
            tr("Highlight where a weight grows as λ grows, and name its correlated partner."),
        ),
        *changes_to_the_model(context),
        *([Note(tr("Dotted: with all features on"))] if plan_of(context).off else []),
        More(),
        units_control(context),
        Number("lowest", tr("Axis from"), tr("The weakest penalty that is drawn."), value=low),
        Number("highest", tr("Axis to"), tr("The strongest penalty that is drawn."), value=high),
        folds_control(),
        *model_controls(context),
    ]


def board(context: PathsContext) -> Board:
    tracks = [track_of(context, model) for model in MODELS]
    errors = error_axis(context, [y for track in tracks for _, y in error_curves(track).values()])
    return Board(
        Column(
            Row(
                *(
                    weights_card(context, *it)
                    for it in zip(tracks, weight_axes(tracks), strict=True)
                )
            ),
            Row(*(errors_card(context, track, errors) for track in tracks)),
            shares=(3, 2),
        ),
        formula=objective_formula(context),
    )


VIEW = View(
    "paths.paths",
    Message("Paths"),
    Message("What happens to each weight, and to the error, as the penalty grows?"),
    Strength,
    controls,
    board,
    answers={"paths-differ": answers.paths_differ, "why-grow": answers.why_grow},
)
