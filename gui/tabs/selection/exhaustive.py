"""Exhaustive: which subset is best of all, and what does it cost to be sure?"""

from collections.abc import Callable
from dataclasses import replace

from core.messages import Message
from core.selection.cost import spelled, subset_count
from core.selection.exhaustive import ExhaustiveSearch
from core.selection.task import SelectionTask
from gui.language import tr
from gui.spec.cards import Board, Card, Column, Notice, Row
from gui.spec.context import Context
from gui.spec.controls import Control, Heading
from gui.spec.readings import Reading, Value
from gui.spec.view import View
from gui.tabs.selection.controls import (
    candidate_controls,
    more_with_weights,
    scoring_controls,
    size_controls,
)
from gui.tabs.selection.exhaustive_cards import (
    count_card,
    distribution_card,
    leaders_card,
    sizes_card,
)
from gui.tabs.selection.long_search import (
    NEEDS_LEAST_SQUARES,
    finished_search,
    watch_search,
)
from gui.tabs.selection.scores import (
    criterion_text,
    fine_error,
    listed,
    score_formula,
)
from gui.tabs.selection.scripts import exhaustive_script
from gui.tabs.selection.settings import Selection, candidate_count, size_of, task_of
from gui.tabs.selection.weights import weights_card
from gui.tabs.shared.data_controls import source_controls
from gui.tabs.shared.phrases import whole


def controls(context: Context[Selection]) -> list[Control]:
    note, dial = candidate_controls(context)
    width = [it for it in source_controls(context.data) if it.key == "data.source.features"]
    return [
        Heading(tr("Search")),
        *width,
        *size_controls(context),
        *note,
        *scoring_controls(context),
        *more_with_weights(context),
        *dial,
    ]


def board(context: Context[Selection]) -> Board:
    task, size = task_of(context), size_of(context)
    live = watch_search(context, task)
    if isinstance(live, Notice):
        layout = Row(count_card(context, task), Card(tr("Every subset"), "", live, key="spread"))
    else:
        search = live.value
        if context.settings.weights:
            top = (
                sizes_card(context, task, search) if size is None else distribution_card(task, live)
            )
            left = Column(top, weights_card(context, task, search.features))
        elif size is None:
            pair = distribution_card(task, live), count_card(context, task)
            narrow = [replace(card, subtitle="", note=card.subtitle) for card in pair]
            left = Column(sizes_card(context, task, search), Row(*narrow))
        else:
            left = Column(distribution_card(task, live), count_card(context, task))
        layout = Row(left, leaders_card(context, task, live), shares=(9, 8))
    return Board(layout, score_formula(task))


def _count(context: Context[Selection]) -> float:
    return float(subset_count(candidate_count(context), size_of(context)))


def _of_winner(
    value: Callable[[SelectionTask, ExhaustiveSearch], Value],
) -> Callable[[Context[Selection]], Value]:
    """A reading of the finished search. There is none while it waits for Start."""

    def read(context: Context[Selection]) -> Value:
        task = task_of(context)
        search = finished_search(context, task)
        return value(task, search) if search else None

    return read


READINGS: dict[str, Reading[Selection]] = {
    "subsets": Reading(
        Message("the number of subsets"),
        _count,
        lambda count: spelled(int(count)),
        shown_by=("count/here",),
    ),
    "kept": Reading(
        Message("the number of features kept"),
        _of_winner(lambda _, search: len(search.features)),
        whole,
        shown_by=("sizes/best", "sizes/score", "sizes/all-subsets", "leaders/chosen"),
    ),
    "subset": Reading(
        Message("the features kept"),
        _of_winner(lambda task, search: listed(task, search.features)),
        shown_by=("leaders/chosen",),
    ),
    "score": Reading(
        Message("the search score"),
        _of_winner(lambda _, search: search.score),
        fine_error,
        shown_by=("sizes/best", "sizes/score", "spread/best", "leaders/score"),
    ),
    "criterion": Reading(
        Message("the value of the criterion"),
        _of_winner(lambda task, search: search.score if task.scorer.criterion else None),
        criterion_text,
        shown_by=("sizes/best", "sizes/score", "spread/best", "leaders/score"),
    ),
    "test_error": Reading(
        Message("the test error"),
        _of_winner(lambda task, search: task.errors(search.features)[1]),
        fine_error,
        shown_by=("sizes/test", "leaders/test"),
    ),
    "test_error_of_mean": Reading(
        Message("the test error with no features"),
        lambda it: task_of(it).errors(())[1],
        fine_error,
        shown_by=("sizes/test",),
    ),
}


VIEW = View(
    "selection.exhaustive",
    Message("Exhaustive"),
    Message("Which subset is the best of all, and what does it cost to be sure?"),
    Selection,
    controls,
    board,
    readings=READINGS,
    script=exhaustive_script,
    squared_only=NEEDS_LEAST_SQUARES,
)
