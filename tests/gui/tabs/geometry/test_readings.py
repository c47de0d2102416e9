"""The tab's readings are the numbers that its cards show."""

import numpy as np
import pytest

from core.data.generated import Line
from gui.spec.readings import Place
from gui.tabs.geometry import TAB
from tests.gui.lab import scene_of
from tests.gui.tabs.geometry.reading import place, read


@pytest.mark.parametrize("view", ["geometry.constraint", "geometry.penalty"])
def test_the_solutions_are_places_in_their_panels(view, solved):
    scene = scene_of(view, Line(), center=(0.1, 4), correlation=0, lam=0.4)
    found = read(scene)
    assert found["ridge_solution"] == pytest.approx(np.array([0.1, 4]) / 1.4)
    assert found["lasso_solution"] == (0, 3.8) == (found["lasso_first"], found["lasso_second"])
    assert (found["lasso_zeros"], found["lasso_bound"]) == (1, 3.8)
    for card in solved(scene).board.cards:
        assert place(card) == found[f"{card.key}_solution"]


def test_the_readings_of_norms_and_kinks():
    norms = read(scene_of("geometry.norms", Line(), vector=(-1.2, 0.5), p=0.5))
    assert [norms[it] for it in ("l1_norm", "l2_norm", "max_norm")] == pytest.approx(
        [1.7, 1.3, 1.2]
    )
    assert norms["longest_on_chord"] == pytest.approx(2)
    kinks = read(scene_of("geometry.kinks", Line(), z=-3, lam=2))
    assert (kinks["lasso"], kinks["ridge"], kinks["threshold"]) == (-2, -1, 1)
    assert (kinks["lowest_slope"], kinks["highest_slope"]) == (-1, 1)
    assert [kinks[f"{end}_g{j}"] for j in (1, 2) for end in ("lowest", "highest")] == [1, 1, -2, 2]


@pytest.mark.parametrize("view", TAB.views, ids=lambda view: view.key)
def test_every_card_has_a_key_and_every_place_is_finite(view, solved):
    scene = scene_of(view.key, Line())
    keys = [card.key for card in solved(scene).board.cards]
    assert all(keys) and len(set(keys)) == len(keys)
    for name, value in read(scene).items():
        if isinstance(value, Place):
            assert np.isfinite(value).all() and view.readings[name].card in ("", *keys)
