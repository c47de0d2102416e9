"""Kinks: what is the slope at a corner, and why does it hold a weight at zero?"""

from typing import Annotated

import numpy as np
from msgspec import Meta

from core.arrays import Floats
from core.geometry import dead_zone, subdifferential, supporting_lines, unit_ball
from core.messages import Message
from core.models import LASSO, RIDGE, ElasticNet
from gui.language import tr
from gui.numbers import number, subscript
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row
from gui.spec.colors import Color
from gui.spec.context import Context
from gui.spec.controls import Check, Control, Heading, More, Slider
from gui.spec.marks import Area, Arrow, Label, Line, Mark, Pointer, Points
from gui.spec.readings import Place, Reading
from gui.spec.scene import Edit, Settings
from gui.spec.script import Script
from gui.spec.view import View
from gui.tabs.geometry.controls import net_control
from gui.tabs.geometry.kinks_cards import objective_card, shrinking_card, shrunk
from gui.tabs.geometry.panels import pair
from gui.tabs.geometry.scripts import SHRINKING_SCRIPT
from gui.tabs.shared.models import Mix, mix_slider
from gui.tabs.shared.shapes import CROSS_HAIRS, strokes, xy

COSTS = np.array([1.0, 2.0])  # of each weight, in |w₁| + 2|w₂|
SLOPE: Color = "green"
AT_ZERO = [(0.0, "0")]

Coordinate = Annotated[float, Meta(ge=-2, le=2)]


class Kinks(Settings, frozen=True):
    stand_ins = ("at", "point", "z")

    at: Coordinate = 0.0
    point: tuple[Coordinate, Coordinate] = (1.0, 0.0)
    lam: Annotated[float, Meta(ge=0, le=8)] = 2.0
    z: Annotated[float, Meta(ge=-4, le=4)] = 2.5
    objective: bool = False  # the objectives in one weight, in place of the cards on two
    net: bool = False
    mix: Mix = 0.5


def controls(context: Context[Kinks]) -> list[Control]:
    settings, tip = context.settings, tr("Where the slopes are taken.")
    two_weights: list[Control] = [
        Heading(tr("Two weights")),
        *(Slider(f"point.{j}", "w" + subscript(j + 1), tip, snaps=AT_ZERO) for j in range(2)),
    ]
    return [
        Heading(tr("One weight")),
        Slider("at", "w", tip, snaps=AT_ZERO),
        *([] if settings.objective else two_weights),
        Heading(tr("Shrinking")),
        Slider("lam", "λ", tr("Each curve is the w that minimises (w − z)² + λ|w|^p.")),
        Slider("z", tr("Before, z"), tr("The weight that least squares would give.")),
        *([mix_slider()] if settings.net else []),
        More(),
        Check(
            "objective",
            tr("Objective in one weight"),
            tr("Show the objectives that the shrunk weights minimise."),
        ),
        net_control(),
    ]


def board(context: Context[Kinks]) -> Board:
    settings = context.settings
    z, lam, net = settings.z, settings.lam, ElasticNet(settings.mix) if settings.net else None
    left = Column(_fan(settings.at), shrinking_card(z, lam, net))
    if settings.objective:
        right = Column(objective_card(z, lam, RIDGE, "λw²"), objective_card(z, lam, LASSO, "λ|w|"))
        return Board(Row(left, right), r"E(w) = (w - z)^2 + \lambda\,|w|^p")
    return Board(
        Row(left, Column(_plane(settings), _slopes(settings))),
        r"\mathbf{g} \in \partial f(\mathbf{w}) \;\Leftrightarrow\; f(\mathbf{v}) \ge f(\mathbf{w})"
        r" + \mathbf{g}^T(\mathbf{v} - \mathbf{w}) \;\; \forall \mathbf{v}",
    )


def _fan(at: float) -> Card:
    w = np.array([-2.3, 0, 2.3])
    lines = supporting_lines(at, w, 9)
    fan = strokes(np.c_[w, line] for line in lines)
    marks = [
        *CROSS_HAIRS,
        Line(
            *fan, 5 if at else 1.6, color=SLOPE, name=tr("supporting lines"), key="supporting-lines"
        ),
        Line(w, np.abs(w), 2.6, name="|w|"),
        Points(at, abs(at), 14, color=SLOPE, drag=lambda to: {"at": _snapped(to.x)}, key="point"),
        Label("|w|", -1.6, 1.6, "right"),
    ]
    if at:
        meaning = tr("just one, of slope {slope}", slope=number(np.sign(at)))
    else:
        meaning = tr("at the kink, every slope from −1 to 1")
    plot = Plot(marks, Axis("w", (-2.3, 2.3)), Axis(range=(-1.2, 2.3)))
    return Card(tr("Lines that stay below |w|"), meaning, plot, key="lines")


def _plane(settings: Kinks) -> Card:
    w = np.array(settings.point)
    diamond, height = unit_ball(1) / COSTS, float(COSTS @ np.abs(w))
    tips = w + 0.5 * _box(settings)  # at half length, to stay in the picture

    def move(to: Pointer) -> Edit:
        return {"point": (_snapped(to.x), _snapped(to.y))}

    marks: list[Mark] = [
        Line(*strokes(level * diamond for level in range(1, 12)), 1, color="faint"),
        *CROSS_HAIRS,
        Line(*xy(height * diamond), width=2, name=tr("contour"), key="contour"),
        Area(
            *xy(tips if not w.any() else np.r_[[w], tips]),
            color=SLOPE,
            opacity=0.2,
            key="subgradients",
        ),
        *(
            Arrow(tuple(w), tuple(tip), 2, color=SLOPE, key="subgradients")
            for tip in np.unique(tips, axis=0)
        ),
        Points(w[0], w[1], 14, color=SLOPE, name="w", drag=move, key="point"),
        Label(pair(w), w[0], w[1], "left" if w[0] > 0 else "right", key="point"),
    ]
    meaning = [tr("at the tip, where both creases meet"), tr("on a crease"), tr("on a flat face")]
    plot = Plot(marks, Axis("w₁", (-2.3, 2.3)), Axis("w₂", (-2.3, 2.3)), equal=True)
    return Card("f = |w₁| + 2|w₂|", meaning[np.count_nonzero(w)], plot, key="plane")


def _slopes(settings: Kinks) -> Card:
    box = _box(settings)
    g1, g2 = (
        f"g{subscript(j + 1)} = {number(low)}"
        if low == high
        else f"{number(low)} ≤ g{subscript(j + 1)} ≤ {number(high)}"
        for j, (low, high) in enumerate(box[[0, 2]].T)
    )
    whole = _box(Kinks(point=(0, 0)))
    marks = [
        *CROSS_HAIRS,
        Area(*xy(whole), edge=1, color="faint", opacity=0),
        Area(*xy(box), edge=4, color=SLOPE, opacity=0.2, name="∂f", key="subgradients"),
        Points(box[:, 0], box[:, 1], 10, color=SLOPE, key="subgradients"),
        Label(
            f"{g1},  {g2}", 1.2, float(box[:, 1].mean()), "right", color=SLOPE, key="subgradients"
        ),
    ]
    meaning = [
        tr("a whole box of slopes"),
        tr("a segment of slopes"),
        tr("one point: the gradient"),
    ]
    plot = Plot(marks, Axis("g₁", (-1.5, 4.5)), Axis("g₂", (-2.4, 2.4)), equal=True)
    return Card(
        tr("Subdifferential ∂f"),
        meaning[np.count_nonzero(settings.point)],
        plot,
        key="subdifferential",
    )


def _box(settings: Kinks) -> Floats:
    """The corners of the subdifferential, in order. Some coincide unless w is the origin."""
    (left, bottom), (right, top) = subdifferential(np.array(settings.point), COSTS)
    return np.array([[left, bottom], [right, bottom], [right, top], [left, top]])


def _snapped(w: float) -> float:
    """A mouse would never land on the kink by itself."""
    return 0.0 if abs(w) < 0.12 else round(w, 2)


def _slope(title: Message, side: int) -> Reading[Kinks]:
    return Reading(
        title,
        lambda it: float(subdifferential(np.array(it.settings.at), np.ones(()))[side]),
        shown_by=("lines/supporting-lines",),
    )


def _end_of_box(title: Message, corner: int, j: int) -> Reading[Kinks]:
    return Reading(
        title,
        lambda context: float(_box(context.settings)[corner, j]),
        shown_by=("plane/subgradients", "subdifferential/subgradients"),
    )


READINGS: dict[str, Reading[Kinks]] = {
    "at": Reading(Message("the weight w"), lambda context: context.settings.at),
    "lowest_slope": _slope(Message("the lowest subgradient of |w|"), 0),
    "highest_slope": _slope(Message("the highest subgradient of |w|"), 1),
    "point": Reading(Message("the vector w"), lambda it: Place(*it.settings.point), card="plane"),
    "lowest_g1": _end_of_box(Message("the lowest g₁"), 0, 0),
    "highest_g1": _end_of_box(Message("the highest g₁"), 2, 0),
    "lowest_g2": _end_of_box(Message("the lowest g₂"), 0, 1),
    "highest_g2": _end_of_box(Message("the highest g₂"), 2, 1),
    "lam": Reading(Message("the strength λ"), lambda context: context.settings.lam),
    "z": Reading(Message("the weight before shrinking"), lambda context: context.settings.z),
    "lasso": Reading(
        Message("the lasso's weight"),
        lambda it: float(shrunk(it.settings.z, it.settings.lam, LASSO)),
        shown_by=(
            "shrinking/lasso",
            "shrinking/dead-zone",
            "lasso-objective/sum",
            "lasso-objective/minimum",
        ),
    ),
    "ridge": Reading(
        Message("ridge's weight"),
        lambda it: float(shrunk(it.settings.z, it.settings.lam, RIDGE)),
        shown_by=("shrinking/ridge", "ridge-objective/sum", "ridge-objective/minimum"),
    ),
    "threshold": Reading(
        Message("the threshold λ/2"),
        lambda context: dead_zone(context.settings.lam, 1),
        shown_by=("shrinking/lasso", "shrinking/dead-zone"),
    ),
}


def script(context: Context[Kinks]) -> Script:
    return Script(SHRINKING_SCRIPT.format(z=context.settings.z, lam=context.settings.lam))


VIEW = View(
    "geometry.kinks",
    Message("Kinks"),
    Message("What is the slope at a corner, and why does it hold a weight at zero?"),
    Kinks,
    controls,
    board,
    shows=lambda _: False,
    readings=READINGS,
    script=script,
)
