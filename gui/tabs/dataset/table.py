"""Table: what is in the data, and which columns go together?"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated

import numpy as np
from msgspec import Meta

from core.arrays import is_sparse
from core.data.dataset import Dataset
from core.data.shipped import Wine
from core.messages import Message
from core.studies.summary import MOST_PAIRED, Summary, summarising
from gui.language import tr
from gui.numbers import fixed, number
from gui.spec.cards import Board, Card, Column, Row, Span, Table
from gui.spec.context import Context
from gui.spec.controls import Check, Choice, Control, Heading, More, Note, Slider
from gui.spec.lazy import Lazy
from gui.spec.readings import Reading
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable, View
from gui.tabs.dataset.class_names import coding
from gui.tabs.dataset.controls import data_controls
from gui.tabs.dataset.table_cards import correlation_card, scatter_card
from gui.tabs.shared.models import Feature
from gui.tabs.shared.phrases import formatted, joined, whole


class Columns(Settings, frozen=True):
    ignores_split = True
    data_bound = ("across", "up")

    across: Feature | None = None  # by default the feature most correlated with the target
    up: Feature | None = None  # by default the target
    scaled: bool = False
    mapped: Annotated[int, Meta(ge=2, le=MOST_PAIRED)] = 16  # features in the correlation map


def controls(context: Context[Columns]) -> list[Control]:
    data, summary, names = context.data, _summary(context), context.split.dataset.column_names
    across, up = _chosen(context.settings, summary)
    *features, target = summary.paired.tolist()
    return [
        Heading(tr("Scatter plot")),
        Choice(
            "across",
            tr("Across"),
            tr("The feature on the horizontal axis. A click on its summary also chooses it."),
            [(j, names[j]) for j in dict.fromkeys([*features, across])],
            value=across,
        ),
        Choice(
            "up",
            tr("Up"),
            tr("The column on the vertical axis. A click on the correlation map chooses a pair."),
            [(j, names[j]) for j in [target, *features]],
            value=up,
            change=lambda j: {"up": None if j == target else j},
            enabled=across in features,
        ),
        *data_controls(data),
        Check(
            "scaled",
            tr("Show standardised rows"),
            tr("Show the features in the rows as the models see them."),
            enabled=data.standardise and data.source.can_scale,
        ),
        Note(tr(data.source.credit)),
        More(),
        Slider(
            "mapped",
            tr("Features in the map"),
            tr("The correlation map keeps this many: those closest to the target."),
        ),
    ]


def board(context: Context[Columns]) -> Board:
    summary, dataset = _summary(context), context.split.dataset
    across, up = _chosen(context.settings, summary)
    tables = _rows(context, summary), _summaries(dataset, summary, across)
    pairs = (
        correlation_card(dataset, summary, across, up, context.settings.mapped),
        scatter_card(dataset, summary, across, up),
    )
    return Board(
        Column(Row(*tables, shares=(1.2, 1)), Row(*pairs, shares=(1.2, 1)), shares=(1, 1.08)),
        formula=r"r = \mathrm{cov}(x, t) / (\sigma_x \sigma_t)",
    )


def _summary(context: Context[Columns]) -> Summary:
    if not context.split.names:
        raise Unsuitable(tr("This data set has no features to compare."), Wine())
    return context.get(summarising, context.split.dataset)


def _chosen(settings: Columns, summary: Summary) -> tuple[int, int]:
    """The columns on the scatter plot's two axes."""
    across, up, target = settings.across, settings.up, len(summary.order)
    if across is None or across >= target:
        across = int(np.abs(summary.with_target[:-1]).argmax())
    if up is None or up not in summary.paired or across not in summary.paired:
        up = target
    return across, up


def _rows(context: Context[Columns], summary: Summary) -> Card:
    split, dataset = context.split, context.split.dataset
    scaled = context.settings.scaled and context.data.standardise
    labels = dataset.texts or dataset.row_labels
    order, count = summary.order, len(dataset.y)

    is_test = np.zeros(count, bool)
    is_test[split.test_rows] = True

    def row(n: int) -> Sequence[Span | str]:
        x = dataset.X[[n]].toarray()[0] if is_sparse(dataset.X) else dataset.X[n]
        x = (x - split.offset) / split.scale if scaled else x
        front: list[Span | str] = [
            Span(labels[n]) if labels else Span(f"{n + 1:,}", "muted", value=n + 1),
            Span(tr("test"), bold=True, fill="grey") if is_test[n] else Span(tr("train"), "muted"),
            replace(_cell(dataset.y[n]), bold=True),
        ]
        digits = 3 if scaled else 5
        return Lazy(3 + len(order), lambda j: front[j] if j < 3 else _cell(x[order[j - 3]], digits))

    front: list[Span | str] = [tr("row"), tr("part"), Span(dataset.target_name)]
    header = Lazy(3 + len(order), lambda j: front[j] if j < 3 else split.names[order[j - 3]])
    subtitle = tr(
        "{train:,} to train on · {test:,} to test on", train=len(split.y), test=len(split.y_test)
    )
    subtitle = joined(subtitle, coding(context))
    return Card(
        tr("Data rows"), subtitle, Table(header, Lazy(count, row), text_columns=2), key="rows"
    )


def _summaries(dataset: Dataset, summary: Summary, across: int) -> Card:
    names, columns, target = dataset.column_names, summary.columns, len(summary.order)
    order = np.append(target, summary.order)

    def row(place: int) -> Sequence[Span | str]:
        j = order[place]
        r = float(summary.with_target[j])
        statistics = columns.mean, columns.deviation, columns.low, columns.high
        return [
            Span(names[j], bold=j == target),
            *(_cell(it[j], 3) for it in statistics),
            Span(formatted(r, "z.2f"), value=r) if columns.deviation[j] else "–",
        ]

    rows = Lazy(len(order), row)
    table = Table(
        [tr("column"), tr("mean"), tr("s.d."), tr("min"), tr("max"), tr("r with target")],
        rows if len(rows) > 100 else list(rows),  # a list is not painted again unless it changes
        current=int(np.flatnonzero(order == across)[0]),
        click=lambda place, _: {"across": order[place], "up": None} if place else {},
    )
    subtitle = tr("over all {rows:,} rows, in their own units", rows=len(dataset.y))
    return Card(tr("Columns"), subtitle, table, key="columns")


@lru_cache(4096)  # a drag shows the same cells again and again
def _cell(value: float, digits: int = 5) -> Span:
    text = whole(value) if 1e6 <= abs(value) < 1e9 else number(value, digits)
    return Span(text, value=float(value))


def _pair(context: Context[Columns]) -> tuple[int, int]:
    return _chosen(context.settings, _summary(context))


def _strongest(context: Context[Columns]) -> int:
    return _chosen(Columns(), _summary(context))[0]


READINGS: dict[str, Reading[Columns]] = {
    "rows": Reading(Message("the number of rows"), lambda it: len(it.split.dataset.y), whole),
    "features": Reading(Message("the number of features"), lambda it: len(it.split.names), whole),
    "across": Reading(
        Message("the column on the horizontal axis"), lambda it: it.split.names[_pair(it)[0]]
    ),
    "up": Reading(
        Message("the column on the vertical axis"),
        lambda it: it.split.dataset.column_names[_pair(it)[1]],
    ),
    "r": Reading(
        Message("the correlation of the plotted pair"),
        lambda it: _summary(it).correlation(*_pair(it)),
        fixed,
        shown_by=("columns", "correlations"),
    ),
    "strongest": Reading(
        Message("the feature most correlated with the target"),
        lambda it: it.split.names[_strongest(it)],
        shown_by=("columns", "correlations", "scatter"),
    ),
}

VIEW = View(
    "dataset.table",
    Message("Table"),
    Message("What is in the data, and which columns go together?"),
    Columns,
    controls,
    board,
    readings=READINGS,
    squared_only=None,
)
