"""The Geometry tab, through its real controls."""

import re

import numpy as np
import pytest

from core.data.generated import Line
from core.data.shipped import Reviews, Wine
from core.data.sine import Sine
from gui.spec.cards import Notice
from gui.spec.marks import Label
from tests.gui.awkward import AWKWARD
from tests.gui.lab import scene_of
from tests.gui.tabs.geometry.reading import place
from tests.gui.tabs.reading import mark


@pytest.fixture
def cards(solved):
    def cards(view, source=None, **settings):
        return solved(scene_of(f"geometry.{view}", source or Wine(), **settings)).board.cards

    return cards


def test_the_star_the_ball_and_lambda_all_move_the_solution(lab):
    lab.show("geometry.constraint", Wine())
    lab.drag(1, (0.55, 2), (1.5, 2), (2.5, 2))
    assert lab.settings.center == pytest.approx((2.5, 2), abs=0.03)
    assert all(place(lab.cards[1]))

    radius = np.hypot(*place(lab.cards[0]))
    lab.drag(0, (-radius, 0), (-1.1, 0), (-1, 0))
    bound = lab.settings.bound
    assert bound == pytest.approx(1, abs=0.04)
    assert np.square(place(lab.cards[0])).sum() == pytest.approx(bound)
    assert np.abs(place(lab.cards[1])).sum() == pytest.approx(bound)

    lab.type("lam", "1")
    H, center = np.array([[1, 0.45], [0.45, 1]]), np.array(lab.settings.center)
    assert place(lab.cards[0]) == pytest.approx(np.linalg.solve(H + np.eye(2), H @ center))
    assert lab.control("bound").control.value == pytest.approx(sum(place(lab.cards[1])))

    constrained = [place(card) for card in lab.cards]
    lab.press("Penalty")
    assert [place(card) for card in lab.cards] == constrained


def test_the_loss_comes_from_any_two_features(lab):
    lab.show("geometry.constraint", Wine(), **{"data.test_share": 0})
    lab.choose("loss", "Two features")
    lab.choose("first", "pH")
    lab.choose("second", "sulphates")
    wine = Wine().load()
    X = wine.X[:, [wine.feature_names.index(name) for name in ("pH", "sulphates")]]
    best = np.linalg.lstsq((X - X.mean(axis=0)) / X.std(axis=0), wine.y)[0]
    assert place(lab.cards[0], "least squares") == pytest.approx(best)
    lab.choose("second", "pH")
    assert lab.cards[0].subtitle == "one feature twice: the weights share it"
    assert lab.cards[1].subtitle == "one feature twice: a whole edge ties"


def test_a_typed_optimum_widens_the_axes_to_hold_it(lab):
    lab.show("geometry.penalty", Wine())
    lab.type("center.0", "-7")
    assert lab.cards[0].body.x.range[0] < -7


def test_the_vector_and_the_chord_are_dragged_and_p_reaches_infinity(lab):
    lab.show("geometry.norms", Wine())
    lab.drag(0, (1.2, 0.5), (0.5, 0), (-0.6, -0.8))
    lab.drag(0, (-1, 0), (0, -0.5), (1.2, 0.02))
    assert lab.settings.chord == (90, 0)
    lab.slide("p", 0.9, 1)
    assert lab.cards[0].title == "Unit ball, p = ∞"
    expected = [np.linalg.norm(lab.settings.vector, p) for p in (0.5, 1, 2, np.inf)]
    assert mark(lab.cards[1], "‖w‖").values == pytest.approx(expected)
    assert expected[2] == pytest.approx(1, abs=0.02)


def test_dragging_one_surface_turns_all_three(lab):
    lab.show("geometry.surfaces", Wine())
    floors = [np.nan_to_num(card.body.marks[0].x) for card in lab.cards]
    lab.drag(1, (0, 1), (0.2, 1), (0.6, 0.8))
    turned = [np.nan_to_num(card.body.marks[0].x) for card in lab.cards]
    assert not np.allclose(floors[0], turned[0])
    assert np.allclose(turned, turned[0])


def test_the_points_of_kinks_snap_to_the_axes(lab):
    lab.show("geometry.kinks", Wine())
    lab.drag(0, (0, 0), (1, 1))
    assert lab.cards[0].subtitle == "just one, of slope 1"
    lab.drag(2, (1, 0), (0.5, 1), (-1, 1))
    slopes = mark(lab.cards[3], "∂f")
    assert set(zip(slopes.x, slopes.y, strict=True)) == {(-1, 2)}
    lab.drag(2, (-1, 1), (-0.5, 0.5), (0.05, -0.05))
    assert area_of_box(mark(lab.cards[3], "∂f")) == 8


def area_of_box(box):
    return np.ptp(box.x) * np.ptp(box.y)


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"lam": 0}, "no penalty"),
        ({"lam": 1e60}, "both weights are exactly 0"),
        ({"center": (0, 0)}, "the optimum is the origin"),
        ({"bound": 9}, "slack"),
        ({"center": (0, 2), "correlation": 0, "p": 3}, "no corner"),
        ({"correlation": -1, "p": 0.5, "lam": 0.1}, "both corners tie"),
    ],
)
def test_a_special_case_is_named(cards, settings, words):
    for view in ("constraint", "penalty"):
        assert words in cards(view, **settings)[1].subtitle


def test_data_that_gives_no_loss_is_turned_away(cards):
    assert isinstance(cards("constraint", Line(), loss="features")[0].body, Notice)
    assert isinstance(cards("penalty", Sine(degree=0), loss="line")[0].body, Notice)
    assert "constant" in cards("surfaces", AWKWARD["all constant"], loss="features")[0].body.text


@pytest.mark.parametrize("source", [Reviews(), *AWKWARD.values()], ids=["words", *AWKWARD])
def test_any_data_and_extreme_settings_give_finite_numbers(cards, source):
    extremes = [{}, {"lam": 0}, {"lam": 1e60}, {"bound": 1e-60}, {"bound": 1e60}]
    random = np.random.RandomState(0)
    for extreme in extremes:
        for view in ("constraint", "penalty", "surfaces"):
            settings = {
                "data.standardise": random.rand() < 0.5,
                "loss": random.choice(["features", "line"]),
                "p": random.choice([0.25, 0.9, 1, 1.1, 4]),
                "first": random.randint(7),
                "zeros": True,
                "arrows": True,
                "net": random.rand() < 0.4,
            }
            for card in cards(view, source, **settings | extreme):
                marks = getattr(card.body, "marks", ())
                assert np.isfinite([(it.x, it.y) for it in marks if isinstance(it, Label)]).all()
                assert not re.search(r"(?<![\d⁰¹²³⁴⁵⁶⁷⁸⁹])–|∞", f"{card.subtitle} {card.note}")


def test_the_elastic_net_keeps_the_corner_and_shares_between_twins(lab):
    lab.show("geometry.constraint", Wine(), center=(0.2, 2), correlation=0, lam=1)
    lab.tick("net")
    assert lab.cards[1].title == "Elastic net, m = 0.5"
    assert place(lab.cards[1]) == (0, pytest.approx((2 - 0.25) / 1.5))
    lab.type("correlation", "1")
    assert place(lab.cards[1]) == pytest.approx([(2.2 - 0.25) / 2.5] * 2)
    lab.slide("mix", 0.8, 1)
    assert lab.cards[1].subtitle == "one feature twice: a whole edge ties"
    lab.slide("mix", 0.2, 0)
    lab.press("Penalty")
    assert place(lab.cards[1]) == place(lab.cards[0])
