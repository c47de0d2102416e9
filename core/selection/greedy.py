"""Greedy searches: change one feature at a time, and never undo a choice."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix
from core.messages import InputError
from core.selection.scoring import Folds, Scorer, Subset, checked_size, preparing
from core.selection.updates import Residuals, scores_without
from core.work import Progress, Work, finish

Greedy: TypeAlias = Literal["scan", "forward", "backward"]


@dataclass(frozen=True, eq=False)
class Step:
    """One decision: whether to add (or, going backward, remove) the candidate."""

    tried: Subset  # the features that were in the running
    scores: Floats  # the score that each of them would give
    candidate: int  # the best of them
    proposal: Subset  # the subset with that change made
    before: float
    after: float
    accepted: bool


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
        accepted = not steps or scores[0] < score - scorer.margin(score)
        steps.append(Step((j,), scores, j, proposal, score, float(scores[0]), bool(accepted)))
        if accepted:
            chosen, score, left = proposal, float(scores[0]), left.adding(j)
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
        j, after = rest[best], float(scores[best])
        accepted = size is not None or after < score - scorer.margin(score)
        steps.append(Step(tuple(rest), scores, j, _toggled(chosen, j), score, after, accepted))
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
        j, after = chosen[best], float(scores[best])
        accepted = size is not None or after <= score + scorer.margin(score)
        steps.append(Step(chosen, scores, j, _toggled(chosen, j), score, after, accepted))
        if not accepted:
            break
        chosen, score = steps[-1].proposal, after
    yield GreedySearch(everything, start, tuple(steps))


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
