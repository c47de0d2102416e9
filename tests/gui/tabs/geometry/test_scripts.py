"""Show as Python prints the numbers on screen."""

import pytest

from core.data.generated import Line
from core.data.shipped import Reviews, Wine
from gui.spec.context import Context
from gui.spec.view import Unsuitable
from gui.tabs import VIEWS
from tests.gui.lab import scene_of
from tests.gui.scripts import check_script
from tests.gui.tabs.geometry.reading import PatientJobs

BOTH = "ridge_solution", "lasso_solution", "lasso_lam"


@pytest.mark.parametrize("penalty", [{}, {"net": True}, {"p": 0.5}, {"p": 3}], ids=str)
@pytest.mark.parametrize(
    ("source", "loss"), [(Line(), "ellipse"), (Line(), "line"), (Wine(), "features")]
)
def test_every_penalty_on_every_loss(source, loss, penalty):
    check_script(scene_of("geometry.penalty", source, loss=loss, **penalty), *BOTH)


@pytest.mark.parametrize(
    "settings",
    [
        {"bound": 1.3},
        {"bound": 9},
        {"bound": 1.3, "net": True, "mix": 0.8},
        {"bound": 1.3, "p": 1.5},
        {"lam": 0},
        {"correlation": 1, "net": True},
    ],
    ids=str,
)
def test_bounds_and_special_cases(settings):
    check_script(scene_of("geometry.constraint", Line(), **settings), *BOTH)


@pytest.mark.parametrize("lam", [1.85, 2])
def test_either_side_of_a_jump(lam):
    check_script(scene_of("geometry.surfaces", Line(), p=0.5, lam=lam, center=(1.5, 2)), "solution")


@pytest.mark.parametrize(
    ("settings", "reason"),
    [
        ({"correlation": 1}, "tie"),
        ({"p": 0.5, "bound": 2}, "needs λ"),
        ({"p": 3, "correlation": 0.9999}, "too narrow"),
    ],
)
def test_what_a_script_cannot_repeat_is_refused(settings, reason):
    scene = scene_of("geometry.constraint", Line(), **settings)
    with pytest.raises(Unsuitable, match=reason):
        VIEWS[scene.view].script(Context(scene, PatientJobs()))


@pytest.mark.parametrize("source", [Line(), Reviews()], ids=["line", "words"])
def test_the_map(source):
    scene = scene_of("geometry.map", source, **{"data.classify": False})
    check_script(scene, "rss", "optimum", "lowest_rss")


@pytest.mark.parametrize("z", [0.8, -3])
def test_one_weight(z):
    check_script(scene_of("geometry.kinks", Line(), z=z), "ridge", "lasso")
    check_script(scene_of("geometry.priors", Line(), z=z), "gaussian_mode", "laplace_mean")
