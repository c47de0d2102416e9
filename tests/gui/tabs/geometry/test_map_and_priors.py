"""The Error map and Priors views, and the objectives of Kinks, through their real controls."""

import numpy as np
import pytest

from core.data.generated import Line
from core.data.shipped import Wine
from gui.spec.marks import Area
from tests.gui.awkward import source_of
from tests.gui.lab import scene_of
from tests.gui.tabs.geometry.reading import area, place, read
from tests.gui.tabs.reading import mark


def rss(x, t, w0, w1):
    return ((np.multiply.outer(w1, x) + np.expand_dims(w0, -1) - t) ** 2).sum(axis=-1)


def test_a_point_of_the_map_is_a_line_whose_squares_add_up_to_its_loss(lab):
    data = Line().load()
    x, t = data.X[:, 0], data.y
    lab.show("geometry.map", Line())
    lab.drag(0, (0, 0), (1, 1), (2, 1))
    w = place(lab.cards[0], "your line")
    assert w == pytest.approx((2, 1), abs=0.03)
    line = mark(lab.cards[1], "your line")
    assert line.y == pytest.approx(w[0] + w[1] * line.x)
    squares = [it for it in lab.cards[1].body.marks if isinstance(it, Area)]
    assert sum(map(area, squares)) == pytest.approx(rss(x, t, *w))
    assert read(lab.session.scene)["rss"] == pytest.approx(rss(x, t, *w))

    handles = next(it for it in lab.cards[1].body.marks if it.drag)
    lab.drag(1, (handles.x[0], handles.y[0]), (handles.x[0], 1), (handles.x[0], 0))
    w0, w1 = place(lab.cards[0], "your line")
    assert w0 + w1 * handles.x == pytest.approx([0, handles.y[1]], abs=0.05)

    lab.press("Go to the lowest point")
    assert place(lab.cards[0], "your line") == pytest.approx(np.polyfit(x, t, 1)[::-1])


def test_the_contours_are_level_for_a_feature_far_from_zero(solved):
    random = np.random.RandomState(0)
    year = 2000 + random.randint(20, size=30).astype(float)
    price = 3e4 * year + 1e5 * random.randn(30)
    raw = {"data.standardise": False, "data.test_share": 0}
    scene = scene_of("geometry.map", source_of(year[:, None], price), **raw)
    chart = solved(scene).board.cards[0]
    contour = mark(chart, "lines with the same loss")
    expected = rss(year, price, *place(chart, "your line"))
    assert rss(year, price, contour.x, contour.y) == pytest.approx(expected)
    assert read(scene)["optimum"] == pytest.approx(np.polyfit(year, price, 1)[::-1])


def test_another_feature_starts_the_line_afresh(lab):
    lab.show("geometry.map", Wine(), slope=1.0)
    lab.choose("feature", "pH")
    assert lab.settings.slope is None and lab.cards[1].body.x.label.startswith("pH")


def test_the_modes_are_the_weights_of_ridge_and_the_lasso(lab):
    lab.show("geometry.priors", Wine())
    lab.drag(1, (1.6, 1), (2, 1), (3, 1))
    lab.type("noise", "0.5")
    z, found = lab.settings.z, read(lab.session.scene)
    assert z == pytest.approx(3, abs=0.03)
    assert (found["ridge_lam"], found["lasso_lam"]) == (0.25, 1)
    for card, name, weight in zip(
        lab.cards, ["gaussian", "laplace"], [z / 1.25, z - 0.5], strict=False
    ):
        posterior = mark(card, "posterior")
        assert posterior.x[posterior.y.argmax()] == found[f"{name}_mode"] == pytest.approx(weight)


def test_kinks_shows_the_objectives_that_shrinking_minimises(lab):
    lab.show("geometry.kinks", Wine(), z=0.8)
    lab.tick("objective")
    assert [place(card)[0] for card in lab.cards[2:]] == [pytest.approx(0.8 / 3), 0]
    assert lab.cards[3].subtitle == "the slope is −3.6 just left of 0, and 0.4 just right"
    lab.tick("net")
    net = mark(lab.cards[1], "elastic net")
    assert np.interp([0.4, 2.5], net.x, net.y) == pytest.approx([0, 1])
