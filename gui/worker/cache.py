"""Finished results, bounded in bytes. The least recently used go first."""

from collections import Counter, OrderedDict
from collections.abc import Container, Hashable
from itertools import islice
from typing import Any, NamedTuple

import numpy as np

MOST_BYTES = 250_000_000
MOST_RESULTS = 400
MOST_FLEETING = 100  # results that were quick and have been used once, like the frames of a drag
_SAMPLE = 64  # items past which a sequence is judged by a few of them

Blocks = dict[int, int]  # the memory that something keeps alive: bytes, by each block's identity


class Entry(NamedTuple):
    value: Any
    arguments: object  # kept alive, since the key may hold only their identity
    blocks: Blocks


class Cache:
    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._entries: OrderedDict[Hashable, Entry] = OrderedDict()
        self._fleeting: dict[Hashable, None] = {}
        self._measured: dict[int, Blocks] = {}  # by the identity of each result
        self._holders: Counter[int] = Counter()  # results share arrays, which count only once
        self.bytes = 0

    def get(self, key: Hashable) -> Entry | None:
        if entry := self._entries.get(key):
            self._entries.move_to_end(key)
            self._fleeting.pop(key, None)
        return entry

    def put(
        self,
        key: Hashable,
        value: Any,
        arguments: object,
        keep: Container[Hashable],
        *,
        quick: bool,
    ) -> None:
        """Add a result, and make room without losing those in `keep`."""
        if key in self._entries:
            self._drop(key)
        if quick:
            self._fleeting[key] = None
        if len(self._fleeting) > MOST_FLEETING:
            self._drop(next(iter(self._fleeting)))
        own: Blocks = {}
        self._measure(value, own, set())
        self._measured[id(value)] = own
        blocks = dict(own)
        self._measure(arguments, blocks, set())
        self._entries[key] = Entry(value, arguments, blocks)
        self.bytes += sum(size for block, size in blocks.items() if block not in self._holders)
        self._holders.update(blocks.keys())
        while self.bytes > self._most_bytes or len(self._entries) > MOST_RESULTS:
            oldest = next((it for it in self._entries if it not in keep), None)
            if oldest is None:
                break
            self._drop(oldest)

    def _drop(self, key: Hashable) -> None:
        entry = self._entries.pop(key)
        self._fleeting.pop(key, None)
        self._measured.pop(id(entry.value), None)
        for block, size in entry.blocks.items():
            self._holders[block] -= 1
            if not self._holders[block]:
                del self._holders[block]
                self.bytes -= size

    def _measure(self, value: Any, blocks: Blocks, seen: set[int]) -> None:
        if isinstance(value, str | int | float) or callable(value) or id(value) in seen:
            return
        seen.add(id(value))
        if id(value) in self._measured:
            blocks |= self._measured[id(value)]
        elif isinstance(value, np.ndarray):
            block = value.base if isinstance(value.base, np.ndarray) else value
            blocks[id(block)] = block.nbytes
        elif len(parts := _parts(value)) > _SAMPLE:
            sample: Blocks = {}
            for part in islice(parts, 0, 8 * (stride := len(parts) // 8), stride):
                self._measure(part, sample, seen)
            blocks[id(value)] = len(parts) * (64 + sum(sample.values()) // 8)
        else:
            for part in parts:
                self._measure(part, blocks, seen)


def _parts(value: Any) -> Any:
    if isinstance(value, tuple | list):
        return value
    if isinstance(value, dict):
        return value.values()
    names = getattr(value, "__struct_fields__", None) or getattr(value, "__dict__", ())
    return [getattr(value, name) for name in names]
