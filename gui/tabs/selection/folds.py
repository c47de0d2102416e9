"""Cross-validation: how does it estimate the test error from the training rows alone?"""

from dataclasses import replace

import numpy as np

from core.messages import Message
from core.selection.nested import FilterCurve, testing_filter, validating_filter
from gui.language import tr
from gui.spec.cards import Board, Column, Row, Timeline
from gui.spec.context import Context
from gui.spec.controls import Control, Heading
from gui.spec.readings import Reading
from gui.spec.view import View
from gui.tabs.selection.controls import size_slider, validation_controls
from gui.tabs.selection.folds_cards import (
    Rounds,
    errors_card,
    rounds_card,
    rows_card,
    with_blocks_joined,
)
from gui.tabs.selection.ranking import errors_at_cut, filter_task, kept_count, ranking
from gui.tabs.selection.scores import validation_formula
from gui.tabs.selection.scripts import filter_script
from gui.tabs.selection.settings import Selection
from gui.tabs.shared.errors import error_text
from gui.tabs.shared.phrases import whole


def controls(context: Context[Selection]) -> list[Control]:
    size = size_slider("top", kept_count(context), len(ranking(context)[1]))
    return [
        Heading(tr("Validation")),
        *validation_controls(context),
        Heading(tr("Filter")),
        replace(size, change=lambda top: {"top": top, "rule": "top"}),
    ]


def board(context: Context[Selection]) -> Board:
    rounds = _rounds(context)
    below = Row(rounds_card(rounds), errors_card(rounds), shares=(3, 2))
    full = Board(
        Column(rows_card(rounds), below, shares=(1, 3)),
        validation_formula(rounds.task),
        Timeline(rounds.last_step, rate=0.8),
    )
    return full.with_cards(with_blocks_joined) if context.drafts() else full


def _rounds(context: Context[Selection]) -> Rounds:
    task, size = filter_task(context), kept_count(context)
    errors = context.get(FilterCurve.by_fold, context.get(validating_filter, task), size)
    rounds = Rounds(task, size, errors, errors_at_cut(context, testing_filter)[1], 0)
    return replace(rounds, step=min(context.settings.step, rounds.last_step))


def _fold_error(context: Context[Selection]) -> float | None:
    rounds = _rounds(context)
    return None if rounds.fold is None else float(rounds.errors[rounds.fold])


READINGS: dict[str, Reading[Selection]] = {
    "folds": Reading(Message("the number of folds"), lambda it: filter_task(it).folds, whole),
    "kept": Reading(Message("the number of features kept"), kept_count, whole),
    "training_rows": Reading(
        Message("the number of training rows"), lambda it: len(it.split.y), whole
    ),
    "test_rows": Reading(
        Message("the number of test rows"), lambda it: len(it.split.y_test), whole
    ),
    "fitted_rows": Reading(
        Message("the number of rows that the first round fits"),
        lambda it: int(np.count_nonzero(filter_task(it).fold_numbers)),
        whole,
    ),
    "fold_error": Reading(
        Message("the validation error of this round"),
        _fold_error,
        error_text,
        shown_by=("rounds/folds", "errors/folds"),
    ),
    "lowest_error": Reading(
        Message("the lowest error of a fold"),
        lambda it: float(_rounds(it).errors.min()),
        error_text,
        shown_by=("rounds/folds", "errors/folds"),
    ),
    "highest_error": Reading(
        Message("the highest error of a fold"),
        lambda it: float(_rounds(it).errors.max()),
        error_text,
        shown_by=("rounds/folds", "errors/folds"),
    ),
    "validation_error": Reading(
        Message("the validation error"),
        lambda it: _rounds(it).mean,
        error_text,
        shown_by=("errors/validation",),
    ),
    "test_error": Reading(
        Message("the test error"),
        lambda it: _rounds(it).test,
        error_text,
        shown_by=("rounds/test", "errors/test"),
    ),
}

VIEW = View(
    "selection.folds",
    Message("Cross-validation"),
    Message("How does cross-validation estimate the test error from the training rows alone?"),
    Selection,
    controls,
    board,
    readings=READINGS,
    script=filter_script,
    squared_only=None,
)
