"""The contours of loss + λ·penalty, which are ellipses only for ridge."""

import numpy as np

from core.arrays import Floats
from core.geometry.ellipses import ellipses
from core.geometry.loss import QuadraticLoss
from core.geometry.shapes import Power, Shape

# The share of the window that each contour encloses. Fixed heights would all fall outside the
# window, or all into one point, as λ changes by powers of ten.
_AREAS = np.array([0.01, 0.05, 0.12, 0.22, 0.35, 0.52])

_WINDOW = np.linspace(0, 1, 57)
_MARGIN = np.geomspace(0.025, 1.6, 10)
_CREASE = np.geomspace(1e-6, 0.012, 7)


def grid(w1: Floats, w2: Floats) -> Floats:
    """Every pair of weights, with w₁ running along each row."""
    return np.stack(np.meshgrid(w1, w2), axis=-1)


def contours(
    loss: QuadraticLoss, lam: float, shape: Shape, window: Floats
) -> tuple[tuple[Floats, ...], ...]:
    """For each of some rising heights, the closed curves around the weights that lie below it.

    `window` holds the lowest and the highest corner of what is in view.
    """
    low, size = window[0], window[1] - window[0]
    ridge = QuadraticLoss(loss.H + lam * np.eye(2), loss.center)
    if (shape == Power(2) or lam == 0) and not ridge.is_singular:
        levels = _AREAS * size.prod() * np.sqrt(np.linalg.det(ridge.H)) / np.pi
        lowest = shape.solve_penalty(loss, lam).weights
        return tuple((it,) for it in ellipses(ridge.H, lowest, levels, 3 * size[0]))

    from contourpy import contour_generator

    inner = low + _WINDOW[:, None] * size
    # The grid runs past the window, and crowds at the axes, where the penalty has its creases.
    extra = [low - _MARGIN[:, None] * size, window[1] + _MARGIN[:, None] * size]
    extra.append(np.r_[-_CREASE, 0, _CREASE][:, None] * size)
    w1, w2 = np.sort(np.concatenate([inner, *extra]), axis=0).T
    w = grid(w1, w2)
    heights = loss(w) + lam * shape.value(w)

    in_view = heights[np.ix_(w2.searchsorted(inner[:, 1]), w1.searchsorted(inner[:, 0]))]
    levels = np.sort(in_view, axis=None)[(_AREAS * in_view.size).astype(int)]
    heights[[0, -1]] = heights[:, [0, -1]] = 2 * heights.max() + 1  # a rim closes every curve
    tracer = contour_generator(w1, w2, heights, line_type="Separate")
    return tuple(tuple(map(np.asarray, tracer.lines(level))) for level in levels)
