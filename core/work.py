"""Long work is a generator, so that its caller can watch it, pause it or drop it.

It yields `Progress` every few milliseconds, and a result whenever it has one worth showing.
The last result is the answer.
"""

from collections.abc import Generator, Iterator
from typing import NamedTuple, TypeAlias, TypeVar, cast, overload

T = TypeVar("T")


class Progress(NamedTuple):
    done: float  # from 0 to 1


Work: TypeAlias = Iterator[T | Progress]
Subtask: TypeAlias = Generator[
    Progress, None, T
]  # a part of some work: `answer = yield from stage`


@overload
def relay(work: Subtask[T], start: float = ..., end: float = ...) -> Subtask[T]: ...
@overload
def relay(work: Work[T], start: float = ..., end: float = ...) -> Subtask[T]: ...
def relay(work: Work[T], start: float = 0.0, end: float = 1.0) -> Subtask[T]:
    """Do `work` as one stage of larger work: `answer = yield from relay(work, 0.0, 0.5)`."""
    answer, done = None, 0.0
    while True:
        try:
            item = next(work)
        except StopIteration as stop:
            return cast(T, answer if stop.value is None else stop.value)
        if isinstance(item, Progress):
            done = item.done
        else:
            answer = item
        yield Progress(start + done * (end - start))


def finish(work: Work[T]) -> T:
    """Do all of `work` now and give its answer."""
    answer = None
    for item in work:
        if not isinstance(item, Progress):
            answer = item
    return cast(T, answer)
