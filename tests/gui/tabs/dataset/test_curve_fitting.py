import numpy as np
import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication
from sklearn.linear_model import Ridge

from core.data.shipped import Wine
from core.data.sine import Sine
from gui.spec.marks import Line
from tests.gui.tabs.reading import columns_of, mark

VIEW = "dataset.curve-fitting"
CURVE, WEIGHTS, ERROR = range(3)


def points(lab):
    handles = mark(lab.cards[CURVE], "training points")
    return np.column_stack([handles.x, handles.y])


def test_it_reproduces_the_reference_values(lab, reference):
    sine = reference["sine"]
    lab.show(VIEW, Sine())
    np.testing.assert_allclose(points(lab).T, [sine["x"], sine["y"]])
    table = columns_of(lab.cards[WEIGHTS])
    for degree, weights in sine["ols"].items():
        np.testing.assert_allclose(table[f"M = {degree}"], weights, rtol=1e-8)

    lab.tick("ridge")
    lab.tick("lasso")
    table = {name: column[2:] for name, column in columns_of(lab.cards[WEIGHTS]).items()}
    for name, weights in {
        "least squares": sine["ols"]["9"],
        "ridge": sine["degree_9_ridge_lambda_0.01"],
        "lasso": sine["degree_9_lasso_lambda_0.02"],
    }.items():
        np.testing.assert_allclose(table[name], weights, rtol=1e-7)
        curve = mark(lab.cards[CURVE], name)
        np.testing.assert_allclose(curve.y, np.polyval(weights[::-1], curve.x), atol=1e-6)

    lab.tick("penalise_intercept")
    penalised = sine["degree_9_ridge_lambda_0.01_intercept_penalised"]
    np.testing.assert_allclose(columns_of(lab.cards[WEIGHTS])["ridge"][2:], penalised, rtol=1e-7)


def test_points_are_dragged_added_and_removed(lab):
    lab.show(VIEW, Sine(degree=2))
    drawn = points(lab)
    lab.drag(CURVE, drawn[4], (0.45, 1.0), (0.5, 1.5))
    assert points(lab)[4] == pytest.approx((0.5, 1.5), abs=0.02)
    lab.click(CURVE, 0.2, -1.5)
    assert points(lab)[10] == pytest.approx((0.2, -1.5), abs=0.02)
    canvas = lab.canvases[CURVE]
    at = canvas.point_of(*drawn[0]).toPoint()
    QApplication.sendEvent(
        canvas.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at)
    )
    lab.settle()
    edited = points(lab)
    assert np.array_equal(edited[:3], drawn[1:4]) and len(edited) == 10
    expected = np.polyfit(*edited.T, 2)[::-1]
    np.testing.assert_allclose(columns_of(lab.cards[WEIGHTS])["M = 2"], expected)

    lab.press("Least squares")  # the other views see the same points
    np.testing.assert_allclose(sorted(columns_of(lab.cards[0])["estimate"]), sorted(expected))
    lab.press("Curve fitting")
    lab.control("ghosts")  # opens More, where the first page keeps the buttons
    lab.press("Tidy up")
    assert np.array_equal(points(lab), drawn)


def test_the_keyboard_edits_points_too_and_leaves_at_least_two(lab):
    lab.show(VIEW, Sine(count=2))
    lab.type("point", "2")
    lab.type("point.t", "3")
    lab.type("point.x", "0.8")
    assert list(points(lab)[1]) == [0.8, 3]
    lab.press("Add a point")
    assert points(lab)[2] == pytest.approx((0.4, np.sin(0.8 * np.pi)))
    lab.press("Remove it")
    lab.press("Remove it")
    assert list(points(lab)[:, 0]) == [0, 0.8]
    lab.type("data.source.count", "25")
    assert len(points(lab)) == 25


def test_resampling_leaves_the_last_fit_as_a_ghost(lab):
    lab.show(VIEW, Sine(degree=3))
    before = mark(lab.cards[CURVE], "least squares").y
    lab.press("Resample")
    (ghost,) = [it for it in lab.cards[CURVE].body.marks if isinstance(it, Line) and not it.name]
    np.testing.assert_allclose(ghost.y, before)
    assert not np.allclose(mark(lab.cards[CURVE], "least squares").y, before)


def test_the_cursor_sets_the_degree(lab):
    lab.show(VIEW, Sine())
    lab.drag(ERROR, (9, 1), (6, 1), (3.2, 1))
    assert lab.session.scene.data.source.degree == 3
    x, t = points(lab).T
    error = np.mean((np.polyval(np.polyfit(x, t, 3), x) - t) ** 2)
    assert columns_of(lab.cards[ERROR])["training MSE"][3] == pytest.approx(error)
    assert f"train {error:.3}" in lab.cards[ERROR].subtitle


def test_other_data_is_offered_the_sine(lab):
    lab.show(VIEW, Wine())
    lab.press("Use Sine polynomial")
    assert len(points(lab)) == 10


def test_a_penalty_brings_the_error_against_lambda_which_can_be_dragged(lab):
    lab.show(VIEW, Sine())
    lab.tick("ridge")
    lab.drag(ERROR, (0.01, 1), (1e-3, 1), (1e-5, 1))
    assert lab.settings.ridge_lam == pytest.approx(1e-5, rel=0.2)
    split, table = lab.screen.split, columns_of(lab.cards[ERROR])
    for lam, error in list(zip(table["ridge λ"], table["ridge, test"], strict=True))[40::10]:
        predicted = Ridge(lam, solver="svd").fit(split.X, split.y).predict(split.X_test)
        assert error == pytest.approx(np.mean((predicted - split.y_test) ** 2))
    lab.tick("ridge")
    assert lab.cards[ERROR].body.x.label == "degree M"
