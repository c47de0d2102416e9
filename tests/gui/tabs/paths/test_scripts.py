"""Each view's script prints the view's own numbers."""

import numpy as np
import pytest

from core.data.generated import Generated
from core.data.puzzles import Twins
from core.data.shipped import BreastCancer
from core.messages import InputError
from tests.gui.awkward import source_of
from tests.gui.lab import scene_of
from tests.gui.scripts import check_script

SMALL = Generated(rows=40, features=5, true_features=2)
CLASSES = source_of(SMALL.load().X, 2.0 + (SMALL.load().y + np.arange(40) % 5 > 2))
NET = {"penalty": "elastic-net", "mix": 0.3}
CHANGED = {"off": (1,), "penalise_intercept": True, "data.test_share": 0}


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        (SMALL, {}),
        (SMALL, {"alpha": True, "held_at": "lasso", "one_se": False}),
        (SMALL, {"held_at": "elastic-net", **NET}),
        (SMALL, {"alpha": True, "lam": 0.2, **NET, **CHANGED}),
        (CLASSES, {"lam": 1.0}),
        (CLASSES, {"held_at": "ridge", **NET, **CHANGED}),
    ],
)
def test_paths(source, edit):
    scene = scene_of("paths.paths", source, folds=2, **edit)
    check_script(scene, "ridge-train", "lasso-train", "lasso-non-zeros", "lasso-lam")


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        (SMALL, {}),
        (SMALL, {"ridge_lam": 3.0, "lasso_lam": 9.0, "data.standardise": False, **NET, **CHANGED}),
        (CLASSES, {"ridge_lam": 3.0, "lasso_lam": 2.0}),
    ],
)
def test_weights(source, edit):
    scene = scene_of("paths.weights", source, folds=2, **edit)
    check_script(scene, "unpenalised-train", "ridge-train", "lasso-train", "lasso-lam")


@pytest.mark.parametrize("edit", [{}, CHANGED])
def test_grid(edit):
    check_script(scene_of("paths.grid", SMALL, folds=3, **edit), "lasso-best-validation")


@pytest.mark.parametrize(
    ("source", "edit"),
    [
        (Twins(difference=0.1), {}),
        (SMALL, {"lasso_lam": 9.0, **CHANGED}),
        (CLASSES, {"lasso_lam": 2.0}),
    ],
)
def test_resamples(source, edit):
    scene = scene_of("paths.resamples", source, folds=2, **edit)
    check_script(scene, "lam", "lasso-keeps-one", "net-keeps-both")


def test_a_search_that_would_take_too_long_asks_for_a_lam():
    with pytest.raises(InputError, match="Type a λ"):
        check_script(scene_of("paths.paths", BreastCancer(), held_at="lasso", folds=2))
