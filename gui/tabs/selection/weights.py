"""The card of the chosen subset's weights."""

from functools import partial

from core.selection.scoring import Subset
from core.selection.task import SelectionTask
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Card, Span, Table
from gui.spec.context import Context
from gui.tabs.selection.scores import marked_names, model_words
from gui.tabs.selection.settings import Selection
from gui.tabs.shared.phrases import cell


def weights_card(context: Context[Selection], task: SelectionTask, subset: Subset) -> Card:
    """In the data's own units, as textbooks print them, and standardised if the features are."""
    fitted, raw = context.get(SelectionTask.weights, task, subset)
    columns = {tr("In raw units"): raw}
    if context.data.standardise and context.data.source.can_scale:
        columns[tr("Standardised")] = fitted
    names = [tr("intercept"), *marked_names(task.split, task.columns[list(subset)])]
    rows: list[list[Span | str]] = [
        [name, *(cell(weights[i], partial(number, digits=5)) for weights in columns.values())]
        for i, name in enumerate(names)
    ]
    subtitle = model_words(task) or tr("least squares on all the training rows")
    return Card(tr("Weights"), subtitle, Table([tr("Feature"), *columns], rows), key="weights")
