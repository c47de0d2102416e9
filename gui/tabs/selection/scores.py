"""Showing subsets and their scores, alike in every view of this tab."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.data.split import Split
from core.messages import Message
from core.selection.exhaustive import ExhaustiveSearch
from core.selection.scoring import Subset
from core.selection.spread import Spread
from core.selection.task import Task
from core.studies.selection_methods import Method
from gui.language import tr
from gui.spec.cards import Axis
from gui.spec.colors import Color
from gui.spec.marks import Bars, Cells, Line, Mark, Points
from gui.tabs.shared.errors import error_axis, error_text, error_words
from gui.tabs.shared.phrases import joined

MOST_ROWS = 28  # of features that a card can name
CHOSEN: Color = "blue"
# For an error on rows that also helped to choose the features. Green is kept for honest ones.
FLATTERING: Color = "pink"
METHOD_TITLES: dict[Method, Message] = {
    "filter": Message("Filter"),
    "scan": Message("Ordered scan"),
    "forward": Message("Forward"),
    "backward": Message("Backward"),
    "exhaustive": Message("Exhaustive"),
    "lasso": Message("Lasso"),
    "mean": Message("Mean only"),
}


def marked_names(split: Split, columns: Iterable[int]) -> list[str]:
    """These features' names, with a star on those that the target really depends on."""
    names, truth = split.names, split.dataset.true_weights
    return [f"★ {names[j]}" if truth is not None and truth[j] else names[j] for j in columns]


def truth_key(task: Task) -> str:
    return tr("★ true feature") if task.truth else ""


def listed(task: Task, subset: Subset, room: int = 60) -> str:
    """The names in a subset, as many as fit in about `room` letters."""
    names = [task.names[j] for j in subset]
    fitting = int(np.searchsorted(np.cumsum([len(name) + 2 for name in names]), room + 3))
    if fitting == len(names):
        return ", ".join(names) or tr("no features")
    shown = ", ".join(names[: max(fitting - 1, 1)])
    return tr("{names}, … ({count} in all)", names=shown, count=len(names))


def score_axis(task: Task, *errors: ArrayLike) -> Axis:
    """Without room for the wild errors of a model with too many weights."""
    return error_axis(*errors, ceiling=4 * task.scorer.variance)


def score_name() -> str:
    """The validation error that a search minimises, and which is therefore no estimate."""
    return tr("search score")


def score_words(score: float, test: float) -> str:
    return joined(f"{score_name()} {error_text(score)}", error_words({"test": test}))


def flattering_line(x: ArrayLike, y: ArrayLike, name: str, key: str, **options: Any) -> Line:
    return Line(x, y, 2.4, "dotted", color=FLATTERING, name=name, key=key, **options)


def flattering_dot(x: float, y: float, key: str) -> Points:
    return Points(x, y, 15, "ring", color=FLATTERING, key=key)


def fine_error(error: float) -> str:
    """For errors side by side, which may differ only slightly."""
    return error_text(error, 4)


def progress_words(search: ExhaustiveSearch) -> str:
    return tr("{count:,} of {total:,} scored", count=search.models, total=search.total)


def rows_worth_showing(importance: Floats) -> list[int]:
    """All the candidates if they fit, or else the most important, in their own order."""
    return sorted(np.argsort(-importance, kind="stable")[:MOST_ROWS].tolist())


def rows_note(task: Task) -> str:
    if len(task.columns) <= MOST_ROWS:
        return ""
    return tr("the {count} most chosen of {features}", count=MOST_ROWS, features=len(task.columns))


def grid(cells: Cells) -> list[Mark]:
    """Filled cells on a ground of empty ones."""
    return [
        Cells(np.ones(np.shape(cells.values)), color="faint", opacity=0.25),
        replace(cells, key="chosen"),
    ]


def histogram(spread: Spread) -> tuple[Bars, Axis, Axis]:
    """How many subsets have each score."""
    edges, counts = spread.histogram(int(np.clip(2 * np.sqrt(spread.below[-1]), 12, 48)))
    width = edges[1] - edges[0]
    bars = Bars(
        edges[:-1] + width / 2,
        counts,
        False,
        0.9 * width,
        color="faint",
        name=tr("subsets"),
        key="subsets",
    )
    x = Axis(score_name(), (edges[0] - 2 * width, edges[-1] + width))
    return bars, x, Axis(tr("subsets"), (0, 1.25 * counts.max()), whole=True)


def method_name(method: Method) -> str:
    return tr(METHOD_TITLES[method])


def score_formula(task: Task) -> str:
    if task.folds == 1:
        return r"e(S) = \mathrm{MSE}_{\mathrm{val}}(S)"
    return r"e(S) = \frac{1}{k} \sum_i \mathrm{MSE}_i(S)"
