"""The Optimizer race tab, through its real controls."""

import re

import numpy as np
import pytest
from PySide6.QtCore import Qt

from core.data.generated import Line
from core.data.shipped import Reviews, Wine
from core.models import LASSO
from core.optimizers import METHODS, optimize
from gui.numbers import parse
from gui.spec.cards import Notice
from gui.spec.marks import Arrow
from gui.tabs.race.entrant import Entrant
from tests.gui.lab import scene_of, wait_until
from tests.gui.tabs.race.reading import cells, sums
from tests.gui.tabs.reading import card, mark

LINE = Line().load()
NUMBER = re.compile(r"−?\d+\.?\d*(?:×10[⁻⁰¹²³⁴⁵⁶⁷⁸⁹]+)?")


def numbers(text):
    return np.array([parse(it) for it in NUMBER.findall(text)])


def test_stepping_back_and_forward_retraces_the_same_path(lab):
    lab.show("race.step", Line(), step=0)
    for key in Qt.Key.Key_Space, Qt.Key.Key_Right, Qt.Key.Key_Space:
        lab.key(key)
    path, written = mark(lab.cards[0], "SGD"), sums(lab.cards)
    expected = optimize(LINE.X, LINE.y, "sgd", 0.1, 3, start=[path.x[0], path.y[0]])
    assert (path.x[-1], path.y[-1]) == (expected.intercept, expected.weights[0])

    lab.key(Qt.Key.Key_Left)
    assert sums(lab.cards) != written
    lab.press("Step ›")
    assert sums(lab.cards) == written
    assert mark(lab.cards[0], "SGD").x.tobytes() == path.x.tobytes()


@pytest.mark.parametrize("step", [0, 7, 33])
def test_the_printed_ridge_step_can_be_checked_by_hand(solved, step):
    cards = solved(scene_of("race.step", Line(), penalty="ridge", lam=5, step=step)).board.cards
    lines = {term: numbers(text) for term, text in sums(cards).items()}
    row, *x, t = lines["Pick"]
    assert (x[1], t) == (LINE.X[int(row) - 1, 0], LINE.y[int(row) - 1])
    w, eta, new = np.split(lines["Update"], [2, 3])
    r = w @ x - t
    assert lines["Residual"] == pytest.approx([w @ x, t, r], abs=2e-3)
    g = 2 * r * np.array(x) + [0, 2 * 5 / 20 * w[1]]
    assert lines["Gradient"][-2:] == pytest.approx(g, abs=1e-2)
    assert new == pytest.approx(w - eta * g, abs=2e-3)
    assert mark(cards[2], "batch").x == [x[1]]


@pytest.mark.parametrize("method", METHODS.values(), ids=list(METHODS))
def test_the_printed_result_and_the_arrow_are_where_the_path_goes_next(solved, method):
    scene = scene_of(
        "race.step",
        Line(),
        method=method.name,
        penalty="lasso" if method.suits(LASSO) else "ridge",
        beside=False,
    )
    now, then = (solved(scene.edited({"step": k})).board.cards for k in (4, 5))
    path = next(it for it in then[0].body.marks if it.name.startswith(str(method.title)))
    reached = path.x[-1], path.y[-1]
    printed = reached[:1] if method.one_weight else reached
    assert numbers(list(sums(now).values())[-2])[-len(printed) :] == pytest.approx(
        printed, abs=6e-4
    )
    arrows = [it for it in now[0].body.marks if isinstance(it, Arrow) and it.color != "ink"]
    assert arrows[-1].end == pytest.approx(reached)


def test_next_uphill_lands_on_a_step_that_raises_the_error(lab):
    lab.show("race.step", Line(), step=0)
    for _ in range(3):
        lab.press("Next uphill")
        before, after = numbers(sums(lab.cards)["Error"])
        assert after > before
        assert "uphill" in sums(lab.cards)["Error"]


def test_dragging_the_start_moves_every_run_but_no_axis(lab):
    lab.show("race.step", Line())
    axes = [(it.body.x, it.body.y) for it in (lab.cards[0], lab.cards[3])]
    start = mark(lab.cards[0], "start")
    lab.drag(0, (start.x, start.y), (1.0, 0.0), (0.2, 0.5))
    assert lab.settings.start == pytest.approx((0.2, 0.5), abs=0.02)
    for name in "SGD", "GD":
        assert (mark(lab.cards[0], name).x[0], mark(lab.cards[0], name).y[0]) == lab.settings.start
    assert [(it.body.x, it.body.y) for it in (lab.cards[0], lab.cards[3])] == axes


def test_the_batch_size_names_the_method_and_bad_values_are_refused(lab):
    lab.show("race.step", Line())
    for batch, title in ("4", "Mini-batch 4"), ("20", "GD"), ("1", "SGD"):
        lab.type("batch", batch)
        assert lab.cards[1].title.startswith(title + ",")
        assert len(mark(lab.cards[2], "batch").x) == int(batch)
    before = lab.settings
    for key, text in ("batch", "21"), ("batch", "0"), ("eta", "0"), ("eta", "fast"):
        lab.type(key, text)
        assert lab.control(key)._error.isVisible()
    assert lab.settings == before


def test_only_methods_that_suit_the_penalty_are_offered(lab):
    lab.show("race.step", Wine())
    assert "projection" in lab.cards[0].note
    assert len(mark(card(lab.cards, "All weights"), "weight").values) == 11
    lab.choose("penalty", "Lasso")
    box = lab.control("method").box
    assert [box.itemText(i) for i in range(box.count())] == [
        "Subgradient",
        "FOBOS",
        "FISTA",
        "Coordinate descent",
        "Your rule",
    ]
    lab.choose("method", "FOBOS")
    assert lab.cards[2].title == "Soft thresholding"


def test_a_first_step_that_overflows_offers_the_way_back(lab):
    lab.show("race.step", Line(), eta=1e30, start=(1e40, 1e40), penalty="ridge", lam=1e40)
    assert isinstance(lab.cards[0].body, Notice)
    lab.press("Use the default η")
    assert len(lab.cards) == 4


def test_entrants_are_added_edited_and_removed_one_at_a_time(lab):
    lab.show("race.race", Wine())
    lab.press("Add")
    lab.press("Add")
    before = cells(card(lab.cards, "Leaderboard"))
    assert len(before) == 6
    axes = [(it.body.x, it.body.y) for it in lab.cards[:2]]

    lab.choose("chosen", "GD")
    lab.type("eta", "5")
    after = cells(card(lab.cards, "Leaderboard"))
    assert list(after)[-1] == "GD"
    assert after.pop("GD")["Status"] == "diverged"
    assert all(row == before[name] for name, row in after.items())
    assert [(it.body.x, it.body.y) for it in lab.cards[:2]] == axes

    lab.press("Remove")
    assert cells(card(lab.cards, "Leaderboard")) == after


def test_by_rows_every_entrant_has_done_the_same_work(lab):
    lab.show("race.race", Wine())
    lab.choose("clock", "Rows")
    lab.press("Restart")
    lab.press("Play", settle=False)
    wait_until(lambda: lab.settings.step > 0)
    lab.press("Pause")
    lab.window.stage.play_bar.go_to(2400)
    lab.settle()
    board = cells(card(lab.cards, "Leaderboard"))
    assert [board[name]["Steps"] for name in ("GD", "Mini-batch 32", "SGD")] == [2, 75, 2400]
    assert board["GD"]["Rows used"] == 2 * 1199


def test_twins_get_different_names(solved):
    twins = (Entrant("sgd"), Entrant("sgd"), Entrant("sgd", 0.01), Entrant("sgd", schedule="sqrt"))
    cards = solved(scene_of("race.race", Line(), entrants=twins)).board.cards
    assert len(cells(card(cards, "Leaderboard"))) == 4


def test_the_reviews_race_with_a_penalty_and_fobos_keeps_few_words(solved):
    scene = scene_of("race.race", Reviews(), steps=30, **{"data.classify": False})
    assert next(it for it in solved(scene).controls if it.key == "penalty").value == "ridge"
    cards = solved(scene.edited({"penalty": "lasso", "steps": 150})).board.cards
    board = cells(card(cards, "Leaderboard"))
    assert board["FOBOS"]["Zeros"] > 11_900 > 2000 > board["Subgradient"]["Zeros"]


def test_the_marks_on_the_sweep_set_the_step_size(lab):
    lab.show("race.step-size", Line())
    A = np.c_[np.ones(20), LINE.X]
    L = np.linalg.eigvalsh(2 * A.T @ A / 20)[-1]
    lab.click(1, 2 / L, 3)
    assert lab.settings.eta == pytest.approx(2 / L)
    lab.drag(1, (2 / L, 3), (0.3, 3), (0.1, 3))
    assert lab.settings.eta == pytest.approx(0.1, rel=0.03)
    table = cells(card(lab.cards, "Steps to stop"))
    assert (
        table["slow"]["Error change"]
        > table["your η"]["Error change"]
        > table["good"]["Error change"]
    )
    assert table["diverging"]["Error change"] == "diverged"


@pytest.mark.parametrize("penalty", ["none", "ridge", "lasso"])
@pytest.mark.parametrize(("eta", "bounds"), [(0.002, 2), (0.15, 3), (0.25, 0)])
def test_no_drawn_bound_is_crossed(solved, penalty, eta, bounds):
    scene = scene_of("race.theory", Wine(), penalty=penalty, lam=20, eta=eta)
    *drawn, real = [it for it in card(solved(scene).board.cards, "Bounds").body.marks if it.name]
    assert len(drawn) == (min(bounds, 2) if penalty == "lasso" else bounds)
    for bound in drawn:
        assert (real.y <= bound.y * (1 + 1e-9)).all()


def test_the_theory_point_is_dragged_and_the_lasso_has_no_upper_parabola(lab):
    lab.show("race.theory", Line())
    point = mark(lab.cards[0], "Point")
    lab.drag(0, (point.x, point.y), (0, 0.2), (-0.6, 0.2))
    point, tangent = mark(lab.cards[0], "Point"), mark(lab.cards[0], "tangent")
    assert point.x == pytest.approx(-0.6, abs=0.02)
    assert np.interp(point.x, tangent.x, tangent.y) == pytest.approx(point.y)
    lab.choose("penalty", "Lasso")
    assert "L-parabola" not in [it.name for it in lab.cards[0].body.marks]
    assert "not smooth" in sums(lab.cards)["L"]


def test_a_step_says_where_its_eta_comes_from_and_that_the_intercept_is_free(lab):
    lab.show("race.step", Line(), penalty="ridge", schedule="sqrt", eta=0.18, step=10)
    assert lab.cards[1].subtitle == "η = 0.18/√11 · w₀ is not penalised"


def test_with_a_falling_eta_no_run_is_called_diverging(lab):
    lab.show("race.step-size", Line(), schedule="inverse")
    assert list(cells(lab.cards[3])) == ["small", "default", "large", "very large"]
