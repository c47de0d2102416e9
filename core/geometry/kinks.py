"""What takes the place of a gradient at the kinks of Σ aⱼ|wⱼ|."""

import numpy as np

from core.arrays import Floats


def subdifferential(w: Floats, a: Floats) -> tuple[Floats, Floats]:
    """The lowest and the highest slope along each weight: aⱼ·sign(wⱼ), or ±aⱼ where wⱼ = 0."""
    return np.where(w > 0, a, -a), np.where(w < 0, -a, a)


def supporting_lines(at: float, w: Floats, count: int) -> Floats:
    """The heights over `w` of lines that touch |w| at `at` and never rise above it, a row each."""
    (lowest,), (highest,) = subdifferential(np.array([at]), np.ones(1))
    slopes = np.linspace(lowest, highest, count if lowest < highest else 1)
    return np.asarray(abs(at) + slopes[:, None] * (w - at))
