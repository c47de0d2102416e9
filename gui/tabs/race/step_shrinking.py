"""The second half of a FOBOS step, for one weight: as a function, and as a minimum."""

from typing import NamedTuple

import numpy as np

from core.optimizers.inspection import Step
from core.optimizers.method import ProximalState
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.marks import Arrow, Label, Line, Mark, Points, Zone
from gui.tabs.race.settings import Setup
from gui.tabs.race.step_cards import FOLLOWED, SHRINK
from gui.tabs.shared.shapes import CROSS_HAIRS


class _Shrinking(NamedTuple):
    j: int
    half: float
    w: float
    threshold: float
    reach: float  # of the axis
    words: str


def _shrinking(setup: Setup, step: Step, least_reach: float) -> _Shrinking:
    assert isinstance(step.after, ProximalState) and step.threshold
    j = setup.pair[1] or setup.pair[0]
    half, w, reach = step.after.half[j], step.after.w[j], least_reach * step.threshold
    # Doubling keeps the flat part in sight, and the axes still for many steps at a time.
    reach *= 2 ** np.ceil(np.log2(max(abs(half) / (0.9 * reach), 1)))
    words = f"{setup.symbol(j)}: {number(half)} → {number(w) if w else tr('exactly 0')}"
    return _Shrinking(j, half, w, step.threshold, reach, words)


def shrink_card(setup: Setup, step: Step) -> Card:
    j, half, w, threshold, reach, subtitle = _shrinking(setup, step, 3)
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
    plot = Plot(
        marks, Axis(tr("before shrinking"), (-reach, reach)), Axis(tr("shrunk"), (-reach, reach))
    )
    return Card(tr("Soft thresholding") if flat else tr("Shrink"), subtitle, plot, key="shrink")


def parabola_card(setup: Setup, step: Step) -> Card:
    """The new weight is the u that minimises ½(u - z)² + (ηλ/N) penalty(u)."""
    j, z, w, threshold, reach, subtitle = _shrinking(setup, step, 2.5)
    u = np.union1d(np.linspace(-reach, reach, 121), [0, w])
    parabola, penalty = (u - z) ** 2 / 2, threshold * setup.penalty.value(u[:, None])
    total, top = parabola + penalty, 0.6 * reach**2
    least, floor = total.min(), -0.1 * top
    marks: list[Mark] = [
        *CROSS_HAIRS,
        Line(
            u,
            parabola,
            2.2,
            "dashed",
            color=FOLLOWED,
            name="½(u − z)²",
            legend=True,
            key="parabola",
        ),
        Line(
            u,
            penalty,
            2.2,
            "dash-dot",
            color=SHRINK,
            name=tr("ηλ/N × penalty"),
            legend=True,
            key="penalty",
        ),
        Line(u, total, 3.4, name=tr("their sum"), legend=True, key="sum"),
        Line([w, w], [floor, least], 1.4, "dotted", key="result"),
        Arrow((z, floor), (w, floor), color=SHRINK, key="result"),
        Points(z, 0, 12, color=FOLLOWED, name="z", key="halfway"),
        Points(w, least, 14, color=SHRINK, name=tr("the new weight"), key="result"),
        Label(tr("the new weight"), w, least, "above", color=SHRINK, key="result"),
        Label(f"z = {number(z)}", z, 0, "above", color=FOLLOWED, key="halfway"),
    ]
    x = Axis(tr("u, a value for {weight}", weight=setup.symbol(j)), (-reach, reach))
    plot = Plot(marks, x, Axis(tr("cost"), (1.5 * floor, top)))
    return Card(tr("Shrinking is a minimum"), subtitle, plot, key="parabola")
