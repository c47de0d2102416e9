"""What the parts of the editor share."""

import itertools
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from PySide6.QtCore import QObject, Signal

from core.work import Progress, Work, relay
from gui.errors import explain
from gui.export.window_thread import on_window_thread
from gui.lessons.lesson import Page
from gui.spec.readings import Reading
from gui.tabs import VIEWS
from gui.theme import Theme
from gui.worker.cache import Cache
from gui.worker.runner import SLICE, Runner, Task
from gui.worker.screen import Screen


class EditorContext(QObject):
    languages_changed = Signal()
    solved = Signal()  # `screen` has changed

    def __init__(self, runner: Runner, theme: Theme, terms: Mapping[str, str]) -> None:
        super().__init__()
        self.runner, self.theme = runner, theme
        self.cache = Cache()  # a search that the window's held would open as already finished
        self.terms = terms  # the glossary's, by their keys
        self.both_languages = False
        self.page: Page | None = None  # the one that is being edited
        self.screen: Screen | None = None  # of its preview, once that is worked out
        self.typed_in: QObject | None = None  # the box whose edit is being applied
        self._tasks: dict[object, Task] = {}
        self._closed = False

    @property
    def readings(self) -> Mapping[str, Reading[Any]]:
        scene = self.page.scene if self.page else None
        return VIEWS[scene.view].readings if scene else {}

    def show_both_languages(self, wanted: bool) -> None:
        self.both_languages = wanted
        self.languages_changed.emit()

    @contextmanager
    def typing(self, box: QObject) -> Iterator[None]:
        self.typed_in = box
        try:
            yield
        finally:
            self.typed_in = None

    def start(
        self,
        job: object,
        work: Work[Any],
        then: Callable[[Any], object],
        failed: Callable[[str], object],
    ) -> None:
        """Run work on the worker, in place of any earlier work for the same job."""
        if self._closed:  # a timer may still ask, but nothing would be left to take the result
            return
        self.cancel(job)
        self._tasks[job] = self.runner.start(
            _giving_way(work), on_done=then, on_error=lambda error: failed(explain(error))
        )

    def cancel(self, job: object) -> None:
        if task := self._tasks.pop(job, None):
            task.cancel()

    def close(self) -> None:
        self._closed = True
        for job in list(self._tasks):
            self.cancel(job)


def _giving_way(work: Work[Any]) -> Work[Any]:
    """After each slice it waits for the window to be idle, since both need Python's lock."""
    due = 0.0
    for item in itertools.chain([Progress(0.0)], work):
        yield item
        if time.perf_counter() > due:
            yield from relay(on_window_thread(bool))
            due = time.perf_counter() + SLICE
