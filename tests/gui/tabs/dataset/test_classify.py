import numpy as np
import pytest
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.metrics import confusion_matrix, log_loss

from core.data.shipped import BreastCancer, Wine
from core.data.two_classes import TwoClasses
from gui.spec.marks import Points
from tests.gui.awkward import AWKWARD, source_of
from tests.gui.lab import scene_of
from tests.gui.tabs.reading import mark

VIEW = "dataset.classify"
PLANE, CONFUSION, WEIGHTS, LOSSES = range(4)


def counts(card):
    """The training counts, and then the test counts."""
    return np.hsplit(np.array([[it.value for it in row[1:]] for row in card.body.rows]), 2)


def on_line(card, name):
    line = mark(card, name)
    return np.column_stack([line.x, line.y])


@pytest.mark.parametrize(
    ("penalty", "c", "l1_ratio"),
    [(None, np.inf, 0), ("ridge", 1 / 6, 0), ("lasso", 1 / 3, 1), ("elastic-net", 1 / 4.5, 1 / 3)],
)
def test_every_penalty_gives_scikit_learns_classifier(solved, penalty, c, l1_ratio):
    data = TwoClasses().load()
    model = LogisticRegression(C=c, l1_ratio=l1_ratio, solver="saga", tol=1e-10, max_iter=10**5)
    model.fit(data.X, data.y)
    cards = solved(scene_of(VIEW, TwoClasses(), penalty=penalty, lam=3)).board.cards
    for p in (0.1, 0.5, 0.9):
        ends = on_line(cards[PLANE], f"p = {p}")
        np.testing.assert_allclose(model.predict_proba(ends)[:, 1], p, atol=1e-5)
    for shown, part in zip(counts(cards[CONFUSION]), (data, data.fresh), strict=True):
        assert np.array_equal(shown, confusion_matrix(part.y, model.predict(part.X)))
    error = log_loss(data.y, model.predict_proba(data.X))
    assert f"train {error:.3f}" in cards[PLANE].subtitle
    costs = [it.y for it in cards[LOSSES].body.marks if isinstance(it, Points)]
    assert np.concatenate(costs).mean() == pytest.approx(error, rel=1e-5)


def test_separable_weights_run_away_until_lambda_holds_them(lab):
    lab.show(VIEW, TwoClasses(distance=6))
    assert lab.cards[PLANE].note.startswith("Separable")
    length = np.hypot(mark(lab.cards[WEIGHTS], "w₁").y, mark(lab.cards[WEIGHTS], "w₂").y)
    assert length[0] - length[2] > 0.9 * (length[2] - length[4]) > 0.5  # as much for each decade
    lab.click(WEIGHTS, 1, 1)
    assert (lab.settings.penalty, lab.cards[PLANE].note) == ("ridge", "")


def test_points_are_dragged_added_and_removed(lab):
    lab.show(VIEW, TwoClasses(placed=((-3, 0, 0), (3, 0, 1), (-3, 2, 0), (3, 2, 1))))

    def points():
        return lab.session.scene.data.source.points()

    lab.drag(PLANE, (3, 2), (0, 2), (-4, 1))
    assert points()[3] == pytest.approx((-4, 1, 1), abs=0.05)
    assert not lab.cards[PLANE].note  # no longer separable
    lab.choose("adds", "class 0")
    lab.click(PLANE, 1, -3)
    assert points()[4] == pytest.approx((1, -3, 0), abs=0.05)
    for place in ((3, 0), (-4, 1)):
        at = lab.canvases[PLANE].point_of(*place).toPoint()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at)
        QApplication.sendEvent(lab.canvases[PLANE].viewport(), event)
        lab.settle()
    assert list(points()[:, 2]) == [0, 0, 1, 0]  # the last of its class stays
    lab.type("point.x2", "-2")
    lab.choose("point.t", "class 1")
    assert list(points()[0]) == [-3, -2, 1]


@pytest.mark.parametrize("classify", [True, False])
def test_a_table_of_ones_own_is_drawn_in_its_own_units(solved, classify):
    data = BreastCancer().load()
    scene = scene_of(VIEW, source_of(data.X, 2 + 2 * data.y), **{"data.classify": classify})
    screen = solved(scene.edited({"across": 0, "up": 1}))
    rows, card = screen.split.train_rows, screen.board.cards[PLANE]
    X, t = data.X[rows, :2], data.y[rows]
    assert np.array_equal(on_line(card, "t = 4"), X[t == 1])
    if classify:
        model = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10).fit(X, t)
        middle = model.predict_proba(on_line(card, "p = 0.5"))[:, 1]
    else:
        middle = LinearRegression().fit(X, t).predict(on_line(card, "y = 0.5"))
    np.testing.assert_allclose(middle, 0.5, atol=1e-6)


def test_other_data_is_offered_two_classes(lab):
    lab.show(VIEW, Wine())
    lab.press("Use Two classes")
    assert counts(lab.cards[CONFUSION])[0].sum() == 30


@pytest.mark.parametrize("name", ["constant and duplicate", "all constant", "wide", "scales"])
@pytest.mark.parametrize("penalty", [None, "lasso"])
def test_awkward_tables_are_classified(solved, name, penalty):
    data = AWKWARD[name].load()
    source = source_of(data.X, 1.0 * (data.y > np.median(data.y)))
    screen = solved(scene_of(VIEW, source, penalty=penalty, across=0, up=1))
    train, test = counts(screen.board.cards[CONFUSION])
    assert train.sum() + test.sum() == len(data.y)
    assert np.trace(train) >= train.sum() / 2


def test_a_class_with_no_training_rows_is_named_as_the_cause(solved):
    X = np.random.RandomState(0).normal(size=(20, 2))
    held_out = np.random.RandomState(0).permutation(20)[0]
    (card,) = solved(scene_of(VIEW, source_of(X, 1.0 * (np.arange(20) == held_out)))).board.cards
    assert "needs both classes" in card.body.text
