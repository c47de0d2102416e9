"""A path without a formula. Each λ is solved when it is asked for, starting from those nearby."""

import math
from bisect import bisect, insort
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats
from core.solvers.newton import FINE, Objective, RowsObjective, Tolerance
from core.solvers.paths import Knot, Path
from core.solvers.unpenalised import minimising_loss
from core.work import Progress, Subtask, Work, finish, relay

_REACH = 3.0  # the largest ratio of λ that one solve spans
_FEW = 16  # features
_CLOSE = 1.01  # the ratio of λ to which a knot is located


class Solutions:
    """The minima found so far, by λ."""

    def __init__(self, objective: Objective, tolerance: Tolerance) -> None:
        self.objective, self.tolerance = objective, tolerance
        self.lams: list[float] = []  # rising, without 0
        self.known: dict[float, Floats] = {}
        # With few features and an exact step, any start will do.
        self._strides = isinstance(objective, RowsObjective) or len(objective.empty) > _FEW
        corner = objective.penalty.corner
        self.highest = objective.pull and (objective.pull / corner if corner else math.inf)

    def solving(self, lam: float, single: bool = False) -> Subtask[Floats]:
        """A `single` λ is always solved finely. A drag asks for many, so few of them are kept."""
        objective, tolerance = self.objective, FINE if single else self.tolerance
        if lam >= self.highest:
            return objective.empty
        if lam in self.known:
            w = self.known[lam]
            is_enough = tolerance == self.tolerance or not lam
            return w if is_enough else (yield from objective.minimising(lam, w, FINE))
        if not lam:
            if isinstance(objective, RowsObjective):
                self.known[lam] = yield from minimising_loss(objective)
            else:
                self.known[lam] = yield from objective.minimising(lam, objective.empty, FINE)
            return self.known[lam]
        while True:
            place = bisect(self.lams, lam)
            above = self.lams[place] if place < len(self.lams) else self.highest
            below = self.lams[place - 1] if place else 0.0
            far = self._strides and _REACH * below < lam < above / _REACH < math.inf
            goal = above / _REACH if far else lam
            near = below if lam * lam < below * min(above, _REACH**2 * below) else above
            start = self.known.get(near, objective.empty)
            if isinstance(objective, RowsObjective):
                start = self._guess(goal, place, start)
            w = yield from objective.minimising(goal, start, self.tolerance if far else tolerance)
            if goal not in self.known and (not single or below * _CLOSE < goal < above / _CLOSE):
                self.known[goal] = w
                insort(self.lams, goal)
            if not far:
                return w
            yield Progress(0.5)

    def _guess(self, lam: float, place: int, nearest: Floats) -> Floats:
        """A polynomial in log λ through the minima nearby, which saves Newton a step or two."""
        lams = self.lams[max(0, place - 2) : max(3, place + 2)]
        logs = [math.log(it / lam) for it in lams]
        if len(set(logs)) < max(3, len(logs)) or max(-logs[0], logs[-1]) > 1.5:
            return nearest
        shares = [math.prod([b / (b - a) for b in logs if b != a]) for a in logs]
        if max(shares) > 10:
            return nearest
        guess: Floats = np.dot(shares, [self.known[it] for it in lams])
        return guess if self.objective.penalty.is_smooth else guess * (guess * nearest > 0)


@dataclass(frozen=True, eq=False)
class SolvedPath(Path):
    solutions: Solutions
    back: Floats | None = None  # if the solver's columns were turned

    @property
    def highest(self) -> float:
        return self.solutions.highest

    def solving(self, lams: ArrayLike) -> Work[Path]:
        falling = sorted(self._reached(lams).tolist(), reverse=True)
        for count, lam in enumerate(falling):
            done = Progress(count / len(falling))
            if lam not in self.solutions.known:
                for _ in self.solutions.solving(lam):
                    yield done
                yield done
        yield self

    def coefficients(self, lams: Floats) -> Floats:
        table = finish(self._tabulating(lams))
        return table if self.back is None else table @ self.back

    def _tabulating(self, lams: Floats) -> Work[Floats]:
        solutions = self.solutions
        if len(lams) == 1:
            w = yield from solutions.solving(lams.item(), single=True)
            yield w[None].copy()
        else:
            yield from relay(self.solving(lams))
            empty = solutions.objective.empty
            rows = [solutions.known.get(lam, empty) for lam in lams.tolist()]
            yield np.reshape(rows, (len(lams), len(empty)))

    def locating_knots(self, lams: ArrayLike) -> Work[tuple[Knot, ...]]:
        """Each stretch between these λ in which the features change is halved until it is short."""
        if self.solutions.objective.penalty.is_smooth or not self.highest:
            yield ()
            return
        given = self._reached(lams)
        yield from relay(self.solving(given), 0, 0.2)
        ends = [*np.unique(given[(given > 0) & (given < self.highest)]).tolist(), self.highest]
        stretches, knots = list(pairwise(ends)), []
        while stretches:
            low, high = stretches.pop()
            done = 0.2 + 0.8 * math.log(ends[-1] / high) / math.log(ends[-1] / ends[0])
            yield from relay(self.solving([low, high]), done, done)
            used, (below, above), _ = self.models_at([low, high])
            changed = np.flatnonzero((below != 0) != (above != 0))
            if len(changed) and high > _CLOSE * low:
                middle = low * math.sqrt(high / low)
                stretches += [(low, middle), (middle, high)]
            else:
                changed = changed[np.argsort(-np.abs(below[changed]), kind="stable")]
                knots += [Knot(high, int(used[j]), bool(below[j])) for j in changed]
        yield tuple(knots)
