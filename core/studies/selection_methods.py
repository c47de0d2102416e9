"""Every way of choosing features, on the same training rows and judged on the same test rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.split import Split, splitting
from core.models import LASSO
from core.selection.exhaustive import ExhaustiveSearch, searching_exhaustively
from core.selection.greedy import GreedySearch, searching_greedily
from core.selection.nested import FilterCurve, scoring_filter
from core.selection.scoring import Subset
from core.selection.task import ScoringRule, SelectionTask, preparing_task
from core.studies.regularization import FitOptions, studying, validating
from core.work import Work, relay

# "mean" chooses no features and predicts the mean: the model that the others have to beat.
SelectionMethod: TypeAlias = Literal[
    "filter", "scan", "forward", "backward", "exhaustive", "lasso", "mean"
]
METHODS: tuple[SelectionMethod, ...] = (
    "filter",
    "scan",
    "forward",
    "backward",
    "exhaustive",
    "lasso",
)

LASSO_FOLDS = 10  # as the Paths view has by default, so that both choose the same λ


class Selected(NamedTuple):
    """What a method chose, and how many models it scored on the way."""

    features: Subset  # columns of the data set
    error: float  # what the method minimised, which is therefore no estimate
    score: float  # the same, or with a criterion its own value
    test: float
    models: int
    lam: float | None = None  # only the lasso has one

    @property
    def figures(self) -> tuple[float, float, float, float]:
        return len(self.features), self.score, self.test, self.models


def _choice(task: SelectionTask, subset: Subset, error: float, models: int) -> Selected:
    columns = tuple(sorted(task.columns[list(subset)].tolist()))
    return Selected(columns, error, task.scorer.score(error), task.errors(subset)[1], models)


def choice_of(task: SelectionTask, search: GreedySearch | ExhaustiveSearch) -> Selected:
    return _choice(task, search.features, search.error, search.models)


def own_choice(task: SelectionTask, subset: Subset) -> Selected:
    return _choice(task, subset, task.scorer.error(subset), 1)


def filter_choice(task: SelectionTask, validation: FilterCurve, size: int | None) -> Selected:
    """The strongest `size` features or, with None, as many as validate best."""
    models = 1
    if size is None:
        size = int(validation.sizes[task.scorer.first_best(validation.held_out)])
        models = len(validation.sizes)
    return _choice(task, task.ranking[:size], validation.at(size)[1], models)


def choosing_by_lasso(split: Split) -> Work[Selected]:
    """The lasso on every feature, at its best λ. Its errors are those of its own shrunk weights."""
    study = yield from relay(studying(split, FitOptions()), 0, 0.1)
    work = validating(study, LASSO, study.reach(LASSO), LASSO_FOLDS)
    scores = (yield from relay(work, 0.1, 1)).validation
    assert scores
    model, error = study.lasso.at(scores.best_lam), float(scores.mean[scores.best_index])
    yield Selected(
        tuple(model.weights.nonzero()[0].tolist()),
        error,
        error,
        model.mse(split.X_test, split.y_test),
        int(np.isfinite(scores.mean).sum()),
        scores.best_lam,
    )


def choosing(task: SelectionTask, method: SelectionMethod, size: int | None) -> Work[Selected]:
    """With no `size`, each method takes the size that scores best. The lasso always does."""
    match method:
        case "filter":
            yield filter_choice(task, (yield from relay(scoring_filter(task))), size)
        case "mean":
            yield own_choice(task, ())
        case "exhaustive":
            yield choice_of(
                task, (yield from relay(searching_exhaustively(task.squared_scorer, size)))
            )
        case "lasso":
            yield from choosing_by_lasso(task.split)
        case _:
            yield choice_of(task, (yield from relay(searching_greedily(task.scorer, method, size))))


def membership(subsets: Sequence[Subset], features: int) -> Floats:
    """A row per feature and a column per subset, with 1 where the feature is in it."""
    chosen = np.zeros((features, len(subsets)))
    for column, subset in enumerate(subsets):
        chosen[list(subset), column] = 1
    return chosen


class Splits(NamedTuple):
    """The same data, split with one seed after another."""

    dataset: Dataset
    test_share: float
    standardise: bool
    seeds: range


@dataclass(frozen=True, eq=False)
class Repeats:
    """What one method chose on each split."""

    choices: tuple[Selected, ...]
    features: int  # of the data set

    def first(self, splits: int) -> "Repeats":
        return Repeats(self.choices[:splits], self.features)

    @property
    def shares(self) -> Floats:
        """Of the splits in which each feature was chosen."""
        chosen = np.array([j for choice in self.choices for j in choice.features], np.intp)
        return np.asarray(np.bincount(chosen, minlength=self.features) / len(self.choices))

    @property
    def tests(self) -> Floats:
        return np.array([choice.test for choice in self.choices])

    @property
    def means(self) -> list[float]:
        """The mean size, score, test error and number of models."""
        return [float(mean) for mean in np.mean([it.figures for it in self.choices], axis=0)]


def repeating(
    methods: Sequence[SelectionMethod],
    splits: Splits,
    size: int | None,
    scoring: ScoringRule,
    candidates: int,
) -> Work[dict[SelectionMethod, Repeats]]:
    """Choose afresh on every split, with a result after each."""
    choices: dict[SelectionMethod, list[Selected]] = {method: [] for method in methods}
    for n, seed in enumerate(splits.seeds):
        marks = np.linspace(n, n + 1, len(methods) + 1) / len(splits.seeds)
        stage = splitting(splits.dataset, splits.test_share, seed, splits.standardise)
        rows = yield from relay(stage, marks[0], marks[0])
        task = yield from relay(preparing_task(rows, scoring, candidates), marks[0], marks[0])
        for i, method in enumerate(methods):
            choice = yield from relay(choosing(task, method, size), marks[i], marks[i + 1])
            choices[method].append(choice)

        yield {it: Repeats(tuple(choices[it]), splits.dataset.X.shape[1]) for it in methods}
