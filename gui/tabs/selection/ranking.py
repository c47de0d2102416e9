"""The filter's ranking and where it is cut, for the views that show its models."""

from collections.abc import Callable

from core.arrays import Floats, Ints
from core.data.split import Split
from core.selection.filter import by_strength, count_above, pearson, threshold_keeping
from core.selection.nested import FilterCurve
from core.selection.task import SelectionTask
from core.work import Work
from gui.spec.context import Context
from gui.tabs.selection.settings import MOST_CANDIDATES, Selection, task_of


def filter_task(context: Context[Selection]) -> SelectionTask:
    """The filter always validates, whatever criterion the searches are set to."""
    return task_of(context, MOST_CANDIDATES, context.settings.validating)


def ranking(context: Context[Selection]) -> tuple[Floats, Ints]:
    """The strongest correlations, with one more than can be kept, and whose they are."""
    return context.get(_ranked, context.split)


def _ranked(split: Split) -> tuple[Floats, Ints]:
    r = pearson(split.X, split.y)
    order = by_strength(r)[: MOST_CANDIDATES + 1]
    return r[order], order[:MOST_CANDIDATES]


def cut(context: Context[Selection]) -> tuple[int, float]:
    """How many features are kept, and the threshold. One is set and the other follows from it."""
    settings, (r, order) = context.settings, ranking(context)
    if settings.rule == "threshold" and settings.threshold is not None:
        return min(count_above(r, settings.threshold), len(order)), settings.threshold
    count = min((len(order) + 2) // 3, 15)
    if settings.rule == "top" and settings.top is not None:
        count = min(settings.top, len(order))
    threshold = threshold_keeping(r, count)
    return count if settings.rule == "top" else count_above(r, threshold), threshold


def kept_count(context: Context[Selection]) -> int:
    return cut(context)[0]


def errors_at_cut(
    context: Context[Selection], tracing: Callable[[SelectionTask], Work[FilterCurve]]
) -> tuple[float, float]:
    """The training and held-out error on one of the filter's curves."""
    curve = context.get(tracing, filter_task(context))
    return context.get(FilterCurve.measuring, curve, kept_count(context))
