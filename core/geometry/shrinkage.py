"""The problem in one weight: minimise (w - z)² + λ|w|^p."""

import math


def dead_zone(lam: float, p: float) -> float:
    """The largest |z| that is shrunk to exactly zero."""
    if p > 1:
        return 0.0
    return float((2 - p) / 2 * (lam * (1 - p) ** (p - 1)) ** (1 / (2 - p)))


def shrink(z: float, lam: float, p: float) -> float:
    """The w that minimises (w - z)² + λ|w|^p."""
    if abs(z) <= dead_zone(lam, p):
        return 0.0
    if p == 1:
        return z - math.copysign(lam / 2, z)  # soft thresholding
    if p == 2 or lam == 0:
        return z / (1 + lam)

    # With w = z·eʸ, a zero slope means eʸ + k·e^((p - 1)y) = 1. The left side is convex in y, so
    # Newton's method, started above the largest root, descends to it without overshooting.
    log_k = math.log(lam) + math.log(p / 2) + (p - 2) * math.log(abs(z))
    y = min(0, -log_k / (p - 1)) if p > 1 else 0.0
    excess = 1.0
    while excess > 1e-11:
        kept, lost = math.exp(y), math.exp(log_k + (p - 1) * y)
        excess = kept + lost - 1
        y -= excess / (kept + (p - 1) * lost)
    return z * math.exp(y)
