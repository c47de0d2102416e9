"""A user's table with a target near 0.0001, and features in very different units."""

import numpy as np
import pytest

from core.data.shipped import Wine
from gui.spec.cards import Notice
from tests.gui.awkward import source_of
from tests.gui.lab import scene_of
from tests.gui.tabs.race.reading import cells
from tests.gui.tabs.reading import card, columns_of

RANDOM = np.random.RandomState(0)
Z = RANDOM.normal(size=(200, 3))
RATES = source_of(Z * [1000, 1, 0.001], 1e-4 * (Z.sum(axis=1) + 0.1 * RANDOM.normal(size=200)))


def test_compares_lasso_reaches_the_column_in_small_units(solved):
    screen = solved(scene_of("selection.compare", RATES, **{"data.standardise": False}))
    split, table = screen.split, columns_of(card(screen.board.cards, "Results"))
    lasso = {name: column[table["Method"].index("Lasso")] for name, column in table.items()}
    A, A_test = (np.c_[np.ones(len(X)), X] for X in (split.X, split.X_test))
    predicted = A_test @ np.linalg.lstsq(A, split.y)[0]
    assert lasso["Chosen"] == 3
    assert lasso["Test"] == pytest.approx(np.mean((predicted - split.y_test) ** 2), rel=0.1, abs=0)


def test_the_grid_names_no_winner_if_it_misses_a_models_best_alpha(solved):
    def contest(source, **settings):
        return card(
            solved(scene_of("paths.grid", source, **settings)).board.cards, "Other splits"
        ).body

    assert contest(RATES, wide_grid=False).text.startswith("Lasso: its least error is at the edge")
    assert not isinstance(contest(RATES), Notice)
    assert not isinstance(contest(Wine()), Notice)


def test_tolerances_and_targets_are_not_met_at_the_start(solved):
    stops = cells(card(solved(scene_of("race.step-size", RATES)).board.cards, "Steps to stop"))
    assert min(stops["slow"]["Error change"], stops["slow"]["Gradient norm"]) > 10
    needed = cells(card(solved(scene_of("race.theory", RATES)).board.cards, "Steps needed"))
    assert needed["GD"]["to 10⁻¹¹"] > 0
