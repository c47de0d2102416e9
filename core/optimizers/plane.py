"""The gap over two of the weights, with any others held at the optimum."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, is_sparse
from core.optimizers.landscape import Landscape


@dataclass(frozen=True, eq=False)
class Plane:
    landscape: Landscape
    pair: tuple[int, int]
    H: Floats  # the squared error grows by dᵀHd + slope·d over a move d from the optimum
    slope: Floats

    @property
    def centre(self) -> Floats:
        return self.landscape.optimum[list(self.pair)]

    def gap(self, points: Floats) -> Floats:
        """At each point; the last axis holds the two weights."""
        problem, d = self.landscape.problem, points - self.centre
        penalised = np.array(self.pair) > 0
        value = problem.penalty.value
        rise = value(points * penalised) - value(self.centre * penalised)
        return np.asarray(((d @ self.H + self.slope) * d).sum(axis=-1) + problem.strength * rise)

    def contours(self, levels: Floats, size: Floats, points: int = 120) -> Floats:
        """Closed curves of equal gap, shaped (levels, points, 2), for a plot `size` wide and high.

        E is convex, so each ray from the optimum crosses a level once. The rays are spread evenly
        over the ellipses of the squared error, which keeps even a very narrow valley smooth.
        """
        bends, axes = np.linalg.eigh(self.H * size * size[:, None])
        # A valley that is longer than the plot needs no more rays than one that just fills it.
        radii = 1 / np.sqrt(np.maximum(bends, levels[:, None] / 9))
        angles = np.linspace(0, 2 * np.pi, points + 1)
        circle = np.column_stack([np.cos(angles), np.sin(angles)])
        rays = (circle * radii[:, None]) @ axes.T
        rays *= 4 * size / np.linalg.norm(rays, axis=-1, keepdims=True)

        # Newton's method on a convex function closes in from outside, and never overshoots.
        problem, penalised = self.landscape.problem, np.array(self.pair) > 0
        # The quadratic part alone never exceeds the gap, so its ellipse is a start from outside.
        square = (rays @ self.H * rays + problem.ridge_strength * penalised * rays**2).sum(axis=-1)
        reach = np.sqrt(levels[:, None] / np.maximum(square, levels[:, None]))
        for _ in range(60):
            d = rays * reach[..., None]
            excess = np.maximum(self.gap(self.centre + d) - levels[:, None], 0)
            if (excess <= 1e-4 * levels[:, None]).all():
                break
            pull = problem.strength * problem.penalty.gradient(self.centre + d) * penalised
            rate = ((2 * d @ self.H + self.slope + pull) * rays).sum(axis=-1)
            reach -= np.divide(excess, rate, out=np.zeros_like(rate), where=rate > 0)
        return np.asarray(self.centre + rays * reach[..., None])


def plane(landscape: Landscape, pair: tuple[int, int]) -> Plane:
    design = landscape.problem.design
    columns = design.R[:, list(pair)]
    columns = columns.toarray() if is_sparse(columns) else columns
    residuals = design.R @ landscape.optimum - design.z
    return Plane(
        landscape, pair, columns.T @ columns / design.rows, 2 * residuals @ columns / design.rows
    )
