"""Classify: where is the boundary between two classes, and how sure is the model?"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.arrays import is_sparse
from core.data.classes import classes_of
from core.data.two_classes import TwoClasses
from core.messages import Message
from core.models import PENALTIES, ElasticNet, Fit
from core.studies.classification import confusion
from core.studies.errors import accuracies_of, errors_of
from gui.language import tr
from gui.spec.cards import Board, Column, Row
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Choice, Control, Heading, More, Note
from gui.spec.premises import Premise, presume
from gui.spec.readings import Reading
from gui.spec.view import View
from gui.tabs.dataset.classify_cards import (
    confusion_card,
    losses_card,
    plane_card,
    weight_text,
    weights_card,
)
from gui.tabs.dataset.classify_models import Classify, classifier, columns, plane
from gui.tabs.dataset.classify_points import class_options, point_controls
from gui.tabs.dataset.scripts import classify_script
from gui.tabs.shared.data_controls import loss_control, source_controls
from gui.tabs.shared.errors import error_text
from gui.tabs.shared.models import lam_slider, mix_slider, model_name
from gui.tabs.shared.phrases import percent, whole


def controls(context: Context[Classify]) -> list[Control]:
    source, settings, (across, up) = context.data.source, context.settings, columns(context)
    penalties = [(name, model_name(it)) for name, it in PENALTIES.items()]
    model: list[Control] = [
        Heading(tr("Model")),
        loss_control(),
        Choice(
            "penalty",
            tr("Penalty"),
            tr("The term that holds the weights back."),
            [("", tr("None")), *penalties],
            value=settings.penalty or "",
            change=lambda name: {"penalty": name or None},
        ),
        *([lam_slider()] if settings.penalty else []),
        *([mix_slider()] if isinstance(settings.chosen_penalty, ElasticNet) else []),
    ]
    if not isinstance(source, TwoClasses):
        names, tip = (
            list(enumerate(context.split.names)),
            tr("The model sees only these two features."),
        )
        return [
            *model,
            Heading(tr("Features")),
            Choice("across", tr("Across"), tip, names, value=across),
            Choice("up", tr("Up"), tip, [it for it in names if it[0] != across], value=up),
            Note(tr(source.credit)),
        ]
    count, distance, _ = source_controls(context.data)
    tidy = {"data.source.placed": None} if source.placed else None
    return [
        *model,
        Heading(tr("Points")),
        distance,
        Choice(
            "adds",
            tr("A click adds"),
            tr("The class of a point that a click adds."),
            class_options(),
        ),
        Buttons(Button(tr("Tidy up"), tr("Put moved points back."), tidy)),
        Note(tr("Drag a point, click to add one, or right-click one to remove it.")),
        More(),
        replace(count, value=len(context.split.y)),
        *point_controls(source, settings.point),
    ]


def board(context: Context[Classify]) -> Board:
    card = context.card
    counts = card("confusion", confusion_card, context)
    left = Column(card("plane", plane_card, context), counts, shares=(3.9, 1))
    right = Column(card("weights", weights_card, context), card("losses", losses_card, context))
    score = "w_0 + w_1 x_1 + w_2 x_2"
    formula = rf"p = \sigma({score})" if context.loss.classifies else f"y = {score}"
    return Board(Row(left, right, shares=(1.3, 1)), formula)


def _best(context: Context[Classify]) -> Fit:
    model, runs_away = classifier(context)
    presume(Premise(not runs_away, tr("a penalty"), {"penalty": "ridge"}))
    return model


def _count(actual: int, called: int) -> Callable[[Context[Classify]], float | None]:
    def value(context: Context[Classify]) -> float | None:
        data = plane(context)
        counts = confusion(classifier(context).model, data.X_test, data.y_test)
        return int(counts[actual, called]) if data.has_test else None

    return value


READINGS: dict[str, Reading[Classify]] = {
    "lam": Reading(
        Message("the strength λ"), lambda it: it.settings.lam if it.settings.penalty else 0
    ),
    "w1": Reading(
        Message("the weight w₁"),
        lambda it: _best(it).weights[0],
        weight_text,
        shown_by=("weights/weights",),
    ),
    "w2": Reading(
        Message("the weight w₂"),
        lambda it: _best(it).weights[1],
        weight_text,
        shown_by=("weights/weights",),
    ),
    "length": Reading(
        Message("the length of the weight vector"),
        lambda it: np.inf if classifier(it).runs_away else float(np.hypot(*_best(it).weights)),
        weight_text,
        shown_by=("weights/weights",),
    ),
    "train_error": Reading(
        Message("the training error"),
        lambda it: errors_of(classifier(it).model, plane(it)).train,
        error_text,
    ),
    "test_error": Reading(
        Message("the test error"),
        lambda it: errors_of(classifier(it).model, plane(it)).test,
        error_text,
    ),
    "train_accuracy": Reading(
        Message("the training accuracy"),
        lambda it: accuracies_of(classifier(it).model, plane(it)).train,
        percent,
        shown_by=("confusion",),
    ),
    "test_accuracy": Reading(
        Message("the test accuracy"),
        lambda it: accuracies_of(classifier(it).model, plane(it)).test,
        percent,
        shown_by=("confusion",),
    ),
    "missed": Reading(
        Message("the test examples of class 1 that are called 0"),
        _count(1, 0),
        whole,
        shown_by=("confusion",),
    ),
    "false_alarms": Reading(
        Message("the test examples of class 0 that are called 1"),
        _count(0, 1),
        whole,
        shown_by=("confusion",),
    ),
}

VIEW = View(
    "dataset.classify",
    Message("Classify"),
    Message("Where is the boundary between two classes, and how sure is the model?"),
    Classify,
    controls,
    board,
    shows=lambda dataset: (
        bool(classes_of(dataset)) and len(dataset.feature_names) > 1 and not is_sparse(dataset.X)
    ),
    readings=READINGS,
    script=classify_script,
    squared_only=None,
)
