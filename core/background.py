"""Making a long plain call as a stage of work, so that its caller can still drop it at once."""

import threading
from collections.abc import Callable
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from typing import TypeVar

from core.arrays import Floats, is_sparse
from core.work import Progress, Subtask

T = TypeVar("T")

_BRIEF = 200_000_000  # multiplications
_SPARE_THREAD = ThreadPoolExecutor(1, "decomposition")  # starts when first needed
_thread = threading.local()


def in_background(A: Floats, call: Callable[[], T], done: float = 0.5) -> Subtask[T]:
    """Make a call that decomposes or solves with A: at once if A is small, else on a spare thread.

    If the work is dropped, the call runs on until it ends or reaches `stop_if_dropped`.
    """
    if not is_sparse(A) and A.size * min(A.shape) < _BRIEF:
        return call()
    dropped = threading.Event()

    def run() -> T:
        _thread.dropped = dropped
        return call()

    future = _SPARE_THREAD.submit(run)
    try:
        while wait([future], timeout=0.004).not_done:
            yield Progress(done)
        return future.result()
    finally:
        dropped.set()
        future.cancel()


def stop_if_dropped() -> None:
    """Call this in a long loop, so that a call that nobody waits for frees the spare thread."""
    if hasattr(_thread, "dropped") and _thread.dropped.is_set():
        raise CancelledError
