"""Filter: which features are correlated with the target, and is that enough to choose by?"""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.arrays import Bools, Floats, Ints, dense_column
from core.data.split import Split
from core.messages import Message
from core.selection.filter import by_strength, count_above, line_through, pearson, threshold_keeping
from core.selection.nested import (
    FilterCurve,
    testing_filter,
    validating_filter,
    validating_with_leak,
)
from core.selection.task import Task
from core.work import Work
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row
from gui.spec.context import Context
from gui.spec.controls import Check, Choice, Control, Heading, More, Slider
from gui.spec.marks import Bars, Cells, Pointer, Rule, Zone
from gui.spec.readings import Reading
from gui.spec.scene import Edit
from gui.spec.view import View
from gui.tabs.selection.controls import scoring_controls, size_slider
from gui.tabs.selection.scores import (
    CHOSEN,
    MOST_ROWS,
    flattering_dot,
    flattering_line,
    grid,
    marked_names,
    truth_key,
)
from gui.tabs.selection.settings import MOST_CANDIDATES, Selection, task_of
from gui.tabs.shared.errors import (
    Kind,
    error_axis,
    error_dots,
    error_lines,
    error_text,
    error_words,
)
from gui.tabs.shared.features import feature_colors
from gui.tabs.shared.phrases import formatted, joined, whole
from gui.tabs.shared.scatter import sample_words, scatter_plot, some_rows
from gui.tabs.shared.shapes import lit_lane, named_bars


def controls(context: Context[Selection]) -> list[Control]:
    (r, order), (count, threshold) = context.get(_ranked, context.split), _cut(context)
    dials = {
        "threshold": Slider(
            "threshold",
            tr("Threshold θ"),
            tr("A feature is kept if its correlation is larger than this, in either sign."),
            value=threshold,
            span=(0, _reach(r)),
        ),
        "top": size_slider("top", count, len(order)),
    }
    shown = Choice(
        "shown",
        tr("Scatter of"),
        tr("The feature to plot against the target. A click on its bar also picks it."),
        [(j, context.split.names[j]) for j in order.tolist()],
        value=_shown(context),
    )
    return [
        Heading(tr("Filter")),
        Choice(
            "rule",
            tr("Keep by"),
            tr("Keep every feature past a threshold, or a fixed number of the strongest."),
            [("threshold", tr("Threshold")), ("top", tr("Top M"))],
            change=lambda rule: {"rule": rule, "threshold": threshold, "top": count},
        ),
        dials[context.settings.rule],
        Check(
            "leak",
            tr("Show the leak"),
            tr(
                "Also validate the wrong way: rank on all the training rows first, so that the "
                "held-out rows help to choose the features."
            ),
        ),
        *([] if context.settings.leak else [shown]),
        More(),
        *scoring_controls(context),
    ]


def board(context: Context[Selection]) -> Board:
    task = _task(context)
    if context.settings.leak:
        right = Column(_errors(context, task), _folds(context, task), shares=(5, 3))
    else:
        right = Column(_errors(context, task), _scatter(context, task))
    return Board(
        Row(_correlations(context, task), right),
        formula=r"r = \sum_n (x_n - \bar{x})(t_n - \bar{t}) \, / \, (N \sigma_x \sigma_t)",
    )


def _ranked(split: Split) -> tuple[Floats, Ints]:
    """The strongest correlations, with one more than can be kept, and whose they are."""
    r = pearson(split.X, split.y)
    order = by_strength(r)[: MOST_CANDIDATES + 1]
    return r[order], order[:MOST_CANDIDATES]


def _cut(context: Context[Selection]) -> tuple[int, float]:
    """How many features are kept, and the threshold. One is set and the other follows from it."""
    settings, (r, order) = context.settings, context.get(_ranked, context.split)
    if settings.rule == "threshold" and settings.threshold is not None:
        return min(count_above(r, settings.threshold), len(order)), settings.threshold
    count = min((len(order) + 2) // 3, 15)
    if settings.rule == "top" and settings.top is not None:
        count = min(settings.top, len(order))
    threshold = threshold_keeping(r, count)
    return count if settings.rule == "top" else count_above(r, threshold), threshold


def _shown(context: Context[Selection]) -> int:
    order = context.get(_ranked, context.split)[1].tolist() or [0]
    shown = context.settings.shown
    return shown if shown is not None and shown in order else int(order[0])


def _reach(r: Floats) -> float:
    return min(float(np.ceil(20 * np.abs(r).max(initial=0) + 0.2)) / 20, 1)


def _correlations(context: Context[Selection], task: Task) -> Card:
    (r, order), (count, threshold) = context.get(_ranked, context.split), _cut(context)
    colors, names = feature_colors(context), marked_names(task.split, order[:MOST_ROWS])
    columns, values = order[: len(names)].tolist(), r[: len(names)]
    bars = named_bars(
        names,
        np.abs(values),
        colors=[colors.get(j, "muted") if i < count else "faint" for i, j in enumerate(columns)],
        name="|r|",
        key="bars",
        click=None if context.settings.leak else lambda at: {"shown": columns[at.item]},
    )
    # The signed values stand in a column of their own, where the threshold never crosses them.
    texts = [formatted(value, "+.2f") for value in values]
    values_column = Bars(
        bars.positions, np.full(len(names), _reach(r)), texts=texts, opacity=0, key="bars"
    )
    if context.settings.rule == "threshold":
        dropped = Zone(x=(0, threshold), color="grey", opacity=0.12)
        text = f"θ = {number(threshold)}"
        cut = Rule(x=threshold, text=text, drag=lambda at: {"threshold": round(at.x, 3)})
    else:
        dropped = Zone(y=(count - 0.5, MOST_CANDIDATES), color="grey", opacity=0.12)
        cut = Rule(y=count - 0.5, text=f"M = {count}", drag=lambda at: {"top": at.y + 0.5})
    label = tr(
        "|r|, the strength of the correlation with {target}", target=task.split.dataset.target_name
    )
    lit = [] if context.settings.leak else lit_lane(columns, _shown(context))
    plot = Plot(
        [values_column, *lit, replace(dropped, key="cut"), bars, replace(cut, key="cut")],
        Axis(label, (0, 1.18 * _reach(r))),
        Axis("", (len(names) - 0.4, -0.6 - len(names) / 25), ticks=tuple(enumerate(names))),
    )
    features = len(task.r)
    kept = tr("{count} of {features:,} kept", count=count, features=features)
    if count == MOST_CANDIDATES < features:
        kept = tr("{count} kept, the most that are fitted", count=count)
    part = tr("the strongest {count} are drawn", count=len(names)) if len(names) < features else ""
    return Card(
        tr("Correlations"),
        joined(kept, part or truth_key(task)),
        plot,
        columns=lambda: {
            tr("feature"): context.split.names,
            "r": task.r,
            tr("kept"): np.isin(np.arange(features), order[:count]).astype(int),
        },
        key="correlations",
    )


def _errors(context: Context[Selection], task: Task) -> Card:
    (r, order), (count, _) = context.get(_ranked, context.split), _cut(context)
    tested, validated = context.get(testing_filter, task), context.get(validating_filter, task)

    def move(at: Pointer) -> Edit:
        top = min(max(round(at.x), 0), len(order))
        return {"top": top, "threshold": threshold_keeping(r, top)}

    here: dict[Kind, float] = {
        "train": _train(context),
        "held-out": _validation(context),
        "test": _test(context),
    }
    lines = [
        *error_lines(tested.sizes, {"train": tested.train}),
        *error_lines(validated.sizes, {"held-out": validated.held_out}),
        *error_lines(tested.sizes, {"test": tested.held_out}),
    ]
    dots, note = error_dots(count, here), None
    if context.settings.leak:
        leaky = context.get(validating_with_leak, task)
        error = _leaky(context)
        lines.append(
            flattering_line(leaky.sizes, leaky.held_out, tr("leaky"), "leaky", named_at="end")
        )
        dots.insert(0, flattering_dot(count, error, "leaky"))
        note = tr("leaky {error}: ranked before the rows were held out", error=error_text(error))
    x = Axis(tr("features kept"), (0, len(order)), whole=True)
    # Errors soar as M nears the number of rows, and would flatten the part that matters.
    y = error_axis(
        tested.train, validated.held_out, tested.held_out, ceiling=2 * task.scorer.variance
    )
    plot = Plot([*lines, Rule(x=count, drag=move, key="cut"), *dots], x, y, drag=move)
    return Card(tr("Error"), error_words(here), plot, note, key="errors")


def _folds(context: Context[Selection], task: Task) -> Card:
    """Which of the kept features each fold keeps too, when it ranks without its held-out rows."""
    (_, order), (count, _) = context.get(_ranked, context.split), _cut(context)
    kept = _kept_by_fold(context)
    columns = order[:MOST_ROWS]
    folds = [tr("fold {number}", number=fold + 1) for fold in range(len(kept))]
    cells = Cells(
        kept[:, :MOST_ROWS].astype(float),
        color=CHOSEN,
        name=tr("chosen"),
        row_names=folds,
        column_names=marked_names(task.split, columns),
    )
    places = [(float(i), str(i + 1)) for i in range(len(columns)) if i == 0 or i % 5 == 4]
    x = Axis(tr("rank on all the training rows"), (-0.6, len(columns) - 0.4), ticks=places)
    plot = Plot([*grid(cells), Rule(x=count - 0.5, key="cut")], x, Axis.of_names(folds))
    shared = number(_shared(context))
    subtitle = tr("on average {shared} of the top {count}", shared=shared, count=count)
    return Card(tr("What each fold keeps"), subtitle, plot, key="folds")


def _scatter(context: Context[Selection], task: Task) -> Card:
    split, column = context.split, _shown(context)
    x, t = context.get(dense_column, split.dataset.X, column)[split.train_rows], split.y
    rows, labels = some_rows(len(t)), (split.names[column], split.dataset.target_name)
    color = feature_colors(context).get(column, "muted")
    plot = scatter_plot(x[rows], t[rows], labels, line_through(x, t), color=color, name=tr("train"))
    subtitle = joined(f"r = {fixed(task.r[column])}", sample_words(len(t)))
    return Card(tr("One feature alone"), subtitle, plot, key="scatter")


def _task(context: Context[Selection]) -> Task:
    return task_of(context, MOST_CANDIDATES)


def _errors_at_cut(
    context: Context[Selection], tracing: Callable[[Task], Work[FilterCurve]]
) -> tuple[float, float]:
    return context.get(FilterCurve.at, context.get(tracing, _task(context)), _cut(context)[0])


def _train(context: Context[Selection]) -> float:
    return _errors_at_cut(context, testing_filter)[0]


def _test(context: Context[Selection]) -> float:
    return _errors_at_cut(context, testing_filter)[1]


def _validation(context: Context[Selection]) -> float:
    return _errors_at_cut(context, validating_filter)[1]


def _leaky(context: Context[Selection]) -> float:
    return _errors_at_cut(context, validating_with_leak)[1]


def _kept_by_fold(context: Context[Selection]) -> Bools:
    """A row per fold, which says of each feature in the order of |r| whether the fold keeps it."""
    (_, order), (count, _) = context.get(_ranked, context.split), _cut(context)
    rankings = context.get(validating_filter, _task(context)).rankings
    return np.array([np.isin(order, ranking[:count]) for ranking in rankings])


def _shared(context: Context[Selection]) -> float:
    return float(_kept_by_fold(context)[:, : _cut(context)[0]].sum(axis=1).mean())


def _best_size(context: Context[Selection]) -> int:
    curve = context.get(validating_filter, _task(context))
    return int(curve.sizes[curve.held_out.argmin()])


READINGS: dict[str, Reading[Selection]] = {
    "kept": Reading(
        Message("the number of features kept"),
        lambda it: _cut(it)[0],
        whole,
        shown_by=("correlations/cut", "errors/cut"),
    ),
    "threshold": Reading(
        Message("the threshold θ"), lambda it: _cut(it)[1], shown_by=("correlations/cut",)
    ),
    "strongest": Reading(
        Message("the feature with the largest |r|"),
        lambda it: _task(it).names[_task(it).ranking[0]],
        shown_by=("correlations",),
    ),
    "r": Reading(
        Message("the correlation in the scatter plot"),
        lambda it: float(_task(it).r[_shown(it)]),
        fixed,
        shown_by=("correlations/bars",),
    ),
    "train_error": Reading(
        Message("the training error"), _train, error_text, shown_by=("errors/train",)
    ),
    "validation_error": Reading(
        Message("the validation error"), _validation, error_text, shown_by=("errors/validation",)
    ),
    "test_error": Reading(Message("the test error"), _test, error_text, shown_by=("errors/test",)),
    "leaky_error": Reading(
        Message("the validation error with the leak"),
        _leaky,
        error_text,
        shown_by=("errors/leaky",),
    ),
    "best_size": Reading(
        Message("the size with the lowest validation error"),
        _best_size,
        whole,
        shown_by=("errors/validation",),
    ),
    "shared": Reading(
        Message("how many of the kept features a fold keeps too"),
        _shared,
        shown_by=("folds/chosen",),
    ),
}


VIEW = View(
    "selection.filter",
    Message("Filter"),
    Message("Which features are correlated with the target, and how well do they predict it?"),
    Selection,
    controls,
    board,
    readings=READINGS,
)
