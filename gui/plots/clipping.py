"""Cutting curves and polygons to a rectangle, since not every SVG viewer honours a clip path."""

import numpy as np
from PySide6.QtCore import QRectF

from core.arrays import Floats


def clipped(x: Floats, y: Floats, rect: QRectF, *, closed: bool) -> tuple[Floats, Floats]:
    """Against each side in turn (Sutherland and Hodgman). An open curve breaks where it is cut."""
    points = np.column_stack([x, y])
    sides = (0, 1, rect.left()), (0, -1, rect.right()), (1, 1, rect.top()), (1, -1, rect.bottom())
    for axis, sign, edge in sides:
        depth = sign * (points[:, axis] - edge)
        if not (depth < 0).any():
            continue
        ahead, depth_ahead = np.roll(points, -1, axis=0), np.roll(depth, -1)
        crosses = (depth < 0) != (depth_ahead < 0)
        crosses[-1] &= closed
        with np.errstate(all="ignore"):
            crossing = points + (depth / (depth - depth_ahead))[:, None] * (ahead - points)
        outside = depth < 0
        both = np.stack([np.where(outside[:, None], np.nan, points), crossing], axis=1)
        points = both[np.column_stack([~(outside & closed), crosses])]
    return points[:, 0], points[:, 1]
