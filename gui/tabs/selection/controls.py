"""The controls that the views share."""

from gui.language import tr
from gui.spec.context import Context
from gui.spec.controls import Choice, Control, Note, Slider
from gui.tabs.selection.settings import MOST_CANDIDATES, Selection, candidate_count, size_of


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


def scoring_controls(context: Context[Selection]) -> list[Control]:
    """The kind of score, and then its one dial."""
    kind = Choice(
        "validation",
        tr("Validate by"),
        tr("A subset is judged by its error on training rows that were left out of the fit."),
        [("folds", tr("k folds")), ("hold-out", tr("Hold-out"))],
    )
    if context.settings.validation == "folds":
        tip = tr("Each fold of the training rows is left out in turn.")
        return [kind, Slider("folds", tr("Folds k"), tip)]
    tip = tr("The share of the training rows that is left out to validate on.")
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
