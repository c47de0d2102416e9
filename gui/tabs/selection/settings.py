"""The settings that the views share, so that all of them judge a subset in the same way."""

from typing import Annotated, Literal

from msgspec import Meta

from core.data.shipped import Wine
from core.selection.criteria import CRITERIA
from core.selection.greedy import Greedy
from core.selection.scoring import Subset
from core.selection.task import ScoringRule, SelectionTask, preparing_task
from gui.language import tr
from gui.spec.context import Context
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable
from gui.tabs.shared.models import Feature

MOST_CANDIDATES = 300

Count = Annotated[int, Meta(ge=0, le=MOST_CANDIDATES)]
CriterionName = Annotated[str, Meta(pattern=f"^({'|'.join(CRITERIA)})$")]


class Selection(Settings, frozen=True):
    data_bound = ("size", "threshold", "top", "shown", "order", "shuffle", "own")

    validation: Literal["folds", "hold-out"] = "folds"
    folds: Annotated[int, Meta(ge=2, le=20)] = 5
    hold_out: Annotated[float, Meta(ge=0.05, le=0.9)] = 0.3
    candidates: Annotated[int, Meta(ge=1, le=MOST_CANDIDATES)] | None = None
    size: Count | None = None  # None lets each search find its own
    criterion: CriterionName | None = None  # the searches score by it, and not by validation
    weights: bool = False  # show those of the chosen subset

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
    def validating(self) -> ScoringRule:
        return (
            ScoringRule(self.folds)
            if self.validation == "folds"
            else ScoringRule(None, self.hold_out)
        )


def criterion_of(context: Context[Selection]) -> str | None:
    """The criteria are built on the RSS, so classification goes by validation."""
    return None if context.loss.classifies else context.settings.criterion


def scoring_of(context: Context[Selection]) -> ScoringRule:
    name = criterion_of(context)
    return ScoringRule(criterion=name) if name else context.settings.validating


def task_of(
    context: Context[Selection],
    most_candidates: int | None = None,
    scoring: ScoringRule | None = None,
) -> SelectionTask:
    if not context.split.names:
        raise Unsuitable(tr("This data has no features to choose from."), Wine())
    most = min(most_candidates or candidate_count(context), len(context.split.names))
    return context.get(
        preparing_task, context.split, scoring or scoring_of(context), most, context.loss
    )


def candidate_count(context: Context[Selection]) -> int:
    """Fewer by default for classification, where each subset takes a fit of its own."""
    default = 30 if context.loss.classifies else 100
    return min(len(context.split.names), context.settings.candidates or default)


def size_of(context: Context[Selection]) -> int | None:
    size = context.settings.size
    return None if size is None else min(size, candidate_count(context))


def scan_order(context: Context[Selection]) -> Subset:
    order, columns = context.settings.order, list(range(candidate_count(context)))
    return order if sorted(order) == columns else tuple(columns)
