"""Exhaustive search: score every subset, and keep the best."""

import time
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix
from core.checks import checked_data
from core.selection.cost import check_count, sizes_of, subset_count
from core.selection.scoring import Folds, Scorer, Subset, preparing
from core.selection.spread import Bins, Spread, spread_of
from core.selection.tree import Batch, walk
from core.work import Progress, Work, finish

LEADERS = 10
_KEPT_SCORES = 2**20  # up to this many subsets, every score is kept, so that ranks are exact
_SECONDS_BETWEEN_RESULTS = 0.1  # of work, so that a busy machine is not kept drawing


class Scored(NamedTuple):
    features: Subset
    error: float


@dataclass(frozen=True, eq=False)
class ExhaustiveSearch:
    """The state of a search, which is the answer once `models` reaches `total`."""

    total: int
    models: int
    leaders: tuple[Scored, ...]  # best first; in a tie the smaller, then the earlier columns
    best_by_size: dict[int, Scored]
    spread_by_size: dict[int, Spread]
    spread: Spread
    scores: Floats | None  # of every subset, once a small search has ended

    @property
    def features(self) -> Subset:
        return self.leaders[0].features

    @property
    def error(self) -> float:
        return self.leaders[0].error

    def rank(self, score: float) -> int:
        """The place that a score would take. Without `scores` it is an estimate from the bins."""
        beaten_by = score * (1 - 1e-8) - 1e-13 * self.spread.edges[-1]
        ahead = sum(leader.error < beaten_by for leader in self.leaders)
        if ahead == len(self.leaders):
            if self.scores is None:
                ahead = max(ahead, round(float(self.spread.count_below(score))))
            else:
                ahead = int(np.count_nonzero(self.scores < beaten_by))
        return min(ahead + 1, self.total)


def best_subset(X: Matrix, y: ArrayLike, size: int | None, folds: Folds = 5) -> ExhaustiveSearch:
    """The `size` columns with the lowest mean of the folds' MSE; with None, those of any size.

    `folds` is a count, each row's fold number, or a `HoldOut`. A tie goes to the smaller subset,
    then to the earlier columns. The search minimised that MSE, so it is no estimate of the error.
    """
    X, t = checked_data(X, y)
    check_count(X.shape[1], size)
    return finish(searching_exhaustively(finish(preparing(X, t, folds)), size))


def searching_exhaustively(scorer: Scorer, size: int | None) -> Work[ExhaustiveSearch]:
    check_count(scorer.features, size)
    sizes = sizes_of(scorer.features, size)
    tally = _Tally(scorer, subset_count(scorer.features, size))
    if 0 in sizes:
        tally.add_empty()
    shown = time.thread_time()
    for batch in walk(scorer, sizes):
        done, scores = tally.models / tally.total, batch.scores.reshape(-1)
        if batch.size > scorer.capacity:  # such pivots are all rounding, however large
            scores[:] = np.nan
        if len(missing := np.isnan(scores).nonzero()[0]):
            scores[missing] = yield from scorer.scoring(batch.subsets(missing), done)
        if len(scores):
            tally.add(batch, scores)
        yield Progress(done)
        if tally.models and time.thread_time() - shown > _SECONDS_BETWEEN_RESULTS:
            yield tally.result(final=False)
            shown = time.thread_time()
    # The tree's scores have lost digits on the way down, so settle the order by refitting.
    for leaders in tally.leaders.values():
        subsets = [leader.features for leader in leaders]
        scores = yield from scorer.scoring(np.array(subsets, dtype=np.intp), 1)
        leaders[:] = map(Scored, subsets, scores.tolist())
    yield tally.result(final=True)


class _Tally:
    """The leaders and the spread of each size, among the subsets seen so far."""

    def __init__(self, scorer: Scorer, total: int) -> None:
        self.scorer, self.total, self.models = scorer, total, 0
        self.leaders: dict[int, list[Scored]] = {}
        self.bins: dict[int, Bins] = {}
        self.scores: list[Floats] = []

    def add_empty(self) -> None:
        score = self.scorer.score(())
        self._count(0, np.array([score]))
        self.leaders[0].append(Scored((), score))

    def add(self, batch: Batch, scores: Floats) -> None:
        size = batch.size
        self._count(size, scores)
        leaders, bar = self.leaders[size], np.inf
        if len(leaders) == LEADERS:
            bar = leaders[-1].error
        elif len(scores) > LEADERS:
            bar = np.partition(scores, LEADERS)[LEADERS]
        close = (scores <= bar + 2e-9 * (bar + 1e-4 * self.scorer.variance)).nonzero()[0]
        if not len(close):
            return
        subsets = np.vstack([batch.subsets(close), *(leader.features for leader in leaders)])
        errors = np.concatenate([scores[close], [leader.error for leader in leaders]])
        # Rounding to nine digits lets scores tie, so that the earlier columns win.
        rounded = (np.log(np.maximum(errors, 0) / self.scorer.variance + 1e-4) * 1e9).round()
        best = np.lexsort([*subsets.T[::-1], rounded])[:LEADERS]
        leaders[:] = map(Scored, map(tuple, subsets[best].tolist()), errors[best].tolist())

    def _count(self, size: int, scores: Floats) -> None:
        if size not in self.bins:
            self.bins[size], self.leaders[size] = Bins(self.scorer.variance), []
        self.bins[size].add(scores)
        self.models += len(scores)
        if self.total <= _KEPT_SCORES:
            self.scores.append(scores)

    def _in_order(self, entries: list[Scored], count: int) -> tuple[Scored, ...]:
        rest = sorted(entries, key=lambda entry: (len(entry.features), entry.features))
        return tuple(
            rest.pop(self.scorer.first_best(np.array([max(entry.error, 0) for entry in rest])))
            for _ in range(min(count, len(rest)))
        )

    def result(self, final: bool) -> ExhaustiveSearch:
        sizes = sorted(self.leaders)
        return ExhaustiveSearch(
            self.total,
            self.models,
            self._in_order([entry for size in sizes for entry in self.leaders[size]], LEADERS),
            {size: self._in_order(self.leaders[size], 1)[0] for size in sizes},
            {size: spread_of(self.bins[size]) for size in sizes},
            spread_of(*self.bins.values()),
            np.concatenate(self.scores) if final and self.scores else None,
        )
