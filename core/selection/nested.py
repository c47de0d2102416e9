"""The filter's models: the best feature by |r|, then the best two, the best three and so on."""

from collections.abc import Generator
from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.exploration.errors import without_rounding
from core.selection.scoring import Scorer, Subset
from core.selection.task import Task
from core.selection.updates import Residuals
from core.work import Progress, Work

_MOST_REFITS = 40


@dataclass(frozen=True, eq=False)
class FilterCurve:
    """The errors of the model on the top M features, for each M in `sizes`."""

    sizes: Ints
    train: Floats
    score: Floats
    test: Floats  # NaN with no test rows

    def at(self, size: int) -> tuple[float, float, float] | None:
        """The three errors at this size, unless it was skipped."""
        if size not in self.sizes:
            return None
        i = np.searchsorted(self.sizes, size)
        return float(self.train[i]), float(self.score[i]), float(self.test[i])


def tracing_filter(task: Task) -> Work[FilterCurve]:
    """Every M, except that where each takes a fit of its own, only an even sample is fitted."""
    order = task.ranking
    _, score = yield from _nested_errors(task.scorer, order)
    train, test = yield from _nested_errors(task.tester, order)
    missing = np.isnan(score + test).nonzero()[0]
    for size in missing[::-1][:: 1 + len(missing) // _MOST_REFITS]:
        train[size], score[size], test[size] = top_errors(task, size)
        yield Progress(1 - size / len(score) / 2)
    if not task.split.has_test:
        test[:] = np.nan
    train = without_rounding(train, task.split.y)
    sizes = np.isfinite(score + train).nonzero()[0]
    yield FilterCurve(sizes, train[sizes], score[sizes], test[sizes])


def top_errors(task: Task, size: int) -> tuple[float, float, float]:
    """The training error, score and test error of the model on the top `size` features."""
    train, test = task.errors(task.ranking[:size])
    return train, task.scorer.score(task.ranking[:size]), test


def _nested_errors(scorer: Scorer, order: Subset) -> Generator[Progress, None, Floats]:
    """The training and held-out error of each beginning of `order`; NaN where it needs a refit."""
    columns = [*order, -1]
    left = Residuals(scorer, scorer.train[:, columns], scorer.held[:, columns])
    errors = np.full((2, len(columns)), np.nan)
    for size in range(len(columns)):
        errors[:, size] = left.training_error, left.score
        if size == len(order) or np.isnan(left.score):
            break
        left = left.adding(0, keep_from=1)
        yield Progress(size / len(columns) / 2)
    return errors
