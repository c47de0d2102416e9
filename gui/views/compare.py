"""Comparing things as they are shown: which number is lowest, and whether a card has changed."""

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar

import numpy as np

K = TypeVar("K")


def lowest(values: Mapping[K, float], text: Callable[[float], str]) -> list[K]:
    """The keys whose value is the lowest as `text` prints it. Unknown values (NaN) are left out.

    One key is a winner. Several are a tie on screen, and none of them may be called the best.
    """
    known = {key: value for key, value in values.items() if not np.isnan(value)}
    least = text(min(known.values())) if known else None
    return [key for key, value in known.items() if text(value) == least]


def winner(values: Mapping[K, float], text: Callable[[float], str]) -> K | None:
    """The one key whose value is the lowest as `text` prints it, or None on a tie."""
    keys = lowest(values, text)
    return keys[0] if len(keys) == 1 else None


def looks_same(a: Any, b: Any) -> bool:
    """Whether both would be drawn alike. When in doubt, no."""
    if a is b or (callable(a) and callable(b)):
        return True
    if type(a) is not type(b):
        return False
    if isinstance(a, np.ndarray):
        return bool(a.shape == b.shape and a.tobytes() == b.tobytes())
    if isinstance(a, list | tuple):
        return len(a) == len(b) and all(map(looks_same, a, b))
    if is_dataclass(a):
        return all(looks_same(getattr(a, it.name), getattr(b, it.name)) for it in fields(a))
    return bool(a == b)
