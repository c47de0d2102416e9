"""Filter: which features are correlated with the target, and is that enough to choose by?"""

from core.messages import Message
from core.selection.nested import (
    validating_filter,
)
from gui.language import tr
from gui.numbers import fixed
from gui.spec.cards import Board, Column, Row
from gui.spec.context import Context
from gui.spec.controls import Check, Choice, Control, Heading, More, Slider
from gui.spec.readings import Reading
from gui.spec.view import View
from gui.tabs.selection.controls import size_slider, validation_controls
from gui.tabs.selection.filter_cards import (
    accuracy,
    correlations_card,
    error_on_test_rows,
    errors_card,
    folds_card,
    leaky_error,
    longest_bar,
    scatter_card,
    shared_count,
    shown_feature,
    training_error,
    validation_error,
)
from gui.tabs.selection.ranking import cut, filter_task, kept_count, ranking
from gui.tabs.selection.scripts import filter_script
from gui.tabs.selection.settings import Selection
from gui.tabs.shared.errors import (
    error_text,
)
from gui.tabs.shared.phrases import percent, whole


def controls(context: Context[Selection]) -> list[Control]:
    (r, order), (count, threshold) = ranking(context), cut(context)
    dials = {
        "threshold": Slider(
            "threshold",
            tr("Threshold θ"),
            tr("A feature is kept if its correlation is larger than this, in either sign."),
            value=threshold,
            span=(0, longest_bar(r)),
        ),
        "top": size_slider("top", count, len(order)),
    }
    shown = Choice(
        "shown",
        tr("Scatter of"),
        tr("The feature to plot against the target. A click on its bar also picks it."),
        [(j, context.split.names[j]) for j in order.tolist()],
        value=shown_feature(context),
    )
    return [
        Heading(tr("Filter")),
        Choice(
            "rule",
            tr("Keep by"),
            tr("Keep every feature past a threshold, or a fixed number of the strongest."),
            [("threshold", tr("Threshold")), ("top", tr("Top M"))],
            change=lambda rule: {"rule": rule, "threshold": threshold, "top": count},
        ),
        dials[context.settings.rule],
        Check(
            "leak",
            tr("Show the leak"),
            tr(
                "Also validate the wrong way: rank on all the training rows first, so that the "
                "held-out rows help to choose the features."
            ),
        ),
        *([] if context.settings.leak else [shown]),
        More(),
        *validation_controls(context),
    ]


def board(context: Context[Selection]) -> Board:
    task = filter_task(context)
    if context.settings.leak:
        right = Column(errors_card(context, task), folds_card(context, task), shares=(5, 3))
    else:
        right = Column(errors_card(context, task), scatter_card(context, task))
    return Board(
        Row(correlations_card(context, task), right),
        formula=r"r = \sum_n (x_n - \bar{x})(t_n - \bar{t}) \, / \, (N \sigma_x \sigma_t)",
    )


def _best_size(context: Context[Selection]) -> int:
    curve = context.get(validating_filter, filter_task(context))
    return int(curve.sizes[curve.held_out.argmin()])


READINGS: dict[str, Reading[Selection]] = {
    "kept": Reading(
        Message("the number of features kept"),
        kept_count,
        whole,
        shown_by=("correlations/cut", "errors/cut"),
    ),
    "threshold": Reading(
        Message("the threshold θ"), lambda it: cut(it)[1], shown_by=("correlations/cut",)
    ),
    "strongest": Reading(
        Message("the feature with the largest |r|"),
        lambda it: filter_task(it).names[filter_task(it).ranking[0]],
        shown_by=("correlations",),
    ),
    "r": Reading(
        Message("the correlation in the scatter plot"),
        lambda it: float(filter_task(it).r[shown_feature(it)]),
        fixed,
        shown_by=("correlations/bars",),
    ),
    "train_error": Reading(
        Message("the training error"), training_error, error_text, shown_by=("errors/train",)
    ),
    "validation_error": Reading(
        Message("the validation error"),
        validation_error,
        error_text,
        shown_by=("errors/validation",),
    ),
    "test_error": Reading(
        Message("the test error"), error_on_test_rows, error_text, shown_by=("errors/test",)
    ),
    "leaky_error": Reading(
        Message("the validation error with the leak"),
        leaky_error,
        error_text,
        shown_by=("errors/leaky",),
    ),
    "test_accuracy": Reading(Message("the test accuracy"), accuracy, percent),
    "best_size": Reading(
        Message("the size with the lowest validation error"),
        _best_size,
        whole,
        shown_by=("errors/validation",),
    ),
    "shared": Reading(
        Message("how many of the kept features a fold keeps too"),
        shared_count,
        shown_by=("folds/chosen",),
    ),
}


VIEW = View(
    "selection.filter",
    Message("Filter"),
    Message("Which features are correlated with the target, and how well do they predict it?"),
    Selection,
    controls,
    board,
    readings=READINGS,
    script=filter_script,
    squared_only=None,
)
