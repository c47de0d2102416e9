"""Norms: how long is a vector, and what shape is the set of all short ones?"""

import math
from typing import Annotated

import numpy as np
from msgspec import Meta

from core.geometry import along_chord, norm, on_unit_ball, unit_ball
from core.messages import Message
from gui.language import tr
from gui.numbers import number, subscript
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row
from gui.spec.colors import LASSO_COLOR
from gui.spec.context import Context
from gui.spec.controls import Control, Heading, Number, Slider
from gui.spec.marks import Area, Arrow, Label, Line, Mark, Pointer, Points, Rule, Zone
from gui.spec.readings import Place, Reading
from gui.spec.scene import Edit, Settings
from gui.spec.view import View
from gui.tabs.geometry.panels import pair
from gui.tabs.shared.shapes import CROSS_HAIRS, named_bars, strokes, xy

LANDMARKS = [(0.5, "½"), (1.0, "1"), (2.0, "2"), (math.inf, "∞")]
EXTENT = 1.75
LARGEST_P = 1e9  # past this, p is ∞ to every digit shown

Coordinate = Annotated[float, Meta(ge=-EXTENT, le=EXTENT)]
Angle = Annotated[float, Meta(ge=0, le=360)]


class Norms(Settings, frozen=True):
    stand_ins = ("vector",)

    p: Annotated[float, Meta(ge=0.25, le=LARGEST_P)] | None = 1.5  # None is ∞
    vector: tuple[Coordinate, Coordinate] = (1.2, 0.5)
    chord: tuple[Angle, Angle] = (90.0, 180.0)

    @property
    def exponent(self) -> float:
        return self.p or math.inf


def controls(context: Context[Norms]) -> list[Control]:
    return [
        Heading(tr("Norm")),
        Slider(
            "p",
            tr("Exponent p"),
            tr("1 adds up the sizes, 2 is the ordinary length, and ∞ takes the largest."),
            value=context.settings.exponent,
            change=lambda p: {"p": p if p <= LARGEST_P else None},
            limits=(0.25, math.inf),
            span=(0.25, 16),
            log=True,
            snaps=LANDMARKS,
        ),
        Heading(tr("Vector")),
        *(
            Slider(f"vector.{j}", "w" + subscript(j + 1), tr("One coordinate of the vector."))
            for j in range(2)
        ),
        Heading(tr("Chord")),
        *(
            Number(
                f"chord.{j}",
                tr("Angle of {end}", end=end),
                tr("Where this end of the chord lies on the ball, in degrees."),
            )
            for j, end in enumerate("AB")
        ),
    ]


def board(context: Context[Norms]) -> Board:
    settings = context.settings
    formula = (
        r"\|\mathbf{w}\|_p = (|w_1|^p + |w_2|^p)^{1/p}"
        if settings.p
        else r"\|\mathbf{w}\|_\infty = \max(|w_1|, |w_2|)"
    )
    beside = Column(_lengths(settings), _chord(settings))
    return Board(Row(_ball(settings), beside, shares=(3, 2)), formula)


def _ball(settings: Norms) -> Card:
    p, (x, y) = settings.exponent, settings.vector
    ball, length = unit_ball(p), float(norm(np.array([x, y]), p))
    ends = on_unit_ball(np.array(settings.chord), p)

    def move_end(at: Pointer) -> Edit:
        angle = math.degrees(math.atan2(at.y, at.x))
        axis = 90 * round(angle / 90)
        return {f"chord.{at.item}": (axis if abs(angle - axis) < 3 else round(angle)) % 360}

    def move_vector(at: Pointer) -> Edit:
        return {"vector": (round(at.x, 2), round(at.y, 2))}

    marks: list[Mark] = [
        *CROSS_HAIRS,
        Line(*strokes(unit_ball(q) for q, _ in LANDMARKS), 1, color="grey", key="other-balls"),
        Area(*xy(ball), edge=2.6, color="blue", opacity=0.17, name=tr("unit ball"), key="ball"),
        Line(*xy(ends), width=2.4, color=LASSO_COLOR, name=tr("chord"), key="chord"),
        Points(ends[:, 0], ends[:, 1], 12, "square", color=LASSO_COLOR, drag=move_end, key="chord"),
        Line(
            *xy(length * ball),
            width=1,
            dash="dashed",
            color="blue",
            name=tr("equally long"),
            key="equally-long",
        ),
        Points(x, y, 14, opacity=0.25, name="w", drag=move_vector, key="vector"),
        Arrow((0, 0), (x, y), key="vector"),
        Label(f"w = {pair((x, y))}", x, y, "above", key="vector"),
        *(
            Label(name, end[0], end[1], "above", color=LASSO_COLOR, key="chord")
            for name, end in zip("AB", ends, strict=True)
        ),
    ]
    for q, name in LANDMARKS:
        at = on_unit_ball(np.array(-45.0), q)
        marks.append(
            Label(
                f"p = {name}", at[0], at[1], "center", bold=False, color="muted", key="other-balls"
            )
        )
    if p >= 1:
        meaning = tr("scaled by {length} it reaches w: that is the norm", length=number(length))
    else:
        meaning = tr("scaled by {length} it reaches w, but p < 1 is no norm", length=number(length))
    return Card(
        tr("Unit ball, p = {p}", p=number(p)),
        meaning,
        Plot(marks, Axis("w₁", (-EXTENT, EXTENT)), Axis("w₂", (-EXTENT, EXTENT)), equal=True),
        key="ball",
    )


def _lengths(settings: Norms) -> Card:
    p, w = settings.exponent, np.array(settings.vector)
    exponents = sorted(({p: number(p)} | dict(LANDMARKS)).items())
    names = [f"p = {it}" if q >= 1 else tr("p = {p} (no norm)", p=it) for q, it in exponents]
    lengths = [float(norm(w, q)) for q, _ in exponents]
    colors = ["blue" if q == p else "faint" for q, _ in exponents]
    bars = named_bars(
        names, lengths, colors=colors, texts=[*map(number, lengths)], name="‖w‖", key="lengths"
    )
    meaning = tr("the larger p, the shorter") if w.all() else tr("on an axis they all agree")
    plot = Plot([bars], Axis("‖w‖", (0, EXTENT * 2 ** (1 / min(p, 0.5)))), Axis.of_names(names))
    return Card(tr("Lengths of w"), meaning, plot, key="lengths")


def _chord(settings: Norms) -> Card:
    p = settings.exponent
    shares, lengths = along_chord(on_unit_ball(np.array(settings.chord), p), p)
    top = lengths.argmax()
    marks: list[Mark] = [
        Zone(y=(0, 1), color="blue", opacity=0.17),
        Rule(y=1, color="blue"),
        Line(shares, lengths, 2.4, color=LASSO_COLOR, name=tr("chord"), key="chord"),
        Label(tr("inside the ball"), 0.5, 0.15, "center", bold=False, color="blue"),
    ]
    if lengths[top] > 1 + 1e-9:
        meaning = tr("it leaves the ball: not convex")
        marks.append(
            Label(
                number(lengths[top]),
                shares[top],
                lengths[top],
                "above",
                color=LASSO_COLOR,
                key="chord",
            )
        )
    elif p < 1:
        meaning = tr("inside, but not every chord is")
    else:
        meaning = tr("it never leaves the ball: convex")
    across = Axis(range=(0, 1), ticks=[(0, "A"), (0.5, tr("midpoint")), (1, "B")])
    up = Axis("‖w‖", (0, 1.2 * 2 ** (1 / min(p, 0.5) - 1)))
    return Card(tr("Along the chord"), meaning, Plot(marks, across, up), key="chord")


def _length(title: Message, p: float | None = None) -> Reading[Norms]:
    """For this p, or else for the one on show."""
    return Reading(
        title,
        lambda it: float(norm(np.array(it.settings.vector), p or it.settings.exponent)),
        shown_by=("lengths/lengths", "ball/equally-long"),
    )


def _longest_on_chord(context: Context[Norms]) -> float:
    p = context.settings.exponent
    return float(along_chord(on_unit_ball(np.array(context.settings.chord), p), p)[1].max())


READINGS: dict[str, Reading[Norms]] = {
    "p": Reading(Message("the exponent p"), lambda context: context.settings.exponent),
    "vector": Reading(Message("the vector w"), lambda it: Place(*it.settings.vector), card="ball"),
    "length": _length(Message("the length of w")),
    "l1_norm": _length(Message("the L1 norm of w"), 1),
    "l2_norm": _length(Message("the L2 norm of w"), 2),
    "max_norm": _length(Message("the maximum norm of w"), math.inf),
    "longest_on_chord": Reading(
        Message("the greatest length along the chord"), _longest_on_chord, shown_by=("chord/chord",)
    ),
}

VIEW = View(
    "geometry.norms",
    Message("Norms"),
    Message("How does p change what counts as a short vector?"),
    Norms,
    controls,
    board,
    shows=lambda _: False,
    readings=READINGS,
)
