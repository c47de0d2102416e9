"""Pieces of cards that several of the views use."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.selection.compare import Method
from core.selection.scoring import Subset
from core.selection.spread import Spread
from core.selection.task import Task
from gui.language import tr
from gui.numbers import number
from gui.views import Axis, Bars, Cells, Color, Line, Mark, Points

MOST_ROWS = 28  # of features that a card can name
SCORE: Color = "blue"


def error_text(error: float, digits: int = 4) -> str:
    """With trailing zeros, so that errors line up and small differences show."""
    text = number(error, digits)
    return f"{error:#.{digits}g}".rstrip(".") if 1e-3 <= error < 10 ** (digits - 1) else text


def both_errors(score: float, test: float) -> str:
    if np.isnan(test):
        return tr("score {score}", score=error_text(score, 3))
    return tr("score {score} · test {test}", score=error_text(score, 3), test=error_text(test, 3))


def marked_names(task: Task) -> list[str]:
    """The candidates' names, with a star on those that the target really depends on."""
    truth = set(task.truth or ())
    return [f"★ {name}" if j in truth else name for j, name in enumerate(task.names)]


def truth_key(task: Task) -> str:
    return tr("★ true feature") if task.truth else ""


def joined(*phrases: str) -> str:
    return " · ".join(filter(None, phrases))


def listed(task: Task, subset: Subset, room: int = 60) -> str:
    """The names in a subset, as many as fit in about `room` letters."""
    names = [task.names[j] for j in subset]
    fitting = int(np.searchsorted(np.cumsum([len(name) + 2 for name in names]), room + 3))
    if fitting == len(names):
        return ", ".join(names) or tr("no features")
    shown = ", ".join(names[: max(fitting - 1, 1)])
    return tr("{names}, … ({count} in all)", names=shown, count=len(names))


def error_axis(task: Task, *errors: ArrayLike) -> Axis:
    """Wide enough for the errors, but not for the wild ones of a model with too many weights."""
    values = np.concatenate([np.ravel(part) for part in errors])
    low, high = np.nanmin(values), np.nanmax(values)
    high = min(high, 4 * max(task.scorer.variance, low))
    margin = 0.08 * (high - low) if high - low > 1e-6 * high else 0.1 * high or 1
    return Axis("MSE", (low - margin, high + margin))


def error_lines(x: ArrayLike, scores: ArrayLike, tests: ArrayLike) -> list[Line]:
    """The score, and beside it the test error if there are test rows."""
    marks = [Line(x, scores, color=SCORE, name=tr("score"), named_at="end")]
    if np.isfinite(tests).any():
        marks.append(Line(x, tests, name=tr("test"), named_at="end"))
    return marks


def error_dots(x: float, score: float, test: float) -> list[Mark]:
    return [Points(x, test, 10, "diamond"), Points(x, score, 10, color=SCORE)]


def rows_worth_showing(importance: Floats) -> list[int]:
    """All the candidates if they fit, or else the most important, in their own order."""
    return sorted(np.argsort(-importance, kind="stable")[:MOST_ROWS].tolist())


def rows_note(task: Task) -> str:
    if len(task.columns) <= MOST_ROWS:
        return ""
    return tr("the {count} most chosen of {features}", count=MOST_ROWS, features=len(task.columns))


def grid(cells: Cells) -> list[Mark]:
    """Filled cells on a ground of empty ones."""
    return [Cells(np.ones(np.shape(cells.values)), color="faint", opacity=0.25), cells]


def histogram(spread: Spread) -> tuple[Bars, Axis, Axis]:
    """How many subsets have each score."""
    edges, counts = spread.histogram(int(np.clip(2 * np.sqrt(spread.below[-1]), 12, 48)))
    width = edges[1] - edges[0]
    bars = Bars(
        edges[:-1] + width / 2, counts, False, 0.9 * width, color="faint", name=tr("subsets")
    )
    x = Axis(tr("score"), (edges[0] - 2 * width, edges[-1] + width))
    return bars, x, Axis(tr("subsets"), (0, 1.25 * counts.max()), whole=True)


def method_name(method: Method) -> str:
    return {
        "filter": tr("Filter"),
        "scan": tr("Ordered scan"),
        "forward": tr("Forward"),
        "backward": tr("Backward"),
        "exhaustive": tr("Exhaustive"),
        "lasso": tr("Lasso"),
    }[method]
