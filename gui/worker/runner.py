"""The one worker thread. It shows the newest scene first, and gives spare time to long work."""

import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

from PySide6.QtCore import QObject, Qt, Signal, Slot

from core.work import Work
from gui.worker.cache import Cache
from gui.worker.jobs import Job, Jobs
from gui.worker.screen import Request, build

SLICE = 0.004  # of work, between looks at the inbox
FRAME = 1 / 60  # between partial results
SHORT_JOB = 0.25
NEXT_MOVE = 0.025  # that long work waits for in a drag, since the move would make it useless
LONGEST_REST = 0.1  # between two screens of running work
LONGEST_PAINT = 0.05  # that the worker stands aside for


@dataclass(eq=False)
class Task:
    """Work that belongs to no scene, such as reading a table or exporting."""

    job: Job
    on_done: Callable[[Any], object]
    on_error: Callable[[Exception], object]
    on_progress: Callable[[float], object] | None
    cancelled: bool = False
    reported: float = 0.0

    def cancel(self) -> None:
        """None of its callbacks is called after this."""
        self.cancelled = True


class Runner(QObject):
    solved = Signal(object)  # a Screen
    _call = Signal(object)

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._inbox: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._drawn = threading.Event()
        self._drawn.set()
        self._call.connect(self._run_here, Qt.ConnectionType.QueuedConnection)
        # From here on, the worker's alone:
        self.cache = Cache()
        self._jobs = Jobs(self.cache)
        self._tasks: list[Task] = []
        self._order: Request | None = None
        self._waiting: Request | None = None
        self._spared_until = 0.0
        self._drafting = False  # the order is a move of a drag, and has had no cards yet
        self._move_expected = False
        self._blank = False  # whether the last screen had no cards
        self._started = False
        self._due: float | None = None  # when the scene is next to be built
        self._thread = threading.Thread(target=self._work, name="solver", daemon=True)
        self._thread.start()

    def show(self, order: Request) -> None:
        self._inbox.put(partial(self._take, order))

    def cancel(self) -> None:
        """Stop the work of the scene on show."""
        self._inbox.put(self._stop_jobs)

    def drawn(self) -> None:
        """Say that the last screen is on the glass. Until then the window has Python to itself."""
        self._drawn.set()

    def start(
        self,
        work: Work[Any],
        *,
        on_done: Callable[[Any], object],
        on_error: Callable[[Exception], object],
        on_progress: Callable[[float], object] | None = None,
    ) -> Task:
        """Run `work` on the worker. The callbacks run on the window's thread."""
        task = Task(Job(work), on_done, on_error, on_progress)
        self._inbox.put(lambda: self._tasks.append(task))
        return task

    def close(self) -> None:
        self.blockSignals(True)
        self._inbox.put(None)
        self._drawn.set()
        self._thread.join()

    @Slot(object)
    def _run_here(self, call: Callable[[], None]) -> None:
        if self._thread.is_alive():
            call()

    def _work(self) -> None:
        while self._read_inbox():
            self._move_on()
            if self._order and self._due is not None and time.perf_counter() >= self._due:
                self._build(self._order)
            else:
                news = self._jobs.advance(SLICE)
                if self._due is not None and ((news and self._blank) or not self._jobs.running):
                    self._due = 0.0
                time.sleep(0.0002)  # lets the window's thread in
            if self._tasks:
                self._advance(self._tasks.pop(0))
        self._jobs.stop()
        for task in self._tasks:
            task.job.stop()

    def _read_inbox(self) -> bool:
        """Take every message, waiting for one if there is nothing to do. False means close."""
        while True:
            idle = self._due is None and not (self._tasks or self._waiting)
            pause, self._move_expected = NEXT_MOVE * self._move_expected, False
            try:
                message = self._inbox.get(timeout=None if idle else pause)
            except queue.Empty:
                return True
            if message is None:
                return False
            message()

    def _take(self, order: Request) -> None:
        """Only the newest order waits."""
        same = self._order is not None and self._order.scene == order.scene
        self._started = order.started or (self._started and same)
        self._waiting = order

    def _move_on(self) -> None:
        """In a drag a short job may finish first, or nothing is drawn until the mouse stops."""
        now = time.perf_counter()
        if self._waiting and not (self._waiting.dragged and now < self._spared_until):
            self._order, self._waiting = self._waiting, None
            self._due, self._spared_until = 0.0, now + SHORT_JOB
            self._drafting = self._order.dragged

    def _stop_jobs(self) -> None:
        self._jobs.stop()
        self._started, self._drafting, self._due = False, False, 0.0 if self._order else None

    def _build(self, order: Request) -> None:
        began = time.perf_counter()
        screen = build(order, self._jobs, started=self._started, draft=self._drafting)
        self._started &= screen.running
        self._blank = screen.board is None
        if screen.board:
            self._move_expected = self._drafting and not self._waiting
            self._spared_until, self._drafting = 0.0, False
        self._drawn.clear()
        self._call.emit(partial(self.solved.emit, screen))
        self._drawn.wait(LONGEST_PAINT)
        # Long work keeps most of the time, however slow its view is to describe and paint.
        cost = time.perf_counter() - began
        rest = max(FRAME - cost, min(3 * cost, LONGEST_REST)) + NEXT_MOVE * self._move_expected
        if self._blank:  # there is only the progress bar to move until a result comes
            rest = LONGEST_REST
        self._due = time.perf_counter() + rest if screen.running else None

    def _advance(self, task: Task) -> None:
        job = task.job
        if task.cancelled:
            job.stop()
            return
        job.advance(SLICE)
        if job.error:
            self._report(task, task.on_error, job.error)
        elif job.done:
            self._report(task, task.on_done, job.value)
        else:
            self._tasks.append(task)
            if task.on_progress and time.perf_counter() > task.reported + 3 * FRAME:
                task.reported = time.perf_counter()
                self._report(task, task.on_progress, job.progress or 0.0)

    def _report(self, task: Task, callback: Callable[[Any], object], value: object) -> None:
        self._call.emit(lambda: task.cancelled or callback(value))
