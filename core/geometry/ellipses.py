"""The contours of a quadratic in two weights, exactly."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats


def ellipses(
    H: Floats, center: ArrayLike, levels: ArrayLike, reach: float, points: int = 121
) -> Floats:
    """Closed curves on which (w - center)ᵀH(w - center) = level; shape (levels, points, 2).

    A singular H has strips for contours, so each curve is cut off `reach` from the centre along
    its axes. Choose a reach beyond the farthest corner of the plot. `points` must be odd.
    """
    curvatures, axes = np.linalg.eigh(H)
    level = np.maximum(np.asarray(levels, dtype=float).reshape(-1, 1), 0)
    flat = curvatures <= 1e-14 * curvatures[1]
    radii = np.where(flat, np.inf, np.sqrt(level / np.where(flat, 1, curvatures)))
    long, short = radii[:, :1], np.minimum(radii[:, 1:], reach)

    # One side is drawn as far as it is within reach, and the other side mirrors it.
    along = np.minimum(long, reach) * np.cos(np.linspace(0, np.pi, points // 2))
    share = np.divide(along, long, out=np.zeros_like(along), where=long > 0)
    across = short * np.sqrt(1 - share**2)
    side = np.stack([along, across], axis=-1)
    closed = np.concatenate([side, -side, side[:, :1]], axis=1)
    return np.asarray(np.asarray(center, dtype=float) + closed @ axes.T)
