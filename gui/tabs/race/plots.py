"""The two pictures that the views share: paths over the contours, and the gap on a log axis."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.optimizers.landscape import Landscape
from core.optimizers.plane import plane
from core.optimizers.race import envelope, gaps, sampled_steps
from core.optimizers.run import Run
from gui.language import tr
from gui.numbers import number
from gui.tabs.race.field import Field
from gui.views import (
    Area,
    Axis,
    Band,
    Card,
    Color,
    Edit,
    Label,
    Line,
    Mark,
    Plot,
    Pointer,
    Points,
    Rule,
)

CONTOURS = 8
MOST_DOTS = 80  # steps that are marked one by one on a path
FIRST_DOTS = 20  # the same, of a longer run
MOST_UNBINNED = 500
MOST_NAMED = 5
FRESH_STEPS = 10


class Trace(NamedTuple):
    """A run up to step k, and how to draw it."""

    run: Run
    k: int
    name: str
    color: Color
    fading: bool = False  # let all but the last few steps of the path recede

    @property
    def steps(self) -> Ints:
        return sampled_steps(min(self.k, self.run.steps), self.run.plan.steps)

    @property
    def is_ragged(self) -> bool:
        return bool(self.run.plan.batch) and self.run.plan.steps > MOST_DOTS

    @property
    def is_binned(self) -> bool:
        return self.is_ragged and self.run.plan.steps > MOST_UNBINNED and not self.run.diverged

    @property
    def width(self) -> float:
        return 1.4 if self.is_ragged else 2.2

    @property
    def label(self) -> str:
        if self.run.diverged and self.k >= self.run.steps and self.name != tr("diverging"):
            return tr("{name} (diverged)", name=self.name)
        return self.name


class Window(NamedTuple):
    """The part of the plane that is in sight."""

    low: Floats
    high: Floats
    equal: bool  # one scale for both weights, so that gradients cross the contours squarely

    def holds(self, points: Floats) -> Bools:
        return np.asarray(((self.low <= points) & (points <= self.high)).all(axis=-1))


def window_of(field: Field) -> Window:
    pair = list(field.pair)
    corners = np.array([field.usual_start, field.usual.optimum[pair]])
    size = np.maximum(np.ptp(corners, axis=0), 0.5 * np.abs(corners).max(axis=0)) * 1.55
    size[size == 0] = 1
    if equal := bool(size.max() < 4 * size.min()):
        size[:] = size.max()
    middle = [0.44, 0.56] @ corners  # more room round the optimum, where runs overshoot
    window = Window(middle - size / 2, middle + size / 2, equal)
    needed = np.array([field.start, field.landscape.optimum[pair]])
    if window.holds(needed).all():
        return window
    margin = 0.08 * np.ptp([*needed, window.low, window.high], axis=0)
    low, high = needed.min(axis=0) - margin, needed.max(axis=0) + margin
    return Window(np.minimum(window.low, low), np.maximum(window.high, high), equal)


def weights_card(
    field: Field, subtitle: str, traces: Sequence[Trace], on_top: Sequence[Mark] = ()
) -> Card:
    window, (across, up) = window_of(field), field.pair
    marks = [*field.context.get(_contours, field.landscape, field.pair, window.low, window.high)]
    if not field.problem.is_smooth:
        marks += [Rule(x=0, width=1, color="grey")] if across else []
        marks += [Rule(y=0, width=1, color="grey")] if up else []

    def move_start(at: Pointer) -> Edit:
        size = window.high - window.low
        inside = np.clip([at.x, at.y], window.low + 0.01 * size, window.high - 0.01 * size)
        decimals = (2 - np.floor(np.log10(size))).astype(int)  # round numbers suit a hand check
        return {"start": tuple(map(round, inside.tolist(), decimals.tolist()))}

    optimum = field.landscape.optimum[[across, up]]
    # In a crowd, dots and names would hide the paths. The gap plot still names every colour.
    roomy = len(traces) <= MOST_NAMED
    marks += [mark for trace in traces for mark in _path(trace, window, dotted=roomy)]
    marks += [
        Points(optimum[0], optimum[1], 13, "star", name=tr("optimum")),
        Points(*field.start, 12, "square", name=tr("start"), drag=move_start),
        *on_top,
        Label(tr("optimum"), *optimum),
        Label(tr("start (drag)"), *field.start, "left", color="muted"),
        *(label for i, it in enumerate(traces) if roomy for label in _name(it, window, optimum, i)),
    ]
    x, y = (Axis(field.label(j), (window.low[i], window.high[i])) for i, j in enumerate(field.pair))
    note = None
    if field.design.weights > 2:
        note = tr(
            "a projection onto 2 of the {count:,} weights",
            count=field.design.weights,
        )
    moves = [np.abs(it.run.trail[-1] - field.start) / (window.high - window.low) for it in traces]
    if all(it.run.finished for it in traces) and np.max(moves) < 0.005 and not on_top:
        subtitle = tr("on this scale the runs hardly leave the start")
    plot = Plot(marks, x, y, equal=window.equal)
    return Card(tr("Weights"), subtitle or note or "", plot, note if subtitle else None)


def _contours(landscape: Landscape, pair: tuple[int, int], low: Floats, high: Floats) -> list[Mark]:
    surface = plane(landscape, pair)
    corners = np.array([low, high, [low[0], high[1]], [high[0], low[1]]])
    top = float(surface.gap(corners).max()) or 1.0
    curves = surface.contours(top * (np.arange(CONTOURS, 0, -1) / CONTOURS) ** 3, high - low)
    x, y = np.pad(curves, ((0, 0), (0, 1), (0, 0)), constant_values=np.nan).reshape(-1, 2).T
    fills = (Area(*curve.T, color="blue", opacity=0.035) for curve in curves)
    return [*fills, Line(x, y, 1.0, color="blue", opacity=0.28)]


def _points(trace: Trace, window: Window) -> Floats:
    """A run that blows up is followed only out of sight: its later swings would cover the rest."""
    points = trace.run.trail[trace.steps]
    if trace.run.diverged and (outside := ~window.holds(points)).any():
        return points[: outside.argmax() + 1]
    return points


def _path(trace: Trace, window: Window, *, dotted: bool) -> list[Mark]:
    x, y = _points(trace, window).T
    marks: list[Mark] = [Line(x, y, trace.width, color=trace.color, name=trace.name)]
    if trace.fading:
        marks = [Line(x, y, 1.0, color=trace.color, opacity=0.55, name=trace.name)]
        k = min(trace.k, trace.run.steps)
        x, y = trace.run.trail[max(k - FRESH_STEPS, 0) : k + 1].T
        marks.append(Line(x, y, trace.width, color=trace.color))
    if dotted and not trace.is_ragged:
        dots = MOST_DOTS if trace.run.plan.steps <= MOST_DOTS else FIRST_DOTS
        marks.append(Points(x[:dots], y[:dots], 5, color=trace.color))
    return [*marks, Points(x[-1], y[-1], 9, color=trace.color)]


def _name(trace: Trace, window: Window, optimum: Floats, slot: int) -> list[Label]:
    """Paths all end at the optimum, so each is named at its own distance before it."""
    points = _points(trace, window)
    distance = np.linalg.norm((points - optimum) / (window.high - window.low), axis=1)
    clearance = 0.12 if distance[-1] > 0.12 else 0.15 + 0.08 * slot
    clear = np.flatnonzero(window.holds(points) & (distance > clearance))
    if len(points) < 2 or not len(clear):
        return []
    x, y = points[clear[-1]]
    return [Label(trace.label, x, y, color=trace.color, optional=True)]


def gap_text(field: Field, run: Run, gap: float) -> str:
    """At the floor, only rounding is left."""
    return "≈ 0" if gap <= field.landscape.gap_floor(run.objective[0]) else number(gap, 2)


def gap_note(traces: Sequence[Trace]) -> str | None:
    if any(trace.is_binned for trace in traces):
        return tr("lines: the mean over nearby steps · bands: their range")
    return None


def gap_axis(field: Field, decades: int, label: str) -> Axis:
    """It hangs from the usual start's gap, so that no drag and no diverging run can move it."""
    top = field.usual_gap or 1.0
    return Axis(label, (top / 10**decades, 8 * top), log=True)


def gap_marks(field: Field, trace: Trace, per_step: float = 1.0) -> list[Mark]:
    if trace.is_binned:
        bins = field.about(trace.run)(envelope, field.landscape, trace.run)
        steps, mean, low, high = (it[bins.steps <= trace.k] for it in bins)
        x = steps * per_step
        return [
            Band(x, low, high, color=trace.color, opacity=0.13),
            Line(x, mean, 2.0, named_at="end", color=trace.color, name=trace.label),
        ]
    x, y = trace.steps * per_step, gaps(field.landscape, trace.run, trace.steps)
    return [
        Line(x, y, trace.width, named_at="end", color=trace.color, name=trace.label),
        Points(x[-1], y[-1], 9, color=trace.color),
    ]


def objective_formula(field: Field) -> str:
    loss = r"\frac{E}{N} = \frac{1}{N}\sum_n (\mathbf{w}^T\mathbf{x}_n - t_n)^2"
    penalty = r"w_j^2" if field.model == "ridge" else r"|w_j|"
    return loss + (r" + \frac{\lambda}{N}\sum_{j \geq 1} " + penalty if field.model else "")
