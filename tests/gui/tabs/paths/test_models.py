"""The elastic net, the logistic loss, degrees of freedom and resamples, against scikit-learn."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import ElasticNet, LogisticRegression
from sklearn.metrics import log_loss

from core.data.puzzles import Twins
from core.data.shipped import BreastCancer, Wine
from core.data.split import split
from core.models import LOGISTIC
from core.studies.regularization import FitOptions, studying
from core.studies.regularization.resamples import resampled_rows
from core.work import finish
from gui.spec.cards import Notice
from gui.spec.marks import Line, Points
from tests.gui.awkward import AWKWARD, source_of
from tests.gui.lab import scene_of
from tests.gui.tabs.paths.test_views import column, mark

NET = {"penalty": "elastic-net"}


def net(X, y, lam, mix):
    alpha = lam * (2 - mix) / 2 / len(y)
    return ElasticNet(alpha, l1_ratio=mix / (2 - mix), tol=1e-12, max_iter=10**6).fit(X, y)


def logistic(X, y, lam, mix):
    options = {"solver": "saga", "tol": 1e-7, "max_iter": 20_000, "random_state": 0}
    return LogisticRegression(C=1 / lam / (2 - mix), l1_ratio=mix / (2 - mix), **options).fit(X, y)


def by_key(screen):
    return {card.key: card for card in screen.board.cards}


def axes(cards):
    return [(it.body.x.range, it.body.y.range) for it in cards if hasattr(it.body, "x")]


def test_dragging_the_mix_moves_the_net_and_no_axis(lab, wine):
    lab.show("paths.paths", Wine(), lam=100, **{"data.test_share": 0})
    lab.choose("penalty", "Elastic net")
    before = axes(lab.cards)
    for share in (0.2, 0.9):
        lab.slide("mix", share)
        curve, mix = mark(lab.cards[1], "alcohol"), lab.settings.mix
        assert mix == pytest.approx(share, abs=0.02) and axes(lab.cards) == before
        expected = net(wine.X, wine.y, 100, mix).coef_
        assert np.interp(100, curve.x, curve.y) == pytest.approx(expected[-1], rel=1e-3)
        assert f"{np.count_nonzero(expected)} of 11" in lab.cards[1].subtitle


def test_the_nets_cross_validation_is_that_of_fits_to_each_fold(solved):
    rows = split(Twins().load(), 0.25, 0, True)
    curve = mark(solved(scene_of("paths.paths", Twins(), mix=0.3, **NET)).board.cards[3], "CV")
    folds, errors = rows.folds(10), []
    for k in range(10):
        rest = folds != k
        peer = net(rows.X[rest], rows.y[rest], 10 * rest.mean(), 0.3)
        errors.append(np.mean((peer.predict(rows.X[~rest]) - rows.y[~rest]) ** 2))
    assert np.interp(10, curve.x, curve.y) == pytest.approx(np.mean(errors), rel=1e-4)


def test_weights_keeps_its_lam_and_its_axis_while_the_mix_is_dragged(lab, wine):
    lab.show("paths.weights", Wine(), **NET, **{"data.test_share": 0})
    lam, before = lab.control("lasso_lam").control.value, axes(lab.cards)
    lab.slide("mix", 0.7, 0.2)
    assert lab.settings.lasso_lam == lam and axes(lab.cards) == before
    peer = net(wine.X, wine.y, lam, lab.settings.mix)
    assert_allclose(column(lab.cards[1], 3), [peer.intercept_, *peer.coef_], atol=1e-7)


@pytest.mark.parametrize(("edit", "mix"), [({}, 1), (NET, 0.5)])
def test_breast_cancer_has_log_loss_and_accuracy_but_no_fit_without_a_penalty(solved, edit, mix):
    rows = split(BreastCancer().load(), 0.25, 0, True)
    scene = scene_of("paths.weights", BreastCancer(), ridge_lam=20, lasso_lam=20, **edit)
    cards = by_key(solved(scene))
    assert "separable" in cards["values"].note and len(cards["errors"].body.rows) == 2
    for row, share in zip(cards["errors"].body.rows, (0, mix), strict=True):
        peer = logistic(rows.X, rows.y, 20, share)
        losses = [
            log_loss(y, peer.predict_proba(X))
            for X, y in ((rows.X, rows.y), (rows.X_test, rows.y_test))
        ]
        expected = [np.count_nonzero(peer.coef_), *losses, peer.score(rows.X_test, rows.y_test)]
        assert_allclose([it.value for it in row[1:]], expected, rtol=1e-3)
    scene = scene_of("paths.paths", BreastCancer(), lam=20, validation=False, **edit)
    error = by_key(solved(scene))["lasso-error"]
    assert error.body.y.label == "log loss" and f"test {losses[1]:.3f}" in error.subtitle
    assert error.note.endswith(f"test {expected[-1]:.1%}")


def test_classes_that_overlap_do_have_a_fit_without_a_penalty(solved):
    random = np.random.RandomState(0)
    X = random.randn(200, 3)
    source = source_of(X, 3.0 + 4 * (X[:, 0] + random.randn(200) > 0))
    values = by_key(solved(scene_of("paths.weights", source, **{"data.test_share": 0})))["values"]
    rows = split(source.load(), 0, 0, True)
    peer = LogisticRegression(C=1e12, tol=1e-10).fit(rows.X, rows.y)
    assert values.body.header[1].text == "No penalty" and values.note is None
    assert_allclose(column(values, 1), [*peer.intercept_, *peer.coef_[0]], atol=1e-5)


def test_grid_says_why_it_does_not_classify(solved):
    (card,) = solved(scene_of("paths.grid", BreastCancer())).board.cards
    assert "alpha" in card.body.text and card.body.buttons[0].edit == {"data.classify": False}


@pytest.mark.parametrize("view", ["paths.paths", "paths.weights", "paths.resamples"])
@pytest.mark.parametrize("data", ["constant and duplicate", "all constant", "wide", "scales"])
@pytest.mark.parametrize("classes", [False, True])
def test_awkward_data_is_drawn_with_either_loss(solved, view, data, classes):
    table = AWKWARD[data].load()
    source = source_of(table.X, 1.0 * (table.y > np.median(table.y)) if classes else table.y)
    screen = solved(scene_of(view, source, folds=3, axis="freedom", **NET))
    assert len(screen.board.cards) > 1, screen.board.cards[0].body.text


def test_a_class_of_one_row_is_named_as_the_cause_and_leaves_the_paths(solved):
    X = np.random.RandomState(0).randn(30, 3)
    scene = scene_of("paths.paths", source_of(X, np.eye(30)[0]), **{"data.test_share": 0})
    (card,) = solved(scene).board.cards
    assert isinstance(card.body, Notice) and "class 1" in card.body.text
    assert len(solved(scene.edited({"validation": False})).board.cards) == 4


def test_degrees_of_freedom_are_the_trace_of_the_hat_matrix(lab, wine):
    lab.show("paths.paths", Wine(), lam=300, validation=False, **NET, **{"data.test_share": 0})
    lab.choose("axis", "df")
    for card, mix in zip(lab.cards, (0, 0.5), strict=False):
        X = wine.X[:, net(wine.X, wine.y, 300, mix).coef_ != 0] if mix else wine.X
        hat = np.linalg.solve(X.T @ X + 300 * (1 - mix) * np.eye(X.shape[1]), X.T @ X)
        cursor = next(it for it in card.body.marks if it.key == "cursor")
        assert cursor.x == pytest.approx(np.trace(hat))
    lab.drag(0, (8, -0.1), (5, -0.1))
    d = np.linalg.svd(wine.X, compute_uv=False)
    assert (d**2 / (d**2 + lab.settings.lam)).sum() == pytest.approx(5, abs=0.06)
    lab.choose("penalty", "Lasso")
    lab.drag(1, (8, -0.1), (2.8, -0.1))
    assert "df = 3 · 3 of 11" in lab.cards[1].subtitle


def test_a_magnified_curve_fills_its_axis(lab):
    lab.show("paths.paths", Wine(), validation=False, **{"data.test_share": 0})
    lab.choose("magnified", "fixed acidity")
    card = lab.cards[1]
    assert np.ptp(mark(card, "fixed acidity", Line).y) > 0.5 * np.ptp(card.body.y.range)
    assert mark(card, "enters as λ falls", Points).names == ["fixed acidity"] * 2
    lab.choose("magnified", "no feature")
    assert lab.settings.magnified is None


def test_a_test_error_below_the_training_error_is_explained(solved):
    for seed in range(4):
        cards = by_key(solved(scene_of("paths.paths", Wine(), lam=1, **{"data.seed": seed})))
        train, test = (mark(cards["ridge-error"], it).y[0] for it in ("train", "test"))
        assert ("easier" in (cards["ridge-error"].note or "")) == (test < train)


def test_over_resamples_the_lasso_picks_a_twin_and_the_net_keeps_both(lab):
    lab.show("paths.resamples", Twins(), lasso_lam=30)
    rows = split(Twins().load(), 0.25, 0, True)
    lasso, both = (np.array([it.x, it.y]).T for it in lab.cards[2].body.marks[2:])
    for drawn, sample in zip(
        both, resampled_rows(finish(studying(rows, FitOptions()))), strict=True
    ):
        assert_allclose(drawn, net(rows.X[sample], rows.y[sample], 30, 0.5).coef_[:2], atol=1e-7)
    assert both.all() and (np.count_nonzero(lasso, axis=1) == 1).sum() >= 27
    assert min(np.count_nonzero(lasso, axis=0)) >= 10
    assert (lab.cards[0].body.marks[0].values[:2].T != 0).tolist() == (lasso != 0).tolist()
    before = axes(lab.cards)
    lab.slide("mix", 1)
    assert_allclose(lab.cards[2].body.marks[3].x, lasso[:, 0])
    assert axes(lab.cards) == before


def test_a_resample_keeps_the_size_of_each_class():
    rows = split(BreastCancer().load(), 0.25, 0, True)
    samples = resampled_rows(finish(studying(rows, FitOptions(loss=LOGISTIC))))
    assert {rows.y[it].sum() for it in samples} == {rows.y.sum()}
    assert all(0.55 < len(set(it)) / len(it) < 0.72 for it in samples)
