"""Every line y = w₀ + w₁x through one feature's data, and the part of their map worth drawing."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, is_constant

_TURN = np.linspace(0, 2 * np.pi, 121)


@dataclass(frozen=True, eq=False)
class LineFits:
    """About the mean x̄, the loss is a sum of two squares, whatever the units of x:

    RSS(w) = lowest + N (w₀ + w₁x̄ - t̄)² + N var(x) (w₁ - best slope)²
    """

    x: Floats
    t: Floats
    x_mean: float
    x_deviation: float
    best: Floats  # the least-squares intercept and slope
    lowest: float  # their RSS
    flat: Floats  # the level line through the target's mean

    def excess(self, w: Floats) -> float:
        """How far the RSS is above the lowest."""
        intercept, slope = w - self.best
        lift, tilt = intercept + slope * self.x_mean, slope * self.x_deviation
        return float(len(self.t) * (lift**2 + tilt**2))

    def rss(self, w: Floats) -> float:
        return self.lowest + self.excess(w)

    def contours(self, excesses: Floats) -> Floats:
        """The closed curve of the lines with each excess."""
        radii = np.sqrt(excesses / len(self.t))[:, None]
        slopes = radii * np.sin(_TURN) / self.x_deviation
        intercepts = radii * np.cos(_TURN) - slopes * self.x_mean
        return np.asarray(self.best + np.stack([intercepts, slopes], axis=-1))

    @property
    def highest(self) -> float:
        """An excess whose contour holds the level line well inside it."""
        return 1.5 * self.rss(self.flat) or float(len(self.t))

    @property
    def window(self) -> Floats:
        """The lowest and the highest corner of a box round that contour."""
        (outline,) = self.contours(np.array([1.15 * self.highest]))
        return np.array([outline.min(axis=0), outline.max(axis=0)])


def line_fits(x: Floats, t: Floats) -> LineFits | None:
    """None if the feature is constant, since then no slope is better than another."""
    columns = np.c_[x, t]
    constant = is_constant(columns)
    if constant[0]:
        return None
    means = columns.mean(axis=0)
    dx, dt = ((columns - means) * ~constant).T
    slope = dx @ dt / (dx @ dx)
    best, lowest = np.array([means[1] - slope * means[0], slope]), np.sum((slope * dx - dt) ** 2)
    flat = np.array([means[1], 0])
    return LineFits(x, t, float(means[0]), float(dx.std()), best, float(lowest), flat)
