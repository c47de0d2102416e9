"""Files are made on the worker, but Qt allows a graphics scene only on the window's thread."""

import threading
from collections.abc import Callable
from concurrent.futures import Future, wait
from functools import partial
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Signal, Slot

from core.work import Progress, Work

T = TypeVar("T")


class _Caller(QObject):
    """Calls a function on the thread that it was made on: at once, if it is asked from there."""

    asked = Signal(object, object)

    def __init__(self) -> None:
        assert threading.current_thread() is threading.main_thread()
        super().__init__()
        self.asked.connect(self._call)

    @Slot(object, object)
    def _call(self, function: Callable[[], object], answer: Future[object]) -> None:
        try:
            answer.set_result(function())
        except Exception as error:
            answer.set_exception(error)


_CALLER = _Caller()


def on_window_thread(function: Callable[..., T], *arguments: Any) -> Work[T]:
    """The worker never blocks on the window, which may be waiting for it to close."""
    answer: Future[T] = Future()
    _CALLER.asked.emit(partial(function, *arguments), answer)
    while not wait([answer], timeout=0.004).done:
        yield Progress(0.0)
    yield answer.result()


def later_on_window_thread(function: Callable[[], object]) -> None:
    _CALLER.asked.emit(function, Future())
