"""The plane of two weights: the contours of the error, and the paths of runs over them."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Floats
from core.optimizers.landscape import Landscape
from core.optimizers.plane import plane
from core.work import Work, relay
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.marks import HINT, Label, Line, Mark, Pointer, Points, Side
from gui.spec.scene import Edit
from gui.tabs.race.settings import Setup
from gui.tabs.race.traces import MOST_DOTS, Trace
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.shapes import X_IS_ZERO, Y_IS_ZERO, contour_marks

CONTOURS = 8
FIRST_DOTS = 20  # the same, of a longer run
MOST_DOTTED = 5  # paths; in a crowd the dots would hide them
FRESH_STEPS = 10


class Window(NamedTuple):
    """The part of the plane that is in sight."""

    low: Floats
    high: Floats
    equal: bool  # one scale for both weights, so that gradients cross the contours squarely

    def holds(self, points: Floats) -> Bools:
        return np.asarray(((self.low <= points) & (points <= self.high)).all(axis=-1))


def window_of(setup: Setup) -> Window:
    pair = list(setup.pair)
    corners = np.array([setup.usual_start, setup.usual.optimum[pair]])
    size = np.maximum(np.ptp(corners, axis=0), 0.5 * np.abs(corners).max(axis=0)) * 1.55
    size[size == 0] = 1
    if equal := setup.context.data.standardise or bool(size.max() < 4 * size.min()):
        size[:] = size.max()
    middle = [0.44, 0.56] @ corners  # more room round the optimum, where runs overshoot
    window = Window(middle - size / 2, middle + size / 2, equal)
    needed = np.array([setup.start, setup.landscape.optimum[pair]])
    if window.holds(needed).all():
        return window
    margin = 0.08 * np.ptp([*needed, window.low, window.high], axis=0)
    low, high = needed.min(axis=0) - margin, needed.max(axis=0) + margin
    return Window(np.minimum(window.low, low), np.maximum(window.high, high), equal)


def weights_card(
    setup: Setup,
    subtitle: str,
    traces: Sequence[Trace],
    on_top: Sequence[Mark] = (),
    *,
    named: bool = True,
) -> Card:
    window, (across, up) = window_of(setup), setup.pair
    marks = [*setup.context.get(_contouring, setup.landscape, setup.pair, window.low, window.high)]
    if not setup.problem.is_smooth:
        marks += [X_IS_ZERO] if across else []
        marks += [Y_IS_ZERO] if up else []

    def move_start(at: Pointer) -> Edit:
        size = window.high - window.low
        inside = np.clip([at.x, at.y], window.low + 0.01 * size, window.high - 0.01 * size)
        decimals = (2 - np.floor(np.log10(size))).astype(int)  # round numbers suit a hand check
        return {"start": tuple(map(round, inside.tolist(), decimals.tolist()))}

    optimum = setup.landscape.optimum[[across, up]]
    roomy = len(traces) <= MOST_DOTTED
    marks += [mark for trace in traces for mark in _path(trace, window, dotted=roomy)]
    marks += [
        Points(optimum[0], optimum[1], 13, "star", name=tr("optimum"), key="optimum"),
        Points(*setup.start, 12, "square", name=tr("start"), drag=move_start, key="start"),
        *on_top,
        Label(tr("optimum"), *optimum, key="optimum"),
        Label(
            tr("start"),
            *setup.start,
            _free_side(setup.start[0], optimum[0], window),
            color="muted",
            key="start",
        ),
        *(label for i, it in enumerate(traces) if named for label in _name(it, window, optimum, i)),
        Label(
            tr("drag"), *setup.start, "below", bold=False, optional=True, color="muted", key=HINT
        ),
    ]
    x, y = (Axis(setup.label(j), (window.low[i], window.high[i])) for i, j in enumerate(setup.pair))
    title, plot = tr("Weights"), Plot(marks, x, y, equal=window.equal)
    if setup.curvature.is_hopeless:
        condition = setup.curvature.condition
        ratio = f"L/μ = {number(condition, 1)}" if condition < np.inf else ""
        hopeless = tr("too ill-conditioned for the runs to get far")
        return Card(title, ratio, plot, hopeless, key="weights")
    moves = [np.abs(it.run.trail[-1] - setup.start) / (window.high - window.low) for it in traces]
    if all(it.run.finished for it in traces) and np.max(moves) < 0.005 and not on_top:
        subtitle = tr("on this scale the runs hardly leave the start")
    count = setup.design.weights
    note = joined(
        f"λ = {number(setup.problem.lam)}" if setup.problem.is_penalised else "",
        tr("a projection onto 2 of the {count:,} weights", count=count) if count > 2 else "",
    )
    return Card(title, subtitle or note, plot, note if subtitle and note else None, key="weights")


def _free_side(start: float, optimum: float, window: Window) -> Side:
    """Away from the optimum, for which the runs head, unless the plot ends there."""
    share = (start - window.low[0]) / (window.high[0] - window.low[0])
    if not 0.18 < share < 0.82:
        return "above"
    return "left" if start < optimum else "right"


def _contouring(
    landscape: Landscape, pair: tuple[int, int], low: Floats, high: Floats
) -> Work[list[Mark]]:
    surface = plane(landscape, pair)
    corners = np.array([low, high, [low[0], high[1]], [high[0], low[1]]])
    top = float(surface.gap_and_slope(corners - surface.centre)[0].max())
    levels = (top if top > 0 else 1.0) * (np.arange(CONTOURS, 0, -1) / CONTOURS) ** 3
    points = 120 if len(surface.t) < 100 else 56  # each costs a pass through the rows
    curves = yield from relay(surface.contouring(levels, high - low, points))
    yield [replace(it, key="contours") for it in contour_marks(curves, "blue", 0.035, opacity=0.28)]


def _points(trace: Trace, window: Window) -> Floats:
    """A run that blows up is followed only out of sight: its later swings would cover the rest."""
    points = trace.run.trail[trace.steps]
    if trace.run.diverged and (outside := ~window.holds(points)).any():
        return points[: outside.argmax() + 1]
    return points


def _path(trace: Trace, window: Window, *, dotted: bool) -> list[Mark]:
    x, y = _points(trace, window).T
    marks: list[Mark] = [Line(x, y, trace.width, color=trace.color, key=trace.key, name=trace.name)]
    if trace.fading:
        marks = [Line(x, y, 1.0, color=trace.color, key=trace.key, opacity=0.55, name=trace.name)]
        k = min(trace.k, trace.run.steps)
        x, y = trace.run.trail[max(k - FRESH_STEPS, 0) : k + 1].T
        marks.append(Line(x, y, trace.width, color=trace.color, key=trace.key))
    if dotted and not trace.is_ragged:
        dots = MOST_DOTS if trace.run.plan.steps <= MOST_DOTS else FIRST_DOTS
        marks.append(Points(x[:dots], y[:dots], 5, color=trace.color, key=trace.key))
    return [*marks, Points(x[-1], y[-1], 9, color=trace.color, key=trace.key)]


def _name(trace: Trace, window: Window, optimum: Floats, slot: int) -> list[Label]:
    """Paths all end at the optimum, so each is named at its own distance before it."""
    points = _points(trace, window)
    distance = np.hypot(*((points - optimum) / (window.high - window.low)).T)
    clearance = 0.12 if distance[-1] > 0.12 else 0.15 + 0.08 * slot
    clear = np.flatnonzero(window.holds(points) & (distance > clearance))
    if len(points) < 2 or not len(clear):
        return []
    x, y = points[clear[-1]]
    return [Label(trace.label, x, y, color=trace.color, key=trace.key, optional=True)]
