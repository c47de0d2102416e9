"""The settings that the four views share, so that all of them judge a subset in the same way."""

from typing import Annotated, Literal

from msgspec import Meta

from core import limits
from core.data.shipped import Wine
from core.selection.greedy import Greedy
from core.selection.task import Scoring, Task, preparing_task
from gui.language import tr
from gui.views import Choice, Context, Control, Note, Settings, Slider, Unsuitable

MOST_CANDIDATES = 300

Count = Annotated[int, Meta(ge=0, le=MOST_CANDIDATES)]
Column = Annotated[int, Meta(ge=0, le=10 * limits.COLUMNS)]


class Selection(Settings, frozen=True):
    validation: Literal["folds", "hold-out"] = "folds"
    folds: Annotated[int, Meta(ge=2, le=20)] = 5
    hold_out: Annotated[float, Meta(ge=0.05, le=0.9)] = 0.3
    candidates: Annotated[int, Meta(ge=1, le=MOST_CANDIDATES)] = 100
    size: Count | None = None  # None lets each search find its own

    rule: Literal["threshold", "top"] = "threshold"
    threshold: Annotated[float, Meta(ge=0, le=1)] | None = None
    top: Count | None = None
    shown: Column | None = None  # the feature in the scatter plot

    method: Greedy = "scan"
    order: Annotated[tuple[Count, ...], Meta(max_length=MOST_CANDIDATES)] = ()  # () is as given
    shuffle: Annotated[int, Meta(ge=0, le=9999)] = 0
    step: Count = 4

    own: Annotated[tuple[Column, ...], Meta(max_length=MOST_CANDIDATES)] = ()
    repeat: bool = False

    data_bound = ("size", "threshold", "top", "shown", "order", "shuffle", "own")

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


def size_controls(context: Context[Selection]) -> list[Control]:
    size, most = size_of(context), candidate_count(context)
    choice = Choice(
        "size",
        tr("Subset size"),
        tr("Let the score decide how many features to keep, or fix their number."),
        [(False, tr("Any")), (True, tr("Fixed"))],
        value=size is not None,
        change=lambda fixed: (
            {"size": (most + 1) // 2 if most < 30 else 3} if fixed else {"size": None}
        ),
    )
    if size is None:
        return [choice]
    tip = tr("How many features to keep.")
    return [choice, Slider("size", tr("Size M"), tip, value=size, limits=(0, max(most, 1)))]


def scoring_controls(context: Context[Selection]) -> list[Control]:
    """The kind of score, and then its one dial."""
    kind = Choice(
        "validation",
        tr("Score by"),
        tr("A subset's score is its error on training rows that were left out of the fit."),
        [("folds", tr("k folds")), ("hold-out", tr("Hold-out"))],
    )
    if context.settings.validation == "folds":
        tip = tr("Each fold of the training rows is left out in turn.")
        return [kind, Slider("folds", tr("Folds k"), tip)]
    tip = tr("The share of the training rows that is left out to score on.")
    return [kind, Slider("hold_out", tr("Hold-out share"), tip)]


def candidate_controls(context: Context[Selection]) -> tuple[list[Control], list[Control]]:
    """A note that shows whenever features are left out of the search, and the dial for More."""
    count, features = candidate_count(context), len(context.split.names)
    dial = Slider(
        "candidates",
        tr("Candidates"),
        tr("Search only among this many features, those most correlated with the target."),
        value=max(count, 1),
        limits=(1, min(max(features, 2), MOST_CANDIDATES)),
        change=lambda n: {"candidates": MOST_CANDIDATES if n >= features else n, "order": ()},
    )
    note = Note(
        tr("Among the {count} of {features:,} with the largest |r|", count=count, features=features)
    )
    return [note] if count < features else [], [dial]


def score_formula(task: Task) -> str:
    if task.folds == 1:
        return r"e(S) = \mathrm{MSE}_{\mathrm{val}}(S)"
    return rf"e(S) = \frac{{1}}{{{task.folds}}} \sum_k \mathrm{{MSE}}_k(S)"
