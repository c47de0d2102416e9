"""The readings are the numbers on the cards."""

import numpy as np
import pytest

from core.data.generated import Line
from core.data.shipped import Wine
from tests.gui.lab import scene_of
from tests.gui.tabs.race.reading import cells, read, sums
from tests.gui.tabs.reading import card, mark


def test_a_steps_readings_follow_the_update_rule(solved):
    scene = scene_of("race.step", Line(), step=4)
    it, cards = read(scene), solved(scene).board.cards
    w, x = np.array(it["here"]), np.array([1, it["x"]])
    assert it["residual"] == pytest.approx(w @ x - it["target"])
    assert it["next"] == pytest.approx(w - 2 * it["eta"] * it["residual"] * x)
    assert it["next"] == pytest.approx(mark(cards[0], "this step").end)
    assert sums(cards)["Pick"].startswith(it["row"])
    assert read(scene.edited({"method": "gd"}))["row"] is None


def test_a_races_readings_are_its_leaderboard(solved):
    scene = scene_of("race.race", Wine(), penalty="lasso", steps=20)
    it, table = read(scene), cells(card(solved(scene).board.cards, "Leaderboard"))
    assert (it["gap-2"], it["zeros-2"]) == (table["FOBOS"]["Gap"], table["FOBOS"]["Zeros"])
    assert it["leader"] == next(iter(table))
    assert it["gap-6"] is None


def test_the_counts_of_steps_are_those_of_the_tables(solved):
    scene = scene_of("race.step-size", Line())
    table = cells(card(solved(scene).board.cards, "Steps to stop"))
    assert read(scene)["slow-change-steps"] == table["slow"]["Error change"]
    scene = scene_of("race.theory", Line())
    table = cells(card(solved(scene).board.cards, "Steps needed"))
    assert read(scene)["linear-steps-2"] == table["Linear rate"]["to 0.001"]
    assert read(scene)["run-steps-1"] == table["GD"]["to 0.01"]
