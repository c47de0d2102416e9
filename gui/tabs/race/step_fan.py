"""The fan: an arrow for each row or batch that the step could have drawn, around GD's arrow."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.optimizers.fan import Fan
from core.optimizers.landscape import Landscape
from core.optimizers.method import ProximalState
from core.optimizers.plane import plane
from core.work import Work
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.colors import Color
from gui.spec.marks import Area, Arrow, Label, Line, Mark, Points
from gui.tabs.race.plane import window_of
from gui.tabs.race.step_arithmetic import row_name
from gui.tabs.race.step_cards import FOLLOWED, MARKED
from gui.tabs.race.step_setup import StepSetup
from gui.tabs.shared.shapes import strokes, xy

FEW = 30  # arrows; more are drawn fainter
_CIRCLE = np.exp(1j * np.linspace(0, 2 * np.pi, 73)).view(float).reshape(-1, 2)


def fan_card(setup: StepSetup) -> Card:
    fan, step, window = setup.fan, setup.step, window_of(setup)
    assert fan
    after = step.after.half if isinstance(step.after, ProximalState) else step.after.w
    landing = after[list(setup.pair)]
    batch, rows = setup.plan.batch, setup.design.rows

    def arrow(end: Floats, name: str, color: Color, key: str) -> list[Mark]:
        (x0, y0), (x, y) = fan.start, end
        return [
            Arrow((x0, y0), (x, y), 3.6, color=color, name=name, key=key),
            Label(name, x, y, color=color, key=key),
        ]

    marks = _level(setup, fan) if fan.uphill is not None else []
    labels: list[Mark] = []
    if batch:
        ring = fan.mean + fan.spread * _CIRCLE
        marks += [Line(*xy(ring), 1.4, "dashed", key="spread"), *_possible(setup, fan)]
        words = tr("spread {spread}", spread=number(fan.spread))
        labels.append(Label(words, ring[18, 0], ring[18, 1], "above", bold=False, key="spread"))
    if setup.marked is not None:
        end = fan.ends[fan.rows[:, 0] == setup.marked][0]
        marks += arrow(end, row_name(setup, setup.marked), MARKED, "marked")
    if step.rows is not None:
        name = row_name(setup, step.rows[0]) if batch == 1 else tr("this batch")
        marks += arrow(landing, name, FOLLOWED, "step")
    marks += [
        *arrow(fan.mean, tr("mean = GD"), "ink", "all-rows"),
        Points(*xy(fan.start), 11, name=tr("now"), key="here"),
        Label(tr("now"), fan.start[0], fan.start[1], "left", color="muted", key="here"),
        *labels,
    ]

    count = len(fan.ends)
    if not batch:
        shown = tr("a batch of all the rows leaves one arrow")
    elif batch > 1:
        shown = tr("{count:,} possible batches of {size:,}", count=count, size=batch)
    elif count < rows:
        shown = tr("{count:,} of the {rows:,} rows", count=count, rows=rows)
    else:
        shown = tr("an arrow for each of the {rows:,} rows", rows=rows)
    x, y = (
        Axis(setup.label(j), ends) for j, ends in zip(setup.pair, _frame(fan, landing), strict=True)
    )
    plot = Plot(marks, x, y, equal=window.equal)
    return Card(tr("Where the step could go"), shown, plot, key="fan")


def _level(setup: StepSetup, fan: Fan) -> list[Mark]:
    """The contour through the present weights. A step that leaves it goes uphill."""
    window, gap = window_of(setup), setup.step.error_before - setup.landscape.minimum
    if gap <= setup.landscape.gap_floor(setup.followed.objective[0]):
        return []
    size = np.maximum(window.high - window.low, np.abs(fan.start - window.low))
    [curve] = setup.context.get(_contouring, setup.landscape, setup.pair, gap, size)
    inside = tr("inside this contour the objective is lower than now")
    return [
        Area(*xy(curve), color="sky", opacity=0.2, key="level"),
        Line(*xy(curve), 2, color="sky", name=inside, legend=True, key="level"),
    ]


def _contouring(
    landscape: Landscape, pair: tuple[int, int], gap: float, size: Floats
) -> Work[Floats]:
    return plane(landscape, pair).contouring(np.array([gap]), size, 360)


def _possible(setup: StepSetup, fan: Fan) -> list[Mark]:
    few = len(fan.ends) <= FEW
    tips = Points(*xy(fan.ends), 8, color="muted", name=tr("possible steps"), key="fan")
    if not few:
        tips = replace(tips, size=5, opacity=0.5)
    if setup.plan.batch == 1:
        rows = fan.rows[:, 0].tolist()
        names = [row_name(setup, row) for row in rows]
        tips = replace(tips, names=names, click=lambda at: {"marked": rows[at.item]})
    shafts = strokes(np.array([fan.start, end]) for end in fan.ends)
    return [
        Line(*shafts, 1.4 if few else 1.0, color="muted", opacity=0.7 if few else 0.35, key="fan"),
        tips,
    ]


def _frame(fan: Fan, landing: Floats) -> list[tuple[float, float]]:
    """It holds the arrows of single rows, and so stays still while the batch size is dragged."""
    ring = np.sqrt(fan.single.var(axis=0).sum())
    places = np.vstack([fan.single, fan.start, landing, fan.mean - ring, fan.mean + ring])
    low, high = places.min(axis=0), places.max(axis=0)
    margin = 0.1 * (high - low) + 1e-9 * (1 + np.abs(fan.start))
    return list(zip((low - margin).tolist(), (high + margin).tolist(), strict=True))
