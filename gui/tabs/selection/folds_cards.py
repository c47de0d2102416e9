"""The cards that show cross-validation at one of its steps."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise

import numpy as np

from core.arrays import Floats
from core.selection.task import SelectionTask
from gui.language import tr
from gui.spec.cards import Axis, Card, Plot
from gui.spec.colors import Color
from gui.spec.marks import Area, Label, Line, Mark, Points, Rule
from gui.tabs.selection.scores import model_words
from gui.tabs.shared.errors import VALIDATED, Kind, error_name, error_text, error_words
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.ranges import padded

SHOWN_ROWS = 36
_MOST_NAMED = 6  # folds; with more, the blocks are too small for words
_MOST_LABELLED = 10  # and with more than this, for numbers too
_FITTED: Color = "sky"
_TESTED: Color = "muted"
_TEST_ROW = -1  # in place of a fold number


@dataclass(frozen=True)
class Rounds:
    """Step 0 deals the rows, and each of the next K validates on a fold.

    One more step takes the mean, and the last fits all the training rows and tests that model.
    """

    task: SelectionTask
    size: int
    errors: Floats  # of each fold
    test: float
    step: int

    @property
    def last_step(self) -> int:
        return self.task.folds + 1 + self.task.split.has_test

    @property
    def fold(self) -> int | None:
        """The fold that this step holds out."""
        return self.step - 1 if 0 < self.step <= self.task.folds else None

    @property
    def mean(self) -> float:
        return float(self.errors.mean())

    @property
    def averaged(self) -> bool:
        return self.step > self.task.folds

    @property
    def tested(self) -> bool:
        return self.step > self.task.folds + 1


def rows_card(rounds: Rounds) -> Card:
    """The first rows of the table, each marked with the fold that it was dealt to."""
    split, marks = rounds.task.split, list[Mark]()
    folds = np.full(len(split.dataset.y), _TEST_ROW)
    folds[split.train_rows] = rounds.task.fold_numbers
    fitting = rounds.fold is not None or rounds.tested
    for row, fold in enumerate(folds[:SHOWN_ROWS].tolist()):
        color, opacity = _look(fold, rounds.fold, rounds.tested, fitting)
        text = "T" if fold == _TEST_ROW else str(fold + 1) if fold < rounds.task.folds else ""
        marks += [
            _block(row + 0.56, row + 1.44, 0, color, opacity, "rows"),
            Label(text, row + 1, 0, "center", fold == rounds.fold, cell=True, key="rows"),
        ]
    shown = min(len(folds), SHOWN_ROWS)
    x = Axis(tr("row"), (0.4, shown + 0.6), whole=True)
    subtitle = tr(
        "the first {shown} of {rows:,}: a number is a fold, and T is a test row",
        shown=shown,
        rows=len(folds),
    )
    plot = Plot(marks, x, Axis("", (-0.5, 0.5), hidden=True))
    names = {tr("row"): np.arange(len(folds)) + 1, tr("fold (0 is a test row)"): folds + 1}
    return Card(tr("Dealing the rows"), subtitle, plot, columns=lambda: names, key="rows")


def rounds_card(rounds: Rounds) -> Card:
    """The rows sorted by fold, once for each round, with the part that each of them plays."""
    task, K = rounds.task, rounds.task.folds
    counts = dict(enumerate(np.bincount(task.fold_numbers).tolist()))
    if task.split.has_test:
        # Drawn to scale, unless that would leave the folds no room for their words.
        counts[_TEST_ROW] = min(len(task.split.y_test), len(task.split.y) // 2)
    edges = np.cumsum([0, *counts.values()]) / sum(counts.values()) * len(counts)
    spans = dict(zip(counts, pairwise(edges.tolist()), strict=True))
    lanes = [tr("round {number}", number=n + 1) for n in range(K)]
    lanes += [tr("final model")] * task.split.has_test
    roles = [
        (_FITTED, 0.4, tr("fit")),
        (VALIDATED, 0.65, tr("validation")),
        (_TESTED, 0.5, tr("test")),
    ]
    marks: list[Mark] = [
        replace(_block(0, 0, 0, color, opacity, "legend"), name=name, legend=True)
        for color, opacity, name in roles[: 2 + task.split.has_test]
    ]
    marks += [mark for lane in range(len(lanes)) for mark in _lane(rounds, lane, spans)]
    ticks = [(sum(span) / 2, name) for fold, span in spans.items() if (name := _part_name(fold, K))]
    plot = Plot(
        marks,
        Axis("", (0, len(counts)), ticks=ticks),
        Axis.of_names(lanes),
        click=lambda at: {"step": round(at.y) + 1 + (at.y > K - 0.5)},
    )
    columns = {
        tr("fold"): np.arange(K) + 1,
        tr("rows"): [counts[n] for n in range(K)],
        tr(task.loss.error_title): rounds.errors,
    }
    return Card(tr("Rounds"), _doing(rounds), plot, columns=lambda: columns, key="rounds")


def _lane(rounds: Rounds, lane: int, spans: dict[int, tuple[float, float]]) -> Iterator[Mark]:
    """A block for each fold and for the test rows. Lanes that are not this step's are paler."""
    final, gap = lane == rounds.task.folds, 0.004 * len(spans)
    reached = rounds.tested if final else lane < rounds.step
    current = final or lane == rounds.fold or (rounds.averaged and not rounds.tested)
    for fold, (left, right) in spans.items():
        color, opacity = _look(fold, None if final else lane, final, True)
        if not reached:
            color, opacity = "faint", 0.3
        yield _block(
            left + gap, right - gap, lane, color, opacity * (1 if current else 0.6), "blocks"
        )
        if not reached or rounds.task.folds > _MOST_LABELLED:
            continue
        label = partial(Label, x=(left + right) / 2, y=lane, side="center", cell=True)
        if final and fold == _TEST_ROW:
            yield label(error_text(rounds.test), key="test")
        elif fold == lane and not final:
            yield label(error_text(rounds.errors[lane]), key="folds")
        elif rounds.task.folds <= _MOST_NAMED:
            word = tr("unused") if fold == _TEST_ROW else tr("fit")
            yield label(word, bold=False, color="muted", key="blocks")


def errors_card(rounds: Rounds) -> Card:
    task, K = rounds.task, rounds.task.folds
    folds, errors = np.arange(1, K + 1)[: rounds.step], rounds.errors[: rounds.step]
    marks: list[Mark] = []
    found: dict[Kind, float] = {
        "held-out": rounds.mean if rounds.averaged else np.nan,
        "test": rounds.test if rounds.tested else np.nan,
    }
    if rounds.averaged:
        gaps = np.column_stack([errors, np.full((K, 2), [rounds.mean, np.nan])])
        last = rounds.test if task.split.has_test else errors[-1]
        text = tr("mean {error}", error=error_text(rounds.mean))
        marks += [
            Line(folds.repeat(3), gaps.ravel(), 1.2, color=VALIDATED, key="validation"),
            Rule(y=rounds.mean, width=2.5, dash="dash-dot", color=VALIDATED, key="validation"),
            Label(
                text,
                rounds.last_step - 1,
                rounds.mean,
                "below" if last > rounds.mean else "above",
                color=VALIDATED,
                key="validation",
            ),
        ]
    marks.append(
        Points(folds, errors, 13, color=VALIDATED, name=error_name("held-out"), key="folds")
    )
    ticks = [
        (float(n), str(n))
        for n in range(1, K + 1)
        if K <= _MOST_LABELLED or (n % 5 == 1 and n < K - 2)
    ]
    if rounds.tested:
        marks += [
            Points(K + 1, rounds.test, 15, "diamond", name=error_name("test"), key="test"),
            Label(
                error_text(rounds.test),
                K + 1,
                rounds.test,
                "above" if rounds.test > rounds.mean else "below",
                key="test",
            ),
        ]
    ticks += [(K + 1.0, error_name("test"))] * task.split.has_test
    # From 0, so that the spread of the folds is seen in proportion to the error.
    top = padded([0, *rounds.errors, rounds.test], 0.2)[1]
    plot = Plot(
        marks,
        Axis(tr("fold"), (0.4, rounds.last_step - 0.4), ticks=ticks),
        Axis(tr(task.loss.error_title), (0, top)),
    )
    subtitle = error_words(found) or tr("of the top {size} features by |r|", size=rounds.size)
    return Card(tr("Error"), subtitle, plot, model_words(task) or None, key="errors")


def _look(fold: int, held: int | None, testing: bool, fitting: bool) -> tuple[Color, float]:
    """The colour and opacity of a fold's rows, by the part that they play."""
    if fold == _TEST_ROW:
        return _TESTED, 0.5 if testing else 0.15
    if fold == held:
        return VALIDATED, 0.65
    return _FITTED, 0.4 if fitting else 0.2


def with_blocks_joined(card: Card) -> Card:
    """The same picture with one polygon for all the blocks of a look, which is quicker to paint.

    Each block is reached from the first and left the same way, so the links enclose nothing.
    """
    plot = card.body
    assert isinstance(plot, Plot)
    blocks: dict[object, list[Area]] = defaultdict(list)
    marks = []
    for mark in plot.marks:
        if isinstance(mark, Area) and not mark.legend:
            blocks[mark.color, mark.opacity, mark.key].append(mark)
        else:
            marks.append(mark)
    for alike in blocks.values():
        loops = np.array([(it.x, it.y) for it in alike])[..., [0, 0, 1, 2, 3, 0]]
        loops[..., 0] = loops[0, :, 0]
        marks.append(replace(alike[0], x=loops[:, 0].ravel(), y=loops[:, 1].ravel()))
    return replace(card, body=replace(plot, marks=marks))


def _block(left: float, right: float, lane: int, color: Color, opacity: float, key: str) -> Area:
    y = lane + 0.42 * np.array([-1, -1, 1, 1])
    return Area([left, right, right, left], y, color=color, opacity=opacity, key=key)


def _part_name(fold: int, folds: int) -> str:
    if fold == _TEST_ROW:
        return tr("test rows")
    if folds == 1:
        return tr("other training rows") if fold else tr("hold-out")
    if folds <= _MOST_NAMED:
        return tr("fold {number}", number=fold + 1)
    return str(fold + 1) if folds <= _MOST_LABELLED or fold % 5 == 0 else ""


def _doing(rounds: Rounds) -> str:
    split = rounds.task.split
    if rounds.tested:
        return tr(
            "rank and fit on all {rows:,} training rows, then test on {held:,}",
            rows=len(split.y),
            held=len(split.y_test),
        )
    if rounds.averaged:
        return tr("the mean of the rounds is the validation error")
    if rounds.fold is None:
        return joined(
            tr("{rows:,} training rows", rows=len(split.y)),
            tr("{rows:,} test rows", rows=len(split.y_test)),
        )
    held = int(np.count_nonzero(rounds.task.fold_numbers == rounds.fold))
    return tr(
        "rank and fit on {rows:,} rows, then validate on {held:,}",
        rows=len(split.y) - held,
        held=held,
    )
