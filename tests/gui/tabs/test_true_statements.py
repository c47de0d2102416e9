"""Answers, winners, labels and headers say only what is so of the scene on show."""

import re

import numpy as np
import pytest
from sklearn.linear_model import Lasso

from core.data.generated import Line
from core.data.shipped import Reviews, Wine
from core.data.split import split
from gui.plots.prose import as_span
from gui.spec.cards import Notice
from gui.spec.marks import Label
from gui.spec.scene import Data
from gui.tabs.race.entrant import Entrant
from tests.gui.awkward import source_of
from tests.gui.lab import scene_of
from tests.gui.tabs.race.by_hand import check
from tests.gui.tabs.reading import card, columns_of

RIDGE, STEPS = "Exercise: the update for ridge", "Exercise: η and the number of steps"
UPHILL, STOP = "Exercise: why uphill?", "Exercise: when to stop SGD"


def wine_in_units(target=1.0, features=1.0):
    wine = Wine().load()
    return source_of(features * wine.X, target * wine.y)


def turn_to(lab, title):
    lab.session.turn_to([it.title.en for it in lab.session.lesson.pages].index(title))
    lab.settle()


@pytest.mark.parametrize(
    ("title", "edit", "premise"),
    [
        (RIDGE, {"method": "momentum"}, "SGD"),
        (RIDGE, {"penalty": "lasso"}, "the ridge penalty"),
        (RIDGE, {"penalty": "none", "method": "adam"}, "SGD and the ridge penalty"),
        (UPHILL, {"method": "gd"}, "SGD"),
        (UPHILL, {"eta": 30.0}, "an η that does not diverge"),
        (STEPS, {"method": "sgd"}, "GD"),
        (STEPS, {"schedule": "inverse"}, "a constant η"),
        (STEPS, {"penalty": "lasso"}, "a smooth, strongly convex objective"),
        (STOP, {"method": "gd", "steps": 100}, "SGD"),
        ("Exercise: how the two paths differ", {"off": tuple(range(11))}, "a feature"),
    ],
)
def test_an_answer_says_which_premise_has_changed(solved, page, title, edit, premise):
    scene = page(title).scene.edited(edit)
    screen = solved(scene, page(title).answer)
    assert screen.answer.startswith(f"This answer assumes {premise}")
    restored = solved(scene.edited(screen.way_back), page(title).answer)
    assert restored.way_back is None and "assumes" not in restored.answer


@pytest.mark.parametrize("edit", [{"lam": 2.0}, {"step": 9}, {"draw": 7}, {"eta": 0.05}])
def test_what_the_task_invites_keeps_the_answer_live(solved, page, edit):
    before, after = (solved(page(RIDGE).scene.edited(it), "ridge-update") for it in ({}, edit))
    assert after.answer != before.answer and "SGD: w ←" in after.answer


def test_the_way_back_restores_the_premise_and_nothing_else(lab):
    turn_to(lab, RIDGE)
    lab.press("Show answer")  # of the page's question, which holds the controls until then
    lab.type("lam", "2")
    lab.choose("method", "Momentum")
    lab.press("Show answer")
    assert "SGD: w ←" not in lab.window.controller.answer
    lab.press("Restore the premise")
    assert (lab.settings.method, lab.settings.lam) == ("sgd", 2)
    assert "SGD: w ←" in lab.window.controller.answer
    assert not lab.window.caption_bar.restore.isVisible()


@pytest.mark.parametrize(("target", "features"), [(1e-5, 1), (1e7, 1), (1, 1e4), (1, 1e-6)])
def test_the_grid_follows_the_units(solved, target, features):
    source = wine_in_units(target, features)
    edit = {"data.seed": 13, "data.standardise": features == 1}
    screen = solved(scene_of("paths.grid", source, **edit), "best-alpha")
    for plot in screen.board.cards[:2]:
        columns = columns_of(plot)
        best = np.argmin(columns["CV"])
        assert columns["CV"][best] < min(columns["CV"][0], columns["CV"][-1])
    rows = split(source.load(), 0.25, 13, features == 1)
    peer = Lasso(columns["alpha"][best], tol=1e-10, max_iter=100_000).fit(rows.X, rows.y)
    error = np.mean((peer.predict(rows.X_test) - rows.y_test) ** 2)
    assert columns["test"][best] == pytest.approx(error, rel=1e-5)
    assert "undecided" not in screen.answer


@pytest.mark.parametrize("target", [1e-5, 1e7])
def test_a_saved_grid_keeps_its_range_but_advises_nothing_at_its_edge(solved, target):
    scene = scene_of("paths.grid", wine_in_units(target), power=-6)
    screen = solved(scene, "best-alpha")
    assert columns_of(screen.board.cards[1])["alpha"] == [2.0**it for it in range(-16, 13)]
    assert isinstance(screen.board.cards[3].body, Notice) and "Choose" not in screen.answer
    assert "Choose" in solved(scene.edited(screen.way_back), "best-alpha").answer


def test_a_target_without_noise_has_no_best_alpha_and_no_winner(solved):
    X = np.random.RandomState(0).randn(60, 3)
    source = source_of(X, X @ [1.0, 2.0, 3.0])
    screen = solved(scene_of("paths.grid", source), "best-alpha")
    assert screen.answer.count("undecided") == 2
    assert screen.board.cards[3].subtitle == "wins: ridge 0, lasso 0"


def test_errors_that_print_alike_have_no_winner(solved):
    errors = card(
        solved(scene_of("paths.weights", Wine(), one_se=False, **{"data.seed": 13})).board.cards,
        "Error",
    )
    assert errors.body.rows[1][3].text == errors.body.rows[2][3].text
    assert "tie" in errors.subtitle and "Ridge" not in errors.subtitle


@pytest.mark.parametrize("step", [5, 2000])
def test_entrants_that_are_level_have_no_leader(solved, step):
    scene = scene_of("race.race", Line(), entrants=(Entrant("gd"),) * 2, steps=2000, step=step)
    assert card(solved(scene).board.cards, "Gap to the minimum").subtitle.startswith("a tie")


def test_the_objective_and_a_prediction_add_up_as_printed(solved):
    for seed in range(4):
        cards = solved(scene_of("paths.weights", Wine(), **{"data.seed": seed})).board.cards
        for _, loss, penalty, total in card(cards, "Objective").body.rows:
            assert check([f"{loss.text} + {penalty.text} = {total.text}"], {}) == [1]
    for row in range(1, 12):
        text = solved(scene_of("dataset.words", Reviews(), row=row)).board.cards[0].body
        line = "".join(as_span(it).text for it in text.paragraphs[1]).replace("\xa0", " ")
        assert check([re.sub(r"([+−] [\d.]+) (\(.*?\)|\S+)", r"\1", line)], {}) == [1]


def test_p_below_1_is_not_called_a_norm(solved):
    ball, lengths, _ = solved(scene_of("geometry.norms", Wine(), p=0.5)).board.cards
    assert "no norm" in ball.subtitle and "Norm" not in lengths.title
    assert ["no norm" in name for _, name in lengths.body.y.ticks] == [True, False, False, False]


def test_no_sloping_line_is_labelled_as_an_axis(solved, page):
    for panel in solved(page("Zeros are no accident").scene).board.cards:
        texts = {it.text for it in panel.body.marks if isinstance(it, Label)}
        assert "w₁ = 0" not in texts and "★ here gives w₁ = 0" in texts


def test_the_header_names_data_only_when_the_picture_uses_it(lab):
    lab.show("geometry.penalty", Wine())
    chooser = lab.window.top_bar.chooser
    assert "wine" not in chooser.currentText()
    lab.choose("loss", "Two features")
    assert "wine" in chooser.currentText() and chooser.isEnabled()


def test_other_data_leaves_the_free_ellipse_alone():
    scene = scene_of("geometry.penalty", Wine(), lam=3.0)
    assert scene.edited({"data": Data.of(Line())}).settings == scene.settings


@pytest.mark.parametrize(
    ("view", "key", "settings"),
    [
        ("paths.paths", "lam", {}),
        ("paths.paths", "lam", {"lam": 30.0}),
        ("paths.weights", "lasso_lam", {"lasso_lam": 30.0}),
        ("race.step", "lam", {"penalty": "ridge"}),
        ("geometry.penalty", "lam", {"loss": "features"}),
    ],
)
def test_switching_standardising_leaves_lambda_where_it_is(lab, view, key, settings):
    lab.show(view, Wine(), **settings)
    before = lab.control(key).box.text()
    for standardised in (False, True):
        lab.tick("data.standardise")
        assert lab.session.scene.data.standardise == standardised
        assert lab.control(key).box.text() == before
