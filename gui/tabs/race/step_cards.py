"""The small pictures of one step: its rows in the data, and all of its weights."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats, Ints, is_sparse
from core.optimizers.inspection import Step
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.colors import Color
from gui.spec.marks import Bars, Label, Line, Mark, Points, Side, Zone
from gui.tabs.race.settings import Setup
from gui.tabs.race.step_arithmetic import row_name
from gui.tabs.race.step_setup import StepSetup
from gui.tabs.shared.ranges import padded
from gui.tabs.shared.shapes import Y_IS_ZERO

FOLLOWED: Color = "vermilion"
SHRINK: Color = "green"
MARKED: Color = "blue"
CURVE_POINTS = 81
MOST_LIT = 100
MOST_BARS = 40
MOST_WORDS = 8

XY = tuple[Floats, Floats]


def data_card(setup: StepSetup) -> Card:
    """The rows of this step with their residuals. Beside the fan, every row shows its own."""
    design, step = setup.design, setup.step
    every_row = np.arange(design.rows if design.rows <= MOST_LIT else 0)
    rows = every_row if step.rows is None else step.rows[:MOST_LIT]
    marks, axes, subtitle = _fit(setup, step)

    def inward(x: float) -> Side:
        return "right" if x < np.mean(axes[0].range or 0) else "left"

    def lit(rows: Ints, color: Color, key: str, name: str) -> list[Mark]:
        (x, y), sticks = _residuals(setup, step, rows)
        names, few = [row_name(setup, row) for row in rows], len(rows) < 9
        labels = (
            [Label(names[0], x[0], y[0], inward(x[0]), color=color, key=key)] if len(x) == 1 else []
        )
        return [
            Line(*sticks, 1.6 if few else 1.0, key="residuals" if key == "batch" else key),
            Points(x, y, 12 if few else 7, color=color, names=names, name=name, key=key),
            *labels,
        ]

    places, sticks = _residuals(setup, step, step.backdrop)
    others = Points(*places, color="grey", name=tr("training rows"), key="rows")
    if design.weights > 2:
        others = replace(others, size=7 if design.loss.classifies else 4, opacity=0.5)
    if setup.extra == "fan" and design.rows <= MOST_LIT:
        marks.append(Line(*sticks, 1.2, color="grey", key="rows"))
        others = replace(others, size=9, click=lambda at: {"marked": at.item})
    marks = [*marks, others, *lit(rows, FOLLOWED, "batch", tr("batch"))]
    if setup.marked is not None:
        marks += lit(np.array([setup.marked]), MARKED, "marked", row_name(setup, setup.marked))
    return Card(tr("Data and fit"), subtitle, Plot(marks, *axes), key="data")


def _fit(setup: Setup, step: Step) -> tuple[list[Mark], tuple[Axis, Axis], str]:
    """The model's curves, the axes, and the words for them."""
    design, target = setup.design, setup.context.split.dataset.target_name
    t_axis, predict = Axis(target, padded(design.t, 0.1)), design.loss.prediction
    if design.weights == 2:
        ends = padded(design.dense_rows(step.backdrop)[:, 1], 0.06)
        x = np.linspace(*ends, 2 if design.is_quadratic else CURVE_POINTS)
        before, after = (predict(b + w * x) for b, w in (step.before.probe, step.after.w))
        curves: list[Mark] = [
            Line(x, before, color=FOLLOWED, name=tr("before this step"), key="before"),
            Line(x, after, 1.6, "dashed", color=FOLLOWED, name=tr("after this step"), key="after"),
        ]
        return curves, (Axis(setup.name(1), ends), t_axis), tr("dashed: after this step")
    if design.loss.classifies:
        # Doubling keeps the axis still for many steps at a time.
        reach = 2.0 ** np.ceil(np.log2(max(np.abs(step.backdrop_scores).max(), 8)))
        z = reach * np.linspace(-1, 1, CURVE_POINTS) ** 3
        curve = Line(z, predict(z), color=FOLLOWED, name="σ(w·x)", key="before")
        axes = Axis(tr("score w·x"), (-reach, reach)), Axis("t", t_axis.range, whole=True)
        return [curve], axes, tr("the curve is the probability that t = 1")
    ends = padded(design.t, 0.1)
    axes = Axis(target, padded(design.t, 0.08)), Axis(tr("predicted"), padded(design.t, 0.12))
    perfect = Line(ends, ends, 1.2, "dashed", color="muted")
    return [perfect], axes, tr("a perfect fit lies on the dashed line")


def _residuals(setup: Setup, step: Step, rows: Ints) -> tuple[XY, XY]:
    """The x and y of these rows in the plot, and of the strokes from them to the model."""
    design = setup.design
    t, scores = design.t[rows], design.X[rows] @ step.before.probe
    fitted = design.loss.prediction(scores)
    if design.weights == 2:
        x, y, foot = design.dense_rows(rows)[:, 1], t, fitted
    else:
        x, y, foot = (scores, t, fitted) if design.loss.classifies else (t, fitted, t)
    sticks = np.stack([(x, y), (x, foot), np.full((2, len(x)), np.nan)], axis=-1)
    return (x, y), (sticks[0].ravel(), sticks[1].ravel())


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
    moving = [i for i, j in enumerate(chosen) if j == step.weight]
    marks: list[Mark] = [
        *(Zone((i - 0.5, i + 0.5), color="sky", opacity=0.2) for i in moving),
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
