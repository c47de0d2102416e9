"""The cards of an exhaustive search, finished or not."""

import math
from functools import partial

import numpy as np

from core import limits
from core.arrays import Floats
from core.selection.cost import estimated_seconds, growth, spelled, subset_count
from core.selection.exhaustive import ExhaustiveSearch
from core.selection.task import SelectionTask, testing
from core.studies.selection_methods import membership
from gui.language import tr
from gui.numbers import number, superscript
from gui.spec.cards import Axis, Card, Plot
from gui.spec.context import Context, Live
from gui.spec.marks import Band, Cells, Label, Line, Mark, Points, Rule, Zone
from gui.tabs.selection.long_search import duration
from gui.tabs.selection.scores import (
    CHOSEN,
    OPTIMISTIC,
    fine_error,
    histogram,
    listed,
    marked_names,
    on_empty_cells,
    optimistic_dot,
    optimistic_line,
    progress_words,
    rows_note,
    rows_worth_showing,
    score_axis,
    score_digits,
    score_name,
    score_text,
    score_words,
    truth_key,
)
from gui.tabs.selection.settings import Selection, size_of
from gui.tabs.shared.errors import error_dots, error_lines, error_name, error_text
from gui.tabs.shared.phrases import first_few, joined
from gui.tabs.shared.winners import lowest

SHOWN_LEADERS = 6


def sizes_card(context: Context[Selection], task: SelectionTask, search: ExhaustiveSearch) -> Card:
    sizes, best = list(search.best_by_size), list(search.best_by_size.values())
    errors, scores, size = (
        [it.error for it in best],
        [it.score for it in best],
        len(search.features),
    )
    marks: list[Mark] = [
        optimistic_line(sizes, scores, score_name(task), "score", legend=True),
        optimistic_dot(size, search.score, "best"),
    ]
    tied = lowest(dict(zip(sizes, errors, strict=True)), partial(score_text, task))
    if task.scorer.criterion:
        names = [listed(task, it.features, 200) for it in best]
        marks.append(
            Points(sizes, scores, 7, color=OPTIMISTIC, name=tr("best"), names=names, key="score")
        )
        y = score_axis(task, _near_the_best(np.array(errors)))
        verdict = tr("{score} is best at size {size}", score=score_name(task), size=size)
    else:
        tests = context.get(testing, task, [it.features for it in best])
        marks = [
            _band(search),
            *marks,
            *error_lines(sizes, {"test": tests}, legend=True),
            *error_dots(size, {"test": tests[sizes.index(size)]}),
        ]
        y, verdict = (
            score_axis(task, errors, tests),
            tr("lowest search score with {size}", size=size),
        )
    if len(tied) > 1:
        verdict = tr("search scores tie at sizes {sizes}", sizes=first_few(tied, 3))
    x = Axis(tr("subset size"), (0, task.scorer.features), whole=True)
    return Card(tr("Best of each size"), verdict, Plot(marks, x, y), key="sizes")


def _band(search: ExhaustiveSearch) -> Band:
    """From the best subset of each size to the worst that has been scored."""
    best, seen = search.best_by_size, search.distribution_by_size
    worst = [float(seen[M].quantiles(1)) if M in seen else it.error for M, it in best.items()]
    lows, name = [it.error for it in best.values()], tr("all subsets of that size")
    return Band(
        list(best),
        lows,
        worst,
        color=OPTIMISTIC,
        opacity=0.12,
        name=name,
        legend=True,
        key="all-subsets",
    )


def _near_the_best(errors: Floats) -> Floats:
    """The errors to make room for. Those of the smallest subsets would flatten the optimum."""
    best = int(errors.argmin())
    if best == len(errors) - 1:
        return errors
    rise = errors[best:].max() - errors[best]
    return errors.clip(max=max(errors[best] + 3 * rise, errors[max(best - 2, 0)]))


def distribution_card(task: SelectionTask, live: Live[ExhaustiveSearch]) -> Card:
    search = live.value
    bars, x, y = histogram(task, search.distribution)
    best = Rule(x=search.score, color=OPTIMISTIC, width=2, text=tr("best"), key="best")
    subtitle = progress_words(search)
    if live.done:
        middle = float(search.distribution.quantiles(0.5))
        median = tr(
            "median {score}",
            score=number(task.scorer.score(middle))
            if task.scorer.criterion
            else error_text(middle),
        )
        subtitle = joined(tr("{count:,} scored", count=search.models), median)
    return Card(tr("Every subset"), subtitle, Plot([bars, best], x, y), key="spread")


def leaders_card(
    context: Context[Selection], task: SelectionTask, live: Live[ExhaustiveSearch]
) -> Card:
    leaders = live.value.leaders[:SHOWN_LEADERS]
    subsets, scores = [it.features for it in leaders], [it.score for it in leaders]
    tests = context.get(testing, task, subsets)
    chosen = membership(subsets, task.scorer.features)
    rows = rows_worth_showing(chosen.sum(axis=1) + chosen[:, 0])
    names = marked_names(task.split, task.columns[rows])
    places = [f"#{n + 1}" for n in range(len(leaders))]
    marks = on_empty_cells(
        Cells(chosen[rows], color=CHOSEN, name=tr("chosen"), row_names=names, column_names=places)
    )
    # The two errors head each column, in rows that keep their height however many features follow.
    pitch = (len(rows) + 2) / 22
    heights = -0.5 - 1.7 * pitch, -0.5 - 0.7 * pitch
    unit, test_unit = (
        _unit_of(scores[0]),
        _unit_of(tests[0] if task.scorer.criterion else scores[0]),
    )
    heads = [
        (heights[0], score_name(task) + _times(unit)),
        (heights[1], error_name("test") + _times(test_unit)),
    ]
    digits = (
        partial(error_text, digits=5) if task.scorer.criterion and unit != 1 else score_digits(task)
    )
    texts = [digits(score / unit) for score in scores]
    tie = texts[0] in texts[1:]
    for n, (text, test) in enumerate(zip(texts, tests, strict=True)):
        marks += [
            Label(
                text, n, heights[0], bold=not (n or tie), cell=True, color=OPTIMISTIC, key="score"
            ),
            Label(fine_error(test / test_unit), n, heights[1], bold=False, cell=True, key="test"),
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
            tr("a tie for first place") if tie else score_words(task, leaders[0].error, tests[0]),
            rows_note(task) or truth_key(task),
        ),
        plot,
        columns=lambda: {
            tr("feature"): [score_name(task), error_name("test"), *task.names],
            **dict(zip(places, np.vstack([scores, tests, chosen]).T, strict=True)),
        },
        key="leaders",
    )


def _unit_of(error: float) -> float:
    """A power of ten to take out of errors that would be too long for a narrow column."""
    return 10.0 ** math.floor(math.log10(error)) if error >= 1e6 or 0 < error < 1e-4 else 1.0


def _times(unit: float) -> str:
    return f" ×{number(unit)}" if unit != 1 else ""


def count_card(context: Context[Selection], task: SelectionTask) -> Card:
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
            text=tr("this app's limit"),
            key="limit",
        ),
        Line(widths, counts, name=tr("subsets"), key="count"),
        Points(features, float(count), 11, color=CHOSEN, key="here"),
        Label(f"D = {features}", features, float(count), color=CHOSEN, key="here"),
    ]
    plot = Plot(marks, Axis(tr("features D"), (0, last)), Axis(tr("subsets"), (0.5, top), log=True))
    formula = f"2{superscript(features)}" if size is None else f"C({features}, {size})"
    seconds = context.get(estimated_seconds, task.squared_scorer, size)
    return Card(
        tr("Count"), joined(f"{formula} = {spelled(count)}", duration(seconds)), plot, key="count"
    )
