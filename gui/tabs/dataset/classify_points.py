"""Moving, adding and removing the points of two classes, by mouse or by keyboard."""

from core.data.sine import MOST_POINTS
from core.data.two_classes import REACH, TwoClasses
from gui.language import tr
from gui.spec.controls import Button, Buttons, Choice, Control, Heading, Number
from gui.spec.marks import Pointer
from gui.spec.scene import Edit

Point = tuple[float, float, int]


class Placed:
    """The points as they are, and the edits that change them."""

    def __init__(self, source: TwoClasses) -> None:
        self.points = [(x1, x2, int(t)) for x1, x2, t in source.points().tolist()]

    def replacing(self, index: int, *new: Point) -> Edit:
        """No edit at all if it would leave one class alone, too few points or too many."""
        points = [*self.points[:index], *new, *self.points[index + 1 :]]
        enough = 3 <= len(points) <= MOST_POINTS and len({t for *_, t in points}) == 2
        return {"data.source.placed": points} if enough else {}

    def index(self, t: int, at: Pointer) -> int:
        """Of the point in hand, which the pointer counts among those of its class."""
        return [n for n, point in enumerate(self.points) if point[2] == t][at.item]

    def move(self, t: int, at: Pointer) -> Edit:
        return self.replacing(self.index(t, at), (round(at.x, 2), round(at.y, 2), t))

    def add(self, t: int, at: Pointer) -> Edit:
        return self.replacing(len(self.points), (round(at.x, 2), round(at.y, 2), t))

    def remove(self, t: int, at: Pointer) -> Edit:
        return self.replacing(self.index(t, at))


def class_options() -> list[tuple[int, str]]:
    return [(t, tr("class {t}", t=t)) for t in (0, 1)]


def point_controls(source: TwoClasses, chosen: int) -> list[Control]:
    placed = Placed(source)
    count = len(placed.points)
    index = min(chosen, count) - 1
    x1, x2, t = placed.points[index]
    added = placed.replacing(count, (0.0, 0.0, t))

    def coordinate(name: str, value: float, axis: int) -> Number:
        return Number(
            f"point.x{axis + 1}",
            name,
            tr("Where the point lies."),
            value=value,
            limits=(-REACH, REACH),
            change=lambda new: placed.replacing(index, (x1, new, t) if axis else (new, x2, t)),
        )

    return [
        Heading(tr("One point")),
        Number(
            "point",
            tr("Point number"),
            tr("Which point the boxes below move."),
            value=index + 1,
            limits=(1, count),
        ),
        coordinate("x₁", x1, 0),
        coordinate("x₂", x2, 1),
        Choice(
            "point.t",
            "t",
            tr("The point's target."),
            class_options(),
            value=t,
            change=lambda new: placed.replacing(index, (x1, x2, new)),
        ),
        Buttons(
            Button(
                tr("Add a point"),
                tr("Put a new point of this class at the centre."),
                {**added, "point": count + 1} if added else None,
            ),
            Button(tr("Remove it"), tr("Remove this point."), placed.replacing(index) or None),
        ),
    ]
