"""Paths: what happens to each weight, and to the error, as the penalty grows?"""

import numpy as np

from core.data.shipped import Wine
from core.messages import Message
from core.models import LASSO, ElasticNet, Penalty
from core.studies.regularization import MODELS, has_freedom
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Board, Column, Row
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Check, Choice, Control, Heading, More, Note, Number
from gui.spec.premises import Premise, presume
from gui.spec.scene import Data, Edit
from gui.spec.view import View
from gui.tabs.paths.annotations import objective_formula
from gui.tabs.paths.controls import (
    changes_to_the_model,
    folds_control,
    listed_features,
    mix_controls,
    model_controls,
    penalty_control,
    rule_tip,
    units_controls,
)
from gui.tabs.paths.paths_cards import weight_axes, weights_card
from gui.tabs.paths.paths_errors import errors_axis, errors_card
from gui.tabs.paths.paths_readings import READINGS
from gui.tabs.paths.paths_track import axis_kind, axis_span, cursor, magnified, mover, track_of
from gui.tabs.paths.scripts import paths_script
from gui.tabs.paths.settings import (
    SIDES,
    Strength,
    has_mix,
    in_alpha,
    models_of,
    options_of,
    study_of,
    symbol,
)
from gui.tabs.shared.errors import error_text
from gui.tabs.shared.models import lam_slider, model_name
from gui.tabs.shared.phrases import short_name


def controls(context: Context[Strength]) -> list[Control]:
    settings, (low, high), now = context.settings, axis_span(context), cursor(context)
    off, names, feature = options_of(context).off, context.split.names, magnified(context)
    axes = [("lam", symbol(context)), ("norm", tr("norm"))]
    if has_freedom(study_of(context)):
        axes.append(("freedom", "df"))

    def jump(model: Penalty, one_se: bool) -> Button:
        held = (settings.held_at, settings.one_se) == (model.name, one_se)
        edit = {"held_at": model.name, "one_se": one_se, "validation": True}
        name = tr("Net") if isinstance(model, ElasticNet) else model_name(model)
        text = tr("{model} 1 SE", model=name) if one_se else tr("{model} best", model=name)
        return Button(text, rule_tip(one_se), edit, primary=held)

    return [
        Heading(tr("Strength")),
        lam_slider(
            label=symbol(context),
            value=now,
            change=mover(context),
            span=(low, high),
            kept={} if settings.held_at else {"lam": now},
        ),
        *mix_controls(context, mover(context)(now) if settings.held_at else {}),
        Note(_in_other_units(context)),
        Heading(tr("Choose by cross-validation")),
        *(
            Buttons(*(jump(model, one_se) for model in models_of(context)))
            for one_se in (False, True)
        ),
        Heading(tr("Show")),
        Choice(
            "axis",
            tr("Horizontal axis"),
            tr("Plot against the penalty's strength, the weights' norm or the degrees of freedom."),
            axes,
            value=axis_kind(context),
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
        *([Note(tr("Dotted: with all features on"))] if off and settings.growth else []),
        More(),
        penalty_control(),
        Choice(
            "magnified",
            tr("Magnify"),
            tr("Fit the weight axis to one feature's curve."),
            [
                (-1, tr("no feature")),
                *(
                    (j, short_name(names[j]))
                    for j in listed_features(context, *([] if feature is None else [feature]))
                ),
            ],
            value=-1 if feature is None else feature,
            change=lambda j: {"magnified": None if j < 0 else j},
        ),
        *units_controls(context),
        Number("lowest", tr("Axis from"), tr("The weakest penalty that is drawn."), value=low),
        Number("highest", tr("Axis to"), tr("The strongest penalty that is drawn."), value=high),
        folds_control(),
        *model_controls(context),
    ]


def _in_other_units(context: Context[Strength]) -> str:
    """The cursor of the model beside ridge, as scikit-learn would be given it, or else as λ."""
    model, now = models_of(context)[1], cursor(context)
    per_alpha = study_of(context).lam_per_alpha(model)
    if in_alpha(context):
        return f"{model_name(model)}: λ = {number(now * per_alpha)}"
    strength = f"alpha {number(now / per_alpha, 2)}"
    if context.loss.classifies:
        strength = f"C {number(1 / now / (model.corner + model.curvature), 2)}"
    if isinstance(model, ElasticNet):
        return f"scikit-learn {strength}, l1_ratio {number(model.l1_ratio, 2)}"
    return tr("scikit-learn lasso {strength}", strength=strength)


def board(context: Context[Strength]) -> Board:
    tracks = [track_of(context, model) for model in models_of(context)]
    errors, above, below = errors_axis(context, tracks), [], []
    for side, track, weights in zip(SIDES, tracks, weight_axes(context), strict=True):
        path, error = f"{side}-path", f"{side}-error"
        above.append(context.card(path, weights_card, context, track, weights, path))
        below.append(context.card(error, errors_card, context, track, errors, error))
    formula = objective_formula(context, mixed=has_mix(context))
    return Board(Column(Row(*above), Row(*below), shares=(3, 2.2)), formula)


def _paths_differ(context: Context[Strength]) -> str:
    ridge, lasso = (track_of(context, model) for model in MODELS)
    first = study_of(context).lasso.highest
    edit: Edit = {"off": ()} if options_of(context).off else {"data": Data.of(Wine())}
    presume(
        Premise(LASSO in models_of(context), tr("the lasso"), {"penalty": LASSO.name}),
        Premise(first > 0, tr("a feature that helps to fit the target"), edit),
    )
    at = max(first / lasso.unit * ridge.unit, ridge.sweep.path.lowest)
    units = tr(
        "The lasso's path lies far to the left only because of the units: its λ is 2N = {factor} "
        "times alpha, while ridge's λ is alpha.",
        factor=number(lasso.unit, 7),
    )
    return "\n".join(
        [
            tr(
                "The lasso's weights reach exactly 0, the last at {name} = {value}. At that "
                "{name}, ridge still has {count:,} non-zero weights.",
                name=lasso.symbol,
                value=number(first / lasso.unit),
                count=np.count_nonzero(ridge.sweep.path.at(at).weights),
            ),
            tr(
                "The pull of λw² is 2λw, which fades near 0. The pull of λ|w| stays λ, so it holds "
                "at 0 any weight whose loss gradient is smaller than λ."
            ),
            tr(
                "Weights shrink because a larger λ makes large weights cost more than a worse fit: "
                "ridge's training error rises from {low} to {high}.",
                low=error_text(ridge.sweep.train[0]),
                high=error_text(ridge.sweep.train[-1]),
            ),
            *([units] if in_alpha(context) else []),
        ]
    )


def _why_grow(context: Context[Strength]) -> str:
    names, lines = context.split.names, []
    for model in models_of(context):
        track = track_of(context, model)
        lines += [
            tr(
                "{model}: {feature} goes from {before} to {after} as {name} goes from {low} to "
                "{high}. Its correlation with {partner} is {r}.",
                model=model_name(model),
                feature=names[growth.feature],
                before=number(growth.before),
                after=number(growth.after),
                name=track.symbol,
                low=number(growth.low / track.unit, 2),
                high=number(growth.high / track.unit, 2),
                partner=names[growth.partner],
                r=fixed(growth.correlation, 2),
            )
            for growth in track.sweep.growths[:1]
        ]
    reason = tr(
        "The penalty limits the weights' total size, not each one. When a correlated partner's "
        "weight is cut, a feature takes over part of its work."
    )
    return "\n".join([reason, *(lines or [tr("No weight grows much as λ grows.")])])


VIEW = View(
    "paths.paths",
    Message("Paths"),
    Message("What happens to each weight, and to the error, as the penalty grows?"),
    Strength,
    controls,
    board,
    answers={"paths-differ": _paths_differ, "why-grow": _why_grow},
    readings=READINGS,
    script=paths_script,
    squared_only=None,
)
