"""What the answers of this tab take for granted. Each is restored as its control would do it."""

from core.models import NO_PENALTY, RIDGE
from gui.language import tr
from gui.spec.premises import Premise
from gui.tabs.race.entrant import Entrant, method_and_batch, named_for
from gui.tabs.race.settings import Setup

_RIDGE = {"penalty": RIDGE.name, "lam": None}


def follows(setup: Setup, entrant: Entrant, usual: str, *others: str) -> Premise:
    """The optimizer is `usual` or one of the `others`, or will be once the lasso is gone."""
    method, batch = method_and_batch(setup, entrant)
    name = named_for(entrant.method, batch) if setup.penalty.corner else method.name
    words = tr("GD") if usual == "gd" else tr("SGD")
    return Premise(name in (usual, *others), words, {"method": usual, "eta": None, "batch": None})


def constant_step(entrant: Entrant) -> Premise:
    return Premise(entrant.schedule == "constant", tr("a constant η"), {"schedule": "constant"})


def stable_step(*, holds: bool) -> Premise:
    return Premise(holds, tr("an η that does not diverge"), {"eta": None})


def ridge(setup: Setup) -> Premise:
    return Premise(setup.penalty == RIDGE, tr("the ridge penalty"), _RIDGE)


def squared_error(setup: Setup) -> Premise:
    return Premise(setup.design.is_quadratic, tr("the squared error"), {"data.classify": False})


def smooth(setup: Setup) -> Premise:
    edit = {"penalty": NO_PENALTY.name, "lam": None}
    return Premise(setup.problem.is_smooth, tr("a smooth objective"), edit)


def strongly_convex(setup: Setup) -> Premise:
    """Of the squared error, which is a premise of its own."""
    holds = setup.problem.is_smooth and setup.curvature.least > 0
    return Premise(holds, tr("a smooth, strongly convex objective"), _RIDGE)
