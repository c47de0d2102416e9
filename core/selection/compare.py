"""Every way of choosing features, on the same rows and by the same score."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, cast

import numpy as np

from core.arrays import Floats, Ints
from core.data.split import Split
from core.regression import CrossValidation, LassoPath, cross_validating, tracing_path
from core.selection.exhaustive import ExhaustiveSearch, searching_exhaustively
from core.selection.filter import dense_columns
from core.selection.greedy import GreedySearch, searching_greedily
from core.selection.nested import tracing_filter
from core.selection.scoring import Subset
from core.selection.task import Scoring, Task, preparing_task
from core.work import Work, relay

Method: TypeAlias = Literal["filter", "scan", "forward", "backward", "exhaustive", "lasso"]
METHODS: tuple[Method, ...] = ("filter", "scan", "forward", "backward", "exhaustive", "lasso")

_LAMS = 60


class Choice(NamedTuple):
    """What a method chose, and how many models it scored on the way."""

    features: Subset
    score: float
    test: float
    models: int


def choice_of(task: Task, search: GreedySearch | ExhaustiveSearch) -> Choice:
    return Choice(search.features, search.error, task.errors(search.features)[1], search.models)


def own_choice(task: Task, subset: Subset) -> Choice:
    return Choice(subset, task.scorer.score(subset), task.errors(subset)[1], 1)


def choosing(task: Task, method: Method, size: int | None) -> Work[Choice]:
    """With no `size`, each method takes the size that scores best. The lasso always does."""
    match method:
        case "filter" if size is not None:
            yield own_choice(task, tuple(sorted(task.ranking[:size])))
        case "filter":
            curve = yield from relay(tracing_filter(task))
            best = curve.sizes[task.scorer.first_best(curve.score)]
            choice = own_choice(task, tuple(sorted(task.ranking[:best])))
            yield choice._replace(models=len(curve.sizes))
        case "exhaustive":
            yield choice_of(task, (yield from relay(searching_exhaustively(task.scorer, size))))
        case "lasso":
            yield from _choosing_by_lasso(task)
        case _:
            yield choice_of(task, (yield from relay(searching_greedily(task.scorer, method, size))))


def _choosing_by_lasso(task: Task) -> Work[Choice]:
    """The lasso at its best λ. Its errors are its own, with the weights still shrunk."""
    split = task.split
    X = dense_columns(split.X, task.columns)
    path = cast(LassoPath, (yield from relay(tracing_path(X, split.y, "lasso"), 0, 0.2)))
    lams = np.maximum(path.corner_lams[0] * np.geomspace(1, 1e-4, _LAMS), path.lowest)
    both = yield from relay(cross_validating(X, split.y, "lasso", lams, task.fold_numbers), 0.2, 1)
    # A hold-out was given as two folds, of which only the first counts.
    scores = CrossValidation(lams, both.fold_errors[: task.folds])
    model = path.at(scores.best_lam)
    yield Choice(
        tuple(model.weights.nonzero()[0].tolist()),
        float(scores.mean[scores.best_index]),
        model.mse(dense_columns(split.X_test, task.columns), split.y_test),
        _LAMS,
    )


@dataclass(frozen=True, eq=False)
class Repeats:
    """What each method did on the splits so far. Every array has a row per method."""

    splits: int
    times_chosen: Ints  # a column for each feature of the data set
    scores: Floats  # a column for each split
    tests: Floats
    models: Floats

    def means(self, row: int) -> tuple[float, float, int]:
        """A method's mean score, test error and number of models."""
        score, test, models = (float(v[row].mean()) for v in (self.scores, self.tests, self.models))
        return score, test, round(models)


def repeating(
    splitter: Callable[[int], Split],
    seeds: Sequence[int],
    methods: Sequence[Method],
    size: int | None,
    scoring: Scoring,
    most_candidates: int,
) -> Work[Repeats]:
    """Choose again on the split that each seed gives, with a result after every split."""
    times: Ints = np.zeros((len(methods), 1), dtype=np.intp)
    figures = np.empty((3, len(methods), len(seeds)))
    for n, seed in enumerate(seeds):
        start, end = n / len(seeds), (n + 1) / len(seeds)
        task = yield from relay(
            preparing_task(splitter(seed), scoring, most_candidates), start, start
        )
        chosen = np.zeros((len(methods), len(task.r)), dtype=np.intp)
        marks = np.linspace(start, end, len(methods) + 1)
        for i, method in enumerate(methods):
            choice = yield from relay(choosing(task, method, size), marks[i], marks[i + 1])
            chosen[i, task.columns[list(choice.features)]] = 1
            figures[:, i, n] = choice[1:]
        times = times + chosen
        yield Repeats(n + 1, times, *figures[..., : n + 1])
