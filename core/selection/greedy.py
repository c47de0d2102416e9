"""Greedy searches: change one feature at a time, and never undo a choice."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix
from core.messages import InputError
from core.selection.scoring import Folds, Scorer, Subset, checked_size, preparing
from core.selection.updates import Residuals, scores_without
from core.work import Progress, Work, finish, relay

Greedy: TypeAlias = Literal["scan", "forward", "backward"]


@dataclass(frozen=True, eq=False)
class Step:
    """One decision: whether to add (or, going backward, remove) the candidate."""

    tried: Subset  # the features that were in the running
    changes: Floats  # what each of them would do to the score
    candidate: int  # the best of them
    proposal: Subset  # the subset with that change made
    before: float
    after: float
    accepted: bool

    @property
    def change(self) -> float:
        return float(self.changes[self.tried.index(self.candidate)])


@dataclass(frozen=True, eq=False)
class GreedySearch:
    start: Subset
    start_error: float
    steps: tuple[Step, ...]

    def chosen_after(self, steps: int) -> tuple[Subset, float]:
        """The subset in hand after this many steps, and its score."""
        for step in reversed(self.steps[:steps]):
            if step.accepted:
                return step.proposal, step.after
        return self.start, self.start_error

    def models_after(self, steps: int) -> int:
        """How many subsets have been scored by then, the starting one included."""
        return 1 + sum(len(step.tried) for step in self.steps[:steps])

    @property
    def features(self) -> Subset:
        return self.chosen_after(len(self.steps))[0]

    @property
    def error(self) -> float:
        return self.chosen_after(len(self.steps))[1]

    @property
    def models(self) -> int:
        return self.models_after(len(self.steps))


def scanning(scorer: Scorer, order: Sequence[int], size: int | None = None) -> Work[GreedySearch]:
    """One pass in the given order: keep the first feature, then each that lowers the score."""
    left = Residuals.start(scorer)
    chosen: Subset = ()
    score = start = left.score
    steps: list[Step] = []
    for j in order:
        if len(chosen) == size:
            break
        done, proposal = len(steps) / len(order), _toggled(chosen, j)
        scores = yield from _mending(scorer, left.scores_with(slice(j, j + 1)), chosen, (j,), done)
        changes, after = scorer.changes(score, scores), float(scores[0])
        accepted = not steps or bool(changes[0] < 0)
        steps.append(Step((j,), changes, j, proposal, score, after, accepted))
        if accepted:
            chosen, score, left = proposal, after, left.adding(j)
    yield GreedySearch((), start, tuple(steps))


def going_forward(scorer: Scorer, size: int | None = None) -> Work[GreedySearch]:
    """Add the feature that helps most, until none helps or `size` are chosen."""
    left = Residuals.start(scorer)
    chosen: Subset = ()
    score = start = left.score
    steps: list[Step] = []
    rest, goal = list(range(scorer.features)), scorer.features if size is None else size
    while len(chosen) < goal:
        scores = yield from _mending(
            scorer, left.scores_with()[rest], chosen, rest, len(chosen) / goal
        )
        best = scorer.first_best(scores)
        j, after, changes = rest[best], float(scores[best]), scorer.changes(score, scores)
        accepted = size is not None or bool(changes[best] < 0)
        steps.append(Step(tuple(rest), changes, j, _toggled(chosen, j), score, after, accepted))
        if not accepted:
            break
        chosen, score, left = steps[-1].proposal, after, left.adding(rest.pop(best))
    yield GreedySearch((), start, tuple(steps))


def going_backward(scorer: Scorer, size: int | None = None) -> Work[GreedySearch]:
    """Remove the feature that is missed least, until all are missed or `size` are left."""
    chosen = everything = tuple(range(scorer.features))
    score = start = scorer.score(chosen)
    steps: list[Step] = []
    while len(chosen) > (size or 0):
        done = len(steps) / (scorer.features - (size or 0))
        scores = yield from _mending(scorer, scores_without(scorer, chosen), chosen, chosen, done)
        # In a tie the last feature goes, so that every search keeps the first of two copies.
        best = -1 - scorer.first_best(scores[::-1])
        j, after, changes = chosen[best], float(scores[best]), scorer.changes(score, scores)
        accepted = size is not None or bool(changes[best] <= 0)
        steps.append(Step(chosen, changes, j, _toggled(chosen, j), score, after, accepted))
        if not accepted:
            break
        chosen, score = steps[-1].proposal, after
    yield GreedySearch(everything, start, tuple(steps))


@lru_cache(256)  # seeding a generator takes as long as a step of a scan
def shuffled(features: int, seed: int) -> Subset:
    return tuple(np.random.RandomState([seed, 3]).permutation(features).tolist())


class Answer(NamedTuple):
    """Where a scan ended, and the seed of the first shuffle that led there."""

    features: Subset
    error: float
    seed: int


def scanning_shuffles(scorer: Scorer, size: int | None, orders: int) -> Work[tuple[Answer, ...]]:
    """The different answers that the scan gives in this many random orders."""
    answers: dict[Subset, Answer] = {}
    for seed in range(1, orders + 1):
        scan = scanning(scorer, shuffled(scorer.features, seed), size)
        search = yield from relay(scan, (seed - 1) / orders, seed / orders)
        answers.setdefault(search.features, Answer(search.features, search.error, seed))
        if seed % 20 == 0 or seed in (1, orders):
            yield tuple(answers.values())


def searching_greedily(
    scorer: Scorer, method: Greedy, size: int | None = None, order: Sequence[int] | None = None
) -> Work[GreedySearch]:
    size = checked_size(size, scorer.features)
    columns = list(range(scorer.features))
    if order is not None and sorted(order) != columns:
        raise InputError("The order must name each feature once.")
    match method:
        case "scan":
            return scanning(scorer, columns if order is None else [int(j) for j in order], size)
        case "forward":
            return going_forward(scorer, size)
        case "backward":
            return going_backward(scorer, size)
    raise InputError('The method must be "scan", "forward" or "backward".')


def greedy_search(
    X: Matrix,
    y: ArrayLike,
    method: Greedy = "forward",
    size: int | None = None,
    folds: Folds = 5,
    order: Sequence[int] | None = None,
) -> GreedySearch:
    """Choose features greedily. With no `size`, stop when the score stops improving."""
    return finish(searching_greedily(finish(preparing(X, y, folds)), method, size, order))


def _toggled(subset: Subset, feature: int) -> Subset:
    return tuple(sorted({*subset} ^ {feature}))


def _mending(
    scorer: Scorer, scores: Floats, chosen: Subset, tried: Sequence[int], done: float
) -> Generator[Progress, None, Floats]:
    """`scores`, with a refit in place of each that the shortcut could not give."""
    yield Progress(done)
    missing = np.isnan(scores).nonzero()[0].tolist()
    if missing:
        subsets = np.array([_toggled(chosen, tried[i]) for i in missing], dtype=np.intp)
        scores[missing] = yield from scorer.scoring(subsets, done)
    return scores
