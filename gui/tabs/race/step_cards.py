"""The small pictures of one step: its rows in the data, its shrinking, and all of its weights."""

import numpy as np

from core.arrays import is_sparse
from core.optimizers.inspection import Step
from core.optimizers.method import ProximalState
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.colors import Color
from gui.spec.marks import Bars, Label, Line, Mark, Points, Zone
from gui.tabs.race.settings import Setup
from gui.tabs.race.step_arithmetic import row_name
from gui.tabs.shared.ranges import padded
from gui.tabs.shared.shapes import Y_IS_ZERO

FOLLOWED: Color = "vermilion"
SHRINK: Color = "green"
MOST_LIT = 100
MOST_BARS = 40
MOST_WORDS = 8


def data_card(setup: Setup, step: Step) -> Card:
    design, target = setup.design, setup.context.split.dataset.target_name
    every_row = np.arange(design.rows if design.rows <= MOST_LIT else 0)
    rows = every_row if step.rows is None else step.rows[:MOST_LIT]
    fitted, t = step.predictions[: len(rows)], design.t[rows]
    backdrop, t_range = design.t[step.backdrop], padded(design.t, 0.1)
    name = tr("training rows")
    marks: list[Mark]
    if design.weights == 2:
        x, all_x = (design.dense_rows(it)[:, 1] for it in (rows, step.backdrop))
        ends = np.array(padded(all_x, 0.06))
        before, after = (b + w * ends for b, w in (step.before.probe, step.after.w))
        marks = [
            Points(all_x, backdrop, color="grey", name=name),
            Line(ends, before, color=FOLLOWED, name=tr("before this step"), key="before"),
            Line(
                ends, after, 1.6, "dashed", color=FOLLOWED, name=tr("after this step"), key="after"
            ),
        ]
        lit, foot = (x, t), (x, fitted)
        axes = Axis(setup.name(1), (ends[0], ends[1])), Axis(target, t_range)
        subtitle = tr("dashed: after this step")
    else:
        marks = [
            Line(t_range, t_range, 1.2, "dashed", color="muted"),
            Points(backdrop, step.backdrop_predictions, 4, color="grey", opacity=0.5, name=name),
        ]
        lit, foot = (t, fitted), (t, t)
        axes = Axis(target, padded(design.t, 0.08)), Axis(tr("predicted"), padded(design.t, 0.12))
        subtitle = tr("a perfect fit lies on the dashed line")

    sticks = np.stack([lit, foot, np.full_like(lit, np.nan)], axis=-1).reshape(2, -1)
    names = [row_name(setup, row) for row in rows]
    marks += [
        Line(sticks[0], sticks[1], 1.6 if len(rows) < 9 else 1.0, key="residuals"),
        Points(
            *lit,
            12 if len(rows) < 9 else 7,
            color=FOLLOWED,
            names=names,
            name=tr("batch"),
            key="batch",
        ),
    ]
    if len(rows) == 1:
        marks.append(Label(names[0], lit[0][0], lit[1][0], "left", color=FOLLOWED, key="batch"))
    return Card(tr("Data and fit"), subtitle, Plot(marks, *axes), key="data")


def shrink_card(setup: Setup, step: Step) -> Card:
    assert isinstance(step.after, ProximalState) and step.threshold
    threshold, j = step.threshold, setup.pair[1] or setup.pair[0]
    half, w = step.after.half[j], step.after.w[j]
    # Doubling keeps the flat part in sight, and the axes still for many steps at a time.
    reach = 3 * threshold * 2 ** np.ceil(np.log2(max(abs(half) / (2.7 * threshold), 1)))
    flat = threshold * setup.penalty.corner  # inputs within this go to 0
    inputs = np.array([-reach, -flat, flat, reach])
    outputs = setup.problem.penalty.proximal(inputs, threshold)
    marks: list[Mark] = [
        *([Zone((-flat, flat), color=SHRINK, opacity=0.12, key="zero-zone")] if flat else []),
        Line(inputs, inputs, 1.2, "dotted", color="grey"),
        Line(inputs, outputs, color=SHRINK, name=tr("after shrinking"), key="curve"),
        Line([half, half], [half, w], 1.6, key="result"),
        Points(half, w, 11, color=FOLLOWED, name=setup.label(j), key="result"),
        Label(setup.symbol(j), half, w, "above", color=FOLLOWED, key="result"),
    ]
    subtitle = f"{setup.symbol(j)}: {number(half)} → {number(w) if w else tr('exactly 0')}"
    plot = Plot(
        marks, Axis(tr("before shrinking"), (-reach, reach)), Axis(tr("shrunk"), (-reach, reach))
    )
    return Card(tr("Soft thresholding") if flat else tr("Shrink"), subtitle, plot, key="shrink")


def bars_card(setup: Setup, step: Step) -> Card:
    """The intercept would dwarf the other weights, so it is given in words."""
    features, words = setup.design.weights - 1, is_sparse(setup.design.X)
    most = MOST_WORDS if words else MOST_BARS
    if features <= most:
        chosen = list(range(1, features + 1))
    else:
        chosen = [j for j in dict.fromkeys([*setup.pair, *setup.usual.leading[:most]]) if j][:most]
    places, names = np.arange(len(chosen)), [setup.label(j) for j in chosen]
    w, optimum = step.before.w[chosen], setup.landscape.optimum[chosen]
    marks: list[Mark] = [
        Y_IS_ZERO,
        Bars(
            places,
            w,
            False,
            color=FOLLOWED,
            opacity=0.75,
            names=names,
            name=tr("weight"),
            key="weights",
        ),
        Points(places, optimum, 7, "star", names=names, name=tr("optimum"), key="optimum"),
    ]
    reach = 1.25 * float(np.abs([*setup.usual.optimum[chosen], *setup.start_weights[chosen]]).max())
    ticks = [setup.symbol(j) for j in chosen]
    plot = Plot(marks, Axis.of_names(ticks, downward=False), Axis(tr("weight"), (-reach, reach)))
    title = tr("All weights") if features <= most else tr("Leading weights")
    subtitle = tr("stars: the optimum · intercept {value}", value=number(step.before.w[0]))
    return Card(title, subtitle, plot, key="bars")
