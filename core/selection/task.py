"""A split made ready for searching: its candidate features, and how subsets of them are judged."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Floats, Ints, Matrix, dense_columns
from core.data.folds import shuffled_folds
from core.data.split import Split
from core.models import SQUARED_ERROR, Fit, Loss
from core.selection.filter import by_strength, pearson, strongest
from core.selection.greedy import GreedySearch
from core.selection.logistic_scorer import LogisticScorer, classifier
from core.selection.scoring import Scorer, Subset
from core.selection.squared_scorer import SquaredScorer, compressing, preparing_criterion
from core.solvers import fit
from core.work import Progress, Work, relay

_ROWS_AT_ONCE = 4096


class ScoringRule(NamedTuple):
    """How the training rows are divided to score a subset."""

    folds: int | None = 5  # None for a single hold-out
    hold_out_share: float = 0.3
    criterion: str | None = None  # the name of one, to hold no rows out after all

    def fold_numbers(self, split: Split) -> Ints:
        """Each row's fold. With a hold-out, its rows are fold 0 and the others fold 1."""
        if self.folds is not None:
            return split.folds(self.folds)
        rows = len(split.y)
        held = min(max(round(self.hold_out_share * rows), 1), rows - 1)
        return (shuffled_folds(rows, rows, split.seed) >= held).astype(np.intp)


@dataclass(frozen=True, eq=False)
class SelectionTask:
    """Subsets count the candidates from 0; `columns` says where those are in the data set."""

    split: Split
    loss: Loss
    r: Floats  # of every feature of the data set with the target, on the training rows
    columns: Ints
    fold_numbers: Ints
    scorer: Scorer  # all that a search sees
    test_scorer: Scorer  # fits on all the training rows and scores on the test rows

    @cached_property
    def names(self) -> tuple[str, ...]:
        return tuple(self.split.names[j] for j in self.columns)

    @property
    def folds(self) -> int:
        return self.scorer.folds

    @property
    def squared_scorer(self) -> SquaredScorer:
        """For exhaustive search, which only least squares can afford."""
        assert isinstance(self.scorer, SquaredScorer)
        return self.scorer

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
        """The training and test error of the model on a subset; NaN with no test rows."""
        train, test = self.test_scorer.errors([subset])
        return float(train[0]), float(test[0]) if self.split.has_test else np.nan

    def model(self, subset: Subset) -> Fit:
        """Fitted to all the training rows. Its weights are those of the subset, in that order."""
        X = dense_columns(self.split.X, self.columns[list(subset)])
        return classifier(X, self.split.y) if self.loss.classifies else fit(X, self.split.y)

    def accuracy(self, subset: Subset) -> float:
        """The share of the test rows that the model puts in their own class, or NaN."""
        if not self.loss.classifies:
            return np.nan
        X = dense_columns(self.split.X_test, self.columns[list(subset)])
        return self.model(subset).accuracy(X, self.split.y_test)

    def weights(self, subset: Subset) -> tuple[Floats, Floats]:
        """The model's intercept and weights, as fitted and for the data set's own units."""
        model, columns = self.model(subset), self.columns[list(subset)]
        w = np.zeros(len(self.r))
        w[columns] = model.weights
        raw, intercept = self.split.in_raw_units(w, model.intercept)
        return np.append(model.intercept, model.weights), np.append(intercept, raw[columns])


def testing(task: SelectionTask, subsets: Sequence[Subset]) -> Work[Floats]:
    """The test error of each subset."""
    errors = np.empty(len(subsets))
    for i, subset in enumerate(subsets):
        errors[i] = task.errors(subset)[1]
        yield Progress(i / len(subsets))
    yield errors


def testing_steps(task: SelectionTask, search: GreedySearch) -> Work[tuple[Floats, Floats]]:
    """From step 0 on, the test error of each step's proposal and of the subset in hand after it."""
    proposed = yield from relay(
        testing(task, [search.start, *(it.proposal for it in search.steps)])
    )
    taken = [0, *(n if it.accepted else 0 for n, it in enumerate(search.steps, 1))]
    yield proposed, proposed[np.maximum.accumulate(taken)]


def preparing_scorer(X: Matrix, t: Floats, held_out: list[Bools], loss: Loss) -> Work[Scorer]:
    if loss.classifies:
        yield LogisticScorer(X, t, held_out)
    else:
        yield from compressing(X, t, held_out)


def preparing_task(
    split: Split, scoring: ScoringRule, most_candidates: int, loss: Loss = SQUARED_ERROR
) -> Work[SelectionTask]:
    """With more features than `most_candidates`, take those most correlated with the target.

    That screen sees every training row, as a search does, so the scorer's numbers serve only to
    choose. The test scorer's are the estimates.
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
    preparing: Work[Scorer] = preparing_scorer(X[:rows], t[:rows], held_out, loss)
    if scoring.criterion:
        preparing = preparing_criterion(X[:rows], t[:rows], scoring.criterion)
    scorer = yield from relay(preparing, 0, 0.6)
    test_scorer = yield from relay(
        preparing_scorer(X, t, [np.arange(len(t)) >= rows], loss), 0.6, 1
    )
    yield SelectionTask(split, loss, r, columns, numbers, scorer, test_scorer)
