"""The cards of the Filter view, and the numbers on them."""

from collections.abc import Callable
from dataclasses import replace

import numpy as np

from core.arrays import Bools, Floats, dense_column
from core.selection.filter import line_through, threshold_keeping
from core.selection.nested import (
    FilterCurve,
    testing_filter,
    validating_filter,
    validating_with_leak,
)
from core.selection.task import SelectionTask
from core.work import Work
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.context import Context, Pending
from gui.spec.marks import Bars, Cells, Line, Pointer, Rule, Zone
from gui.spec.scene import Edit
from gui.tabs.selection.ranking import cut, filter_task, kept_count, ranking
from gui.tabs.selection.scores import (
    CHOSEN,
    MOST_ROWS,
    marked_names,
    model_words,
    on_empty_cells,
    optimistic_dot,
    optimistic_line,
    truth_key,
)
from gui.tabs.selection.settings import MOST_CANDIDATES, Selection
from gui.tabs.shared.errors import (
    Kind,
    error_axis,
    error_dots,
    error_lines,
    error_text,
    error_words,
)
from gui.tabs.shared.features import feature_colors
from gui.tabs.shared.phrases import formatted, joined, percent
from gui.tabs.shared.scatter import sample_words, scatter_plot, some_rows
from gui.tabs.shared.shapes import lit_lane, named_bars


def shown_feature(context: Context[Selection]) -> int:
    order = ranking(context)[1].tolist() or [0]
    shown = context.settings.shown
    return shown if shown is not None and shown in order else int(order[0])


def longest_bar(r: Floats) -> float:
    return min(float(np.ceil(20 * np.abs(r).max(initial=0) + 0.2)) / 20, 1)


def correlations_card(context: Context[Selection], task: SelectionTask) -> Card:
    (r, order), (count, threshold) = ranking(context), cut(context)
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
        bars.positions, np.full(len(names), longest_bar(r)), texts=texts, opacity=0, key="bars"
    )
    if context.settings.rule == "threshold":
        dropped = Zone(x=(0, threshold), color="grey", opacity=0.12)
        text = f"θ = {number(threshold)}"
        rule = Rule(x=threshold, text=text, drag=lambda at: {"threshold": round(at.x, 3)})
    else:
        dropped = Zone(y=(count - 0.5, MOST_CANDIDATES), color="grey", opacity=0.12)
        rule = Rule(y=count - 0.5, text=f"M = {count}", drag=lambda at: {"top": at.y + 0.5})
    label = tr(
        "|r|, the strength of the correlation with {target}", target=task.split.dataset.target_name
    )
    lit = [] if context.settings.leak else lit_lane(columns, shown_feature(context))
    plot = Plot(
        [values_column, *lit, replace(dropped, key="cut"), bars, replace(rule, key="cut")],
        Axis(label, (0, 1.18 * longest_bar(r))),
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


def errors_card(context: Context[Selection], task: SelectionTask) -> Card:
    (r, order), count = ranking(context), kept_count(context)
    tested, validated = context.get(testing_filter, task), context.get(validating_filter, task)

    def move(at: Pointer) -> Edit:
        top = min(max(round(at.x), 0), len(order))
        return {"top": top, "threshold": threshold_keeping(r, top)}

    (train, test), is_tested = _errors_so_far(context, tested)
    (_, validation), is_validated = _errors_so_far(context, validated)
    is_exact = is_tested and is_validated
    here: dict[Kind, float] = {"train": train, "held-out": validation, "test": test}
    lines = [
        *error_lines(tested.sizes, {"train": tested.train}),
        *error_lines(validated.sizes, {"held-out": validated.held_out}),
        *error_lines(tested.sizes, {"test": tested.held_out}),
    ]
    dots, note = error_dots(count, here), None
    if context.settings.leak:
        leaky = context.get(validating_with_leak, task)
        (_, error), is_known = _errors_so_far(context, leaky)
        lines.append(
            optimistic_line(leaky.sizes, leaky.held_out, tr("leaky"), "leaky", named_at="end")
        )
        dots.insert(0, optimistic_dot(count, error, "leaky"))
        text = error_text(error) if is_known else "…"
        note = tr("leaky {error}: ranked before the rows were held out", error=text)
    elif task.loss.classifies:
        text = percent(accuracy(context)) if is_exact else "…"
        right = tr("test accuracy {share}", share=text) if task.split.has_test else ""
        note = joined(right, model_words(task))
    x = Axis(tr("features kept"), (0, len(order)), whole=True)
    # Errors soar as M nears the number of rows, and would flatten the part that matters.
    y = error_axis(
        tested.train,
        validated.held_out,
        tested.held_out,
        ceiling=2 * task.scorer.baseline,
        loss=task.loss,
    )
    plot = Plot([*lines, Rule(x=count, drag=move, key="cut"), *dots], x, y, drag=move)
    subtitle = error_words(here) if is_exact else "…"
    return Card(tr("Error"), subtitle, plot, note, key="errors")


def _errors_so_far(
    context: Context[Selection], curve: FilterCurve
) -> tuple[tuple[float, float], bool]:
    """The errors at the cut, and whether they are exact.

    A size that the curve skipped takes fits of its own. A draft puts its dots on the drawn lines,
    and prints no numbers.
    """
    count = kept_count(context)
    if count in curve.sizes or not context.drafts():
        return context.get(FilterCurve.measuring, curve, count), True
    train, held_out = (np.interp(count, curve.sizes, it) for it in (curve.train, curve.held_out))
    return (float(train), float(held_out)), False


def folds_card(context: Context[Selection], task: SelectionTask) -> Card:
    """Which of the kept features each fold keeps too, when it ranks without its held-out rows."""
    (_, order), count = ranking(context), kept_count(context)
    kept = _kept_by_fold(context)
    columns = order[:MOST_ROWS]
    folds = [tr("round {number}", number=fold + 1) for fold in range(len(kept))]
    cells = Cells(
        kept[:, :MOST_ROWS].astype(float),
        color=CHOSEN,
        name=tr("chosen"),
        row_names=folds,
        column_names=marked_names(task.split, columns),
    )
    places = [(float(i), str(i + 1)) for i in range(len(columns)) if i == 0 or i % 5 == 4]
    x = Axis(tr("rank on all the training rows"), (-0.6, len(columns) - 0.4), ticks=places)
    plot = Plot([*on_empty_cells(cells), Rule(x=count - 0.5, key="cut")], x, Axis.of_names(folds))
    shared = number(shared_count(context))
    subtitle = tr("on average {shared} of the top {count}", shared=shared, count=count)
    return Card(tr("What each fold keeps"), subtitle, plot, key="folds")


def scatter_card(context: Context[Selection], task: SelectionTask) -> Card:
    split, column = context.split, shown_feature(context)
    x, t = context.get(dense_column, split.dataset.X, column)[split.train_rows], split.y
    rows, labels = some_rows(len(t)), (split.names[column], split.dataset.target_name)
    color = feature_colors(context).get(column, "muted")
    plot = scatter_plot(x[rows], t[rows], labels, line_through(x, t), color=color, name=tr("train"))
    if task.loss.classifies:
        plot = replace(plot, marks=[plot.marks[0], _probability(context, task, column, x)])
    subtitle = joined(f"r = {fixed(task.r[column])}", sample_words(len(t)))
    return Card(tr("One feature alone"), subtitle, plot, key="scatter")


def _probability(context: Context[Selection], task: SelectionTask, column: int, x: Floats) -> Line:
    """The logistic regression on this feature alone, over its raw values `x`."""
    model = context.get(SelectionTask.model, task, (int(np.searchsorted(task.columns, column)),))
    raw = np.linspace(x.min(), x.max(), 100)
    scaled = (raw - task.split.offset[column]) / task.split.scale[column]
    return Line(raw, model.predict(scaled[:, None]), name=tr("probability"), key="fit")


def _exact_errors(
    context: Context[Selection], tracing: Callable[[SelectionTask], Work[FilterCurve]]
) -> tuple[float, float]:
    errors, is_exact = _errors_so_far(context, context.get(tracing, filter_task(context)))
    if not is_exact:
        raise Pending
    return errors


def accuracy(context: Context[Selection]) -> float:
    task = filter_task(context)
    _exact_errors(context, testing_filter)  # it takes the same fit, so it waits when they do
    return context.get(SelectionTask.accuracy, task, task.ranking[: kept_count(context)])


def training_error(context: Context[Selection]) -> float:
    return _exact_errors(context, testing_filter)[0]


def error_on_test_rows(context: Context[Selection]) -> float:
    return _exact_errors(context, testing_filter)[1]


def validation_error(context: Context[Selection]) -> float:
    return _exact_errors(context, validating_filter)[1]


def leaky_error(context: Context[Selection]) -> float:
    return _exact_errors(context, validating_with_leak)[1]


def _kept_by_fold(context: Context[Selection]) -> Bools:
    """A row per fold, which says of each feature in the order of |r| whether the fold keeps it."""
    (_, order), count = ranking(context), kept_count(context)
    rankings = context.get(validating_filter, filter_task(context)).rankings
    return np.array([np.isin(order, ranking[:count]) for ranking in rankings])


def shared_count(context: Context[Selection]) -> float:
    return float(_kept_by_fold(context)[:, : kept_count(context)].sum(axis=1).mean())
