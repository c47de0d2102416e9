"""Finished results, bounded in bytes. The least recently used go first."""

from collections import Counter, OrderedDict
from collections.abc import Container, Hashable
from itertools import islice
from typing import Any

import numpy as np

MOST_BYTES = 250_000_000
MOST_RESULTS = 400
MOST_FLEETING = 100  # results that were quick and have been used once, like the frames of a drag
_SAMPLE = 64  # items looked at in a long sequence


class Cache:
    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._entries: OrderedDict[Hashable, tuple[Any, dict[int, int]]] = OrderedDict()
        self._holders: Counter[int] = Counter()  # results share arrays, which count only once
        self._fleeting: dict[Hashable, None] = {}
        self.bytes = 0

    def get(self, key: Hashable) -> Any:
        if key not in self._entries:
            return None
        self._entries.move_to_end(key)
        self._fleeting.pop(key, None)
        return self._entries[key][0]

    def put(self, key: Hashable, value: Any, keep: Container[Hashable], *, quick: bool) -> None:
        """Add a result, and make room without losing those in `keep`."""
        if key in self._entries:
            self._drop(key)
        if quick:
            self._fleeting[key] = None
        if len(self._fleeting) > MOST_FLEETING:
            self._drop(next(iter(self._fleeting)))
        sizes: dict[int, int] = {}
        _measure(value, sizes, set())
        self._entries[key] = value, sizes
        self.bytes += sum(size for block, size in sizes.items() if block not in self._holders)
        self._holders.update(sizes.keys())
        while self.bytes > self._most_bytes or len(self._entries) > MOST_RESULTS:
            oldest = next((it for it in self._entries if it not in keep), None)
            if oldest is None:
                break
            self._drop(oldest)

    def _drop(self, key: Hashable) -> None:
        self._fleeting.pop(key, None)
        for block, size in self._entries.pop(key)[1].items():
            self._holders[block] -= 1
            if not self._holders[block]:
                del self._holders[block]
                self.bytes -= size


def _measure(value: Any, sizes: dict[int, int], seen: set[int]) -> None:
    """Find the memory that `value` keeps alive, as bytes by the identity of each block."""
    if isinstance(value, str | int | float) or callable(value) or id(value) in seen:
        return
    seen.add(id(value))
    if isinstance(value, np.ndarray):
        block = value.base if isinstance(value.base, np.ndarray) else value
        sizes[id(block)] = block.nbytes
    elif isinstance(value, tuple | list | dict):
        items = value.values() if isinstance(value, dict) else value
        if len(items) > _SAMPLE:
            sample: dict[int, int] = {}
            for item in islice(items, 0, None, len(items) // 8):
                _measure(item, sample, seen)
            sizes[id(value)] = len(items) * (64 + sum(sample.values()) // 8)
        else:
            for item in items:
                _measure(item, sizes, seen)
    else:
        names = getattr(value, "__struct_fields__", None) or getattr(value, "__dict__", ())
        for name in names:
            _measure(getattr(value, name), sizes, seen)
