"""The controls that the views share."""

from core.selection.criteria import CRITERIA
from gui.language import tr
from gui.spec.context import Context
from gui.spec.controls import Check, Choice, Control, More, Note, Slider
from gui.tabs.selection.settings import (
    MOST_CANDIDATES,
    Selection,
    candidate_count,
    criterion_of,
    size_of,
)


def size_controls(context: Context[Selection]) -> list[Control]:
    size, most = size_of(context), candidate_count(context)
    choice = Choice(
        "size",
        tr("Subset size"),
        tr("Let the search score decide how many features to keep, or fix their number."),
        [(False, tr("Any")), (True, tr("Fixed"))],
        value=size is not None,
        change=lambda fixed: (
            {"size": (most + 1) // 2 if most < 30 else 3} if fixed else {"size": None}
        ),
    )
    return [choice] if size is None else [choice, size_slider("size", size, most)]


def size_slider(key: str, size: int, most: int) -> Slider:
    tip = tr("How many features to keep.")
    return Slider(key, tr("Size M"), tip, value=size, limits=(0, max(most, 1)))


def validation_controls(context: Context[Selection]) -> list[Control]:
    """The kind of validation, and then its one dial."""
    tip = tr("A subset is judged by its error on training rows that were left out of the fit.")
    return [Choice("validation", tr("Validate by"), tip, _validations()), _validation_dial(context)]


def scoring_controls(context: Context[Selection]) -> list[Control]:
    """As `validation_controls`, but least squares may also score by a criterion, with no dial."""
    if context.loss.classifies:
        return validation_controls(context)
    criterion = context.settings.criterion
    kind = Choice(
        "validation",
        tr("Score by"),
        tr(
            "Judge a subset by its error on training rows that were left out of the fit, or by a "
            "criterion of its fit to all the training rows."
        ),
        [*_validations(), *((name, tr(it.title)) for name, it in CRITERIA.items())],
        value=criterion or context.settings.validation,
        change=lambda name: (
            {"criterion": name} if name in CRITERIA else {"criterion": None, "validation": name}
        ),
    )
    return [kind] if criterion else [kind, _validation_dial(context)]


def _validations() -> list[tuple[str, str]]:
    return [("folds", tr("K folds")), ("hold-out", tr("Hold-out"))]


def _validation_dial(context: Context[Selection]) -> Slider:
    if context.settings.validation == "folds":
        tip = tr("Each fold of the training rows is left out in turn.")
        return Slider("folds", tr("Folds K"), tip)
    tip = tr("The share of the training rows that is left out to validate on.")
    return Slider("hold_out", tr("Hold-out share"), tip)


def more_with_weights(context: Context[Selection]) -> list[Control]:
    """The More fold, and the switch for the weights, which a criterion brings out from under it."""
    tip = tr("List the weights of the chosen subset, fitted to all the training rows.")
    switch = Check("weights", tr("Show the weights"), tip)
    return [switch, More()] if criterion_of(context) else [More(), switch]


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
