"""The arrows of one step: where its rows send the weights, and where all the rows would."""

from dataclasses import replace

import numpy as np

from core.arrays import Floats
from core.optimizers.inspection import Step
from core.optimizers.method import ProximalState
from core.optimizers.plan import shrinks
from core.optimizers.run import Run
from gui.language import tr
from gui.spec.marks import Arrow, Label, Mark
from gui.tabs.race.plane import window_of
from gui.tabs.race.settings import Setup
from gui.tabs.race.step_cards import FOLLOWED, SHRINK

SHORTEST = 0.04  # of the plot: a shorter arrow does not show its direction


def arrows(setup: Setup, run: Run, step: Step) -> tuple[list[Mark], str]:
    """The marks, and the words that say what they are."""
    pair, after = list(setup.pair), step.after
    here = step.before.w[pair]
    if step.weight is not None and step.weight not in pair:
        return [], tr("this step moves {weight}, out of sight", weight=setup.symbol(step.weight))
    true_size = shrinks(setup.problem, run.plan) or step.weight is not None
    zoom = 1 if true_size else _magnification(setup, run)

    def arrow(start: Floats, end: Floats, name: str) -> Arrow:
        (x0, y0), (x1, y1) = here + zoom * (start[pair] - here), here + zoom * (end[pair] - here)
        return Arrow((x0, y0), (x1, y1), color=FOLLOWED, name=name, key="step")

    if isinstance(after, ProximalState) and setup.problem.is_penalised:
        marks: list[Mark] = [
            replace(arrow(step.before.probe, after.half, tr("gradient step")), key="descent"),
            replace(arrow(after.half, after.w, tr("shrinking")), color=SHRINK, key="shrink"),
        ]
        legend = tr("orange: gradient · green: shrink")
    else:
        marks = [arrow(step.before.w, after.w, tr("this step"))]
        legend = tr("arrow: this step")
        if step.rows is not None:
            one = len(step.rows) == 1
            legend = tr("orange: this row") if one else tr("orange: this batch")
    if step.rows is not None:
        full = step.all_rows_after
        ends = (
            (step.before.probe, full.half)
            if isinstance(full, ProximalState)
            else (step.before.w, full.w)
        )
        black = replace(arrow(*ends, tr("all rows")), color="ink", key="all-rows")
        heading = _heading(setup, black)
        marks += [*heading, black]
        legend += " · " + (tr("dotted: all rows' direction") if heading else tr("black: all rows"))
    if zoom > 1:
        x, y = here + zoom * (after.w[pair] - here)
        words = tr("drawn ×{zoom:,}", zoom=zoom)
        marks.append(Label(words, x, y, bold=False, color="muted", key="step"))
    return marks, legend


def _magnification(setup: Setup, run: Run) -> int:
    """One factor for the whole run, at which its early arrows are long enough to see."""
    window = window_of(setup)
    moves = np.diff(run.trail[:30], axis=0) / (window.high - window.low)
    lengths = np.hypot(*moves.T)
    typical = float(np.median(lengths))
    if typical > 0.02 or lengths.max() > 0.1:
        return 1
    return next((it for it in (5, 10, 20, 50, 100, 200, 500) if it * typical > 0.06), 1000)


def _heading(setup: Setup, arrow: Arrow) -> list[Arrow]:
    """In the valley the full gradient is tiny, so a dotted arrow carries its direction on."""
    window, move = window_of(setup), np.subtract(arrow.end, arrow.start)
    length = float(np.hypot(*move / (window.high - window.low)))
    if not 1e-9 < length < SHORTEST:
        return []
    x, y = arrow.start + move * (2.5 * SHORTEST / length)
    return [Arrow(arrow.start, (x, y), 1.4, "dotted", key=arrow.key)]
