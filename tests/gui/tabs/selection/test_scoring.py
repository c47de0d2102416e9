"""Criteria, two classes and the rounds of cross-validation, through the real controls."""

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline

from core.data.generated import Generated
from core.data.shipped import BreastCancer, Diabetes, Wine
from core.data.split import split
from core.selection.criteria import CRITERIA
from gui.spec.cards import Notice
from tests.gui.awkward import AWKWARD
from tests.gui.lab import scene_of


def card(lab, key):
    return next(it for it in lab.cards if it.key == key)


def keyed(card, key):
    return [mark for mark in card.body.marks if mark.key == key]


def test_a_textbook_lab_gives_the_weights_that_r_prints(lab):
    lab.show("selection.exhaustive", Diabetes(), **{"data.test_share": 0})
    lab.choose("validation", "BIC")
    lab.tick("weights")
    assert card(lab, "sizes").subtitle == "BIC is best at size 5"
    # coef(regsubsets(progression ~ ., d, nvmax = 10), 5)
    expected = {
        "intercept": -217.68486898,
        "sex": -22.47424026,
        "bmi": 5.64307682,
        "bp": 1.12316494,
        "hdl": -1.06441609,
        "ltg": 43.23441272,
    }
    assert {row[0]: row[1].value for row in card(lab, "weights").body.rows} == pytest.approx(
        expected
    )
    lab.choose("validation", "Adjusted R²")
    assert card(lab, "leaders").subtitle == "Adjusted R² 0.5086"
    lab.choose("validation", "K folds")
    assert card(lab, "leaders").subtitle.startswith("search score")


def test_a_greedy_step_is_measured_in_the_criterion(solved):
    settings = {"method": "forward", "step": 2, "criterion": "adjusted-r2", "data.test_share": 0}
    candidates = solved(scene_of("selection.greedy", Diabetes(), **settings)).board.cards[0]
    assert keyed(candidates, "changes")[1].values[8] == pytest.approx(0.457022798 - 0.342432678)
    assert "right is better" in candidates.body.x.label


@pytest.mark.parametrize("view", ["greedy", "exhaustive", "compare"])
@pytest.mark.parametrize("criterion", CRITERIA)
def test_a_criterion_draws_awkward_data_or_says_why_not(solved, view, criterion):
    for source in AWKWARD.values():
        settings = {"criterion": criterion, "candidates": 6, "weights": True}
        for it in solved(scene_of(f"selection.{view}", source, **settings)).board.cards:
            assert not isinstance(it.body, Notice) or it.body.text
            assert "nan" not in it.subtitle


def test_cp_on_wide_data_is_refused_and_the_controls_stay(lab):
    lab.show("selection.greedy", Generated(rows=20, features=40), criterion="cp")
    assert "noise variance" in lab.cards[0].body.text
    lab.choose("validation", "BIC")
    assert card(lab, "progress").body.y.label == "BIC"


def test_two_classes_are_scored_by_log_loss_and_accuracy(lab):
    lab.show("selection.filter", BreastCancer(), rule="top", top=4)
    rows = split(BreastCancer().load(), 0.25, 0, True)
    peer = make_pipeline(SelectKBest(f_regression, k=4), LogisticRegression(tol=1e-9))
    accuracy = peer.fit(rows.X, rows.y).score(rows.X_test, rows.y_test)
    assert card(lab, "errors").body.y.label == "log loss"
    assert card(lab, "errors").note.startswith(f"test accuracy {accuracy:.1%}")
    lab.show("selection.exhaustive", BreastCancer())
    assert "only for least squares" in lab.cards[0].body.text


def test_stepping_through_the_folds_ends_at_the_filters_errors(lab):
    rows = split(Wine().load(), 0.25, 0, True)
    model = make_pipeline(SelectKBest(f_regression, k=4), LinearRegression())
    folds = PredefinedSplit(rows.folds(5))
    errors = -cross_val_score(model, rows.X, rows.y, cv=folds, scoring="neg_mean_squared_error")
    lab.show("selection.folds", Wine(), step=0)
    for done in range(1, 6):
        assert not keyed(card(lab, "errors"), "validation")
        lab.press("Step ›")
        assert keyed(card(lab, "errors"), "folds")[0].y == pytest.approx(errors[:done])
    lab.press("Step ›")
    assert card(lab, "errors").subtitle == f"validation {errors.mean():.3f}"
    lab.press("Step ›")
    test = np.mean((model.fit(rows.X, rows.y).predict(rows.X_test) - rows.y_test) ** 2)
    assert card(lab, "errors").subtitle.endswith(f"test {test:.3f}")
    lab.click(1, 2, 1)
    assert lab.settings.step == 2
    assert not lab.blemishes
