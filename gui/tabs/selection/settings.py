"""The settings that the four views share, so that all of them judge a subset in the same way."""

from typing import Annotated, Literal

from msgspec import Meta

from core.data.shipped import Wine
from core.selection.greedy import Greedy
from core.selection.task import Scoring, Task, preparing_task
from gui.language import tr
from gui.spec.context import Context
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable
from gui.tabs.shared.models import Feature

MOST_CANDIDATES = 300

Count = Annotated[int, Meta(ge=0, le=MOST_CANDIDATES)]


class Selection(Settings, frozen=True):
    data_bound = ("size", "threshold", "top", "shown", "order", "shuffle", "own")

    validation: Literal["folds", "hold-out"] = "folds"
    folds: Annotated[int, Meta(ge=2, le=20)] = 5
    hold_out: Annotated[float, Meta(ge=0.05, le=0.9)] = 0.3
    candidates: Annotated[int, Meta(ge=1, le=MOST_CANDIDATES)] = 100
    size: Count | None = None  # None lets each search find its own

    rule: Literal["threshold", "top"] = "threshold"
    threshold: Annotated[float, Meta(ge=0, le=1)] | None = None
    top: Count | None = None
    shown: Feature | None = None  # the feature in the scatter plot
    leak: bool = False  # also draw the validation error of a ranking made before the folds

    method: Greedy = "scan"
    order: Annotated[tuple[Count, ...], Meta(max_length=MOST_CANDIDATES)] = ()  # () is as given
    shuffle: Annotated[int, Meta(ge=0, le=9999)] = 0
    step: Count = 4

    own: Annotated[tuple[Feature, ...], Meta(max_length=MOST_CANDIDATES)] = ()
    repeat: bool = False

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.folds) if self.validation == "folds" else Scoring(None, self.hold_out)


def task_of(context: Context[Selection], most_candidates: int | None = None) -> Task:
    if not context.split.names:
        raise Unsuitable(tr("This data has no features to choose from."), Wine())
    most = most_candidates or context.settings.candidates
    most = min(most, len(context.split.names))
    return context.get(preparing_task, context.split, context.settings.scoring, most)


def candidate_count(context: Context[Selection]) -> int:
    return min(len(context.split.names), context.settings.candidates)


def size_of(context: Context[Selection]) -> int | None:
    size = context.settings.size
    return None if size is None else min(size, candidate_count(context))
