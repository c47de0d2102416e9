"""Each view's script works out the numbers that the view shows."""

import numpy as np
import pytest

from core.data.generated import Generated, Line
from core.data.shipped import Reviews
from core.messages import InputError
from core.models import penalty_of
from core.optimizers.rules import methods_for
from core.work import finish
from gui.export.python import python_file
from gui.tabs.race.entrant import Entrant
from gui.worker.jobs import Jobs
from tests.gui.awkward import source_of
from tests.gui.lab import scene_of
from tests.gui.scripts import check_script

PENALTIES = "none", "ridge", "lasso", "elastic-net"
NUMBERS = Generated(rows=40, features=4, true_features=2)
RANDOM = np.random.RandomState(0)
X = RANDOM.randn(40, 3)
CLASSES = source_of(X, 1.0 * (X[:, 0] + RANDOM.randn(40) > 0))
BOTH = pytest.mark.parametrize("source", [NUMBERS, CLASSES], ids=["squared", "logistic"])


@BOTH
@pytest.mark.parametrize("penalty", PENALTIES)
def test_every_method_steps_and_races_as_in_the_app(source, penalty):
    names = [it.name for it in methods_for(penalty_of(None if penalty == "none" else penalty))]
    for name in names:
        scene = scene_of("race.step", source, method=name, penalty=penalty, mix=0.3, steps=12)
        # From an intercept whose gradient is only rounding, Adam would magnify that rounding.
        check_script(scene.edited({"pair": (0, 1)}), "here", "next", "next-objective")
    entrants = tuple(map(Entrant, names[-5:]))
    scene = scene_of("race.race", source, entrants=entrants, penalty=penalty, mix=0.3, epochs=2)
    check_script(
        scene.edited({"clock": "rows", "pair": (0, 1)}), "gap-1", "steps-2", "zeros-3", rel=1e-4
    )


@pytest.mark.parametrize("shuffled", [False, True])
@pytest.mark.parametrize("schedule", ["sqrt", "inverse", "halving"])
def test_the_schedules_and_the_rows_drawn_are_the_apps(schedule, shuffled):
    settings = {"schedule": schedule, "shuffled": shuffled, "batch": 7, "draw": 3}
    check_script(scene_of("race.step", Line(), steps=700, step=650, **settings), "next")


@BOTH
@pytest.mark.parametrize("method", ["gd", "sgd", "coordinate"])
def test_the_stopping_rules_fire_at_the_same_steps(source, method):
    scene = scene_of("race.step-size", source, method=method, eta=0.05, penalty="ridge", steps=200)
    check_script(scene, "chosen-change-steps", "chosen-patience-gap", rel=1e-4)


@BOTH
@pytest.mark.parametrize("penalty", PENALTIES)
def test_the_constants_of_the_theory(source, penalty):
    check_script(scene_of("race.theory", source, penalty=penalty), "L", "mu", "run-steps-2")


def test_a_diverging_run_stops_at_the_same_step():
    check_script(scene_of("race.race", Line(), entrants=(Entrant("gd", 3.0),)), "steps-1")
    check_script(scene_of("race.step", Line(), method="gd", eta=3.0, step=50), "here", "next")


def test_a_bag_of_words_stays_sparse():
    check_script(scene_of("race.step", Reviews(), steps=5), "next")


def test_a_typed_rule_is_written_from_its_tree():
    rule = "b = 0.5  # import os\n速度 = b*速度 - (g - 0.1^k)\nw += eta*max(速度, -1)/(1 + 速度^2)"
    scene = scene_of("race.step", Line(), method="typed", rule=rule)
    check_script(scene, "next")
    assert "import os" not in finish(python_file(scene, Jobs()))
    with pytest.raises(InputError, match="No line sets w"):
        finish(python_file(scene.edited({"rule": "v = g"}), Jobs()))
