"""What comes before a long exhaustive search: its count, its time and a Start button."""

from collections.abc import Callable
from typing import ParamSpec, TypeVar

from core.messages import Message
from core.selection.cost import (
    estimated_seconds,
    largest_size,
    most_features,
    refusal,
    spelled,
    subset_count,
)
from core.selection.exhaustive import ExhaustiveSearch, searching_exhaustively
from core.selection.task import SelectionTask
from core.work import Work
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Notice
from gui.spec.context import Context, Live
from gui.spec.controls import START, Button
from gui.tabs.selection.settings import Selection, size_of

T = TypeVar("T")
P = ParamSpec("P")

AT_ONCE = 0.5  # a search of fewer seconds than this does not wait for Start
QUICK_COUNT = 300_000  # subsets, which can be searched in class even where each needs a fit
NEEDS_LEAST_SQUARES = Message(
    "Exhaustive search is quick only for least squares, where one subset's fit gives the next. "
    "The logistic loss needs a fit of its own for each. Filter and Greedy take it."
)


def _roughly(amount: float) -> str:
    return number(float(f"{amount:.1g}"), 1)


def duration(seconds: float) -> str:
    if seconds < AT_ONCE:
        return tr("under a second")
    if seconds < 100:
        return tr("about {count} s", count=_roughly(max(seconds, 1)))
    if seconds < 6000:
        return tr("about {count} min", count=_roughly(seconds / 60))
    if seconds < 2e5:
        return tr("about {count} hours", count=_roughly(seconds / 3600))
    if seconds < 6e7:
        return tr("about {count} days", count=_roughly(seconds / 86400))
    return tr("about {count} years", count=_roughly(seconds / 3.156e7))


def watch_long_search(
    context: Context[Selection],
    task: SelectionTask,
    searches: int,
    function: Callable[P, Work[T]],
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> Live[T] | Notice:
    """Work that makes this many exhaustive searches, or why it has not begun."""
    features, size = task.scorer.features, size_of(context)
    if reason := refusal(features, size):
        fewer, smaller = most_features(size, QUICK_COUNT), min(largest_size(features), 3)
        tip = tr("Bring the search within the limit.")
        ways = [
            Button(tr("Try size {size}", size=smaller), tip, {"size": smaller}),
            Button(tr("Keep {count} candidates", count=fewer), tip, {"candidates": fewer}),
        ]
        return Notice(tr(reason), ways)
    seconds = searches * context.get(estimated_seconds, task.squared_scorer, size)
    watch = context.watch if seconds < AT_ONCE else context.watch_once_started
    tip = tr("Score every subset. You can cancel at any time.")
    return watch(function, *args, **kwargs) or Notice(
        tr(
            "There are {count} subsets to score. That takes {time}.",
            count=spelled(searches * subset_count(features, size)),
            time=duration(seconds),
        ),
        [Button(tr("Start the search"), tip, START, primary=True)],
    )


def watch_search(
    context: Context[Selection], task: SelectionTask
) -> Live[ExhaustiveSearch] | Notice:
    """The exhaustive search as far as it has come, or why it has not begun."""
    scorer, size = task.squared_scorer, size_of(context)
    return watch_long_search(context, task, 1, searching_exhaustively, scorer, size, preview=True)


def finished_search(context: Context[Selection], task: SelectionTask) -> ExhaustiveSearch | None:
    live = watch_search(context, task)
    return live.value if isinstance(live, Live) and live.done else None
