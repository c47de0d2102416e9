"""The problem in two weights, where it can be drawn: norms, contours and exact solutions."""

from core.geometry.ellipses import ellipses

__all__ = ["ellipses"]
