"""Each kind of mark, on the screen and in a file."""

import numpy as np
import pytest
from PySide6.QtCore import QSizeF
from PySide6.QtWidgets import QWidget

from gui.export.figure import Figure
from gui.export.pictures import image_of, pillow_image
from gui.plots.canvas import Canvas
from gui.spec.cards import Axis, Card, Plot
from gui.spec.marks import Area, Arrow, Band, Bars, Cells, Line, Points, Quads, Rule, Zone
from gui.theme import Theme

BLUE, WHITE = (0, 114, 178), (255, 255, 255)
SPREAD = np.linspace(1, 2, 41)

# Each covers the point (2, 2) and leaves (1, 3.5) free, in units of `u`.
MARKS = {
    "line": lambda u: Line([u, 3 * u], [2 * u, 2 * u], 6, color="blue"),
    "line from afar": lambda u: Line([-1e99 * u, 3 * u], [2 * u, 2 * u], 6, color="blue"),
    "area": lambda u: Area([u, 3 * u, 2 * u], [u, u, 3 * u], 2, color="blue"),
    "band": lambda u: Band([u, 3 * u], [u, u], [3 * u, 3 * u], color="blue"),
    "zone": lambda u: Zone((1.5 * u, 3 * u), color="blue"),
    "arrow": lambda u: Arrow((u, 2 * u), (3 * u, 2 * u), 6, color="blue"),
    "arrowhead": lambda u: Arrow((u, 2 * u), (2.1 * u, 2 * u), 6, color="blue"),
    "point": lambda u: Points(2 * u, 2 * u, 12, color="blue"),
    "cloud": lambda u: Points(SPREAD * u, SPREAD * u, 12, color="blue"),
    "crowd": lambda u: Points(SPREAD.repeat(100) * u, SPREAD.repeat(100) * u, 6, color="blue"),
    "upright rule": lambda u: Rule(2 * u, width=6, color="blue"),
    "level rule": lambda u: Rule(y=2 * u, width=6, color="blue"),
    "bars": lambda u: Bars([2 * u], [3 * u], thickness=u, color="blue"),
    "quads": lambda u: Quads(
        np.array([[1, 3, 3, 1]]) * u, np.array([[1, 1, 3, 3]]) * u, [1], color="blue"
    ),
}


@pytest.fixture
def canvas(qtbot):
    qtbot.addWidget(parent := QWidget())
    canvas = Canvas(parent)
    canvas.resize(400, 300)
    parent.show()
    yield canvas


def colors(canvas, plot, *points):
    """At these points of the plot, which have to look the same in a file."""
    canvas.show_card(card := Card("", "", plot), Theme(), afresh=True)
    places = [canvas.point_of(*point).toPoint().toTuple() for point in points]
    screen, file = (
        [pillow_image(image).getpixel(place) for place in places]
        for image in (canvas.grab().toImage(), image_of(Figure(card, QSizeF(400, 300)), 96))
    )
    assert screen == file
    return screen


@pytest.mark.parametrize("unit", [1, 1e-150, 1e150])
@pytest.mark.parametrize("name", MARKS)
def test_a_mark_is_painted_at_its_place_on_any_scale(canvas, name, unit):
    plot = Plot([MARKS[name](unit)], Axis("", (0, 4 * unit)), Axis("", (4 * unit, 0)))
    assert colors(canvas, plot, (2 * unit, 2 * unit), (unit, 3.5 * unit)) == [BLUE, WHITE]


@pytest.mark.parametrize("size", [4, 30])
def test_cells_stand_at_their_column_and_row(canvas, size):
    values = np.zeros((size, size + 1))
    values[1, 3] = 1
    plot = Plot([Cells(values, color="blue")], Axis(), Axis())
    assert colors(canvas, plot, (3, 1), (1, 3)) == [BLUE, WHITE]


def test_a_mark_that_is_gone_leaves_no_trace_and_comes_back(canvas):
    def at_middle(*marks):
        return colors(canvas, Plot(marks, Axis("", (0, 4)), Axis("", (0, 4))), (2, 2))[0]

    area, cover = MARKS["area"](1), Points(2, 2, 20, color="paper")
    found = at_middle(area), at_middle(), at_middle(area, cover), at_middle(cover, area)
    assert found == (BLUE, WHITE, WHITE, BLUE)


def test_rules_through_the_origin_cross_the_whole_plot(canvas):
    rules = [Rule(x=0, width=6, color="blue"), Rule(y=0, width=6, color="blue")]
    for end in (7, 50):
        plot = Plot(rules, Axis("", (-end, end)), Axis("", (-end, end)))
        assert colors(canvas, plot, (0, 0.9 * end), (-0.9 * end, 0)) == [BLUE, BLUE]
