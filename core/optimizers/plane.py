"""The gap over two of the weights, with any others held at the optimum."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, is_sparse
from core.optimizers.landscape import Landscape
from core.work import Progress, Work

_CELLS = 100_000  # points times rows in one pass


@dataclass(frozen=True, eq=False)
class Plane:
    landscape: Landscape
    pair: tuple[int, int]
    # The rows that the two weights act on: their two columns, scores at the optimum, and targets.
    X: Floats
    scores: Floats
    t: Floats

    @property
    def centre(self) -> Floats:
        return self.landscape.optimum[list(self.pair)]

    def gap_and_slope(self, d: Floats) -> tuple[Floats, Floats]:
        """The gap and its gradient after each move from the optimum; `d` has a row for each."""
        problem, penalised = self.landscape.problem, np.array(self.pair) > 0
        loss, penalty, N = problem.loss, problem.penalty, problem.design.rows
        z, w = self.scores + d @ self.X.T, (self.centre + d) * penalised
        gap = (loss.value(z, self.t) - loss.value(self.scores, self.t)).sum(axis=1) / N
        gap += problem.strength * (penalty.value(w) - penalty.value(self.centre * penalised))
        return gap, loss.slope(z, self.t) @ self.X / N + problem.strength * penalty.gradient(w)

    def contouring(self, levels: Floats, size: Floats, count: int) -> Work[Floats]:
        """Closed curves of equal gap, shaped (levels, count + 1, 2), for a plot of this `size`.

        E is convex, so each ray from the optimum crosses a level once. The rays are spread evenly
        over the ellipses that the contours start as, which keeps even a very narrow valley smooth.
        """
        problem = self.landscape.problem
        # Near the optimum the loss grows by dᵀHd.
        H = self.X.T * problem.loss.bend(self.scores) @ self.X / (2 * problem.design.rows)
        bends, axes = np.linalg.eigh(H * size * size[:, None])
        # A valley that is longer than the plot needs no more rays than one that just fills it.
        radii = 1 / np.sqrt(np.maximum(bends, levels[:, None] / 9))
        angles = np.linspace(0, 2 * np.pi, count + 1)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        rays = ((circle * radii[:, None]) @ axes.T).reshape(-1, 2)
        rays *= 4 * size / np.linalg.norm(rays, axis=1, keepdims=True)

        heights = np.repeat(levels, len(angles))
        ridge = problem.ridge_strength * (np.array(self.pair) > 0)
        square = (rays @ H * rays + ridge * rays**2).sum(axis=1)
        reach = np.sqrt(heights / np.maximum(square, heights))
        at_once = max(_CELLS // (len(self.t) + 1), 1)
        for first in range(0, len(rays), at_once):
            part = slice(first, first + at_once)
            self._close_in(rays[part], heights[part], reach[part])
            yield Progress(first / len(rays))
        yield self.centre + (rays * reach[:, None]).reshape(len(levels), -1, 2)

    def _close_in(self, rays: Floats, heights: Floats, reach: Floats) -> None:
        """Newton's method: set each `reach`, at most 1, to where its ray climbs to its height."""
        going = np.arange(len(rays))
        for _ in range(60):
            gap, slope = self.gap_and_slope(rays[going] * reach[going, None])
            excess, rate = gap - heights[going], (slope * rays[going]).sum(axis=1)
            to = reach[going] - np.divide(excess, rate, out=np.zeros_like(rate), where=rate > 0)
            # The error is squared at each step, so a small move is the last that is needed.
            moving = np.abs(np.minimum(to, 1) - reach[going]) > 0.01 * reach[going]
            reach[going] = np.minimum(to, 1)
            if not len(going := going[moving]):
                return


def plane(landscape: Landscape, pair: tuple[int, int]) -> Plane:
    rows = landscape.problem.all_rows
    X, scores = rows.X[:, list(pair)], rows.scores(landscape.optimum)
    X = X.toarray() if is_sparse(X) else X
    if landscape.problem.design.is_quadratic:  # then three rows do for all
        R = np.asarray(np.linalg.qr(np.column_stack([X, scores - rows.t]), mode="r"))
        return Plane(landscape, pair, R[:, :2], R[:, 2], np.zeros(len(R)))
    acted_on = X.any(axis=1)
    return Plane(landscape, pair, X[acted_on], scores[acted_on], rows.t[acted_on])
