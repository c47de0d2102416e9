from itertools import pairwise

import numpy as np
import pyqtgraph as pg
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.plots.labels import LINE_HEIGHT, spread
from gui.plots.ticks import linear_ticks, log_ticks
from tests.gui.lab import LEFT, wait_until


def wheel(canvas, at, notches):
    where = canvas.viewport().mapToGlobal(at)
    event = QWheelEvent(
        at,
        where,
        QPoint(),
        QPoint(0, round(120 * notches)),
        Qt.MouseButton.NoButton,
        Qt.KeyboardModifier.NoModifier,
        Qt.ScrollPhase.NoScrollPhase,
        False,
    )
    QApplication.sendEvent(canvas.viewport(), event)


def test_axes_hold_still_in_a_drag_which_stays_in_range(probed):
    probed.drag(0, (2, 2), (5, 3), (9.5, 4))  # the y axis follows the point, once it is let go
    assert probed.settings.spot == pytest.approx((8, 4), abs=0.05)
    assert probed.canvases[0].plot.box.viewRange()[1][1] == pytest.approx(21, abs=0.3)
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
    low, high = canvas.plot.box.viewRange()[0]
    assert high - low == pytest.approx(10 * 0.8**3)
    assert (canvas.point_of(7, 8) - at).manhattanLength() < 2
    probed.press("Show all")
    assert canvas.plot.box.viewRange()[0] == [0, 10]


def span(canvas):
    return np.ptp(canvas.plot.box.viewRange()[0])


def test_small_turns_of_a_trackpad_add_up(probed):
    plot, table = probed.canvases
    spans = []
    for _ in range(40):
        wheel(plot, plot.point_of(7, 8), 3 / 120)
        wheel(table, QPointF(100, 100), -3 / 120)
        spans.append(span(plot))
    assert spans == pytest.approx(10 * 0.8 ** (np.arange(1, 41) / 40))
    assert table.table.grid.rows.start == 3


def test_a_pinch_zooms_in_and_all_the_way_out(probed):
    canvas = probed.canvases[0]
    at, device = canvas.point_of(7, 8), QPointingDevice.primaryPointingDevice()

    def pinch(growth):
        kind = Qt.NativeGestureType.ZoomNativeGesture
        event = QNativeGestureEvent(kind, device, 2, at, at, at, growth, QPointF())
        QApplication.sendEvent(canvas.viewport(), event)

    pinch(0.25)
    assert span(canvas) == pytest.approx(8)
    assert (canvas.point_of(7, 8) - at).manhattanLength() < 2
    pinch(-0.5)
    assert span(canvas) == 10 and not canvas.is_zoomed


def test_only_a_zoomed_plot_pans_and_it_stays_within_the_whole(probed):
    canvas = probed.canvases[0]
    probed.drag(0, (6, 8), (5, 8))
    assert not canvas.is_zoomed
    wheel(canvas, canvas.point_of(5, 8), 3)
    low = canvas.sight.x[0]
    probed.drag(0, (6, 8), (5.5, 8), (5, 8))
    assert canvas.sight.x[0] == pytest.approx(low + 1, abs=0.03)
    probed.drag(0, (8, 8), (0, 8))
    assert canvas.sight.x[1] == pytest.approx(10)
    assert probed.settings.spot == (2, 2)


def test_the_deepest_zoom_keeps_its_place(probed):
    canvas = probed.canvases[0]
    at = canvas.point_of(9, 8)
    wheel(canvas, at, 60)
    deepest = canvas.sight.x
    wheel(canvas, at, 5)
    assert span(canvas) == pytest.approx(1e-3)
    assert canvas.sight.x == pytest.approx(deepest, abs=1e-9)


def test_a_curve_is_one_pyqtgraph_item_whose_data_is_updated(probed):
    canvas = probed.canvases[0]
    curve, items = canvas.plot.items[0], set(canvas.scene().items())
    probed.session.edit({"step": 3})
    probed.settle()
    assert isinstance(curve, pg.PlotCurveItem) and set(canvas.scene().items()) == items
    x, y = curve.getData()
    assert x == pytest.approx(np.linspace(0, 10, 30))
    assert y == pytest.approx(x / 3 + 3)


def test_hover_names_a_curve(probed):
    canvas = probed.canvases[0]
    at = canvas.point_of(6, 2)
    assert canvas.plot.hover(at + QPointF(0, 4))[1] == "=a third"
    canvas.plot.hover(None)
    before = canvas.grab().toImage()
    QTest.mouseMove(canvas.viewport(), at.toPoint())
    assert canvas.grab().toImage() != before


def test_a_table_scrolls_and_a_click_finds_its_row(probed):
    canvas = probed.canvases[1]
    wheel(canvas, QPointF(100, 100), -1)
    grid = canvas.table.grid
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
