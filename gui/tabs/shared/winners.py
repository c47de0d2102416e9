"""Which number is the lowest as it is printed, and when that is a tie."""

from collections.abc import Callable, Mapping
from typing import TypeVar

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
