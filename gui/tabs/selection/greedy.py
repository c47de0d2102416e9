"""Greedy: what does a search decide at each step, and where does it end?"""

from dataclasses import dataclass, replace

import numpy as np

from core.arrays import Floats
from core.messages import Message
from core.selection.greedy import GreedySearch, scanning_shuffles, searching_greedily, shuffled
from core.selection.scoring import Subset
from core.selection.task import Task, testing
from core.work import Work
from gui.language import tr
from gui.numbers import number
from gui.tabs.selection.parts import (
    MOST_ROWS,
    SCORE,
    both_errors,
    error_axis,
    error_dots,
    error_lines,
    error_text,
    joined,
    listed,
    marked_names,
    method_name,
    rows_worth_showing,
    truth_key,
)
from gui.tabs.selection.settings import (
    Selection,
    candidate_controls,
    candidate_count,
    score_formula,
    scoring_controls,
    size_controls,
    size_of,
    task_of,
)
from gui.views import (
    Axis,
    Bars,
    Board,
    Button,
    Buttons,
    Card,
    Choice,
    Color,
    Column,
    Context,
    Control,
    Edit,
    Heading,
    Label,
    Mark,
    More,
    Note,
    Paragraph,
    Plot,
    Pointer,
    Points,
    Row,
    Rule,
    Span,
    Text,
    Timeline,
    View,
    Zone,
)

ORDERS = 100


@dataclass(frozen=True)
class Moment:
    """A search, part of the way through."""

    task: Task
    search: GreedySearch
    step: int
    tests: Floats  # of the starting subset, and then of each step's proposal
    backward: bool

    def test_after(self, step: int) -> float:
        taken = [n for n, it in enumerate(self.search.steps[:step], 1) if it.accepted]
        return float(self.tests[max(taken, default=0)])


def _order(context: Context[Selection]) -> Subset:
    order, columns = context.settings.order, list(range(candidate_count(context)))
    return order if sorted(order) == columns else tuple(columns)


def controls(context: Context[Selection]) -> list[Control]:
    settings, order = context.settings, _order(context)
    note, dial = candidate_controls(context)
    seed = settings.shuffle % 9999 + 1
    reordering: list[Control] = [
        Heading(tr("Order of the features")),
        Buttons(
            Button(
                tr("Shuffle"),
                tr("Try the features in a random order."),
                {"order": shuffled(len(order), seed), "shuffle": seed},
            ),
            Button(
                tr("Reverse"), tr("Try the features from last to first."), {"order": order[::-1]}
            ),
        ),
        Note(tr("Or drag a row up or down.")),
    ]
    return [
        Heading(tr("Search")),
        Choice(
            "method",
            tr("Method"),
            tr("Try each feature once in order, add the best each time, or remove the worst."),
            [(method, method_name(method)) for method in ("scan", "forward", "backward")],
            change=lambda method: {"method": method, "step": 1},
        ),
        *size_controls(context),
        *note,
        *scoring_controls(context),
        *(reordering if settings.method == "scan" else []),
        More(),
        *dial,
    ]


def board(context: Context[Selection]) -> Board:
    task, method = task_of(context), context.settings.method
    order = _order(context) if method == "scan" else None
    search = context.get(searching_greedily, task.scorer, method, size_of(context), order)
    tests = context.get(_testing_steps, task, search)
    step = min(context.settings.step, len(search.steps))
    now = Moment(task, search, step, tests, method == "backward")
    if order is None:
        layout = Row(_candidates(now), Column(_decision(now), _progress(now), shares=(1, 2)))
    else:
        right = Column(_decision(now), _progress(now), _orders(context, now), shares=(5, 6, 6))
        layout = Row(_scan(now, order), right)
    return Board(layout, score_formula(task), Timeline(len(search.steps), rate=1.2))


def _testing_steps(task: Task, search: GreedySearch) -> Work[Floats]:
    return testing(task, [search.start, *(step.proposal for step in search.steps)])


def _change_text(change: float) -> str:
    return ("+" if change > 0 else "") + number(change, 2)


def _changes(
    now: Moment, rows: list[int], changes: Floats, colors: list[Color], reach: Floats
) -> tuple[list[Mark], Axis, Axis]:
    """A bar for each feature of `rows`: how much it moves the score. Left is better."""
    names = np.array(marked_names(now.task))[rows].tolist()
    marks: list[Mark] = []
    if now.step and (candidate := now.search.steps[now.step - 1].candidate) in rows:
        row = rows.index(candidate)
        marks.append(Zone(y=(row - 0.5, row + 0.5), color="sky", opacity=0.15))
    texts = ["" if np.isnan(change) else _change_text(change) for change in changes]
    bars = Bars(
        np.arange(len(rows)), changes, colors=colors, texts=texts, names=names, name=tr("change")
    )
    low, high = np.nanmin([0, *reach]), np.nanmax([0, *reach])
    high = min(high, 4 * now.task.scorer.variance)
    room = 0.28 * (high - low) or 1
    x = Axis(tr("change in the score (left is better)"), (low - room, high + room))
    return [*marks, Rule(x=0, color="grey", width=1), bars], x, Axis.of_names(names)


def _scan(now: Moment, order: Subset) -> Card:
    steps = now.search.steps
    first = max(0, min(now.step - MOST_ROWS + 4, len(order) - MOST_ROWS))
    changes = np.full(len(order), np.nan)
    changes[: len(steps)] = [step.change for step in steps]
    seen = np.where(np.arange(len(order)) < now.step, changes, np.nan)
    kept = now.search.chosen_after(now.step)[0]
    rows = list(order[first : first + MOST_ROWS])
    colors: list[Color] = ["green" if j in kept else "grey" for j in rows]
    marks, x, y = _changes(now, rows, seen[first : first + MOST_ROWS], colors, changes)
    y = Axis.of_names([f"✓ {name}" if rows[int(i)] in kept else name for i, name in y.ticks or ()])

    def move(at: Pointer) -> Edit:
        rest = list(order)
        feature = rest.pop(first + at.item)
        rest.insert(first + min(max(round(at.y), 0), len(rows) - 1), feature)
        return {"order": tuple(rest)}

    # Bars can be taken hold of anywhere along their lane, even where they have no length yet.
    lanes = Bars(np.arange(len(rows)), np.zeros(len(rows)), drag=move)
    subtitle = tr("{count} kept of {tried} tried", count=len(kept), tried=now.step)
    plot = Plot([*marks, lanes], x, y)
    return Card(tr("Features in order"), joined(subtitle, truth_key(now.task)), plot)


def _candidates(now: Moment) -> Card:
    changes = np.full(now.task.scorer.features, np.nan)
    chosen, best = now.search.chosen_after(now.step)[0], -1
    subtitle = tr("none tried yet")
    if now.step:
        step = now.search.steps[now.step - 1]
        changes[list(step.tried)] = step.changes
        best, count = step.candidate if step.accepted else -1, len(step.tried)
        subtitle = tr("{count} tried in this step", count=count)
    rows = rows_worth_showing(-np.nan_to_num(changes, nan=np.inf if now.backward else -np.inf))
    winner: Color = "vermilion" if now.backward else "green"
    colors: list[Color] = [winner if j == best else "grey" for j in rows]
    marks, x, y = _changes(now, rows, changes[rows], colors, changes[rows])
    for row, j in enumerate(rows):
        if np.isnan(changes[j]) and (j in chosen) != now.backward:
            word = tr("removed") if now.backward else tr("already in")
            marks.append(Label(word, 0, row, bold=False, optional=True, color=winner))
    title = tr("Remove which?") if now.backward else tr("Add which?")
    return Card(title, joined(subtitle, truth_key(now.task)), Plot(marks, x, y))


def _decision(now: Moment) -> Card:
    task, search = now.task, now.search
    chosen, score = search.chosen_after(now.step)
    lines: list[Paragraph] = ["–", error_text(score), error_text(now.tests[0])]
    if now.step:
        step = search.steps[now.step - 1]
        tests = now.test_after(now.step - 1), now.tests[now.step]
        lines = [
            [Span(task.names[step.candidate], bold=True), "   ", _verdict(now)],
            [
                f"{error_text(step.before)} → ",
                Span(error_text(step.after), SCORE, True),
                _trend(step.change),
            ],
            [" → ".join(map(error_text, tests)), Span("   " + tr("not used to choose"), "muted")],
        ]
    if not task.split.has_test:
        lines[2] = [Span(tr("there are no test rows"), "muted")]
    terms = [tr("Candidate"), tr("Score"), tr("Test error"), tr("Subset")]
    subtitle = joined(
        tr("finished") if now.step == len(search.steps) else "",
        tr("models fitted: {count:,}", count=search.models_after(now.step)),
    )
    title = tr("Step {step}", step=now.step)
    return Card(title, subtitle, Text([*lines, listed(task, chosen, 52)], terms))


def _trend(change: float) -> Span:
    return Span(
        "   " + (tr("▼ better") if change < 0 else tr("▲ worse") if change else tr("the same")),
        "muted",
    )


def _verdict(now: Moment) -> Span:
    step = now.search.steps[now.step - 1]
    if now.backward:
        return Span(
            tr("removed") if step.accepted else tr("kept"),
            "vermilion" if step.accepted else "green",
            True,
        )
    return Span(
        tr("kept") if step.accepted else tr("rejected"),
        "green" if step.accepted else "vermilion",
        True,
    )


def _progress(now: Moment) -> Card:
    steps = now.search.steps
    x = np.arange(len(steps) + 1)
    scores = np.array([now.search.chosen_after(n)[1] for n in x.tolist()])
    tests = np.array([now.test_after(n) for n in x.tolist()])
    past = slice(now.step + 1)
    refused = {n: it.after for n, it in enumerate(steps[: now.step], 1) if not it.accepted}
    marks = [
        *error_lines(x[past], scores[past], tests[past]),
        Points([*refused], [*refused.values()], 8, "cross", color="vermilion", name=tr("rejected")),
        *error_dots(now.step, scores[now.step], tests[now.step]),
    ]
    plot = Plot(
        marks,
        Axis(tr("step"), (0, max(len(steps), 1)), whole=True),
        error_axis(now.task, scores, tests, [step.after for step in steps]),
        drag=lambda at: {"step": min(at.x, len(steps))},
    )
    return Card(tr("Error so far"), both_errors(scores[now.step], tests[now.step]), plot)


def _orders(context: Context[Selection], now: Moment) -> Card:
    task, search = now.task, now.search
    found = context.watch(scanning_shuffles, task.scorer, size_of(context), ORDERS)
    answers = found.value
    sizes, scores = [len(it.features) for it in answers], [it.error for it in answers]
    marks = [
        Points(
            sizes,
            scores,
            color="grey",
            opacity=0.7,
            name=tr("other orders"),
            names=[listed(task, it.features) for it in answers],
            click=lambda at: {"order": shuffled(task.scorer.features, answers[at.item].seed)},
        ),
        Points(len(search.features), search.error, 14, "star", color=SCORE, name=tr("this order")),
        Label(tr("this order"), len(search.features), search.error, color=SCORE),
    ]
    ends = [*sizes, len(search.features)]
    x = Axis(tr("features kept"), (min(ends) - 0.7, max(ends) + 0.7), whole=True)
    y = replace(error_axis(task, scores, search.error), label=tr("score"))
    subtitle = tr(
        "different answers in {orders} orders: {count}", orders=ORDERS, count=len(answers)
    )
    return Card(tr("Where scans end"), subtitle if found.done else "…", Plot(marks, x, y))


VIEW = View(
    "selection.greedy",
    Message("Greedy"),
    Message("What does a greedy search decide at each step, and where does it end?"),
    Selection,
    controls,
    board,
)
