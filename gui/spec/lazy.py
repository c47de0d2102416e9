"""The rows of a table that is too long to make all at once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T")


class Lazy(Sequence[T]):
    """Items that are made only when they are looked at, and kept for a while."""

    def __init__(self, length: int, item: Callable[[int], T]) -> None:
        self._places, self._item = range(length), lru_cache(256)(item)

    def __len__(self) -> int:
        return len(self._places)

    def __getitem__(self, index: Any) -> Any:
        place = self._places[index]
        return list(map(self._item, place)) if isinstance(place, range) else self._item(place)
