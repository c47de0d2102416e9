"""The geometry of curves in pixels: thinning, clipping and distance."""

import numpy as np
from PySide6.QtCore import QPointF, QRectF

from core.arrays import Floats


def clipped(x: Floats, y: Floats, rect: QRectF, *, closed: bool) -> tuple[Floats, Floats]:
    """Against each side in turn (Sutherland and Hodgman). An open curve breaks where it is cut.

    Files need this, since not every SVG viewer honours a clip path.
    """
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


def thinned(x: Floats, y: Floats) -> tuple[Floats, Floats]:
    """A curve in pixels, without the points that would not change its picture."""
    if len(x) < 100:
        return x, y
    if len(x) > 600 and (np.diff(x) >= 0).all() and not np.isnan(y).any():
        starts = np.flatnonzero(np.diff(np.floor(x), prepend=-np.inf))
        if 2 * len(starts) < len(x):  # each column of pixels shows only its lowest and highest
            low, high = np.minimum.reduceat(y, starts), np.maximum.reduceat(y, starts)
            falls = y[starts] > y[np.append(starts[1:], len(y)) - 1]
            pairs = np.where(falls, [high, low], [low, high])
            return np.repeat(x[starts], 2), pairs.T.ravel()
    keep = np.ones(len(x), dtype=bool)
    cells = np.floor(x / 1.5) + 1j * np.floor(y / 1.5)
    keep[1:-1] = cells[1:-1] != cells[:-2]
    return x[keep], y[keep]


def distances_to_segments(x: Floats, y: Floats, point: QPointF) -> Floats:
    starts, steps = (x + 1j * y)[:-1] - complex(point.x(), point.y()), np.diff(x + 1j * y)
    with np.errstate(all="ignore"):
        along = np.nan_to_num(-(starts / steps).real).clip(0, 1)
    return np.asarray(np.abs(starts + along * steps))
