"""Moving, adding and removing the sine points, by mouse or by keyboard."""

import numpy as np

from core.data.sine import MOST_POINTS, Sine, true_curve
from gui.language import tr
from gui.spec.controls import Button, Buttons, Control, Heading, Number
from gui.spec.marks import Pointer, Points
from gui.spec.scene import Edit


class Placed:
    """The points as they are, and the edits that change them."""

    def __init__(self, source: Sine) -> None:
        self.x, self.t = source.points()
        self.points = list(zip(self.x.tolist(), self.t.tolist(), strict=True))

    def replacing(self, index: int, *new: tuple[float, float]) -> Edit:
        """No edit at all if it would leave too few points or too many."""
        points = [*self.points[:index], *new, *self.points[index + 1 :]]
        return {"data.source.placed": points} if 2 <= len(points) <= MOST_POINTS else {}

    def add(self, at: Pointer) -> Edit:
        return self.move(at._replace(item=len(self.points)))

    def move(self, at: Pointer) -> Edit:
        return self.replacing(at.item, (round(at.x, 3), round(at.y, 3)))

    def handles(self) -> Points:
        return Points(
            self.x,
            self.t,
            13 if len(self.points) <= 30 else 8,
            color="orange",
            name=tr("training points"),
            legend=True,
            key="points",
            drag=self.move,
            right_click=lambda at: self.replacing(at.item),
        )


def point_controls(source: Sine, chosen: int) -> list[Control]:
    placed = Placed(source)
    points = placed.points
    index = min(chosen, len(points)) - 1
    x, t = points[index]
    places = np.sort([0.0, *placed.x, 1.0])
    gap = np.diff(places).argmax()
    middle = places[gap : gap + 2].mean(keepdims=True)
    added = placed.replacing(len(points), (middle.item(), true_curve(middle).item()))
    return [
        Heading(tr("One point")),
        Number(
            "point",
            tr("Point number"),
            tr("Which point the boxes below move."),
            value=index + 1,
            limits=(1, len(points)),
        ),
        Number(
            "point.x",
            "x",
            tr("Where the point lies."),
            value=x,
            limits=(0, 1),
            change=lambda new: placed.replacing(index, (new, t)),
        ),
        Number(
            "point.t",
            "t",
            tr("The point's target."),
            value=t,
            limits=(-10, 10),
            change=lambda new: placed.replacing(index, (x, new)),
        ),
        Buttons(
            Button(
                tr("Add a point"),
                tr("Put a new point on the sine curve, in the widest gap."),
                {**added, "point": len(points) + 1} if added else None,
            ),
            Button(tr("Remove it"), tr("Remove this point."), placed.replacing(index) or None),
        ),
    ]
