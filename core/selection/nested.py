"""The filter's models: the best feature by |r|, then the best two, the best three and so on.

The ranking looks at the target, so it is part of the fit: each fold ranks the features afresh,
on its own training rows.
"""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats, Ints, without_rounding
from core.selection.filter import by_strength, pearson
from core.selection.scoring import Scorer
from core.selection.task import SelectionTask, preparing_scorer
from core.selection.updates import shortcut_for
from core.work import Progress, Subtask, Work, finish, relay

_MOST_REFITS = 40  # sizes; of more than these, only a sample is fitted
_SAMPLE = 20


@dataclass(frozen=True, eq=False)
class FilterCurve:
    """The errors of the model on the top M features, for each M in `sizes`."""

    sizes: Ints
    train: Floats
    held_out: Floats
    scorers: tuple[Scorer, ...]  # each has its features in order, the strongest first
    rankings: Ints  # a row per scorer: which columns of the data set those features are

    def at(self, size: int) -> tuple[float, float]:
        """The training and held-out error at this size, which is fitted now if it was skipped."""
        return finish(self.measuring(size))

    def measuring(self, size: int) -> Work[tuple[float, float]]:
        if size in self.sizes:
            i = np.searchsorted(self.sizes, size)
            yield float(self.train[i]), float(self.held_out[i])
            return
        errors = []
        for scorer in self.scorers:
            errors.append(_refit(scorer, size))
            yield Progress(len(errors) / len(self.scorers))
        train, held_out = np.mean(errors, axis=0).tolist()
        yield train, np.nan if np.isnan(self.held_out).all() else held_out

    def by_fold(self, size: int) -> Floats:
        """Each fold's held-out error at this size."""
        return np.array([scorer.error(range(size)) for scorer in self.scorers])


def testing_filter(task: SelectionTask) -> Work[FilterCurve]:
    """Rank and fit on all the training rows. The held-out error is the test error, or NaN."""
    curve = yield from relay(_tracing_one_ranking(task, task.test_scorer))
    test = curve.held_out if task.split.has_test else np.full(len(curve.sizes), np.nan)
    yield replace(curve, train=without_rounding(curve.train, task.split.y), held_out=test)


def validating_filter(task: SelectionTask) -> Work[FilterCurve]:
    """Rank all the data set's features within each fold, so that its held-out rows play no part."""
    X, t = task.split.X, task.split.y
    scorers, rankings = [], []
    for fold in range(task.folds):
        held, done = task.fold_numbers == fold, fold / task.folds / 2
        ranking = by_strength(pearson(X[~held], t[~held]))[: len(task.columns)]
        yield Progress(done)
        if len(task.columns) == X.shape[1]:  # the task has prepared every feature already
            scorer = task.scorer.of_fold(fold).in_order(ranking)
        else:
            preparing = preparing_scorer(X[:, ranking], t, [held], task.loss)
            scorer = yield from relay(preparing, done, done)
        scorers.append(scorer)
        rankings.append(ranking)
    yield (yield from relay(_tracing(tuple(scorers), np.array(rankings)), 0.5, 1))


def validating_with_leak(task: SelectionTask) -> Work[FilterCurve]:
    """The common mistake: rank once on all the training rows, and only then hold some out."""
    return _tracing_one_ranking(task, task.scorer)


def scoring_filter(task: SelectionTask) -> Work[FilterCurve]:
    """The errors by which the filter chooses its size: a criterion's, or the validation errors."""
    if task.scorer.criterion:
        return _tracing_one_ranking(task, task.scorer)
    return validating_filter(task)


def _tracing_one_ranking(task: SelectionTask, scorer: Scorer) -> Work[FilterCurve]:
    order = np.array(task.ranking, np.intp)
    return _tracing((scorer.in_order(order),), task.columns[order][None])


def _tracing(scorers: tuple[Scorer, ...], rankings: Ints) -> Work[FilterCurve]:
    """Every M, except that where each takes a fit of its own, only a sample is fitted."""
    errors = np.zeros((2, len(scorers[0].sizes(None))))
    for i, scorer in enumerate(scorers):
        errors += (yield from _nested_errors(scorer, i / len(scorers) / 2)) / len(scorers)
    missing = np.isnan(errors[1]).nonzero()[0]
    if len(missing) > _MOST_REFITS:  # closer together among small sizes, where errors change most
        places = np.geomspace(missing[0] + 1, missing[-1] + 1, _SAMPLE).round() - 1
        missing = np.intersect1d(missing, places.astype(np.intp))
    errors[:, missing] = 0
    for n, size in enumerate(missing):
        for scorer in scorers:
            errors[:, size] += np.divide(_refit(scorer, size), len(scorers))
            yield Progress(0.5 + n / len(missing) / 2)
    sizes = np.isfinite(errors[0]).nonzero()[0]
    yield FilterCurve(sizes, errors[0, sizes], errors[1, sizes], scorers, rankings)


def _refit(scorer: Scorer, size: int) -> tuple[float, float]:
    train, held_out = scorer.errors([range(size)])
    return float(train[0]), float(held_out[0])


def _nested_errors(scorer: Scorer, done: float) -> Subtask[Floats]:
    """The training and held-out error of the first M features; NaN where it needs a refit."""
    shortcut, sizes = shortcut_for(scorer), scorer.sizes(None)
    errors = np.full((2, len(sizes)), np.nan)
    for size in sizes:
        if np.isnan(shortcut.error):
            break
        errors[:, size] = shortcut.training_error, scorer.adjusted(np.array(shortcut.error), size)
        if size < sizes[-1]:
            shortcut = shortcut.adding(0, keep_from=1)
        yield Progress(done)
    return errors
