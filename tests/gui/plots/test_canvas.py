from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.plots.hits import hit_at
from gui.plots.labels import LINE_HEIGHT, spread
from gui.plots.ticks import linear_ticks, log_ticks
from tests.gui.lab import LEFT, wait_until


def wheel(canvas, at, notches):
    event = QWheelEvent(
        at,
        at,
        QPoint(),
        QPoint(0, 120 * notches),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(canvas.viewport(), event)


def test_axes_hold_still_in_a_drag_which_stays_in_range(probed):
    probed.drag(0, (2, 2), (5, 3), (9.5, 4))  # the y axis follows the point, once it is let go
    assert probed.settings.spot == pytest.approx((8, 4), abs=0.05)
    assert probed.canvases[0].place.ranges.y[1] == pytest.approx(21, abs=0.3)
    probed.keys("Ctrl+Z")
    assert probed.settings.spot == (2, 2)


def test_the_kept_picture_looks_as_a_fresh_one_does(probed):
    canvas = probed.canvases[0]
    first = canvas.grab().toImage()
    for edit in ({"spot": (5, 2)}, {"spot": (6, 2)}, {"step": 3}, {"step": 0, "spot": (2, 2)}):
        probed.session.edit(edit)
        probed.settle()
        canvas.grab()
    wait_until(lambda: canvas.grab().toImage() == first, seconds=5)
    probed.type("lam", "2")
    assert canvas.grab().toImage() == first


def test_the_wheel_zooms_about_the_mouse(probed):
    canvas = probed.canvases[0]
    at = canvas.point_of(7, 8)
    wheel(canvas, at, 3)
    low, high = canvas.place.ranges.x
    assert high - low == pytest.approx(10 * 0.8**3)
    assert (canvas.point_of(7, 8) - at).manhattanLength() < 2
    probed.press("Show all")
    assert canvas.place.ranges.x == (0, 10)


def test_hover_names_a_curve(probed):
    canvas = probed.canvases[0]
    at = canvas.point_of(6, 2)
    hit = hit_at(canvas.card.body, canvas.place, at.x(), at.y() + 4, lambda mark: mark.name)
    assert hit.description() == "=a third"
    before = canvas.grab().toImage()
    QTest.mouseMove(canvas.viewport(), at.toPoint())
    assert canvas.grab().toImage() != before


def test_a_table_scrolls_and_a_click_finds_its_row(probed):
    canvas = probed.canvases[1]
    wheel(canvas, QPointF(100, 100), -1)
    grid = canvas.place
    assert grid.rows.start == 3
    at = QPointF(60, grid.rect.top() + 2.5 * grid.row_height)
    QTest.mouseClick(canvas.viewport(), LEFT, pos=at.toPoint())
    assert probed.settings.count == 4


@given(st.floats(-1e12, 1e12), st.floats(1e-9, 1), st.integers(1, 15))
def test_ticks_are_distinct_and_in_range(low, share, most):
    high = low + share * max(abs(low), 1e-12)
    values, texts = zip(*linear_ticks(low, high, most), strict=True)
    assert len(set(texts)) == len(texts) >= 2
    slack = 1e-6 * (high - low)
    assert low - slack <= min(values) and max(values) <= high + slack


def test_log_ticks_read_as_powers():
    assert [text for _, text in log_ticks(-0.2, 4.5, 8)] == ["1", "10", "10²", "10³", "10⁴"]


@given(st.lists(st.floats(0, 300), min_size=1, max_size=12))
def test_names_in_a_margin_never_overlap(heights):
    places = spread(sorted(heights), 0, 300)
    assert places[0] >= 0 and places[-1] <= 300 + 1e-9
    assert all(b - a >= LINE_HEIGHT - 1e-9 for a, b in pairwise(places))
