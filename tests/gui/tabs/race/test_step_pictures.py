"""The fan of a step's possible arrows, and FOBOS's shrinking as a minimum."""

import numpy as np
import pytest

from core.data.generated import Line
from tests.gui.lab import scene_of
from tests.gui.tabs.race.reading import read
from tests.gui.tabs.reading import mark

LINE = Line().load()
A = np.c_[np.ones(20), LINE.X]


def tips(card):
    points = mark(card, "possible steps")
    return np.c_[points.x, points.y]


def test_the_fan_has_each_rows_arrow_and_narrows_around_gds_as_the_batch_grows(lab):
    lab.show("race.step", Line(), step=0)
    lab.choose("lower", "Fan of arrows")
    fan, w = lab.cards[0], np.array(mark(lab.cards[0], "mean = GD").start)
    ends = w - 0.2 * (A @ w - LINE.y)[:, None] * A
    assert tips(fan) == pytest.approx(ends)
    for batch in 4, 16:
        lab.type("batch", str(batch))
        assert tips(lab.cards[0]).mean(axis=0) == pytest.approx(ends.mean(axis=0))
        assert read(lab.session.scene)["spread"] == pytest.approx(
            np.sqrt(ends.var(axis=0).sum() / batch)
        )
        assert (lab.cards[0].body.x, lab.cards[0].body.y) == (fan.body.x, fan.body.y)


def test_a_click_on_a_row_or_an_arrow_marks_the_other(lab):
    lab.show("race.step", Line(), lower="fan", step=3)
    row = int(LINE.y.argmax())
    lab.click(2, LINE.X[row, 0], LINE.y[row])
    assert mark(lab.cards[0], f"row {row + 1}").end == pytest.approx(tips(lab.cards[0])[row])
    row = int(tips(lab.cards[0])[:, 0].argmin())
    lab.click(0, *tips(lab.cards[0])[row])
    assert mark(lab.cards[2], f"row {row + 1}").y == [LINE.y[row]]


def test_the_arrows_that_leave_the_shaded_contour_are_those_that_go_uphill(solved):
    scene = scene_of("race.step", Line(), lower="fan", step=7)
    fan, it = solved(scene).board.cards[0], read(scene)
    level = next(it for it in fan.body.marks if it.key == "level")

    def error(W):
        return ((W @ A.T - LINE.y) ** 2).mean(axis=-1)

    assert error(np.c_[level.x, level.y]) == pytest.approx(it["objective"], rel=1e-3)
    assert 0 < it["uphill-arrows"] == (error(tips(fan)) > it["objective"]).sum()


@pytest.mark.parametrize("penalty", ["lasso", "ridge", "elastic-net"])
@pytest.mark.parametrize("step", [0, 15])
def test_the_new_weight_is_the_lowest_point_of_the_parabola_plus_the_penalty(solved, penalty, step):
    settings = {"method": "fobos", "penalty": penalty, "lam": 55, "eta": 0.2, "step": step}
    scene = scene_of("race.step", Line(), lower="parabola", **settings)
    total, it = mark(solved(scene).board.cards[0], "their sum"), read(scene)
    m = {"lasso": 1, "ridge": 0, "elastic-net": 0.5}[penalty]
    u = total.x
    assert total.y == pytest.approx(
        (u - it["halfway-up"]) ** 2 / 2 + 0.55 * (m * abs(u) + (1 - m) * u**2)
    )
    assert u[total.y.argmin()] == it["next-up"]
