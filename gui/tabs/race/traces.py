"""The marks and words that the views share: a run's gap, on a log axis."""

from collections.abc import Sequence
from typing import NamedTuple

from core.arrays import Ints
from core.optimizers.plan import Plan
from core.optimizers.race import envelope, gap_at, gaps, sampled_steps
from core.optimizers.run import Run
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Plot, Span
from gui.spec.colors import Color
from gui.spec.marks import Band, Line, Mark, Points
from gui.tabs.race.settings import Setup
from gui.tabs.shared.phrases import cell

MOST_DOTS = 80  # steps that are marked one by one on a path
MOST_UNBINNED = 500


class Trace(NamedTuple):
    """A run up to step k, and how to draw it."""

    run: Run
    k: int
    name: str
    color: Color
    key: str  # of its marks, on every card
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


def gap_text(setup: Setup, run: Run, k: int) -> str:
    """At the floor, only rounding is left."""
    gap = gap_at(setup.landscape, run, k)
    return "≈ 0" if gap <= setup.landscape.gap_floor(run.objective[0]) else number(gap, 2)


def eta_cell(plan: Plan) -> Span:
    return cell(plan.eta) if plan.eta else Span("–", "muted")


def gap_card(
    traces: Sequence[Trace], subtitle: str, marks: Sequence[Mark], x: Axis, y: Axis
) -> Card:
    binned = any(trace.is_binned for trace in traces)
    note = tr("lines: the mean over nearby steps · bands: their range") if binned else None
    return Card(tr("Gap to the minimum"), subtitle, Plot(marks, x, y), note, key="gap")


def gap_axis(setup: Setup, decades: int, headroom: float = 8) -> Axis:
    """It hangs from the usual start's gap, so that no drag and no diverging run can move it."""
    top = setup.usual_gap or 1.0
    return Axis(tr("gap"), (top / 10**decades, headroom * top), log=True)


def gap_marks(setup: Setup, trace: Trace, per_step: float = 1.0) -> list[Mark]:
    if trace.is_binned:
        bins = setup.about(trace.run)(envelope, setup.landscape, trace.run)
        steps, mean, low, high = (it[bins.steps <= trace.k] for it in bins)
        x = steps * per_step
        return [
            Band(x, low, high, color=trace.color, opacity=0.13, key=trace.key),
            Line(x, mean, 2.0, named_at="end", color=trace.color, name=trace.label, key=trace.key),
        ]
    x, y = trace.steps * per_step, gaps(setup.landscape, trace.run, trace.steps)
    return [
        Line(x, y, trace.width, named_at="end", color=trace.color, name=trace.label, key=trace.key),
        Points(x[-1], y[-1], 9, color=trace.color, key=trace.key),
    ]
