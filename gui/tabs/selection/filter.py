"""Filter: which features are correlated with the target, and is that enough to choose by?"""

import numpy as np

from core.arrays import Floats, Ints
from core.data.split import Split
from core.messages import Message
from core.selection.filter import (
    by_strength,
    count_above,
    dense_column,
    line_through,
    pearson,
    threshold_keeping,
)
from core.selection.nested import top_errors, tracing_filter
from core.selection.task import Task
from gui.language import tr
from gui.numbers import fixed, number
from gui.scenes.scene import Edit
from gui.solving.context import Context
from gui.tabs.selection.controls import scoring_controls, size_slider
from gui.tabs.selection.parts import MOST_ROWS, marked_names, score_axis, truth_key
from gui.tabs.selection.settings import MOST_CANDIDATES, Selection, task_of
from gui.views.cards import Axis, Board, Card, Column, Plot, Row
from gui.views.controls import Choice, Control, Heading, More, Slider
from gui.views.errors import Kind, error_dots, error_lines, error_words
from gui.views.features import feature_colors
from gui.views.marks import Bars, Pointer, Rule, Zone
from gui.views.scatter import sample_words, scatter_plot, some_rows
from gui.views.shapes import lit_lane, named_bars
from gui.views.view import View
from gui.views.words import formatted, joined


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
        Choice(
            "shown",
            tr("Scatter of"),
            tr("The feature to plot against the target. A click on its bar also picks it."),
            [(j, context.split.names[j]) for j in order.tolist()],
            value=_shown(context),
        ),
        More(),
        *scoring_controls(context),
    ]


def board(context: Context[Selection]) -> Board:
    task = task_of(context, MOST_CANDIDATES)
    return Board(
        Row(_correlations(context, task), Column(_errors(context, task), _scatter(context, task))),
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
    colors, all_names = feature_colors(context), marked_names(task)
    names = [all_names[j] for j in task.ranking[:MOST_ROWS]]
    columns, values = order[: len(names)].tolist(), r[: len(names)]
    bars = named_bars(
        names,
        np.abs(values),
        colors=[colors.get(j, "muted") if i < count else "faint" for i, j in enumerate(columns)],
        name="|r|",
        click=lambda at: {"shown": columns[at.item]},
    )
    # The signed values stand in a column of their own, where the threshold never crosses them.
    texts = [formatted(value, "+.2f") for value in values]
    values_column = Bars(bars.positions, np.full(len(names), _reach(r)), texts=texts, opacity=0)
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
    plot = Plot(
        [values_column, *lit_lane(columns, _shown(context)), dropped, bars, cut],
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
    )


def _errors(context: Context[Selection], task: Task) -> Card:
    curve, (count, _) = context.get(tracing_filter, task), _cut(context)
    r, order = context.get(_ranked, context.split)
    train, score, test = curve.at(count) or context.get(top_errors, task, count)

    def move(at: Pointer) -> Edit:
        top = min(max(round(at.x), 0), len(order))
        return {"top": top, "threshold": threshold_keeping(r, top)}

    curves: dict[Kind, Floats] = {"train": curve.train, "score": curve.score, "test": curve.test}
    here: dict[Kind, float] = {"train": train, "score": score, "test": test}
    marks = [*error_lines(curve.sizes, curves), Rule(x=count, drag=move), *error_dots(count, here)]
    x = Axis(tr("features kept"), (0, len(order)), whole=True)
    plot = Plot(marks, x, score_axis(task, *curves.values()), drag=move)
    return Card(tr("Error"), error_words(here), plot)


def _scatter(context: Context[Selection], task: Task) -> Card:
    split, column = context.split, _shown(context)
    x, t = context.get(dense_column, split.dataset.X, column)[split.train_rows], split.y
    rows, labels = some_rows(len(t)), (split.names[column], split.dataset.target_name)
    color = feature_colors(context).get(column, "muted")
    plot = scatter_plot(x[rows], t[rows], labels, line_through(x, t), color=color, name=tr("train"))
    subtitle = joined(f"r = {fixed(task.r[column])}", sample_words(len(t)))
    return Card(tr("One feature alone"), subtitle, plot)


VIEW = View(
    "selection.filter",
    Message("Filter"),
    Message("Which features are correlated with the target, and how well do they predict it?"),
    Selection,
    controls,
    board,
)
