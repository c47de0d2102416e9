"""What a view is given: its scene, and the means to ask `core` for results."""

import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, ParamSpec, Protocol, TypeVar, cast, overload

from core.data.classes import as_classes, classes_of
from core.data.dataset import Dataset, Source
from core.data.sample import sampled
from core.data.split import Split, splitting
from core.messages import Message
from core.models import LOGISTIC, SQUARED_ERROR, Loss
from core.work import Work
from gui.language import language
from gui.spec.cards import Card, Text
from gui.spec.names import glossary, renamed
from gui.spec.picture import Picture
from gui.spec.scene import Data, Scene, Settings

S = TypeVar("S", bound=Settings)
T = TypeVar("T")
P = ParamSpec("P")

AT_ONCE = 0.025  # work shorter than this is finished before anything is drawn, so nothing flickers
FIRST_FRAME = 0.014  # the same, for all the work of a scene that could be drawn unfinished
IN_A_DRAFT = 0.003  # in its place, when the picture has to keep up with the mouse


class Pending(Exception):
    """A result is not there yet. The view is called again when there is news."""


class NeedsSquaredError(Exception):
    """A view that knows only the squared error has asked for rows that are to be classified."""

    def __init__(self, reason: Message) -> None:
        self.reason = reason


@dataclass(frozen=True)
class Live(Generic[T]):
    value: T  # the latest partial result, or the final one
    done: bool
    running: bool  # neither done nor running: it was cancelled


class Job(Protocol):
    """Work under way, or its outcome."""

    value: Any
    error: Exception | None
    done: bool

    @property
    def running(self) -> bool: ...


class Jobs(Protocol):
    """What a context needs of the worker."""

    def request(
        self, function: Callable[..., Any], args: Any, kwargs: Any, seconds: float, *, begin: bool
    ) -> Job | None: ...


class Context(Generic[S]):
    """Results are cached by function and arguments, so pass a module's function, never a lambda.

    Arguments count by value, except large arrays and results, which count by identity: those must
    come from `split` or from another request. Results outlive a change of language, so they hold
    no translated text.
    """

    def __init__(
        self, scene: Scene, jobs: Jobs, *, started: bool = False, draft: Picture | None = None
    ) -> None:
        """`draft` is the picture on show, if this is the first answer to a move of a drag."""
        self._data = scene.data
        self.settings = cast(S, scene.settings)
        self.used_data = False
        self.squared_only: Message | None = None  # the view's
        self._jobs = jobs
        self._started, self._draft = started, draft
        self.cut_short = False  # whether the view may have left something for the full picture
        self._deadline = time.perf_counter() + (IN_A_DRAFT if draft else FIRST_FRAME)

    @property
    def data(self) -> Data:
        self.used_data = True
        return self._data

    @property
    def split(self) -> Split:
        self.used_data = True
        if self.squared_only and self.loss.classifies:
            raise NeedsSquaredError(self.squared_only)
        return self._split

    @cached_property
    def classes(self) -> tuple[float, float] | None:
        """The target's two values, if it has just two, whichever loss it is fitted by."""
        return self.get(classes_of, self.get(_load, self._data.source))

    @property
    def loss(self) -> Loss:
        """With the logistic loss, the target of `split` is 0 or 1."""
        return LOGISTIC if self._data.classify and self.classes else SQUARED_ERROR

    @cached_property
    def _split(self) -> Split:
        data = self._data
        dataset = self.get(_load, data.source)
        if self.loss.classifies and self.classes != (0, 1):
            dataset = self.get(as_classes, dataset)
        if data.sample is not None:
            dataset = self.get(sampled, dataset, data.sample)
        split = self.get(splitting, dataset, data.test_share, data.seed, data.standardise)
        names = glossary(data.source, language())
        return self.get(renamed, split, names) if names else split

    def drafts(self) -> bool:
        """Whether to cut a corner, to keep up with a drag. The full picture follows at rest."""
        self.cut_short = self._draft is not None
        return self.cut_short

    def card(self, key: str, make: Callable[P, Card], /, *args: P.args, **kwargs: P.kwargs) -> Card:
        """The card with this key. A draft does not make one that the page leaves out."""
        if self._draft and self._draft.cards and key not in self._draft.cards and self.drafts():
            return Card("", "", Text([]), key=key)
        return make(*args, **kwargs)

    @overload
    def get(self, function: Callable[P, Work[T]], /, *args: P.args, **kwargs: P.kwargs) -> T: ...
    @overload
    def get(self, function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...
    def get(self, function: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Any:
        """The final result of a function, or of long work."""
        job = self._request(function, args, kwargs, AT_ONCE)
        if not (job and job.done):
            raise Pending
        return job.value

    def knows(self, function: Callable[P, Any], /, *args: P.args, **kwargs: P.kwargs) -> bool:
        """Whether `get` would find this result finished."""
        job = self._request(function, args, kwargs, 0, begin=False)
        return bool(job and job.done)

    def watch(
        self, function: Callable[P, Work[T]], /, *args: P.args, **kwargs: P.kwargs
    ) -> Live[T]:
        """The latest result of long work. The view is called again as more arrives."""
        return _live(self._request(function, args, kwargs, self._time_left))

    def watch_once_started(
        self, function: Callable[P, Work[T]], /, *args: P.args, **kwargs: P.kwargs
    ) -> Live[T] | None:
        """As `watch`, but None until a button with the edit START is pressed."""
        job = self._request(function, args, kwargs, self._time_left, begin=self._started)
        return _live(job) if job else None

    @property
    def _time_left(self) -> float:
        return max(self._deadline - time.perf_counter(), 0.001)

    def _request(
        self,
        function: Callable[..., Any],
        args: Any,
        kwargs: Any,
        seconds: float,
        *,
        begin: bool = True,
    ) -> Job | None:
        job = self._jobs.request(function, args, kwargs, seconds, begin=begin)
        if job and job.error:
            raise job.error
        return job


def _live(job: Job | None) -> Live[Any]:
    if job is None or job.value is None:
        raise Pending
    return Live(job.value, job.done, job.running)


def _load(source: Source) -> Work[Dataset]:
    return source.loading()
