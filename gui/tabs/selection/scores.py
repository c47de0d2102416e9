"""Showing subsets and their scores, alike in every view of this tab."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.data.split import Split
from core.messages import Message
from core.selection.distribution import Distribution
from core.selection.exhaustive import ExhaustiveSearch
from core.selection.logistic_scorer import RIDGE_LAM
from core.selection.scoring import Subset
from core.selection.task import SelectionTask
from core.studies.selection_methods import SelectionMethod
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Axis
from gui.spec.colors import Color
from gui.spec.marks import Bars, Cells, Line, Mark, Points
from gui.tabs.shared.errors import error_axis, error_text, error_words
from gui.tabs.shared.phrases import joined, whole
from gui.tabs.shared.ranges import padded

MOST_ROWS = 28  # of features that a card can name
CHOSEN: Color = "blue"
# For an error on rows that also helped to choose the features. Green is kept for honest ones.
OPTIMISTIC: Color = "pink"
METHOD_TITLES: dict[SelectionMethod, Message] = {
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


def truth_key(task: SelectionTask) -> str:
    return tr("★ true feature") if task.truth else ""


def listed(task: SelectionTask, subset: Subset, room: int = 60) -> str:
    """The names in a subset, as many as fit in about `room` letters."""
    names = [task.names[j] for j in subset]
    fitting = int(np.searchsorted(np.cumsum([len(name) + 2 for name in names]), room + 3))
    if fitting == len(names):
        return ", ".join(names) or tr("no features")
    shown = ", ".join(names[: max(fitting - 1, 1)])
    return tr("{names}, … ({count} in all)", names=shown, count=len(names))


def errors_axis(task: SelectionTask, *errors: ArrayLike) -> Axis:
    """Without room for the wild errors of a model with too many weights."""
    return error_axis(*errors, ceiling=4 * task.scorer.baseline, loss=task.loss)


def score_axis(task: SelectionTask, errors: ArrayLike, *tests: ArrayLike) -> Axis:
    """For the scores of these errors, and for test errors if those are in the same units."""
    if not task.scorer.criterion:
        return errors_axis(task, errors, *tests)
    return Axis(score_name(task), padded(task.scorer.scores(errors), 0.08))


def score_name(task: SelectionTask) -> str:
    """The name of what a search optimises, and which is therefore no estimate."""
    criterion = task.scorer.criterion
    return tr(criterion.title) if criterion else tr("search score")


def score_heading(task: SelectionTask) -> str:
    return score_name(task) if task.scorer.criterion else tr("Search score")


def criterion_text(value: float) -> str:
    """Criteria differ in their last digits, whether they are near 1 or in the millions."""
    if abs(value) < 1:
        return error_text(value, 4) if value > 0 else fixed(value, 4)
    if abs(value) < 1e5:
        return fixed(value, 2)
    return whole(value) if abs(value) < 1e8 else number(value, 5)


def score_digits(task: SelectionTask) -> Callable[[float], str]:
    return criterion_text if task.scorer.criterion else fine_error


def score_text(task: SelectionTask, error: float) -> str:
    return score_digits(task)(task.scorer.score(error))


def score_words(task: SelectionTask, error: float, test: float) -> str:
    score = score_text(task, error) if task.scorer.criterion else error_text(error)
    return joined(f"{score_name(task)} {score}", error_words({"test": test}))


def model_words(task: SelectionTask) -> str:
    """What is fitted, where that is not plain least squares."""
    if not task.loss.classifies:
        return ""
    return tr("logistic, with ridge at λ = {lam}", lam=number(RIDGE_LAM))


def optimistic_line(x: ArrayLike, y: ArrayLike, name: str, key: str, **options: Any) -> Line:
    return Line(x, y, 3, "dotted", color=OPTIMISTIC, name=name, key=key, **options)


def optimistic_dot(x: float, y: float, key: str) -> Points:
    return Points(x, y, 15, "ring", color=OPTIMISTIC, key=key)


def fine_error(error: float) -> str:
    """For errors side by side, which may differ only slightly."""
    return error_text(error, 4)


def progress_words(search: ExhaustiveSearch) -> str:
    return tr("{count:,} of {total:,} scored", count=search.models, total=search.total)


def rows_worth_showing(importance: Floats) -> list[int]:
    """All the candidates if they fit, or else the most important, in their own order."""
    return sorted(np.argsort(-importance, kind="stable")[:MOST_ROWS].tolist())


def rows_note(task: SelectionTask) -> str:
    if len(task.columns) <= MOST_ROWS:
        return ""
    return tr("the {count} most chosen of {features}", count=MOST_ROWS, features=len(task.columns))


def on_empty_cells(cells: Cells) -> list[Mark]:
    """Filled cells on a ground of empty ones."""
    return [
        Cells(np.ones(np.shape(cells.values)), color="faint", opacity=0.25),
        replace(cells, key="chosen"),
    ]


def histogram(task: SelectionTask, distribution: Distribution) -> tuple[Bars, Axis, Axis]:
    """How many subsets have each score."""
    bins = int(np.clip(2 * np.sqrt(distribution.below[-1]), 12, 48))
    edges, counts = distribution.histogram(bins, task.scorer.scores)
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
    x = Axis(score_name(task), (edges[0] - 2 * width, edges[-1] + width))
    return bars, x, Axis(tr("subsets"), (0, 1.25 * counts.max()), whole=True)


def method_name(method: SelectionMethod) -> str:
    return tr(METHOD_TITLES[method])


def score_formula(task: SelectionTask) -> str:
    criterion = task.scorer.criterion
    return criterion.formula if criterion else validation_formula(task)


def validation_formula(task: SelectionTask) -> str:
    error = r"\mathrm{logloss}" if task.loss.classifies else r"\mathrm{MSE}"
    if task.folds == 1:
        return error + r"_{\mathrm{val}}"
    return r"\mathrm{CV} = \frac{1}{K} \sum_{i=1}^{K} " + error + "_i"
