"""The three views, driven through the real window."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from PySide6.QtCore import Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from core.data.generated import Generated
from core.data.shipped import Wine
from core.data.split import split
from core.solvers import fit
from core.studies.regularization import study as plan
from gui.numbers import number
from gui.spec.marks import Line, Points, Zone
from tests.gui.lab import scene_of

RIDGE, LASSO, RIDGE_ERROR, LASSO_ERROR = range(4)
ALL_ROWS = {"data.test_share": 0}


def mark(card, name, kind=Line):
    return next(it for it in card.body.marks if it.name == name and isinstance(it, kind))


def column(card, j):
    rows = card.body.rows
    return [rows[i][j].value for i in range(len(rows))]


def test_one_cursor_moves_both_models_and_solves_nothing_again(lab, monkeypatch):
    lab.show("paths.paths", Wine(), lam=10, **ALL_ROWS)
    monkeypatch.setattr(plan, "tracing_path", None)
    monkeypatch.setattr(plan, "cross_validating", None)
    lab.drag(RIDGE_ERROR, (10, 0.55), (100, 0.55), (700, 0.55))
    assert lab.settings.lam == pytest.approx(700, rel=0.05)
    assert "11 of 11" in lab.cards[RIDGE].subtitle and "2 of 11" in lab.cards[LASSO].subtitle


def test_the_knots_are_those_of_the_reference_and_can_be_clicked(lab, reference):
    lab.show("paths.paths", Wine(), lam=2, **ALL_ROWS)
    for event in ("enters", "leaves"):
        expected = [it for it in reference["wine"]["lasso_knots"] if it["event"] == event]
        points = mark(lab.cards[LASSO], f"{event} as λ falls", Points)
        assert_allclose(points.x, [it["lambda"] for it in expected])
        assert points.names == [it["feature"] for it in expected]
    lab.click(LASSO, 485.4, 0)
    assert lab.cards[LASSO].subtitle.endswith("sulphates enters")


def test_jumps_follow_cross_validation_until_the_cursor_is_moved(lab):
    lab.show("paths.paths", Wine(), validation=False)
    lams = []
    for button, name in (("Lasso best", "best"), ("Lasso 1 SE", "1 SE")):
        lab.press(button)
        lams.append(mark(lab.cards[LASSO_ERROR], name, Points).x)
        assert lab.control("lam").box.text() == number(lams[-1], 4)
    curve = mark(lab.cards[LASSO_ERROR], "CV")
    assert lams[0] == curve.x[curve.y.argmin()] < lams[1]
    lab.type("lam", "5")
    assert (lab.settings.lam, lab.settings.held_at) == (5, None)


def test_alpha_is_scikit_learns_for_each_model_over_any_range(lab, wine):
    lab.show("paths.paths", Wine(), lam=319.8, **ALL_ROWS)
    before = lab.cards[LASSO_ERROR].subtitle
    lab.choose("alpha", "scikit-learn alpha")
    assert lab.settings.lam == pytest.approx(0.1) and lab.cards[LASSO_ERROR].subtitle == before
    lab.type("lowest", "1e-3")
    lab.type("highest", "1e6")
    assert lab.cards[RIDGE].body.x.range == (1e-3, 1e6)
    for card, model, lam in ((RIDGE, "ridge", 0.1), (LASSO, "lasso", 319.8)):
        curve = mark(lab.cards[card], "alcohol")
        expected = fit(wine.X, wine.y, model, lam).weights[-1]
        assert np.interp(0.1, curve.x, curve.y) == pytest.approx(expected)
    lab.type("lam", "1e9")
    assert lab.cards[RIDGE].body.x.range[1] >= 1e9


def test_dragging_along_the_norm_axis_sets_that_norm(lab, wine):
    lab.show("paths.paths", Wine(), **ALL_ROWS)
    lab.choose("axis", "norm")
    lab.drag(LASSO, (0.2, -0.15), (0.5, -0.15))
    norms = [np.abs(fit(wine.X, wine.y, "lasso", it).weights).sum() for it in (lab.settings.lam, 1)]
    assert norms[0] / norms[1] == pytest.approx(0.5, abs=0.01)


def test_a_feature_is_switched_off_by_its_curve_or_by_the_list(lab, wine):
    lab.show("paths.paths", Wine(), **ALL_ROWS)
    canvas = lab.canvases[RIDGE]
    place = canvas.point_of(3, mark(lab.cards[RIDGE], "alcohol").y[10]).toPoint()
    QApplication.sendEvent(
        canvas.viewport(), QContextMenuEvent(QContextMenuEvent.Reason.Mouse, place, place)
    )
    lab.settle()
    assert lab.settings.off == (10,)
    curve = mark(lab.cards[RIDGE], "density")
    assert curve.y[0] == pytest.approx(fit(wine.X[:, :10], wine.y, "ridge", curve.x[0]).weights[7])
    lab.control("off").box.item(0).setCheckState(Qt.CheckState.Unchecked)
    lab.settle()
    assert lab.settings.off == (0, 10)
    lab.press("Switch all on")
    assert "11 of 11" in lab.cards[RIDGE].subtitle


def test_the_intercept_can_be_penalised(lab):
    lab.show("paths.paths", Wine(), lam=1599, **ALL_ROWS)
    lab.tick("penalise_intercept")
    assert lab.cards[RIDGE].subtitle.endswith("w₀ = 2.82")  # half of the mean, at λ = N


def test_a_path_that_stops_early_shades_the_rest_and_says_so(solved):
    scene = scene_of("paths.paths", Generated(features=40), max_features=10, lam=1)
    lasso = solved(scene).board.cards[LASSO]
    assert lasso.subtitle.startswith("solved only down to λ")
    assert (
        mark(lasso, "not solved", Zone).x[1]
        == next(it for it in lasso.body.marks if isinstance(it, Line)).x[0]
        > 1
    )


def test_each_model_has_its_own_lam_and_weights_come_in_either_unit(lab, reference):
    lab.show("paths.weights", Wine(), **ALL_ROWS)
    lab.type("ridge_lam", "1000")
    lab.type("lasso_lam", "31.98")
    _, table, objective, _ = lab.cards
    wine = reference["wine"]
    for j, key in enumerate(("ols", "ridge_lambda_1000", "lasso_lambda_31.98"), 1):
        assert_allclose(column(table, j), [wine["intercept"], *wine[key]], rtol=1e-8)
    shaded = [table.body.rows[i][0] for i in range(1, 12) if table.body.rows[i][3].fill]
    assert shaded == ["fixed acidity", "citric acid", "density"]
    assert column(objective, 1)[0] == pytest.approx(1599 * wine["ols_mse"])
    assert column(objective, 2)[2] == pytest.approx(
        31.98 * np.abs(wine["lasso_lambda_31.98"]).sum()
    )

    lab.choose("raw", "raw unit")
    data = Wine().load()
    expected = np.linalg.lstsq(np.c_[np.ones(1599), data.X], data.y)[0]
    assert_allclose(column(lab.cards[1], 1), expected, rtol=1e-8)


def test_the_grid_follows_its_cursor_and_the_split(lab):
    lab.show("paths.grid", Wine())
    lab.drag(LASSO, (-6, 0.43), (-3, 0.43))
    assert lab.settings.power == -3
    for seed in (0, 1):
        rows, table = split(Wine().load(), 0.25, seed, True), lab.cards[2].body
        model = fit(rows.X, rows.y, "lasso", 2 * len(rows.y) / 8)
        *_, test, _, count = table.rows[table.current]
        assert test.value == pytest.approx(model.mse(rows.X_test, rows.y_test))
        assert count.value == np.count_nonzero(model.weights)
        lab.press("Split again")
    for j in (1, 2, 3, 5, 6, 7):
        cells = [row[j] for row in lab.cards[2].body.rows]
        (text,) = {it.text for it in cells if it.fill}
        assert all(it.fill for it in cells if it.text == text)
        shaded = min(it.value for it in cells if it.fill)
        assert shaded == pytest.approx(min(column(lab.cards[2], j)), rel=1e-12)
    lab.click(3, 11, 0)
    assert lab.session.scene.data.seed == 11


def test_a_change_of_units_keeps_the_lassos_fit_at_the_opening_lambda(lab):
    lab.show("paths.paths", Wine())
    before = lab.cards[3].subtitle
    lab.choose("alpha", "scikit-learn alpha")
    assert lab.cards[3].subtitle.partition(" · CV")[0] == before.partition(" · CV")[0]
