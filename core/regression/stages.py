"""Parts of a solver's work, which stay short enough to watch and to cancel."""

from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import TypeAlias, TypeVar, cast

from core.arrays import Floats
from core.work import Progress

T = TypeVar("T")
Stage: TypeAlias = Generator[Progress, None, T]  # work that returns its answer to `yield from`

_BRIEF = 200_000_000  # multiplications
_SPARE_THREAD = ThreadPoolExecutor(1, "decomposition")  # starts when first needed


def quietly(stage: Stage[T], done: float = 0.0) -> Stage[T]:
    """Do a short stage of longer work, while the progress shown stays at `done`."""
    while True:
        try:
            next(stage)
        except StopIteration as end:
            return cast(T, end.value)
        yield Progress(done)


def aside(A: Floats, call: Callable[[], T], done: float) -> Stage[T]:
    """Make a call that decomposes A. That cannot be paused, so a long one gets a spare thread.

    If the work is dropped, a call that has begun runs out there and holds up no small problem.
    """
    if A.size * min(A.shape) < _BRIEF:
        return call()
    future = _SPARE_THREAD.submit(call)
    try:
        while wait([future], timeout=0.004).not_done:
            yield Progress(done)
        return future.result()
    finally:
        future.cancel()
