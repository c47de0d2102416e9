"""Requests for results. Each is worked out once, a slice of time at a time, and then cached."""

import time
from collections.abc import Callable, Hashable, Iterator
from itertools import count
from typing import Any, NamedTuple, Self

import numpy as np

from core.work import Progress, Work
from gui.spec.context import AT_ONCE
from gui.worker.cache import Cache


class _Whole(NamedTuple):
    """The result of a plain function, after which there is nothing to wait for."""

    value: Any


class Job:
    """Work under way, or its outcome."""

    def __init__(self, work: Work[Any] | None, arguments: object = None) -> None:
        self._work = work
        self.arguments = arguments  # kept alive, since the key may hold only their identity
        self.value: Any = None
        self.progress: float | None = None
        self.error: Exception | None = None
        self.done = False

    @classmethod
    def finished(cls, value: Any) -> Self:
        job = cls(None)
        job.value, job.done = value, True
        return job

    @property
    def running(self) -> bool:
        return self._work is not None

    @property
    def stopped(self) -> bool:
        return not (self.running or self.done)

    def begin(self, seconds: float) -> None:
        """After its `seconds` it goes on until it has something to draw, or proves long."""
        latest = time.perf_counter() + AT_ONCE
        self.advance(seconds)
        while self.running and self.value is None and time.perf_counter() < latest:
            self.advance(0)

    def advance(self, seconds: float) -> None:
        deadline = time.perf_counter() + seconds
        try:
            for item in self._work or ():
                if isinstance(item, _Whole):
                    self.value = item.value
                    break
                if isinstance(item, Progress):
                    self.progress = item.done
                else:
                    self.value = item
                if time.perf_counter() > deadline:
                    return
        except Exception as error:
            self.error = error
        self.done = self.done or self.running
        self.stop()

    def stop(self) -> None:
        self._work = None  # dropping a generator closes it


class Jobs:
    """The results of one scene after another. Work that a scene no longer asks for is dropped."""

    def __init__(self, cache: Cache | None = None) -> None:
        self._cache = cache or Cache()
        self._unfinished: dict[Hashable, Job] = {}
        self._wanted: set[Hashable] = set()
        self._turns = count()

    @property
    def running(self) -> list[Job]:
        return [job for job in self._unfinished.values() if job.running]

    @property
    def stopped(self) -> bool:
        return any(job.stopped for job in self._unfinished.values())

    def begin_scene(self, *, restart: bool) -> None:
        self._wanted = set()
        if restart:
            self._unfinished = {k: job for k, job in self._unfinished.items() if not job.stopped}

    def end_scene(self) -> None:
        self._unfinished = {k: job for k, job in self._unfinished.items() if k in self._wanted}

    def request(
        self, function: Callable[..., Any], args: Any, kwargs: Any, seconds: float, *, begin: bool
    ) -> Job | None:
        """The job for this call. A new one gets `seconds` now, if it may `begin` at all.

        Only a scene's first request moves a job on, so that all its cards see the same state.
        """
        key = function, _key(args), _key(tuple(kwargs.items()))
        first = key not in self._wanted
        self._wanted.add(key)
        if entry := self._cache.get(key):
            return Job.finished(entry.value)
        quick = key not in self._unfinished
        if job := self._unfinished.get(key):
            if first:
                job.advance(0)  # so that it gets on even while new scenes pour in
        elif begin:
            job = self._unfinished[key] = Job(_call(function, args, kwargs), (args, kwargs))
            job.begin(seconds)
        if job and job.done and not job.error:
            del self._unfinished[key]
            self._cache.put(key, job.value, job.arguments, self._wanted, quick=quick)
        return job

    def advance(self, seconds: float) -> bool:
        """Move on the job whose turn it is. True if it has ended, or given its first result."""
        if not (running := self.running):
            return False
        job = running[next(self._turns) % len(running)]
        was_empty = job.value is None
        job.advance(seconds)
        return job.done or (was_empty and job.value is not None)

    def stop(self) -> None:
        for job in self.running:
            job.stop()


def _call(function: Callable[..., Any], args: Any, kwargs: Any) -> Work[Any]:
    result = function(*args, **kwargs)
    yield from result if isinstance(result, Iterator) else [_Whole(result)]


def _key(value: Any) -> Hashable:
    """Small arrays count by content, and large ones by identity."""
    if type(value) in (tuple, list) and len(value) < 1000:
        return tuple(map(_key, value))
    if isinstance(value, np.ndarray) and value.size <= 4096:
        return value.shape, value.dtype.str, value.tobytes()
    return value if isinstance(value, Hashable) else ("identity", id(value))
