"""Compare: do the methods choose the same features, and would they on another split?"""

from dataclasses import replace
from functools import partial

import numpy as np

from core.messages import Message
from core.selection.filter import pearson, strongest
from core.selection.nested import scoring_filter
from core.selection.task import ScoringRule, SelectionTask
from core.studies.selection_methods import (
    LASSO_FOLDS,
    METHODS,
    Selected,
    SelectionMethod,
    Splits,
    choice_of,
    choosing,
    choosing_by_lasso,
    filter_choice,
    membership,
    own_choice,
    repeating,
)
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Board, Card, Column, Layout, Notice, Row
from gui.spec.context import Context, Live
from gui.spec.controls import Check, Checklist, Control, Heading, More
from gui.spec.readings import Reading
from gui.spec.scene import Edit
from gui.spec.view import View
from gui.tabs.selection.compare_cards import (
    ROWS,
    SPLITS,
    features_card,
    results_card,
    splits_card,
    standing_card,
)
from gui.tabs.selection.controls import candidate_controls, scoring_controls, size_controls
from gui.tabs.selection.long_search import (
    NEEDS_LEAST_SQUARES,
    finished_search,
    watch_long_search,
    watch_search,
)
from gui.tabs.selection.scores import (
    METHOD_TITLES,
    fine_error,
    method_name,
    score_formula,
)
from gui.tabs.selection.scripts import compare_script
from gui.tabs.selection.settings import Selection, candidate_count, scoring_of, size_of, task_of
from gui.tabs.shared.phrases import whole

GREEDY: tuple[SelectionMethod, ...] = ("scan", "forward", "backward")


def controls(context: Context[Selection]) -> list[Control]:
    split = context.split
    note, dial = candidate_controls(context)
    columns = strongest(context.get(pearson, split.X, split.y), candidate_count(context))
    own = Checklist(
        "own",
        tr("Your own subset"),
        tr("Tick features to see where your choice stands. A click in the grid does the same."),
        [(j, split.names[j]) for j in columns.tolist()],
    )
    kind, *share = scoring_controls(context)
    return [
        Heading(tr("Search")),
        *size_controls(context),
        *note,
        kind,
        Check(
            "repeat",
            tr("Repeat over {count} splits", count=SPLITS),
            tr("Split the rows afresh and choose again, to see how often each feature is chosen."),
            value=_repeats(context),
            enabled=not context.data.source.gives_test_rows,
        ),
        *([] if _repeats(context) else [own]),
        More(),
        *share,
        *dial,
    ]


def _repeats(context: Context[Selection]) -> bool:
    return context.settings.repeat and not context.data.source.gives_test_rows


def board(context: Context[Selection]) -> Board:
    task = task_of(context)
    layout = _repeated(context, task) if _repeats(context) else _single(context, task)
    return Board(layout, score_formula(task))


def _choice(context: Context[Selection], method: SelectionMethod) -> Selected | None:
    """What a method chooses. Exhaustive search has chosen nothing until it ends."""
    task, size = task_of(context), size_of(context)
    match method:
        case "filter":
            return context.get(filter_choice, task, context.get(scoring_filter, task), size)
        case "lasso":
            return context.get(choosing_by_lasso, task.split)
        case "exhaustive":
            search = finished_search(context, task)
            return context.get(choice_of, task, search) if search else None
    return context.get(choosing, task, method, size)


def _own(context: Context[Selection]) -> Selected:
    task = task_of(context)
    ticked = np.flatnonzero(np.isin(task.columns, context.settings.own))
    return context.get(own_choice, task, tuple(ticked.tolist()))


def _single(context: Context[Selection], task: SelectionTask) -> Layout:
    ticked = context.settings.own
    found = {method: choice for method in ROWS if (choice := _choice(context, method))}
    own = _own(context)
    live = watch_search(context, task)
    subsets = [found[it].features if it in found else () for it in METHODS]
    chosen = membership([*subsets, own.features], len(task.r))

    def tick(feature: int) -> Edit:
        return {"own": tuple(sorted({*ticked} ^ {feature}))} if feature in task.columns else {}

    choices = [*map(found.get, ROWS), own if own.features else None]
    table = results_card(task, [it and it.figures for it in choices], "")
    standing = (
        Card(tr("Your subset"), "", live, key="standing")
        if isinstance(live, Notice)
        else standing_card(task, live, own)
    )
    note = tr(
        "The lasso is that of Paths: λ = {lam}, the best in {folds} folds",
        lam=number(found["lasso"].lam or 0),
        folds=task.split.folds(LASSO_FOLDS).max() + 1,
    )
    features = replace(
        features_card(task, chosen, "", tick=tick), note=note, hint=tr("click a row to tick it")
    )
    return Row(features, Column(table, standing), shares=(8, 5))


def _repeated(context: Context[Selection], task: SelectionTask) -> Layout:
    data = context.data
    seeds = range(data.seed, data.seed + SPLITS)
    splits = Splits(context.split.dataset, data.test_share, data.standardise, seeds)
    rest = splits, size_of(context), scoring_of(context), len(task.columns)
    quick = context.watch(repeating, ("filter", *GREEDY, "mean"), *rest)
    # No setting of the searches bears on the lasso, so changing one does not start it again.
    lasso = context.watch(repeating, ("lasso",), splits, None, ScoringRule(), 1)
    slow = watch_long_search(context, task, SPLITS, repeating, ("exhaustive",), *rest)
    records = quick.value | lasso.value | (slow.value if isinstance(slow, Live) else {})
    done = min(len(record.choices) for record in records.values())
    records = {method: it.first(done) for method, it in records.items()}  # as one of them may lag
    shares = np.transpose(
        [records[it].shares if it in records else np.zeros(len(task.r)) for it in METHODS]
    )
    means = [records[it].means if it in records else None for it in ROWS]
    table = results_card(task, means, tr("means over {count} splits", count=done))
    below = (
        Card(method_name("exhaustive"), "", slow, key="splits")
        if isinstance(slow, Notice)
        else splits_card(task, records)
    )
    features = features_card(task, shares, tr("how often in {count} splits", count=done))
    return Row(features, Column(table, below), shares=(8, 5))


def _own_rank(context: Context[Selection]) -> int | None:
    search, own = finished_search(context, task_of(context)), _own(context)
    return search.rank(own.error) if search and own.features else None


def _figure(method: SelectionMethod, column: int, context: Context[Selection]) -> float | None:
    choice = None if _repeats(context) else _choice(context, method)
    return choice and choice.figures[column]


def _readings_of(method: SelectionMethod) -> dict[str, Reading[Selection]]:
    """The method's row of the table, on one split."""
    name = METHOD_TITLES[method]
    columns = {
        "kept": (Message("{method}: the number of features kept", method=name), whole),
        "score": (Message("{method}: the search score", method=name), fine_error),
        "test_error": (Message("{method}: the test error", method=name), fine_error),
        "models": (Message("{method}: the number of models fitted", method=name), whole),
    }
    return {
        f"{method}_{key}": Reading(
            title,
            partial(_figure, method, i),
            digits,
            shown_by=("results",) if i else ("results", "features/chosen"),
        )
        for i, (key, (title, digits)) in enumerate(columns.items())
    }


READINGS: dict[str, Reading[Selection]] = {
    **{key: reading for method in ROWS for key, reading in _readings_of(method).items()},
    "own_kept": Reading(
        Message("the number of features that you ticked"), lambda it: len(_own(it).features), whole
    ),
    "own_score": Reading(
        Message("the search score of your subset"),
        lambda it: _own(it).score,
        fine_error,
        shown_by=("results", "standing/own"),
    ),
    "own_rank": Reading(
        Message("the rank of your subset"), _own_rank, whole, shown_by=("standing/own",)
    ),
}


VIEW = View(
    "selection.compare",
    Message("Compare"),
    Message("Do the methods choose the same features, and would they on another split?"),
    Selection,
    controls,
    board,
    readings=READINGS,
    script=compare_script,
    squared_only=NEEDS_LEAST_SQUARES,
)
