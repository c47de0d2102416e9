"""The cards of Kinks about one weight, whose objective is (w − z)² + λ penalty(w)."""

from typing import Any

import numpy as np

from core.arrays import Floats
from core.models import LASSO, RIDGE, ElasticNet, Penalty
from gui.language import tr
from gui.numbers import number
from gui.spec.cards import Axis, Card, Plot
from gui.spec.colors import LASSO_COLOR, RIDGE_COLOR, model_color
from gui.spec.marks import Label, Line, Mark, Pointer, Points, Rule, Zone
from gui.spec.scene import Edit
from gui.tabs.geometry.panels import keyed
from gui.tabs.shared.phrases import joined
from gui.tabs.shared.shapes import CROSS_HAIRS

REACH = 4.2


def shrunk(z: Floats | float, lam: float, penalty: Penalty) -> Floats:
    """The weight at which the objective is lowest."""
    return penalty.proximal(np.asarray(z), lam / 2) + 0.0


def shrinking_card(z: float, lam: float, net: ElasticNet | None) -> Card:
    def curve(penalty: Penalty, name: str, **style: Any) -> Line:
        edge = lam * penalty.corner / 2
        before, color = np.array([-REACH, -edge, edge, REACH]), model_color(penalty)
        after = shrunk(before, lam, penalty)
        return Line(
            before, after, color=color, name=name, named_at="end", key=penalty.name, **style
        )

    lasso, ridge, ends = float(shrunk(z, lam, LASSO)), float(shrunk(z, lam, RIDGE)), [-REACH, REACH]
    plain = tr("no penalty")
    marks: list[Mark] = [
        Zone(x=(-lam / 2, lam / 2), color=LASSO_COLOR, opacity=0.12, key="dead-zone"),
        *CROSS_HAIRS,
        Line(ends, ends, 1.2, "dotted", color="grey", name=plain, named_at="end", key="no-penalty"),
        curve(RIDGE, tr("ridge"), dash="dashed"),
        curve(LASSO, tr("lasso"), width=2.6),
        Rule(x=z, drag=_move_z, key="z"),
        Points(z, ridge, 10, "square", color=RIDGE_COLOR, key="ridge"),
        Points(z, lasso, 10, color=LASSO_COLOR, key="lasso"),
        Label(
            tr("dead zone, |z| ≤ λ/2"), 0, -3.3, "center", False, color=LASSO_COLOR, key="dead-zone"
        ),
    ]
    if net:
        marks += [
            curve(net, tr("elastic net"), dash="dash-dot"),
            Points(z, shrunk(z, lam, net), 11, "diamond", color=model_color(net), key=net.name),
        ]
    meaning = tr(
        "the lasso takes {z} to {lasso}, and ridge to {ridge}",
        z=number(z),
        lasso=number(lasso),
        ridge=number(ridge),
    )
    plot = Plot(
        marks, Axis(tr("before, z"), (-REACH, REACH)), Axis(tr("after, w"), (-REACH, REACH))
    )
    return Card(tr("Soft thresholding"), meaning, plot, f"λ = {number(lam)}", key="shrinking")


def objective_card(z: float, lam: float, penalty: Penalty, term: str) -> Card:
    """The loss, the penalty, which is written as `term`, and their sum."""
    color, lowest = model_color(penalty), float(shrunk(z, lam, penalty))
    w = np.union1d(np.linspace(-REACH, REACH, 141), [0, lowest])
    loss, cost = (w - z) ** 2, lam * penalty.value(w[:, None])
    height = float((loss + cost).min())
    loss_name, cost_name = f"{tr('loss')} (w − z)²", f"{tr('penalty')} {term}"
    away = 1 if z >= 0 else -1  # from 0 towards z

    def label(text: str, at: float, heights: Floats, **style: Any) -> Label:
        at = float(np.clip(at, -REACH, REACH))
        return Label(text, at, float(np.interp(at, w, heights)), "above", **style)

    marks = [
        *CROSS_HAIRS,
        Line(w, loss, 2.2, "dotted", name=loss_name, key="loss"),
        Line(w, cost, 2.2, "dashed", color="green", name=cost_name, key="penalty"),
        Line(w, loss + cost, 3.2, color=color, name=tr("their sum"), key="sum"),
        *keyed(
            "minimum",
            Line([lowest, lowest], [0, height], 1.5, color=color),
            Points(lowest, height, 13, color=color, name=tr("solution")),
            Label(f"w = {number(lowest)}", lowest, height, "above", color=color),
        ),
        *keyed(
            "z", Points(z, 0, 15, "star", drag=_move_z), Label(f"z = {number(z)}", z, 0, "below")
        ),
        label(loss_name, z + away, loss, key="loss"),
        label(cost_name, -away * 0.8, cost, color="green", key="penalty"),
        label(
            tr("their sum"), lowest + away * 0.9, loss + cost, color=color, optional=True, key="sum"
        ),
    ]
    left, right = (number(side * lam * penalty.corner - 2 * z) for side in (-1, 1))
    if penalty.is_smooth:
        meaning = tr("the slope at 0 is {slope}", slope=left)
    else:
        meaning = tr(
            "the slope is {left} just left of 0, and {right} just right", left=left, right=right
        )
    top = max(7, 1.4 * height)
    plot = Plot(marks, Axis("w", (-REACH, REACH)), Axis(tr("objective"), (-top / 6, top)))
    title = joined(tr(penalty.title), f"λ = {number(lam)}")
    return Card(title, meaning, plot, key=f"{penalty.name}-objective")


def _move_z(to: Pointer) -> Edit:
    return {"z": round(to.x, 2)}
