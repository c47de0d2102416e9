"""Greedy: what does a search decide at each step, and where does it end?"""

from dataclasses import replace

from core.messages import Message
from core.selection.greedy import scanning_shuffles, searching_greedily, shuffled
from core.selection.scoring import Subset
from core.selection.task import SelectionTask, testing_steps
from gui.language import tr
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row, Timeline
from gui.spec.context import Context
from gui.spec.controls import Button, Buttons, Choice, Control, Heading, Note
from gui.spec.marks import Label, Points
from gui.spec.readings import Reading
from gui.spec.view import View
from gui.tabs.selection.controls import (
    candidate_controls,
    more_with_weights,
    scoring_controls,
    size_controls,
)
from gui.tabs.selection.greedy_cards import (
    SearchAtStep,
    candidates_card,
    decision_card,
    progress_card,
    scan_card,
)
from gui.tabs.selection.scores import (
    OPTIMISTIC,
    criterion_text,
    fine_error,
    listed,
    method_name,
    score_axis,
    score_formula,
    score_name,
)
from gui.tabs.selection.scripts import greedy_script
from gui.tabs.selection.settings import (
    Selection,
    criterion_of,
    scan_order,
    size_of,
    task_of,
)
from gui.tabs.selection.weights import weights_card
from gui.tabs.shared.phrases import percent, whole

ORDERS = 100


def controls(context: Context[Selection]) -> list[Control]:
    settings, order = context.settings, scan_order(context)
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
        *more_with_weights(context),
        *dial,
    ]


def board(context: Context[Selection]) -> Board:
    now = _now(context)
    scan, decision = context.settings.method == "scan", decision_card(now, _accuracy(context))
    if context.settings.weights:
        right = Column(
            decision, weights_card(context, now.task, _chosen(context)[0]), shares=(1, 2)
        )
    elif scan and not context.loss.classifies:  # a hundred logistic scans would take minutes
        right = Column(decision, progress_card(now), _orders(context, now), shares=(5, 6, 6))
    else:
        right = Column(decision, progress_card(now), shares=(1, 2))
    layout = Row(scan_card(now, scan_order(context)) if scan else candidates_card(now), right)
    return Board(layout, score_formula(now.task), Timeline(len(now.search.steps), rate=1.2))


def _now(context: Context[Selection]) -> SearchAtStep:
    task, method = task_of(context), context.settings.method
    order = scan_order(context) if method == "scan" else None
    search = context.get(searching_greedily, task.scorer, method, size_of(context), order)
    tests = context.get(testing_steps, task, search)
    step = min(context.settings.step, len(search.steps))
    return SearchAtStep(task, search, step, *tests, method == "backward")


def _orders(context: Context[Selection], now: SearchAtStep) -> Card:
    task, search = now.task, now.search
    found = context.watch(scanning_shuffles, task.scorer, size_of(context), ORDERS)
    answers = found.value
    sizes, errors = [len(it.features) for it in answers], [it.error for it in answers]
    marks = [
        Points(
            sizes,
            task.scorer.scores(errors),
            color="grey",
            opacity=0.7,
            name=tr("other orders"),
            key="other-orders",
            names=[listed(task, it.features) for it in answers],
            click=lambda at: {"order": shuffled(task.scorer.features, answers[at.item].seed)},
        ),
        Points(
            len(search.features),
            search.score,
            14,
            "star",
            color=OPTIMISTIC,
            name=tr("this order"),
            key="this-order",
        ),
        Label(
            tr("this order"), len(search.features), search.score, color=OPTIMISTIC, key="this-order"
        ),
    ]
    ends = [*sizes, len(search.features)]
    x = Axis(tr("features kept"), (min(ends) - 0.7, max(ends) + 0.7), whole=True)
    y = replace(score_axis(task, [*errors, search.error]), label=score_name(task))
    subtitle = tr(
        "different answers in {orders} orders: {count}", orders=ORDERS, count=len(answers)
    )
    return Card(
        tr("Where scans end"), subtitle if found.done else "…", Plot(marks, x, y), key="orders"
    )


def _chosen(context: Context[Selection]) -> tuple[Subset, float]:
    now = _now(context)
    return now.search.chosen_after(now.step)


def _candidate(context: Context[Selection], ahead: int) -> str | None:
    """The feature that the step on show decides on, or the step so many after it."""
    now = _now(context)
    steps, step = now.search.steps, now.step + ahead
    return now.task.names[steps[step - 1].candidate] if 0 < step <= len(steps) else None


def _test_error(context: Context[Selection]) -> float:
    now = _now(context)
    return float(now.tests[now.step])


def _accuracy(context: Context[Selection]) -> float:
    return context.get(SelectionTask.accuracy, task_of(context), _chosen(context)[0])


def _score(context: Context[Selection]) -> float:
    return task_of(context).scorer.score(_chosen(context)[1])


def _models(context: Context[Selection]) -> int:
    now = _now(context)
    return now.search.models_after(now.step)


def _answers(context: Context[Selection]) -> int | None:
    if context.loss.classifies:
        return None
    return len(context.get(scanning_shuffles, task_of(context).scorer, size_of(context), ORDERS))


_SUBSET = "candidates", "decision"
READINGS: dict[str, Reading[Selection]] = {
    "kept": Reading(
        Message("the number of features kept"),
        lambda it: len(_chosen(it)[0]),
        whole,
        shown_by=_SUBSET,
    ),
    "subset": Reading(
        Message("the features kept"),
        lambda it: listed(task_of(it), _chosen(it)[0]),
        shown_by=_SUBSET,
    ),
    "score": Reading(
        Message("the search score"),
        _score,
        fine_error,
        shown_by=("decision", "progress/score"),
    ),
    "test_error": Reading(
        Message("the test error"), _test_error, fine_error, shown_by=("decision", "progress/test")
    ),
    "criterion": Reading(
        Message("the value of the criterion"),
        lambda it: _score(it) if criterion_of(it) else None,
        criterion_text,
        shown_by=("decision", "progress/score"),
    ),
    "test_accuracy": Reading(
        Message("the test accuracy"), _accuracy, percent, shown_by=("decision",)
    ),
    "models": Reading(Message("the number of models fitted"), _models, whole),
    "candidate": Reading(
        Message("the candidate of this step"),
        lambda it: _candidate(it, 0),
        shown_by=("candidates/changes", "decision"),
    ),
    "next_candidate": Reading(
        Message("the candidate of the next step"), lambda it: _candidate(it, 1)
    ),
    "final_subset": Reading(
        Message("the features kept at the end"),
        lambda it: listed(task_of(it), _now(it).search.features),
    ),
    "final_score": Reading(
        Message("the search score at the end"),
        lambda it: _now(it).search.score,
        fine_error,
        shown_by=("orders/this-order",),
    ),
    "answers": Reading(
        Message("the number of different answers in 100 orders"),
        _answers,
        whole,
        shown_by=("orders/other-orders",),
    ),
}


VIEW = View(
    "selection.greedy",
    Message("Greedy"),
    Message("What does a greedy search decide at each step, and where does it end?"),
    Selection,
    controls,
    board,
    readings=READINGS,
    script=greedy_script,
    squared_only=None,
)
