"""Exhaustive: which subset is best of all, and what does it cost to be sure?"""

import math
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core import limits
from core.messages import Message
from core.selection.cost import estimated_seconds, growth, spelled, subset_count
from core.selection.exhaustive import ExhaustiveSearch, searching_exhaustively
from core.selection.task import Task, testing
from core.studies.selection_methods import membership
from gui.language import tr
from gui.numbers import number, superscript
from gui.spec.cards import Axis, Board, Card, Column, Notice, Plot, Row
from gui.spec.context import Context, Live
from gui.spec.controls import Control, Heading, More
from gui.spec.marks import Band, Cells, Label, Line, Mark, Points, Rule, Zone
from gui.spec.readings import Reading, Value
from gui.spec.view import View
from gui.tabs.selection.controls import candidate_controls, scoring_controls, size_controls
from gui.tabs.selection.scores import (
    CHOSEN,
    FLATTERING,
    fine_error,
    flattering_dot,
    flattering_line,
    grid,
    histogram,
    listed,
    marked_names,
    progress_words,
    rows_note,
    rows_worth_showing,
    score_axis,
    score_formula,
    score_name,
    score_words,
    truth_key,
)
from gui.tabs.selection.settings import Selection, candidate_count, size_of, task_of
from gui.tabs.selection.waiting import duration, finished_search, once_allowed
from gui.tabs.shared.data_controls import source_controls
from gui.tabs.shared.errors import error_dots, error_lines, error_name, error_text
from gui.tabs.shared.phrases import first_few, joined, whole
from gui.tabs.shared.winners import lowest, winner

SHOWN_LEADERS = 6


def controls(context: Context[Selection]) -> list[Control]:
    note, dial = candidate_controls(context)
    width = [it for it in source_controls(context.data) if it.key == "data.source.features"]
    return [
        Heading(tr("Search")),
        *width,
        *size_controls(context),
        *note,
        *scoring_controls(context),
        More(),
        *dial,
    ]


def board(context: Context[Selection]) -> Board:
    task, size = task_of(context), size_of(context)
    live = once_allowed(context, task, 1, searching_exhaustively, task.scorer, size)
    if isinstance(live, Notice):
        layout = Row(_growth(context, task), Card(tr("Every subset"), "", live, key="spread"))
    else:
        pair = _spread(live), _growth(context, task)
        left = Column(*pair)
        if size is None:
            narrow = [replace(card, subtitle="", note=card.subtitle) for card in pair]
            left = Column(_by_size(context, task, live.value), Row(*narrow))
        layout = Row(left, _leaders(context, task, live), shares=(9, 8))
    return Board(layout, r"\mathrm{min}_S \, e(S), \quad " + score_formula(task))


def _by_size(context: Context[Selection], task: Task, search: ExhaustiveSearch) -> Card:
    sizes, best = list(search.best_by_size), search.best_by_size.values()
    scores = [it.error for it in best]
    tests = context.get(testing, task, [it.features for it in best])
    worst = [float(spread.quantiles(1)) for spread in search.spread_by_size.values()]
    size = len(search.features)
    test = tests[sizes.index(size)]
    band = tr("all subsets of that size")
    marks = [
        Band(
            sizes,
            scores,
            worst,
            color=FLATTERING,
            opacity=0.12,
            name=band,
            legend=True,
            key="all-subsets",
        ),
        flattering_line(sizes, scores, score_name(), "score", legend=True),
        *error_lines(sizes, {"test": tests}, legend=True),
        flattering_dot(size, search.error, "best"),
        *error_dots(size, {"test": test}),
    ]
    x = Axis(tr("subset size"), (0, task.scorer.features), whole=True)
    tied = lowest(dict(zip(sizes, scores, strict=True)), fine_error)
    verdict = tr("lowest search score with {size}", size=size)
    if len(tied) > 1:
        verdict = tr("search scores tie at sizes {sizes}", sizes=first_few(tied, 3))
    return Card(
        tr("Best of each size"),
        verdict,
        Plot(marks, x, score_axis(task, scores, tests)),
        key="sizes",
    )


def _spread(live: Live[ExhaustiveSearch]) -> Card:
    search = live.value
    bars, x, y = histogram(search.spread)
    best = Rule(x=search.error, color=FLATTERING, width=2, text=tr("best"), key="best")
    subtitle = progress_words(search)
    if live.done:
        median = tr("median {score}", score=error_text(float(search.spread.quantiles(0.5))))
        subtitle = joined(tr("{count:,} scored", count=search.models), median)
    return Card(tr("Every subset"), subtitle, Plot([bars, best], x, y), key="spread")


def _leaders(context: Context[Selection], task: Task, live: Live[ExhaustiveSearch]) -> Card:
    leaders = live.value.leaders[:SHOWN_LEADERS]
    subsets, scores = [it.features for it in leaders], [it.error for it in leaders]
    tests = context.get(testing, task, subsets)
    chosen = membership(subsets, task.scorer.features)
    rows = rows_worth_showing(chosen.sum(axis=1) + chosen[:, 0])
    names = marked_names(task.split, task.columns[rows])
    places = [f"#{n + 1}" for n in range(len(leaders))]
    marks = grid(
        Cells(chosen[rows], color=CHOSEN, name=tr("chosen"), row_names=names, column_names=places)
    )
    # The two errors head each column, in rows that keep their height however many features follow.
    pitch = (len(rows) + 2) / 22
    heights = -0.5 - 1.7 * pitch, -0.5 - 0.7 * pitch
    unit = _unit_of(scores[0])
    times = f" ×{number(unit)}" if unit != 1 else ""
    heads = [(heights[0], score_name() + times), (heights[1], error_name("test") + times)]
    first = winner(dict(enumerate(scores)), lambda score: fine_error(score / unit))
    for n, (score, test) in enumerate(zip(scores, tests, strict=True)):
        marks += [
            Label(
                fine_error(score / unit),
                n,
                heights[0],
                bold=n == first,
                cell=True,
                color=FLATTERING,
                key="score",
            ),
            Label(fine_error(test / unit), n, heights[1], bold=False, cell=True, key="test"),
        ]
    plot = Plot(
        marks,
        Axis.of_names(places, downward=False),
        Axis("", (len(rows) - 0.4, -0.5 - 2.4 * pitch), ticks=[*heads, *enumerate(names)]),
    )
    title = tr("Best subsets") if live.done else tr("Best so far")
    return Card(
        title,
        joined(
            tr("a tie for first place") if first is None else score_words(scores[0], tests[0]),
            rows_note(task) or truth_key(task),
        ),
        plot,
        columns=lambda: {
            tr("feature"): [score_name(), error_name("test"), *task.names],
            **dict(zip(places, np.vstack([scores, tests, chosen]).T, strict=True)),
        },
        key="leaders",
    )


def _unit_of(error: float) -> float:
    """A power of ten to take out of errors that would be too long for a narrow column."""
    return 1.0 if not error or 1e-4 <= error < 1e6 else 10.0 ** math.floor(math.log10(error))


def _growth(context: Context[Selection], task: Task) -> Card:
    features, size = task.scorer.features, size_of(context)
    count, last = subset_count(features, size), max(60, features + 10)
    widths, counts = growth(last, size)
    top = max(counts[-1], 100.0 * limits.SUBSETS)
    marks: list[Mark] = [
        Zone(y=(limits.SUBSETS, 10 * top), color="vermilion", opacity=0.08, key="limit"),
        Rule(
            y=limits.SUBSETS,
            width=1,
            dash="dashed",
            color="vermilion",
            text=tr("limit"),
            key="limit",
        ),
        Line(widths, counts, name=tr("subsets"), key="count"),
        Points(features, float(count), 11, color=CHOSEN, key="here"),
        Label(f"D = {features}", features, float(count), color=CHOSEN, key="here"),
    ]
    plot = Plot(marks, Axis(tr("features D"), (0, last)), Axis(tr("subsets"), (0.5, top), log=True))
    formula = f"2{superscript(features)}" if size is None else f"C({features}, {size})"
    seconds = context.get(estimated_seconds, task.scorer, size)
    return Card(
        tr("Count"), joined(f"{formula} = {spelled(count)}", duration(seconds)), plot, key="count"
    )


def _count(context: Context[Selection]) -> float:
    return float(subset_count(candidate_count(context), size_of(context)))


def _of_winner(
    value: Callable[[Task, ExhaustiveSearch], Value],
) -> Callable[[Context[Selection]], Value]:
    """A reading of the finished search. There is none while it waits for Start."""

    def read(context: Context[Selection]) -> Value:
        task = task_of(context)
        search = finished_search(context, task)
        return search and value(task, search)

    return read


READINGS: dict[str, Reading[Selection]] = {
    "subsets": Reading(
        Message("the number of subsets"),
        _count,
        lambda count: spelled(int(count)),
        shown_by=("count/here",),
    ),
    "kept": Reading(
        Message("the number of features kept"),
        _of_winner(lambda _, search: len(search.features)),
        whole,
        shown_by=("sizes/best", "sizes/score", "sizes/all-subsets", "leaders/chosen"),
    ),
    "subset": Reading(
        Message("the features kept"),
        _of_winner(lambda task, search: listed(task, search.features)),
        shown_by=("leaders/chosen",),
    ),
    "score": Reading(
        Message("the search score"),
        _of_winner(lambda _, search: search.error),
        fine_error,
        shown_by=("sizes/best", "sizes/score", "spread/best", "leaders/score"),
    ),
    "test_error": Reading(
        Message("the test error"),
        _of_winner(lambda task, search: task.errors(search.features)[1]),
        fine_error,
        shown_by=("sizes/test", "leaders/test"),
    ),
    "test_error_of_mean": Reading(
        Message("the test error with no features"),
        lambda it: task_of(it).errors(())[1],
        fine_error,
        shown_by=("sizes/test",),
    ),
}


VIEW = View(
    "selection.exhaustive",
    Message("Exhaustive"),
    Message("Which subset is the best of all, and what does it cost to be sure?"),
    Selection,
    controls,
    board,
    readings=READINGS,
)
