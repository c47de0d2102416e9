"""Long work is a generator, so that its caller can watch it, pause it or drop it.

It yields `Progress` every few milliseconds, and a result whenever it has one worth showing.
The last result is the answer.
"""

from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeAlias, TypeVar, cast

T = TypeVar("T")


class Progress(NamedTuple):
    done: float  # from 0 to 1


Work: TypeAlias = Iterator[T | Progress]


def relay(work: Work[T], start: float = 0.0, end: float = 1.0) -> Generator[Progress, None, T]:
    """Do `work` as one stage of larger work: `answer = yield from relay(work, 0.0, 0.5)`."""
    answer, done = None, 0.0
    for item in work:
        if isinstance(item, Progress):
            done = item.done
        else:
            answer = item
        yield Progress(start + done * (end - start))
    return cast(T, answer)


def finish(work: Work[T]) -> T:
    """Do all of `work` now and give its answer."""
    answer = None
    for item in work:
        if not isinstance(item, Progress):
            answer = item
    return cast(T, answer)
