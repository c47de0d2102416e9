"""Exhaustive search: score every subset, and keep the best."""

import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, Matrix
from core.checks import checked_data
from core.selection.cost import check_count
from core.selection.distribution import Distribution, LogHistogram, distribution_of
from core.selection.greedy import going_forward
from core.selection.scoring import Folds, Subset
from core.selection.squared_scorer import SquaredScorer, scorer_for
from core.selection.tree import walk
from core.work import Progress, Subtask, Work, finish, relay

LEADERS = 10
_QUICK_SEARCH = 500  # subsets, which are all scored about as soon as a preview would be
_KEPT_SCORES = 2**20  # up to this many subsets, every score is kept, so that ranks are exact
_SECONDS_BETWEEN_RESULTS = 0.1  # of work, so that a busy machine is not kept drawing


class ScoredSubset(NamedTuple):
    features: Subset
    error: float  # what the search minimises: the validation MSE, or a criterion's adjusted MSE
    score: float  # the same, or with a criterion its own value


@dataclass(frozen=True, eq=False)
class ExhaustiveSearch:
    """The state of a search, which is the answer once `models` reaches `total`."""

    total: int
    models: int
    leaders: tuple[ScoredSubset, ...]  # best first; in a tie the smaller, then the earlier columns
    best_by_size: dict[int, ScoredSubset]
    distribution_by_size: dict[int, Distribution]
    distribution: Distribution
    errors: Floats | None  # of every subset, once a small search has ended

    @property
    def features(self) -> Subset:
        return self.leaders[0].features

    @property
    def error(self) -> float:
        return self.leaders[0].error

    @property
    def score(self) -> float:
        return self.leaders[0].score

    def rank(self, error: float) -> int:
        """The place that an error would take. Without `errors` it is an estimate from the bins."""
        beaten_by = error * (1 - 1e-8) - 1e-13 * self.distribution.edges[-1]
        ahead = sum(leader.error < beaten_by for leader in self.leaders)
        if ahead == len(self.leaders):
            if self.errors is None:
                ahead = max(ahead, round(float(self.distribution.count_below(error))))
            else:
                ahead = int(np.count_nonzero(self.errors < beaten_by))
        return min(ahead + 1, self.total)


def best_subset(
    X: Matrix,
    y: ArrayLike,
    size: int | None,
    folds: Folds | None = None,
    *,
    criterion: str | None = None,
) -> ExhaustiveSearch:
    """The `size` columns with the lowest mean of the folds' MSE; with None, those of any size.

    `folds` is a count (5 by default), each row's fold number, or a `HoldOut`. In its place,
    `criterion` chooses by "rss", "cp", "aic", "bic" or "adjusted-r2", from a fit to all the rows.
    A tie goes to the smaller subset, then to the earlier columns. The search optimised `.score`,
    so that is no estimate of the error.
    """
    X, t = checked_data(X, y)
    check_count(X.shape[1], size)
    return finish(searching_exhaustively(scorer_for(X, t, folds, criterion), size))


def searching_exhaustively(
    scorer: SquaredScorer, size: int | None, *, preview: bool = False
) -> Work[ExhaustiveSearch]:
    """With `preview`, a first result comes at once, from the subsets that forward search tries."""
    check_count(scorer.features, size)
    sizes = scorer.sizes(size)
    board = _Leaderboard(scorer, sum(comb(scorer.features, M) for M in sizes))
    if preview and board.total > _QUICK_SEARCH:
        first = yield from _previewing(scorer, sizes, board.total)
        board.guesses = first.best_by_size
        yield first
    if 0 in sizes:
        board.add_empty()
    shown = time.thread_time()
    for batch in walk(scorer, sizes):
        done, errors = board.models / board.total, batch.errors.reshape(-1)
        errors = scorer.adjusted(errors, batch.size)
        if batch.size > scorer.capacity:  # such pivots are all rounding, however large
            errors[:] = np.nan
        if len(missing := np.isnan(errors).nonzero()[0]):
            errors[missing] = yield from scorer.refitting(batch.subsets(missing), done)
        if len(errors):
            board.add(batch.size, errors, batch.subsets)
        yield Progress(done)
        if board.models and time.thread_time() - shown > _SECONDS_BETWEEN_RESULTS:
            yield board.result(final=False)
            shown = time.thread_time()
    # The tree's errors have lost digits on the way down, so settle the order by refitting.
    for leaders in board.leaders.values():
        subsets = [leader.features for leader in leaders]
        errors = yield from scorer.refitting(np.array(subsets, dtype=np.intp), 1)
        leaders[:] = board.scored(subsets, errors)
    yield board.result(final=True)


def _previewing(scorer: SquaredScorer, sizes: range, total: int) -> Subtask[ExhaustiveSearch]:
    board = _Leaderboard(scorer, total)
    if 0 in sizes:
        board.add_empty()
    forward = yield from relay(going_forward(scorer, sizes[-1]), 0, 0)
    for step in forward.steps:
        if len(step.proposal) in sizes:
            before = [j for j in step.proposal if j != step.candidate]
            subsets = np.array([sorted([*before, j]) for j in step.tried])
            board.add(len(step.proposal), step.before + step.changes, subsets.__getitem__)
    return board.result(final=False)


class _Leaderboard:
    """The leaders and the distribution of each size, among the subsets seen so far."""

    def __init__(self, scorer: SquaredScorer, total: int) -> None:
        self.scorer, self.total, self.models = scorer, total, 0
        self.leaders: dict[int, list[ScoredSubset]] = {}
        self.bins: dict[int, LogHistogram] = {}
        self.errors: list[Floats] = []
        self.guesses: dict[int, ScoredSubset] = {}  # good subsets by size, known from a preview

    def add_empty(self) -> None:
        errors = np.array([self.scorer.error(())])
        self._count(0, errors)
        self.leaders[0] = self.scored([()], errors)

    def scored(self, subsets: Iterable[Subset], errors: Floats) -> list[ScoredSubset]:
        return list(
            map(ScoredSubset, subsets, errors.tolist(), self.scorer.scores(errors).tolist())
        )

    def add(self, size: int, errors: Floats, subsets_at: Callable[[Ints], Ints]) -> None:
        self._count(size, errors)
        leaders, cutoff = self.leaders[size], np.inf
        if len(leaders) == LEADERS:
            cutoff = leaders[-1].error
        elif len(errors) > LEADERS:
            cutoff = np.partition(errors, LEADERS)[LEADERS]
        close = (errors <= cutoff + 2e-9 * (cutoff + 1e-4 * self.scorer.variance)).nonzero()[0]
        if not len(close):
            return
        subsets = np.vstack([subsets_at(close), *(leader.features for leader in leaders)])
        errors = np.concatenate([errors[close], [leader.error for leader in leaders]])
        # Rounding to nine digits lets errors tie, so that the earlier columns win.
        rounded = (np.log(np.maximum(errors, 0) / self.scorer.variance + 1e-4) * 1e9).round()
        best = np.lexsort([*subsets.T[::-1], rounded])[:LEADERS]
        leaders[:] = self.scored(map(tuple, subsets[best].tolist()), errors[best])

    def _count(self, size: int, errors: Floats) -> None:
        if size not in self.bins:
            self.bins[size], self.leaders[size] = LogHistogram(self.scorer.variance), []
        self.bins[size].add(errors)
        self.models += len(errors)
        if self.total <= _KEPT_SCORES:
            self.errors.append(errors)

    def _in_order(self, entries: list[ScoredSubset], count: int) -> tuple[ScoredSubset, ...]:
        rest = sorted(entries, key=lambda entry: (len(entry.features), entry.features))
        return tuple(
            rest.pop(self.scorer.first_best(np.array([max(entry.error, 0) for entry in rest])))
            for _ in range(min(count, len(rest)))
        )

    def result(self, final: bool) -> ExhaustiveSearch:
        leaders = {size: list(entries) for size, entries in self.leaders.items()}
        for size, guess in ({} if final else self.guesses).items():
            if all(it.features != guess.features for it in leaders.setdefault(size, [])):
                leaders[size].append(guess)
        sizes = sorted(leaders)
        return ExhaustiveSearch(
            self.total,
            self.models,
            self._in_order([entry for size in sizes for entry in leaders[size]], LEADERS),
            {size: self._in_order(leaders[size], 1)[0] for size in sizes},
            {size: distribution_of(self.bins[size]) for size in sorted(self.bins)},
            distribution_of(*self.bins.values()),
            np.concatenate(self.errors) if final and self.errors else None,
        )
