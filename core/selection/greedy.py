"""Greedy searches: change one feature at a time, and never undo a choice."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix
from core.messages import InputError
from core.selection.scoring import Folds, Scorer, Subset, checked_size
from core.selection.squared_scorer import scorer_for
from core.selection.updates import errors_without, shortcut_for
from core.work import Progress, Subtask, Work, finish, relay

Greedy: TypeAlias = Literal["scan", "forward", "backward"]


@dataclass(frozen=True, eq=False)
class Decision:
    """One step: whether to add (or, going backward, remove) the candidate."""

    tried: Subset  # the features that were in the running
    changes: Floats  # what each of them would do to the error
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
    steps: tuple[Decision, ...]
    scorer: Scorer

    def chosen_after(self, steps: int) -> tuple[Subset, float]:
        """The subset in hand after this many steps, and its error."""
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
    def score(self) -> float:
        """The same as `error` or, with a criterion, its own value."""
        return self.scorer.score(self.error)

    @property
    def models(self) -> int:
        return self.models_after(len(self.steps))


def scanning(scorer: Scorer, order: Sequence[int], size: int | None = None) -> Work[GreedySearch]:
    """One pass in the given order: keep the first feature, then each that lowers the error."""
    shortcut, goal = shortcut_for(scorer), scorer.sizes(size)[-1]
    chosen: Subset = ()
    error = start = scorer.error(chosen)
    steps: list[Decision] = []
    for j in order:
        if len(chosen) == goal:
            break
        done, proposal = len(steps) / len(order), _toggled(chosen, j)
        errors = scorer.adjusted(shortcut.errors_with(slice(j, j + 1)), len(proposal))
        yield from _refitting_gaps(scorer, errors, chosen, (j,), done)
        changes, after = scorer.changes(error, errors), float(errors[0])
        accepted = not steps or bool(changes[0] < 0)
        steps.append(Decision((j,), changes, j, proposal, error, after, accepted))
        if accepted:
            chosen, error, shortcut = proposal, after, shortcut.adding(j)
    yield GreedySearch((), start, tuple(steps), scorer)


def going_forward(scorer: Scorer, size: int | None = None) -> Work[GreedySearch]:
    """Add the feature that helps most, until none helps or `size` are chosen."""
    shortcut, goal = shortcut_for(scorer), scorer.sizes(size)[-1]
    chosen: Subset = ()
    error = start = scorer.error(chosen)
    steps: list[Decision] = []
    rest = list(range(scorer.features))
    while len(chosen) < goal:
        errors = scorer.adjusted(shortcut.errors_with()[rest], len(chosen) + 1)
        yield from _refitting_gaps(scorer, errors, chosen, rest, len(chosen) / goal)
        best = scorer.first_best(errors)
        j, after, changes = rest[best], float(errors[best]), scorer.changes(error, errors)
        accepted = size is not None or bool(changes[best] < 0)
        steps.append(Decision(tuple(rest), changes, j, _toggled(chosen, j), error, after, accepted))
        if not accepted:
            break
        chosen, error, shortcut = steps[-1].proposal, after, shortcut.adding(rest.pop(best))
    yield GreedySearch((), start, tuple(steps), scorer)


def going_backward(scorer: Scorer, size: int | None = None) -> Work[GreedySearch]:
    """Remove the feature whose removal hurts least, until every one hurts or `size` are left."""
    chosen = everything = tuple(range(scorer.sizes(scorer.features)[0]))
    error = start = scorer.error(chosen)
    steps: list[Decision] = []
    while len(chosen) > (size or 0):
        done = len(steps) / (scorer.features - (size or 0))
        errors = scorer.adjusted(errors_without(scorer, chosen), len(chosen) - 1)
        yield from _refitting_gaps(scorer, errors, chosen, chosen, done)
        # In a tie the last feature goes, so that every search keeps the first of two copies.
        best = -1 - scorer.first_best(errors[::-1])
        j, after, changes = chosen[best], float(errors[best]), scorer.changes(error, errors)
        accepted = size is not None or bool(changes[best] <= 0)
        steps.append(Decision(chosen, changes, j, _toggled(chosen, j), error, after, accepted))
        if not accepted:
            break
        chosen, error = steps[-1].proposal, after
    yield GreedySearch(everything, start, tuple(steps), scorer)


@lru_cache(256)  # seeding a generator takes as long as a step of a scan
def shuffled(features: int, seed: int) -> Subset:
    return tuple(np.random.RandomState([seed, 3]).permutation(features).tolist())


class ScanEnd(NamedTuple):
    """Where a scan ended, and the seed of the first shuffle that led there."""

    features: Subset
    error: float
    seed: int


def scanning_shuffles(scorer: Scorer, size: int | None, orders: int) -> Work[tuple[ScanEnd, ...]]:
    """The different answers that the scan gives in this many random orders."""
    answers: dict[Subset, ScanEnd] = {}
    for seed in range(1, orders + 1):
        scan = scanning(scorer, shuffled(scorer.features, seed), size)
        search = yield from relay(scan, (seed - 1) / orders, seed / orders)
        answers.setdefault(search.features, ScanEnd(search.features, search.error, seed))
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
    folds: Folds | None = None,
    order: Sequence[int] | None = None,
    *,
    criterion: str | None = None,
) -> GreedySearch:
    """Choose features greedily. With no `size`, stop when the score stops improving.

    `folds` and `criterion` are as in `best_subset`.
    """
    return finish(searching_greedily(scorer_for(X, y, folds, criterion), method, size, order))


def _toggled(subset: Subset, feature: int) -> Subset:
    return tuple(sorted({*subset} ^ {feature}))


def _refitting_gaps(
    scorer: Scorer, errors: Floats, chosen: Subset, tried: Sequence[int], done: float
) -> Subtask[None]:
    """Fill in each error that the shortcut left as NaN."""
    yield Progress(done)
    missing = np.isnan(errors).nonzero()[0].tolist()
    if missing:
        subsets = np.array([_toggled(chosen, tried[i]) for i in missing], dtype=np.intp)
        errors[missing] = yield from scorer.refitting(subsets, done)
