"""The problem in one weight: minimise (w - z)² + λ|w|^p."""

import numpy as np

from core.arrays import Floats


def dead_zone(lam: float, p: float) -> float:
    """The largest |z| that is shrunk to exactly zero."""
    if p > 1:
        return 0.0
    return float((2 - p) / 2 * (lam * (1 - p) ** (p - 1)) ** (1 / (2 - p)))


def shrink(z: Floats, lam: float, p: float) -> Floats:
    """The w that minimises (w - z)² + λ|w|^p, for each z."""
    if p == 1:
        return z - np.clip(z, -lam / 2, lam / 2)  # soft thresholding
    if p == 2 or lam == 0:
        return z / (1 + lam)

    # With w = z·eʸ, a zero slope means eʸ + k·e^((p - 1)y) = 1. The left side is convex in y, so
    # Newton's method, started above the largest root, descends to it without overshooting.
    alive = np.abs(z) > dead_zone(lam, p)
    log_k = np.log(lam) + np.log(p / 2) + (p - 2) * np.log(np.abs(z[alive]))
    y = np.minimum(0, -log_k / (p - 1)) if p > 1 else np.zeros_like(log_k)
    for _ in range(60):
        kept, lost = np.exp(y), np.exp(log_k + (p - 1) * y)
        excess = kept + lost - 1
        y -= excess / (kept + (p - 1) * lost)
        if excess.max(initial=0) < 1e-11:
            break
    w = np.zeros_like(z)
    w[alive] = z[alive] * np.exp(y)
    return w
