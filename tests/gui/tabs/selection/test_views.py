"""The Feature selection tab, through its real controls."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from sklearn.linear_model import LinearRegression

from core.data.generated import Generated
from core.data.puzzles import Decoy, ManyFeatures
from core.data.shipped import Wine
from gui.spec.cards import Notice
from gui.spec.marks import Cells
from gui.worker.jobs import Jobs
from gui.worker.screen import Request, build
from tests.gui.lab import scene_of, wait_until


def words(card):
    lines = card.body.paragraphs
    return ["".join(getattr(part, "text", part) for part in line) for line in lines]


def cells(card):
    return next(mark for mark in card.body.marks if isinstance(mark, Cells) and mark.name)


def test_dragging_the_threshold_refits_the_model(lab, wine):
    lab.show("selection.filter", Wine(), **{"data.test_share": 0})
    lab.drag(0, (lab.control("threshold").control.value, 5), (0.3, 5), (0.35, 5))
    assert lab.settings.threshold == pytest.approx(0.35, abs=0.005)
    assert lab.cards[0].subtitle == "2 of 11 kept"
    X = wine.X[:, [1, 10]]
    error = np.mean((LinearRegression().fit(X, wine.y).predict(X) - wine.y) ** 2)
    assert lab.cards[1].subtitle.startswith(f"train {error:.3f}")


def test_top_m_takes_over_from_the_threshold_and_a_bar_picks_the_scatter(lab):
    lab.show("selection.filter", Wine(), threshold=0.3)
    lab.choose("rule", "Top M")
    assert lab.cards[0].subtitle == "2 of 11 kept"
    lab.drag(0, (0.1, 1.5), (0.1, 4.4))
    assert lab.settings.top == 5
    lab.drag(1, (5, 0.6), (7, 0.6))
    assert lab.cards[0].subtitle == "7 of 11 kept"
    lab.click(0, 0.1, 2)
    assert lab.cards[2].body.x.label == "sulphates"


def test_the_scan_steps_and_follows_the_order(lab):
    lab.show("selection.greedy", Wine(), step=2)
    lab.press("Step ›")
    assert words(lab.cards[1])[0].split("   ") == ["citric acid", "rejected"]
    lab.press("‹ Back")
    assert words(lab.cards[1])[3] == "fixed acidity, volatile acidity"
    lab.drag(0, (-0.05, 10), (-0.05, 5), (-0.05, 0))
    assert lab.settings.order == (10, *range(10))
    lab.press("Reverse")
    assert lab.settings.order == (*range(9, -1, -1), 10)
    answers = set()
    for _ in range(3):
        lab.press("Shuffle")
        answers.add(lab.cards[3].body.marks[1].y)
    assert len(answers) > 1


def test_a_hold_out_gives_other_scores_but_the_same_test_errors(lab):
    lab.show("selection.greedy", Decoy(), method="forward", step=1)
    _, score, test, _ = words(lab.cards[1])
    lab.choose("validation", "Hold-out")
    assert words(lab.cards[1])[1] != score
    assert words(lab.cards[1])[2] == test


def test_a_long_search_waits_for_start_then_streams_and_can_be_cancelled(lab):
    lab.show("selection.exhaustive", ManyFeatures(features=30), size=12)
    assert "86,493,225 subsets" in lab.cards[1].body.text
    lab.press("Start the search", settle=False)
    wait_until(lambda: lab.screen.board and lab.cards[-1].title == "Best so far")
    wait_until(lab.window.stage.status.isVisible)
    lab.press("Cancel")
    assert lab.screen.stopped
    assert "of 86,493,225 scored" in lab.cards[0].subtitle
    assert (np.sum(cells(lab.cards[-1]).values, axis=0) == 12).all()


@pytest.mark.parametrize(
    ("button", "count"), [("Try size 3", "9,880"), ("Keep 21 candidates", "293,930")]
)
def test_a_search_past_the_limit_is_refused_with_ways_forward(lab, button, count):
    lab.show("selection.exhaustive", ManyFeatures(), size=12)
    lab.type("data.source.features", "40")
    assert "5,586,853,480 subsets, past the limit" in lab.cards[1].body.text
    edit = next(it.edit for it in lab.cards[1].body.buttons if it.label == button)
    lab.window.controller.edit(edit)
    lab.settle()
    assert any(f"= {count}" in card.subtitle for card in lab.cards)


def test_ticking_the_true_features_beats_forward_search(lab):
    lab.show("selection.compare", Decoy(), size=2)
    assert list(cells(lab.cards[0]).row_names[:3]) == ["★ x₁", "★ x₂", "x₃"]
    lab.click(0, 6, 0)
    lab.control("own").box.item(1).setCheckState(Qt.CheckState.Checked)
    lab.settle()
    scores = {row[0]: row[2].value for row in lab.cards[1].body.rows}
    assert scores["Yours"] == pytest.approx(scores["Exhaustive"])
    assert scores["Yours"] < scores["Forward"]
    assert lab.cards[2].subtitle == "ranks 1 of 28"


def test_repeating_shows_how_often_each_feature_is_chosen(lab):
    lab.show("selection.compare", Decoy())
    lab.tick("repeat")
    shares = cells(lab.cards[0]).values
    assert "20 splits" in lab.cards[1].subtitle
    assert (shares[:2] == 1).all()
    assert ((shares[3:] > 0) & (shares[3:] < 1)).any()


@pytest.mark.parametrize("view", ["filter", "greedy", "exhaustive", "compare"])
def test_settings_from_other_data_are_harmless(solved, view):
    stale = {"size": 300, "top": 300, "shown": 999, "order": (7, 7), "step": 300, "own": (0, 999)}
    scene = scene_of(f"selection.{view}", Generated(rows=12, features=3), folds=20, **stale)
    assert not any(isinstance(card.body, Notice) for card in solved(scene).board.cards)


def test_a_screen_that_is_called_finished_shows_the_finished_search():
    """With no time between pictures, the search ends while one of them is being made."""
    for features in (9, 10, 11):
        jobs, scene = Jobs(), scene_of("selection.compare", Generated(60, features))
        request = Request(scene, readings=("exhaustive_kept", "own_rank"))
        while (screen := build(request, jobs, started=False)).running:
            pass
        assert screen.board.cards[0].columns()["Exhaustive"].any()
        assert screen.readings["exhaustive_kept"]
