"""A user's table with a target in the tens of thousands, row labels and long names."""

import numpy as np
import pytest

from core.data.opened import hashing, opened
from core.tables import Options, read
from core.work import finish
from gui.spec.controls import Slider
from gui.spec.scene import Data
from gui.tabs.race.entrant import Entrant
from tests.gui.lab import scene_of
from tests.gui.tabs.race.reading import cells
from tests.gui.tabs.reading import card, columns_of


@pytest.fixture(scope="module")
def rents():
    random = np.random.RandomState(0)
    X = random.normal(size=(60, 4)).round(2)
    t = (90_000 + X @ [30_000, -9000, 7000, 5000] + 4000 * random.normal(size=60)).round()
    rows = [",".join(map(str, [f"flat {n + 101}", *X[n], t[n]])) for n in range(60)]
    text = "\n".join(["name,専有面積,築年数,最寄り駅からの徒歩所要時間,階,rent", *rows])
    return opened("rents", finish(hashing(finish(read(text, Options())).dataset)))


def test_gd_reaches_each_target_within_the_linear_bound(rents, solved):
    table = cells(card(solved(scene_of("race.theory", rents)).board.cards, "Steps needed"))
    for target in ("to 0.01", "to 0.001"):
        assert table["GD"][target] <= table["Linear rate"][target]


def test_a_step_names_its_row_as_the_table_does(rents, solved):
    pick = solved(scene_of("race.step", rents)).board.cards[1].body.paragraphs[0]
    words = "".join(span.text for span in pick)
    rows = columns_of(solved(scene_of("dataset.table", rents)).board.cards[0])
    target = rows["rent"][rows["row"].index(words.removeprefix("row ").partition(":")[0])]
    assert words.endswith(f"t = {target:.0f}")


def test_the_lassos_slider_reaches_its_best_lambda(rents, solved):
    controls = solved(scene_of("paths.weights", rents, one_se=False)).controls
    slider = next(it for it in controls if isinstance(it, Slider) and it.key == "lasso_lam")
    assert slider.span[0] <= slider.value <= slider.span[1]


def test_a_line_up_outlives_a_change_of_data_but_its_step_sizes_do_not(rents, page):
    race = page("Shrinking the step").scene
    moved = race.edited({"data": Data.of(rents)}).settings.entrants
    assert moved == tuple(
        Entrant(it.method, None, it.batch, it.schedule) for it in race.settings.entrants
    )


@pytest.mark.parametrize("view", ["selection.exhaustive", "geometry.constraint", "paths.paths"])
def test_long_numbers_and_names_fit(lab, rents, view):
    lab.show(view, rents)
    assert not lab.blemishes
