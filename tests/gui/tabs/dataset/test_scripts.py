"""Each view's script works out the numbers that the view shows."""

import numpy as np
import pytest

from core.data.dataset import Dataset
from core.data.generated import Generated
from core.data.opened import hashing, opened
from core.data.shipped import BreastCancer, Reviews, StateCrime
from core.data.sine import Sine
from core.data.two_classes import TwoClasses
from core.data.words import bag_of_words
from core.work import finish
from tests.gui.awkward import AWKWARD, source_of
from tests.gui.lab import scene_of
from tests.gui.scripts import check_script

RAW, SCALED = {"data.standardise": False}, {"data.standardise": True}


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        (StateCrime(), {"data.seed": 3, "noise_features": 12}),
        (StateCrime(), {**RAW, "data.test_share": 0}),
        (Generated(12, 30), {}),
        (AWKWARD["constant and duplicate"], {"noise_features": 3}),
    ],
)
def test_least_squares(source, edit):
    check_script(scene_of("dataset.least-squares", source, **edit), "train_error", "train_r2")


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        (Sine(), {}),
        (Sine(), {"ridge_lam": 1e-12, "lasso_lam": 1e-3}),
        (Sine(15), {"penalise_intercept": True}),
        (Sine(4, 30), SCALED),
    ],
)
def test_curve_fitting(source, edit):
    scene = scene_of("dataset.curve-fitting", source, **edit, ridge=True, lasso=True)
    check_script(scene, "test_error", "ridge_test_error", "lasso_test_error", rel=1e-3)


@pytest.mark.parametrize("degree", [0, 3, 9, 12])
@pytest.mark.parametrize("edit", [{}, {"ridge": True}, {**SCALED, "ridge": True}])
def test_bias_and_variance(degree, edit):
    check_script(scene_of("dataset.bias-variance", Sine(degree), **edit), "bias", "variance")


@pytest.mark.parametrize("penalty", [None, "ridge", "lasso", "elastic-net"])
@pytest.mark.parametrize("classify", [True, False])
def test_classify(penalty, classify):
    data = BreastCancer().load()
    for source in (TwoClasses(distance=6), source_of(data.X[:90, :5], 2 + 2 * data.y[:90])):
        edit = {"data.classify": classify, "penalty": penalty, "lam": 2, "mix": 0.3}
        check_script(scene_of("dataset.classify", source, **edit), "test_error", "test_accuracy")


@pytest.mark.parametrize("classify", [True, False])
def test_words(classify):
    reviews = Reviews().load()
    X, words = bag_of_words(reviews.texts[:150], 40)
    dataset = Dataset(X, np.array(reviews.y[:150]), words, "t", texts=reviews.texts[:150])
    edit = {"data.classify": classify, "lam": 2, "sentence": 'Not """ good, but GREAT'}
    scene = scene_of("dataset.words", opened("texts.csv", finish(hashing(dataset))), **edit)
    check_script(scene, "kept", "prediction", "ridge_error", "lasso_error", rel=1e-4)
