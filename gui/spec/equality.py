"""Telling whether a card or a control needs to be drawn again."""

from dataclasses import is_dataclass
from typing import Any

import numpy as np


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
        return all(
            (one := getattr(a, name)) is (other := getattr(b, name)) or looks_same(one, other)
            for name in a.__dataclass_fields__
        )
    return bool(a == b)
