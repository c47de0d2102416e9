"""Paths: what happens to each weight, and to the error, as the penalty grows?"""

import numpy as np

from core.data.shipped import Wine
from core.messages import Message
from core.models import LASSO, Penalty
from core.studies.regularization import MODELS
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
    model_controls,
    penalty_controls,
    rule_tip,
    units_control,
)
from gui.tabs.paths.paths_cards import error_curves, errors_card, weight_axes, weights_card
from gui.tabs.paths.paths_track import axis_span, cursor, mover, track_of
from gui.tabs.paths.settings import Strength, models_of, options_of, study_of, symbol
from gui.tabs.shared.errors import error_axis, error_text
from gui.tabs.shared.models import lam_slider, model_name


def controls(context: Context[Strength]) -> list[Control]:
    settings, (low, high), now = context.settings, axis_span(context), cursor(context)
    per_alpha, off = study_of(context).lam_per_alpha(LASSO), options_of(context).off

    def jump(model: Penalty, one_se: bool) -> Button:
        held = (settings.held_at, settings.one_se) == (model.name, one_se)
        edit = {"held_at": model.name, "one_se": one_se, "validation": True}
        text = (
            tr("{model} 1 SE", model=model_name(model))
            if one_se
            else tr("{model} best", model=model_name(model))
        )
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
        Note(
            tr("The lasso's λ is {lam}", lam=number(now * per_alpha))
            if settings.alpha
            else tr("scikit-learn lasso alpha {alpha}", alpha=number(now / per_alpha, 2))
        ),
        Heading(tr("Choose by cross-validation")),
        *(
            Buttons(*(jump(model, one_se) for model in models_of(context)))
            for one_se in (False, True)
        ),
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
        *([Note(tr("Dotted: with all features on"))] if off and settings.growth else []),
        More(),
        *penalty_controls(),
        units_control(context),
        Number("lowest", tr("Axis from"), tr("The weakest penalty that is drawn."), value=low),
        Number("highest", tr("Axis to"), tr("The strongest penalty that is drawn."), value=high),
        folds_control(),
        *model_controls(context),
    ]


def board(context: Context[Strength]) -> Board:
    tracks = [track_of(context, model) for model in models_of(context)]
    curves = [y for track in tracks for _, y in error_curves(track).values()]
    errors = error_axis(*curves, ceiling=1.6 * study_of(context).variance)
    above = [weights_card(context, *it) for it in zip(tracks, weight_axes(tracks), strict=True)]
    below = [errors_card(context, track, errors) for track in tracks]
    return Board(Column(Row(*above), Row(*below), shares=(3, 2)), objective_formula(context))


def _paths_differ(context: Context[Strength]) -> str:
    ridge, lasso = (track_of(context, model) for model in MODELS)
    first = float(study_of(context).lasso.corner_lams[0])
    edit: Edit = {"off": ()} if options_of(context).off else {"data": Data.of(Wine())}
    presume(
        Premise(LASSO in models_of(context), tr("the lasso"), {"penalty": LASSO.name}),
        Premise(first > 0, tr("a feature that helps to fit the target"), edit),
    )
    at = max(first / lasso.unit * ridge.unit, ridge.sweep.path.lowest)
    return "\n".join(
        [
            tr(
                "The lasso's weights reach exactly 0, the last at {name} = {value}; at that "
                "{name} ridge still has {count:,} non-zero.",
                name=lasso.symbol,
                value=number(first / lasso.unit),
                count=np.count_nonzero(ridge.sweep.path.at(at).weights),
            ),
            tr(
                "The pull of λw² is 2λw, which fades near 0. The pull of λ|w| stays λ, so it holds "
                "at 0 any weight that the loss pulls less hard."
            ),
            tr(
                "Weights shrink because a larger λ makes large weights cost more than a worse fit: "
                "ridge's training MSE rises from {low} to {high}.",
                low=error_text(ridge.sweep.train[0]),
                high=error_text(ridge.sweep.train[-1]),
            ),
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
)
