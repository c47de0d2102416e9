import numpy as np
import pytest

from core.data.shipped import Reviews, StateCrime, Wine
from core.data.split import split
from tests.gui.lab import scene_of
from tests.gui.tabs.reading import columns_of

VIEW = "dataset.table"
ROWS, COLUMNS, MAP, SCATTER = range(4)


def test_the_rows_are_the_data_and_say_which_are_held_out(lab):
    data = StateCrime().load()
    parts = split(data, 0.25, 0, standardise=True)
    lab.show(VIEW, StateCrime())
    table = columns_of(lab.cards[ROWS])
    assert table["row"] == list(data.row_labels)
    assert table["violent crime"] == list(data.y) and table["poverty"] == list(data.X[:, 1])
    assert list(np.flatnonzero(np.equal(table["part"], "test"))) == list(parts.test_rows)
    lab.tick("scaled")
    scaled = np.array(columns_of(lab.cards[ROWS])["poverty"])[parts.train_rows]
    assert (scaled.mean(), scaled.std()) == pytest.approx((0, 1))


def test_the_summaries_have_the_reference_correlations(solved, reference):
    table = columns_of(solved(scene_of(VIEW, Wine())).board.cards[COLUMNS])
    assert table["column"] == ["quality", *reference["wine"]["features"]]
    np.testing.assert_allclose(table["r with target"][1:], reference["wine"]["pearson"])
    assert (table["min"][0], table["max"][0]) == (3, 8)


def test_the_map_and_the_menus_choose_the_scatter_plot(lab):
    X = Wine().load().X
    lab.show(VIEW, Wine())
    assert list(columns_of(lab.cards[SCATTER])) == ["alcohol", "quality"]
    lab.click(MAP, 0, 8)
    assert columns_of(lab.cards[SCATTER]) == {"fixed acidity": list(X[:, 0]), "pH": list(X[:, 8])}
    assert lab.cards[SCATTER].subtitle == f"r = −{-np.corrcoef(X[:, 0], X[:, 8])[0, 1]:.3f}"
    lab.click(MAP, 11, 1)
    assert list(columns_of(lab.cards[SCATTER])) == ["volatile acidity", "quality"]
    lab.choose("across", "density")
    assert list(columns_of(lab.cards[SCATTER])) == ["density", "quality"]


def test_any_of_the_words_can_be_plotted_from_its_summary(solved):
    scene = scene_of(VIEW, Reviews())
    summaries = solved(scene).board.cards[COLUMNS].body
    cards = solved(scene.edited(summaries.click(9000, 0))).board.cards
    assert cards[SCATTER].body.x.label.startswith(summaries.rows[9000][0].text)
    assert cards[COLUMNS].body.current == 9000
