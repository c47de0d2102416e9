"""Compare: do the methods choose the same features, and would they on another split?"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from core.arrays import Floats
from core.messages import Message
from core.selection.exhaustive import ExhaustiveSearch, searching_exhaustively
from core.selection.filter import pearson, strongest
from core.selection.nested import validating_filter
from core.selection.task import Scoring, Task
from core.studies.selection_methods import (
    LASSO_FOLDS,
    METHODS,
    Choice,
    Method,
    Record,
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
from gui.spec.cards import Axis, Board, Card, Column, Layout, Notice, Plot, Row, Span, Table
from gui.spec.colors import Color
from gui.spec.context import Context, Live
from gui.spec.controls import Button, Check, Checklist, Control, Heading, More
from gui.spec.marks import Cells, Mark, Pointer, Points, Rule
from gui.spec.readings import Reading
from gui.spec.scene import Edit
from gui.spec.view import View
from gui.tabs.selection.controls import candidate_controls, scoring_controls, size_controls
from gui.tabs.selection.scores import (
    CHOSEN,
    FLATTERING,
    METHOD_TITLES,
    MOST_ROWS,
    fine_error,
    grid,
    histogram,
    marked_names,
    method_name,
    progress_words,
    rows_worth_showing,
    score_axis,
    score_formula,
    truth_key,
)
from gui.tabs.selection.settings import Selection, candidate_count, size_of, task_of
from gui.tabs.selection.waiting import finished_search, once_allowed
from gui.tabs.shared.phrases import cell, joined, whole
from gui.tabs.shared.winners import winner

SPLITS = 20
OWN: Color = "orange"
GREEDY: tuple[Method, ...] = ("scan", "forward", "backward")
ROWS: tuple[Method, ...] = (*METHODS, "mean")  # of the table

# A method's number of features, score, test error and number of models; None until it has run.
Figures = Sequence[float] | None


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
    kind, share = scoring_controls(context)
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
        share,
        *dial,
    ]


def _repeats(context: Context[Selection]) -> bool:
    return context.settings.repeat and not context.data.source.gives_test_rows


def board(context: Context[Selection]) -> Board:
    task = task_of(context)
    layout = _repeated(context, task) if _repeats(context) else _single(context, task)
    return Board(layout, score_formula(task))


def _choice(context: Context[Selection], method: Method) -> Choice | None:
    """What a method chooses. Exhaustive search has chosen nothing until it ends."""
    task, size = task_of(context), size_of(context)
    match method:
        case "filter":
            return context.get(filter_choice, task, context.get(validating_filter, task), size)
        case "lasso":
            return context.get(choosing_by_lasso, task.split)
        case "exhaustive":
            search = finished_search(context, task)
            return search and context.get(choice_of, task, search)
    return context.get(choosing, task, method, size)


def _own(context: Context[Selection]) -> Choice:
    task = task_of(context)
    ticked = np.flatnonzero(np.isin(task.columns, context.settings.own))
    return context.get(own_choice, task, tuple(ticked.tolist()))


def _single(context: Context[Selection], task: Task) -> Layout:
    size, ticked = size_of(context), context.settings.own
    found = {method: choice for method in ROWS if (choice := _choice(context, method))}
    own = _own(context)
    live = once_allowed(context, task, 1, searching_exhaustively, task.scorer, size)
    subsets = [found[it].features if it in found else () for it in METHODS]
    chosen = membership([*subsets, own.features], len(task.r))

    def tick(feature: int) -> Edit:
        return {"own": tuple(sorted({*ticked} ^ {feature}))} if feature in task.columns else {}

    choices = [*map(found.get, ROWS), own if own.features else None]
    table = _table(task, [it and it.figures for it in choices], "")
    standing = (
        Card(tr("Your subset"), "", live, key="standing")
        if isinstance(live, Notice)
        else _standing(live, own)
    )
    note = tr(
        "The lasso is that of Paths: λ = {lam}, the best in {folds} folds",
        lam=number(found["lasso"].lam or 0),
        folds=task.split.folds(LASSO_FOLDS).max() + 1,
    )
    features = replace(_grid(task, chosen, tr("click a row to tick it"), tick=tick), note=note)
    return Row(features, Column(table, standing), shares=(8, 5))


def _repeated(context: Context[Selection], task: Task) -> Layout:
    data = context.data
    seeds = range(data.seed, data.seed + SPLITS)
    splits = Splits(context.split.dataset, data.test_share, data.standardise, seeds)
    rest = splits, size_of(context), context.settings.scoring, len(task.columns)
    quick = context.watch(repeating, ("filter", *GREEDY, "mean"), *rest)
    # No setting of the searches bears on the lasso, so changing one does not start it again.
    lasso = context.watch(repeating, ("lasso",), splits, None, Scoring(), 1)
    slow = once_allowed(context, task, SPLITS, repeating, ("exhaustive",), *rest)
    records = quick.value | lasso.value | (slow.value if isinstance(slow, Live) else {})
    done = min(len(record.choices) for record in records.values())
    records = {method: it.first(done) for method, it in records.items()}  # as one of them may lag
    shares = np.transpose(
        [records[it].shares if it in records else np.zeros(len(task.r)) for it in METHODS]
    )
    means = [records[it].means if it in records else None for it in ROWS]
    table = _table(task, means, tr("means over {count} splits", count=done))
    below = (
        Card(method_name("exhaustive"), "", slow, key="splits")
        if isinstance(slow, Notice)
        else _strips(task, records)
    )
    features = _grid(task, shares, tr("how often in {count} splits", count=done))
    return Row(features, Column(table, below), shares=(8, 5))


def _column_names(count: int) -> list[str]:
    names = [tr("Scan") if method == "scan" else method_name(method) for method in METHODS]
    return [*names, tr("Yours")][:count]


def _grid(task: Task, values: Floats, hint: str, tick: Callable[[int], Edit] | None = None) -> Card:
    """A column for each method, and a row for each feature that is a candidate or was chosen."""
    columns = np.union1d(task.columns, np.flatnonzero(values.any(axis=1)))
    values, methods = values[columns], _column_names(values.shape[1])
    votes, own = (part.sum(axis=1) for part in np.hsplit(values, [len(METHODS)]))
    true = np.isin(columns, task.columns[list(task.truth or ())])
    liking = 10 * own + votes + true + np.abs(task.r[columns]) / 100
    # Half the rows go to the favourites, and the others to where the methods disagree.
    importance = 10 * own + votes * (votes.max() - votes) + liking / 100
    importance[np.argsort(-liking, kind="stable")[: MOST_ROWS // 2]] = np.inf
    rows = rows_worth_showing(importance)
    if len(rows) < len(values):
        hint = tr("the most chosen and most disputed of {count}", count=len(values))
    names = marked_names(task.split, columns[rows])

    def click(at: Pointer) -> Edit:
        return tick(int(columns[rows[at.item // len(methods)]])) if tick else {}

    cells = Cells(
        values[rows] * np.where(np.arange(len(methods)) < len(METHODS), 1, -1),
        color=CHOSEN,
        negative=OWN,
        texts=[["✓" if tick else f"{share:.0%}" for share in row] for row in values[rows]],
        name=tr("chosen"),
        row_names=names,
        column_names=methods,
        click=click if tick else None,
    )
    return Card(
        tr("Chosen features"),
        joined(hint, truth_key(task)),
        Plot(grid(cells), Axis.of_names(methods, downward=False), Axis.of_names(names)),
        columns=lambda: {
            tr("feature"): [task.split.names[j] for j in columns],
            **dict(zip(methods, values.T, strict=True)),
        },
        key="features",
    )


def _table(task: Task, figures: Sequence[Figures], subtitle: str) -> Card:
    """Only the test error ranks the methods. Each has minimised its own score."""
    best = winner({i: row[2] for i, row in enumerate(figures) if row}, fine_error)
    names = [*map(method_name, ROWS), tr("Yours")]
    rows: list[Sequence[Span | str]] = []
    for i, row in enumerate(figures):
        if row is None:
            rows.append([names[i], *"––––"])
            continue
        size, score, test, models = row
        errors = (
            cell(score, fine_error, color="muted"),
            cell(test, fine_error, color=CHOSEN if i == best else "ink", bold=i == best),
        )
        rows.append([names[i], cell(size), *errors, cell(models, whole)])
    header = [tr("Method"), tr("Chosen"), tr("Search score"), tr("Test"), tr("Models")]
    advice = tr("scores flatter, so compare test errors")
    if not task.split.has_test:
        advice = tr("scores flatter, and there are no test rows")
    return Card(tr("Results"), subtitle or advice, Table(header, rows), key="results")


def _standing(live: Live[ExhaustiveSearch], own: Choice) -> Card:
    search = live.value
    bars, x, y = histogram(search.spread)
    low, high = x.range or (0, 0)
    marks = [
        bars,
        Rule(x=search.error, color=FLATTERING, width=2, name=tr("best"), legend=True, key="best"),
    ]
    if own.features:
        at = min(max(own.score, low), high)
        marks.append(Rule(x=at, color=OWN, width=2.5, name=tr("yours"), legend=True, key="own"))
    rank = search.rank(own.score)
    if not live.done:
        place = progress_words(search)
    elif not own.features:
        place = tr("tick features to rank your own")
    elif search.scores is None and rank > len(search.leaders):
        place = tr("ranks about {rank} of {total:,}", rank=number(rank, 2), total=search.total)
    else:
        place = tr("ranks {rank:,} of {total:,}", rank=rank, total=search.total)
    if own.features and len(own.features) not in search.best_by_size and live.done:
        (size,) = search.best_by_size
        place = joined(place, tr("all of size {size}", size=size))
    return Card(tr("Your subset"), place, Plot(marks, x, y), key="standing")


def _strips(task: Task, records: dict[Method, Record]) -> Card:
    if not task.split.has_test:
        hold = Button(
            tr("Hold out a quarter"), tr("Set the test share to 0.25."), {"data.test_share": 0.25}
        )
        return Card(
            tr("Test error"),
            "",
            Notice(tr("Comparing methods needs test rows."), [hold]),
            key="splits",
        )
    errors, marks = [records[method].tests for method in METHODS], list[Mark]()
    for row, (method, values) in enumerate(zip(METHODS, errors, strict=True)):
        lanes = row + np.linspace(-0.2, 0.2, SPLITS)[: len(values)]
        marks.append(
            Points(
                values, lanes, 6, color="grey", opacity=0.7, name=method_name(method), key=method
            )
        )
    marks.append(
        Points(
            np.mean(errors, axis=1),
            range(len(METHODS)),
            11,
            "diamond",
            name=tr("mean"),
            key="means",
        )
    )
    plot = Plot(marks, score_axis(task, *errors), Axis.of_names([*map(method_name, METHODS)]))
    return Card(tr("Test error"), tr("a dot per split, ◆ their mean"), plot, key="splits")


def _own_rank(context: Context[Selection]) -> int | None:
    search, own = finished_search(context, task_of(context)), _own(context)
    return search.rank(own.score) if search and own.features else None


def _figure(method: Method, column: int, context: Context[Selection]) -> float | None:
    choice = None if context.settings.repeat else _choice(context, method)
    return choice and choice.figures[column]


def _readings_of(method: Method) -> dict[str, Reading[Selection]]:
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
)
