"""Moving, adding and removing the sine points, by mouse or by keyboard."""

import numpy as np

from core.data.sine import MOST_POINTS, Sine, true_curve
from gui.language import tr
from gui.views import Button, Buttons, Control, Edit, Gesture, Heading, Number, Points

Point = tuple[float, float]


def adding_a_point(source: Sine) -> Gesture:
    return lambda at: _placing([*_points(source), (round(at.x, 3), round(at.y, 3))])


def point_handles(source: Sine) -> Points:
    x, t = source.points()
    return Points(
        x,
        t,
        13 if len(x) <= 30 else 8,
        color="orange",
        name=tr("training points"),
        legend=True,
        drag=lambda at: _replacing(source, at.item, (round(at.x, 3), round(at.y, 3))),
        right_click=lambda at: _replacing(source, at.item),
    )


def point_controls(source: Sine, chosen: int) -> list[Control]:
    points = _points(source)
    index = min(chosen, len(points)) - 1
    x, t = points[index]
    places = np.sort([0.0, *source.points()[0], 1.0])
    gap = np.diff(places).argmax()
    middle = places[gap : gap + 2].mean(keepdims=True)
    added = _placing([*points, (middle.item(), true_curve(middle).item())])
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
            change=lambda new: _replacing(source, index, (new, t)),
        ),
        Number(
            "point.t",
            "t",
            tr("The point's target."),
            value=t,
            limits=(-10, 10),
            change=lambda new: _replacing(source, index, (x, new)),
        ),
        Buttons(
            Button(
                tr("Add a point"),
                tr("Put a new point on the sine curve, in the widest gap."),
                {**added, "point": len(points) + 1} if added else None,
            ),
            Button(tr("Remove it"), tr("Remove this point."), _replacing(source, index) or None),
        ),
    ]


def _points(source: Sine) -> list[Point]:
    x, t = source.points()
    return list(zip(x.tolist(), t.tolist(), strict=True))


def _placing(points: list[Point]) -> Edit:
    """No edit at all if it would leave too few points or too many."""
    return {"data.source.placed": points} if 2 <= len(points) <= MOST_POINTS else {}


def _replacing(source: Sine, index: int, *new: Point) -> Edit:
    points = _points(source)
    return _placing([*points[:index], *new, *points[index + 1 :]])
