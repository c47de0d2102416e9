"""Coordinate descent, the elastic net and the logistic loss, through the tab's controls."""

import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, LogisticRegression

from core.data.generated import Line
from core.data.shipped import BreastCancer, Reviews, Wine
from gui.spec.cards import Notice
from gui.spec.controls import Field
from tests.gui.awkward import AWKWARD
from tests.gui.lab import scene_of
from tests.gui.tabs.race.reading import PASSES, cells, read, sums
from tests.gui.tabs.reading import card, mark


def options(screen, key):
    control = next(it for it in screen.controls if isinstance(it, Field) and it.key == key)
    return [value for value, _ in control.options]


def test_coordinate_descent_climbs_a_staircase_without_an_eta(lab):
    lab.show("race.step", Line(), eta=0.3, schedule="sqrt", step=6)
    lab.choose("method", "Coordinate descent")
    assert not {"eta", "schedule"} & {getattr(it, "key", "") for it in lab.screen.controls}
    path = mark(lab.cards[0], "Coordinate descent")
    assert (np.diff(path.y)[::2] == 0).all() and (np.diff(path.x)[1::2] == 0).all()
    line = Line().load()
    assert path.x[1] == pytest.approx(np.mean(line.y - path.y[0] * line.X[:, 0]))
    assert "η" not in "".join(sums(lab.cards).values())


def test_by_rows_coordinate_descent_gets_a_sweep_for_each_step_of_gd(lab):
    lab.show("race.race", Wine(), clock="rows", epochs=5, chosen=1)
    lab.choose("method", "Coordinate descent")
    board = cells(card(lab.cards, "Leaderboard"))
    assert (board["GD"]["Steps"], board["Coordinate descent"]["Steps"]) == (5, 5 * 12)
    assert board["GD"]["Rows used"] == board["Coordinate descent"]["Rows used"]
    assert mark(card(lab.cards, "Gap to the minimum"), "Coordinate descent").x[-1] == pytest.approx(
        5
    )


def test_step_size_shows_where_coordinate_descent_stops_and_has_no_eta_to_sweep(solved):
    cards = solved(scene_of("race.step-size", Wine(), method="coordinate")).board.cards
    assert list(cells(card(cards, "Steps to stop"))) == ["Coordinate descent"]
    assert isinstance(card(cards, "Steps against η").body, Notice)


def test_coordinate_descent_is_not_offered_where_no_run_could_finish_a_sweep(solved):
    screen = solved(scene_of("race.step", Reviews(), method="coordinate", steps=2))
    assert "coordinate" not in options(screen, "method")
    assert screen.board.cards[1].title.startswith("GD")


def test_the_mix_moves_the_optimum_but_no_axis(lab):
    lab.show("race.step", Line(), penalty="elastic-net", lam=10)
    axes, line = (lab.cards[0].body.x, lab.cards[0].body.y), Line().load()
    for mix in 0.8, 0.05:
        lab.type("mix", str(mix))
        exact = ElasticNet(10 * (2 - mix) / 40, l1_ratio=mix / (2 - mix)).fit(line.X, line.y)
        assert mark(lab.cards[0], "optimum").y == pytest.approx(exact.coef_[0])
        assert (lab.cards[0].body.x, lab.cards[0].body.y) == axes


def test_two_classes_descend_on_the_logistic_loss(solved):
    scene = scene_of("race.step", PASSES, method="gd", step=60)
    screen = solved(scene)
    exact = LogisticRegression(C=np.inf, tol=1e-10).fit(screen.split.X, screen.split.y)
    assert read(scene)["here"] == pytest.approx([*exact.intercept_, *exact.coef_[0]], abs=1e-3)
    assert "none" in options(screen, "penalty")


def test_separable_classes_are_given_a_penalty(solved):
    assert "none" not in options(solved(scene_of("race.race", BreastCancer())), "penalty")


@pytest.mark.parametrize("data", AWKWARD)
def test_the_further_methods_and_cards_take_awkward_data(solved, data):
    for view, settings in [
        ("race.step", {"method": "coordinate", "penalty": "elastic-net"}),
        ("race.step", {"lower": "fan"}),
        ("race.step", {"lower": "parabola", "method": "fobos", "penalty": "elastic-net"}),
        ("race.step-size", {"method": "coordinate"}),
    ]:
        scene = scene_of(view, AWKWARD[data], steps=12, **settings)
        numbers = (
            [it for it in read(scene).values() if isinstance(it, float)]
            if len(solved(scene).board.cards) > 1
            else []
        )
        assert np.isfinite(numbers).all()
