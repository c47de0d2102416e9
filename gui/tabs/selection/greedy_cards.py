"""The cards that show a greedy search at one of its steps."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from core.arrays import Floats
from core.selection.greedy import Decision, GreedySearch
from core.selection.scoring import Subset
from core.selection.task import SelectionTask
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Paragraph, Plot, Span, Text
from gui.spec.colors import Color
from gui.spec.marks import Bars, Label, Mark, Pointer, Points
from gui.spec.scene import Edit
from gui.tabs.selection.scores import (
    MOST_ROWS,
    OPTIMISTIC,
    fine_error,
    listed,
    marked_names,
    model_words,
    optimistic_dot,
    optimistic_line,
    rows_worth_showing,
    score_axis,
    score_heading,
    score_name,
    score_text,
    score_words,
    truth_key,
)
from gui.tabs.shared.errors import error_dots, error_lines, error_text
from gui.tabs.shared.phrases import joined, percent, told_apart
from gui.tabs.shared.ranges import padded, with_zero
from gui.tabs.shared.shapes import X_IS_ZERO, lit_lane, named_bars
from gui.tabs.shared.winners import lowest


@dataclass(frozen=True)
class SearchAtStep:
    """A search, part of the way through."""

    task: SelectionTask
    search: GreedySearch
    step: int
    proposed: Floats  # the test error of each step's proposal, from step 0
    tests: Floats  # and of the subset in hand after it
    backward: bool

    def changes(self, step: Decision) -> Floats:
        """What each feature that a step tried would do to the score."""
        scorer = self.task.scorer
        if not scorer.criterion:
            return step.changes
        return scorer.scores(step.before + step.changes) - scorer.score(step.before)

    @property
    def sign(self) -> int:
        """1 if lower scores are better, and -1 if higher ones are."""
        criterion = self.task.scorer.criterion
        return -1 if criterion and criterion.maximised else 1


def scan_card(now: SearchAtStep, order: Subset) -> Card:
    steps = now.search.steps
    first = max(0, min(now.step - MOST_ROWS + 4, len(order) - MOST_ROWS))
    changes = np.full(len(order), np.nan)
    changes[: len(steps)] = [now.changes(step)[0] for step in steps]
    seen = np.where(np.arange(len(order)) < now.step, changes, np.nan)
    kept = now.search.chosen_after(now.step)[0]
    rows = list(order[first : first + MOST_ROWS])
    colors: list[Color] = ["green" if j in kept else "grey" for j in rows]
    marks, x, names = _changes(now, rows, seen[first : first + MOST_ROWS], colors, changes, 2)
    y = Axis.of_names([f"✓ {it}" if j in kept else it for j, it in zip(rows, names, strict=True)])

    def move(at: Pointer) -> Edit:
        rest = list(order)
        feature = rest.pop(first + at.item)
        rest.insert(first + min(max(round(at.y), 0), len(rows) - 1), feature)
        return {"order": tuple(rest)}

    # Bars can be taken hold of anywhere along their lane, even where they have no length yet.
    handles = Bars(np.arange(len(rows)), np.zeros(len(rows)), drag=move)
    subtitle = tr("{count} kept of {tried} tried", count=len(kept), tried=now.step)
    plot = Plot([*marks, handles], x, y)
    return Card(
        tr("Features in order"), joined(subtitle, truth_key(now.task)), plot, key="candidates"
    )


def candidates_card(now: SearchAtStep) -> Card:
    changes = np.full(now.task.scorer.features, np.nan)
    chosen, best = now.search.chosen_after(now.step)[0], -1
    subtitle = tr("none tried yet")
    if now.step:
        step = now.search.steps[now.step - 1]
        changes[list(step.tried)] = now.changes(step)
        best, count = step.candidate if step.accepted else -1, len(step.tried)
        subtitle = tr("{count} tried in this step", count=count)
    rows = rows_worth_showing(-np.nan_to_num(now.sign * changes, nan=np.inf))
    winner: Color = "vermilion" if now.backward else "green"
    colors: list[Color] = [winner if j == best else "grey" for j in rows]
    digits = _digits_to_tell_the_best(now.sign * changes)
    marks, x, names = _changes(now, rows, changes[rows], colors, changes[rows], digits)
    for row, j in enumerate(rows):
        if np.isnan(changes[j]) and (j in chosen) != now.backward:
            word = tr("removed") if now.backward else tr("already in")
            marks.append(
                Label(word, 0, row, bold=False, optional=True, color=winner, key="changes")
            )
    title = tr("Remove which?") if now.backward else tr("Add which?")
    return Card(
        title,
        joined(subtitle, truth_key(now.task)),
        Plot(marks, x, Axis.of_names(names)),
        key="candidates",
    )


def _changes(
    now: SearchAtStep,
    rows: list[int],
    changes: Floats,
    colors: list[Color],
    reach: Floats,
    digits: int,
) -> tuple[list[Mark], Axis, list[str]]:
    """A bar for each feature of `rows`: how much it moves the score."""
    names = marked_names(now.task.split, now.task.columns[rows])
    lit = lit_lane(rows, now.search.steps[now.step - 1].candidate) if now.step else []
    texts = ["" if np.isnan(change) else _change_text(change, digits) for change in changes]
    bars = named_bars(names, changes, colors=colors, texts=texts, name=tr("change"), key="changes")
    ends, scorer = with_zero(reach), now.task.scorer
    label = tr("change in {score} (left is better)", score=score_name(now.task))
    if now.sign < 0:
        label = tr("change in {score} (right is better)", score=score_name(now.task))
    x = Axis(
        label, padded(ends if scorer.criterion else np.minimum(ends, 4 * scorer.baseline), 0.28)
    )
    return [X_IS_ZERO, *(replace(it, key="changes") for it in lit), bars], x, names


def _change_text(change: float, digits: int) -> str:
    return ("+" if change > 0 else "") + number(change, digits)


def _digits_to_tell_the_best(changes: Floats) -> int:
    """So that the candidate that wins does not read the same as one that loses."""
    two = dict(enumerate(np.sort(changes)[:2]))
    return next((n for n in range(2, 7) if len(lowest(two, partial(number, digits=n))) < 2), 2)


def decision_card(now: SearchAtStep, accuracy: float) -> Card:
    task, search = now.task, now.search
    chosen, error = search.chosen_after(now.step)
    score = task.scorer.score(error)
    lines: list[Paragraph] = ["–", score_text(task, error), fine_error(now.tests[0])]
    if now.step:
        step = search.steps[now.step - 1]
        tests = now.tests[now.step - 1], now.proposed[now.step]
        before, after = told_apart(step.before, step.before + step.change, 4, error_text)
        if task.scorer.criterion:
            before, after = score_text(task, step.before), score_text(task, step.after)
        change = now.changes(step)[step.tried.index(step.candidate)]
        lines = [
            [Span(task.names[step.candidate], bold=True), "   ", _verdict(now)],
            [
                f"{before} → ",
                Span(after, OPTIMISTIC if step.change < 0 else "ink", True),
                "   ",
                Span(_trend(change, now.sign, hidden=before == after), "muted"),
            ],
            [" → ".join(map(fine_error, tests)), Span("   " + tr("not used to choose"), "muted")],
        ]
    if not task.split.has_test:
        lines[2] = [Span(tr("there are no test rows"), "muted")]
    terms = [tr("Candidate"), score_heading(task), tr("Test error"), tr("Subset")]
    subtitle = joined(
        tr("finished") if now.step == len(search.steps) else "",
        tr("models fitted: {count:,}", count=search.models_after(now.step)),
    )
    title = tr("Step {step}", step=now.step)
    test = now.tests[now.step] if task.split.has_test else None
    columns = {terms[1]: [score], terms[2]: [test], terms[3]: [task.names[j] for j in chosen]}
    text = Text([*lines, listed(task, chosen, 52)], terms)
    if not np.isnan(accuracy):
        text = Text([*text.paragraphs, percent(accuracy)], [*terms, tr("Test accuracy")])
    return Card(title, subtitle, text, columns=lambda: columns, key="decision")


def _trend(change: float, sign: int, *, hidden: bool) -> str:
    """A change that is `hidden` past the digits shown is spelt out."""
    if not change:
        return tr("the same")
    trend = ("▼ " if change < 0 else "▲ ") + (tr("better") if sign * change < 0 else tr("worse"))
    return f"{trend} ({_change_text(change, 1)})" if hidden else trend


def _verdict(now: SearchAtStep) -> Span:
    if now.search.steps[now.step - 1].accepted != now.backward:
        return Span(tr("kept"), "green", True)
    return Span(tr("removed") if now.backward else tr("rejected"), "vermilion", True)


def progress_card(now: SearchAtStep) -> Card:
    task, steps = now.task, now.search.steps
    x, past = np.arange(len(steps) + 1), slice(now.step + 1)
    errors = np.array([now.search.chosen_after(n)[1] for n in x.tolist()])
    scores, test = task.scorer.scores(errors), now.tests[now.step]
    refused = {n: it.after for n, it in enumerate(steps[: now.step], 1) if not it.accepted}
    # A criterion is not in the units of the test error, so they cannot share an axis.
    tests = np.full(len(x), np.nan) if task.scorer.criterion else now.tests
    marks: list[Mark] = [
        # These lines end in mid-plot and close together, where names at their ends would mislead.
        optimistic_line(x[past], scores[past], score_name(task), "score", legend=True),
        *error_lines(x[past], {"test": tests[past]}, legend=True),
        Points(
            [*refused],
            task.scorer.scores([*refused.values()]),
            8,
            "cross",
            color="vermilion",
            name=tr("rejected"),
            key="rejected",
        ),
        optimistic_dot(now.step, scores[now.step], "score"),
        *error_dots(now.step, {"test": tests[now.step]}),
    ]
    plot = Plot(
        marks,
        Axis(tr("step"), (0, max(len(steps), 1)), whole=True),
        score_axis(task, [*errors, *(step.after for step in steps)], tests),
        drag=lambda at: {"step": min(at.x, len(steps))},
    )
    title = tr("Score so far") if task.scorer.criterion else tr("Error so far")
    subtitle = score_words(task, errors[now.step], test)
    return Card(title, subtitle, plot, model_words(task) or None, key="progress")
