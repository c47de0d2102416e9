"""A split made ready for searching: its candidate features, and how subsets of them are judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints, dense_columns
from core.data.folds import shuffled_folds
from core.data.split import Split
from core.selection.filter import by_strength, pearson, strongest
from core.selection.greedy import GreedySearch
from core.selection.scoring import Scorer, Subset, compressing
from core.work import Progress, Work, relay

_ROWS_AT_ONCE = 4096


class Scoring(NamedTuple):
    """How the training rows are divided to score a subset."""

    folds: int | None = 5  # None for a single hold-out
    hold_out_share: float = 0.3

    def fold_numbers(self, split: Split) -> Ints:
        """Each row's fold. With a hold-out, its rows are fold 0 and the others fold 1."""
        if self.folds is not None:
            return split.folds(self.folds)
        rows = len(split.y)
        held = min(max(round(self.hold_out_share * rows), 1), rows - 1)
        return (shuffled_folds(rows, rows, split.seed) >= held).astype(np.intp)


@dataclass(frozen=True, eq=False)
class Task:
    """Subsets count the candidates from 0; `columns` says where those are in the data set."""

    split: Split
    r: Floats  # of every feature of the data set with the target, on the training rows
    columns: Ints
    fold_numbers: Ints
    scorer: Scorer  # the only judge that a search sees
    tester: Scorer  # fits on all the training rows and scores on the test rows

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.split.names[j] for j in self.columns)

    @property
    def folds(self) -> int:
        return len(self.scorer.train)

    @cached_property
    def ranking(self) -> Subset:
        """The candidates in the filter's order."""
        return tuple(by_strength(self.r[self.columns]).tolist())

    @property
    def truth(self) -> Subset | None:
        """The candidates that the target really depends on, where that is known."""
        weights = self.split.dataset.true_weights
        return None if weights is None else tuple(weights[self.columns].nonzero()[0].tolist())

    def errors(self, subset: Subset) -> tuple[float, float]:
        """The training and test MSE of least squares on a subset; NaN with no test rows."""
        train, test = self.tester.errors([subset])
        return float(train[0]), float(test[0]) if self.split.has_test else np.nan


def testing(task: Task, subsets: Sequence[Subset]) -> Work[Floats]:
    """The test error of each subset."""
    errors = np.empty(len(subsets))
    for i, subset in enumerate(subsets):
        errors[i] = task.errors(subset)[1]
        yield Progress(i / len(subsets))
    yield errors


def testing_steps(task: Task, search: GreedySearch) -> Work[tuple[Floats, Floats]]:
    """From step 0 on, the test error of each step's proposal and of the subset in hand after it."""
    proposed = yield from relay(
        testing(task, [search.start, *(it.proposal for it in search.steps)])
    )
    taken = [0, *(n if it.accepted else 0 for n, it in enumerate(search.steps, 1))]
    yield proposed, proposed[np.maximum.accumulate(taken)]


def preparing_task(split: Split, scoring: Scoring, most_candidates: int) -> Work[Task]:
    """With more features than `most_candidates`, take those most correlated with the target.

    That screen sees every training row, as a search does, so the scorer's numbers serve only to
    choose. The tester's are the estimates.
    """
    r = pearson(split.X, split.y)
    yield Progress(0)
    columns = strongest(r, most_candidates)
    rows = len(split.y)
    t = np.concatenate([split.y, split.y_test])
    X = np.empty((len(t), len(columns)))
    for part, place in ((split.X, X[:rows]), (split.X_test, X[rows:])):
        for start in range(0, len(place), _ROWS_AT_ONCE):
            block = slice(start, start + _ROWS_AT_ONCE)
            place[block] = dense_columns(part[block], columns)
            yield Progress(0)
    numbers = scoring.fold_numbers(split)
    held_out = [numbers == fold for fold in range(numbers.max() + 1 if scoring.folds else 1)]
    scorer = yield from relay(compressing(X[:rows], t[:rows], held_out), 0, 0.6)
    tester = yield from relay(compressing(X, t, [np.arange(len(t)) >= rows]), 0.6, 1)
    yield Task(split, r, columns, numbers, scorer, tester)
