"""The cards of the Race view."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial

import numpy as np

from core.optimizers.plan import shrinks
from core.optimizers.race import Standing, Status
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Plot, Span, Table
from gui.spec.marks import Dash, Label, Line, Mark, Points, Rule
from gui.tabs.race.settings import Setup
from gui.tabs.race.traces import Trace, eta_cell, gap_axis, gap_card, gap_marks, gap_text
from gui.tabs.shared.phrases import cell, first_few, whole
from gui.tabs.shared.winners import lowest

# In the close-up, where runs that have landed lie on top of each other.
DASHES: tuple[Dash, ...] = ("solid", "solid", "dashed", "dotted", "dash-dot", "dotted")
RECENT = 40  # steps in the close-up of a weight near zero


def gaps_card(setup: Setup, traces: Sequence[Trace], subtitle: str, *, by_rows: bool) -> Card:
    runs = [trace.run for trace in traces]
    widths = [
        float(run.plan.cost(setup.design)) / setup.design.rows if by_rows else 1 for run in runs
    ]
    marks = [
        mark for it in [*zip(traces, widths, strict=True)][::-1] for mark in gap_marks(setup, *it)
    ]
    end = max(run.plan.steps * width for run, width in zip(runs, widths, strict=True))
    label = (
        tr("epochs (rows touched ÷ {rows:,})", rows=setup.design.rows) if by_rows else tr("step")
    )
    # As deep as the entrants can be expected to get: noise holds a run up until its η falls.
    decades = [
        10 if not run.plan.batch else 4 if run.plan.schedule == "constant" else 6 for run in runs
    ]
    depth = 4 if by_rows else min(max(decades), min(decades) + 3)
    x = Axis(label, (0, end), whole=end > 3)
    return gap_card(traces, subtitle, marks, x, gap_axis(setup, depth))


def leaderboard_card(
    setup: Setup,
    chosen: int,
    traces: Sequence[Trace],
    standings: Sequence[Standing],
    order: list[int],
) -> Card:
    rows = []
    for slot in order:
        trace, entry = traces[slot], standings[slot]
        failing = entry.status in (Status.DIVERGED, Status.RISING)
        counts = entry.steps, entry.rows_touched, entry.zeros
        rows.append(
            [
                Span(trace.name, trace.color, bold=True),
                Span(tr(entry.status.value), "vermilion" if failing else "ink", bold=failing),
                eta_cell(trace.run.plan),
                Span(gap_text(setup, trace.run, trace.k), value=entry.gap),
                *(cell(count, whole) for count in counts),
            ]
        )
    header = [tr("Method"), tr("Status"), "η", tr("Gap")]
    header += [tr("Steps"), tr("Rows used"), tr("Zeros")]
    current = order.index(min(chosen, len(order) - 1))
    table = Table(header, rows, 2, current, lambda row, _: {"chosen": order[row]})
    subtitle = tr(
        "at the optimum {zeros:,} of {count:,} weights are exactly 0",
        zeros=setup.landscape.zeros,
        count=setup.design.weights - 1,
    )
    return Card(
        tr("Leaderboard"), subtitle if setup.penalty.corner else "", table, key="leaderboard"
    )


def close_up_card(setup: Setup, traces: Sequence[Trace]) -> Card:
    """A close-up of one weight, on the scale of the penalty's own step ηλ/N."""
    axis = 1 if setup.pair[1] else 0
    j = setup.pair[axis]
    target = setup.landscape.optimum[j]
    marks: list[Mark] = [Rule(y=target, width=1, color="grey", key="optimum")]
    nearest = np.inf
    for trace, dash in zip(traces, DASHES, strict=False):
        k = min(trace.k, trace.run.steps)
        steps = np.arange(max(k - RECENT, 0), k + 1)
        x, w = steps - k, trace.run.trail[steps, axis]
        nearest = min(nearest, np.abs(w - target).min())
        marks += [
            Line(x, w, 1.8, dash, color=trace.color, name=trace.name, key=trace.key),
            Points(x, w, 4, color=trace.color, key=trace.key),
        ]
    plans = [trace.run.plan for trace in traces if not trace.run.diverged]
    chattering = [plan for plan in plans if not shrinks(setup.problem, plan)]
    etas = [plan.eta or 1 / setup.design.bends[j] for plan in chattering or plans]
    reach = 2.5 * max(etas, default=1) * setup.problem.strength
    if nearest > reach:
        marks.append(Label(tr("no run is this close"), -RECENT / 2, target, "above", color="muted"))
    ticks = [(-it, str(it)) for it in range(0, RECENT + 1, 10)]
    x_axis = Axis(tr("steps before now"), (-RECENT, 0), ticks=ticks)
    plot = Plot(marks, x_axis, Axis(tr("weight"), (target - reach, target + reach)))
    subtitle = tr(
        "{name} should be {value}",
        name=setup.symbol(j),
        value=number(target) if target else tr("exactly 0"),
    )
    return Card(tr("Close-up"), subtitle, plot, key="close-up")


def leaders(standings: Sequence[Standing], costs: Sequence[Fraction]) -> list[int]:
    """The entrant in front, or all that tie for it. `costs` is what a step of each one counts."""
    racing = {i: it for i, it in enumerate(standings) if it.status is not Status.DIVERGED}
    if all(it.status is Status.READY for it in racing.values()):
        return []
    arrivals = {
        i: float(it.arrival * costs[i]) for i, it in racing.items() if it.arrival is not None
    }
    gaps = {i: it.gap for i, it in racing.items()}
    return lowest(arrivals, whole) or lowest(gaps, partial(number, digits=2))


def leader_words(
    traces: Sequence[Trace], standings: Sequence[Standing], costs: Sequence[Fraction]
) -> str:
    if not (front := leaders(standings, costs)):
        return ""
    if len(front) > 1:
        return tr("a tie: {names}", names=first_few(front, 3, lambda i: traces[i].name))
    name, step = traces[front[0]].name, standings[front[0]].arrival
    if step is not None:
        return tr("{name} arrived first, at step {step:,}", name=name, step=step)
    return tr("{name} leads", name=name)
