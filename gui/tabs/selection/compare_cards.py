"""The cards that set the methods side by side."""

from collections.abc import Callable, Sequence

import numpy as np

from core.arrays import Floats
from core.selection.exhaustive import ExhaustiveSearch
from core.selection.task import SelectionTask
from core.studies.selection_methods import (
    METHODS,
    Repeats,
    Selected,
    SelectionMethod,
)
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Notice, Plot, Span, Table
from gui.spec.colors import Color
from gui.spec.context import Live
from gui.spec.controls import Button
from gui.spec.marks import Cells, Mark, Pointer, Points, Rule
from gui.spec.scene import Edit
from gui.tabs.selection.scores import (
    CHOSEN,
    MOST_ROWS,
    OPTIMISTIC,
    errors_axis,
    fine_error,
    histogram,
    marked_names,
    method_name,
    on_empty_cells,
    progress_words,
    rows_worth_showing,
    score_digits,
    score_heading,
    truth_key,
)
from gui.tabs.shared.phrases import cell, joined, whole
from gui.tabs.shared.winners import winner

SPLITS = 20
OWN: Color = "orange"
ROWS: tuple[SelectionMethod, ...] = (*METHODS, "mean")  # of the table

# A method's number of features, score, test error and number of models; None until it has run.
Figures = Sequence[float] | None


def _column_names(count: int) -> list[str]:
    names = [tr("Scan") if method == "scan" else method_name(method) for method in METHODS]
    return [*names, tr("Yours")][:count]


def features_card(
    task: SelectionTask, values: Floats, subtitle: str, tick: Callable[[int], Edit] | None = None
) -> Card:
    """A column for each method, and a row for each feature that is a candidate or was chosen."""
    columns = np.union1d(task.columns, np.flatnonzero(values.any(axis=1)))
    values, methods = values[columns], _column_names(values.shape[1])
    votes, own = (part.sum(axis=1) for part in np.hsplit(values, [len(METHODS)]))
    true = np.isin(columns, task.columns[list(task.truth or ())])
    popularity = 10 * own + votes + true + np.abs(task.r[columns]) / 100
    # Half the rows go to the favourites, and the others to where the methods disagree.
    importance = 10 * own + votes * (votes.max() - votes) + popularity / 100
    importance[np.argsort(-popularity, kind="stable")[: MOST_ROWS // 2]] = np.inf
    rows = rows_worth_showing(importance)
    if len(rows) < len(values):
        subtitle = tr("the most chosen and most disputed of {count}", count=len(values))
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
        joined(subtitle, truth_key(task)),
        Plot(on_empty_cells(cells), Axis.of_names(methods, downward=False), Axis.of_names(names)),
        columns=lambda: {
            tr("feature"): [task.split.names[j] for j in columns],
            **dict(zip(methods, values.T, strict=True)),
        },
        key="features",
    )


def results_card(task: SelectionTask, figures: Sequence[Figures], subtitle: str) -> Card:
    """Only the test error ranks the methods. Each has minimised its own score."""
    best = winner({i: row[2] for i, row in enumerate(figures) if row}, fine_error)
    names = [*map(method_name, ROWS), tr("Yours")]
    rows: list[Sequence[Span | str]] = []
    for i, row in enumerate(figures):
        if row is None:
            rows.append([names[i], *"––––"])
            continue
        size, score, test, models = row
        # The lasso is always chosen by cross-validation, whose error is not in a criterion's units.
        apart = task.scorer.criterion and i == ROWS.index("lasso")
        errors = (
            "–" if apart else cell(score, score_digits(task), color="muted"),
            cell(test, fine_error, color=CHOSEN if i == best else "ink", bold=i == best),
        )
        rows.append([names[i], cell(size), *errors, cell(models, whole)])
    header = [tr("Method"), tr("Chosen"), score_heading(task), tr("Test"), tr("Models")]
    advice = tr("scores flatter, so compare test errors")
    if not task.split.has_test:
        advice = tr("scores flatter, and there are no test rows")
    return Card(tr("Results"), subtitle or advice, Table(header, rows), key="results")


def standing_card(task: SelectionTask, live: Live[ExhaustiveSearch], own: Selected) -> Card:
    search = live.value
    bars, x, y = histogram(task, search.distribution)
    low, high = x.range or (0, 0)
    marks = [
        bars,
        Rule(x=search.score, color=OPTIMISTIC, width=2, name=tr("best"), legend=True, key="best"),
    ]
    if own.features:
        at = min(max(own.score, low), high)
        marks.append(Rule(x=at, color=OWN, width=2.5, name=tr("yours"), legend=True, key="own"))
    rank, hint = search.rank(own.error), ""
    if not live.done:
        place = progress_words(search)
    elif not own.features:
        place, hint = "", tr("tick features to rank your own")
    elif search.errors is None and rank > len(search.leaders):
        place = tr("ranks about {rank} of {total:,}", rank=number(rank, 2), total=search.total)
    else:
        place = tr("ranks {rank:,} of {total:,}", rank=rank, total=search.total)
    if own.features and len(own.features) not in search.best_by_size and live.done:
        (size,) = search.best_by_size
        place = joined(place, tr("all of size {size}", size=size))
    return Card(tr("Your subset"), place, Plot(marks, x, y), key="standing", hint=hint)


def splits_card(task: SelectionTask, records: dict[SelectionMethod, Repeats]) -> Card:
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
    plot = Plot(marks, errors_axis(task, *errors), Axis.of_names([*map(method_name, METHODS)]))
    return Card(tr("Test error"), tr("a dot per split, ◆ their mean"), plot, key="splits")
