"""Each view's script, run with scikit-learn, prints the view's own readings."""

import numpy as np
import pytest
from scipy.sparse import csr_array

from core.data.generated import Generated
from core.messages import InputError
from core.selection.criteria import CRITERIA
from core.work import finish
from gui.export.python import python_file
from gui.worker.jobs import Jobs
from tests.gui.awkward import source_of
from tests.gui.lab import scene_of
from tests.gui.scripts import check_script

SMALL = Generated(rows=40, features=5, true_features=2)
_DATA = SMALL.load()
CLASSES = source_of(_DATA.X, 1.0 * (_DATA.y > 0))
COPIES = source_of(np.column_stack([_DATA.X[:, :3], _DATA.X[:, 0], np.ones(40)]), _DATA.y)
WORDS = source_of(csr_array(1.0 * (_DATA.X > 0)), 1.0 * (_DATA.y > 0))
AS_NUMBER = {"data.classify": False}


def check(view, source, *wanted, **settings):
    check_script(scene_of(f"selection.{view}", source, folds=3, **settings), *wanted)


@pytest.mark.parametrize("view", ["filter", "folds"])
@pytest.mark.parametrize(
    ("source", "settings"),
    [
        (SMALL, {"threshold": 0.2, "leak": True}),
        (SMALL, {"rule": "top", "top": 0, "validation": "hold-out", "criterion": "bic"}),
        (SMALL, {"data.test_share": 0, "data.standardise": False}),
        (CLASSES, {"rule": "top", "top": 3}),
        (WORDS, {}),
        (WORDS, AS_NUMBER),
    ],
)
def test_the_filter(view, source, settings):
    check(view, source, "kept", "validation_error", **settings)


@pytest.mark.parametrize("method", ["scan", "forward", "backward"])
@pytest.mark.parametrize(
    ("source", "settings"),
    [
        (SMALL, {"step": 2, "order": (3, 1, 4, 0, 2)}),
        (SMALL, {"step": 9, "size": 3, "candidates": 4, "validation": "hold-out"}),
        (SMALL, {"step": 0, "criterion": "adjusted-r2"}),
        (COPIES, {"step": 9, "criterion": "cp"}),
        (CLASSES, {"step": 3}),
    ],
)
def test_greedy_search(method, source, settings):
    check("greedy", source, "kept", "score", "test_error", "final_score", method=method, **settings)


@pytest.mark.parametrize("criterion", [None, *CRITERIA])
def test_exhaustive_search(criterion):
    check("exhaustive", SMALL, "kept", "score", "test_error", criterion=criterion)


@pytest.mark.parametrize("settings", [{}, {"size": 2}, {"criterion": "aic"}])
def test_the_comparison(settings):
    check("compare", SMALL, "filter_test_error", "scan_score", "exhaustive_kept", **settings)


@pytest.mark.parametrize(
    ("view", "settings", "reason"),
    [("exhaustive", {}, "100,000 fits"), ("compare", {"repeat": True, "size": 1}, "one split")],
)
def test_what_a_script_cannot_do_is_said(view, settings, reason):
    scene = scene_of(f"selection.{view}", Generated(rows=40, features=15), **settings)
    with pytest.raises(InputError, match=reason):
        finish(python_file(scene, Jobs()))
