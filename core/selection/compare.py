"""Every way of choosing features, on the same rows and by the same score."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias, cast

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.split import splitting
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
    rows = task.split
    X = dense_columns(rows.X, task.columns)
    path = cast(LassoPath, (yield from relay(tracing_path(X, rows.y, "lasso"), 0, 0.2)))
    # Past the last knot, which lies many decades down if the columns differ in scale.
    depth = np.clip(path.depth / 100, 1e-12, 1e-4)
    lams = np.maximum(path.corner_lams[0] * np.geomspace(1, depth, _LAMS), path.lowest)
    both = yield from relay(cross_validating(X, rows.y, "lasso", lams, task.fold_numbers), 0.2, 1)
    # A hold-out was given as two folds, of which only the first counts.
    scores = CrossValidation(lams, both.fold_errors[: task.folds])
    model = path.at(scores.best_lam)
    yield Choice(
        tuple(model.weights.nonzero()[0].tolist()),
        float(scores.mean[scores.best_index]),
        model.mse(dense_columns(rows.X_test, task.columns), rows.y_test),
        _LAMS,
    )


def membership(subsets: Sequence[Subset], features: int) -> Floats:
    """A row per feature and a column per subset, with 1 where the feature is in it."""
    return np.transpose([np.isin(range(features), subset) for subset in subsets]).astype(float)


class Splits(NamedTuple):
    """The same data, split with one seed after another."""

    dataset: Dataset
    test_share: float
    standardise: bool
    seeds: range


@dataclass(frozen=True, eq=False)
class Record:
    """What one method chose on each split. The features are columns of the data set."""

    choices: tuple[Choice, ...]
    features: int  # of the data set

    def first(self, splits: int) -> "Record":
        return Record(self.choices[:splits], self.features)

    @property
    def shares(self) -> Floats:
        """Of the splits in which each feature was chosen."""
        chosen = np.array([j for choice in self.choices for j in choice.features], np.intp)
        return np.asarray(np.bincount(chosen, minlength=self.features) / len(self.choices))

    @property
    def scores(self) -> Floats:
        return np.array([choice.score for choice in self.choices])

    @property
    def tests(self) -> Floats:
        return np.array([choice.test for choice in self.choices])

    @property
    def means(self) -> list[float]:
        """The mean size, score, test error and number of models."""
        figures = [(len(choice.features), *choice[1:]) for choice in self.choices]
        return [float(mean) for mean in np.mean(figures, axis=0)]


def repeating(
    methods: Sequence[Method], splits: Splits, size: int | None, scoring: Scoring, candidates: int
) -> Work[dict[Method, Record]]:
    """Choose afresh on every split, with a result after each."""
    choices: dict[Method, list[Choice]] = {method: [] for method in methods}
    for n, seed in enumerate(splits.seeds):
        marks = np.linspace(n, n + 1, len(methods) + 1) / len(splits.seeds)
        stage = splitting(splits.dataset, splits.test_share, seed, splits.standardise)
        rows = yield from relay(stage, marks[0], marks[0])
        task = yield from relay(preparing_task(rows, scoring, candidates), marks[0], marks[0])
        for i, method in enumerate(methods):
            choice = yield from relay(choosing(task, method, size), marks[i], marks[i + 1])
            columns = task.columns[list(choice.features)]
            choices[method].append(choice._replace(features=tuple(columns.tolist())))

        yield {it: Record(tuple(choices[it]), splits.dataset.X.shape[1]) for it in methods}
