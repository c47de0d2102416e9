"""The settings of the Classify view, and the classifier that they ask for."""

from typing import Annotated, Literal, NamedTuple

import numpy as np
from msgspec import Meta

from core.arrays import is_sparse
from core.data.shipped import BreastCancer
from core.data.sine import MOST_POINTS
from core.data.split import Split
from core.data.two_classes import TwoClasses
from core.models import NO_PENALTY, RIDGE, Fit, Penalty, penalty_of
from core.solvers import Path, tracing_path
from core.studies.classification import fitting_unless_separable, two_features
from core.studies.leading import leading_features
from gui.language import tr
from gui.spec.context import Context
from gui.spec.scene import Settings
from gui.spec.view import Unsuitable
from gui.tabs.shared.models import Feature, Mix, PenaltyName

LOWEST_LAM, HIGHEST_LAM = 1e-4, 1e3
# As few as the solver can cross in one stride each, since a dragged point solves them all.
LAMS = np.geomspace(LOWEST_LAM, HIGHEST_LAM, 16)


class Classify(Settings, frozen=True):
    data_bound = ("across", "up")

    penalty: PenaltyName | None = None
    lam: Annotated[float, Meta(ge=LOWEST_LAM, le=HIGHEST_LAM)] = 1.0
    mix: Mix = 0.5
    across: Feature | None = None  # by default the two leading features
    up: Feature | None = None
    adds: Literal[0, 1] = 1  # the class of a point that a click adds
    point: Annotated[int, Meta(ge=1, le=MOST_POINTS)] = 1  # the one that the keyboard moves

    @property
    def chosen_penalty(self) -> Penalty:
        return penalty_of(self.penalty, self.mix)

    @property
    def path_penalty(self) -> Penalty:
        """With none chosen, ridge's path shows where the weights go as λ falls to 0."""
        return self.chosen_penalty if self.penalty else RIDGE


class Classifier(NamedTuple):
    model: Fit
    runs_away: bool = False  # there is no best fit, so `model` is ridge's at the lowest λ


def columns(context: Context[Classify]) -> tuple[int, int]:
    """The features on the two axes."""
    split, settings = context.split, context.settings
    count = len(split.names)
    if not context.classes or count < 2 or is_sparse(split.X):
        reason = tr(
            "This view needs a table with two features or more, and a target with two values."
        )
        raise Unsuitable(reason, TwoClasses(), BreastCancer())
    leaders = (0, 1) if count == 2 else context.get(leading_features, split.X, split.y, 5)
    across, up = settings.across, settings.up
    if across is None or across >= count:
        across = leaders[0]
    if up is None or up >= count or up == across:
        up = next(j for j in leaders if j != across)
    return across, up


def class_one(context: Context[Classify]) -> float:
    """The target of class 1 in the context's split."""
    assert context.classes
    return 1.0 if context.loss.classifies else context.classes[1]


def plane(context: Context[Classify]) -> Split:
    """The two features alone, with a target of 0 or 1 whichever the loss."""
    return context.get(two_features, context.split, columns(context), class_one(context))


def path(context: Context[Classify]) -> Path:
    data, penalty = plane(context), context.settings.path_penalty
    return context.get(tracing_path, data.X, data.y, penalty, loss=context.loss, rough=True)


def classifier(context: Context[Classify]) -> Classifier:
    data, settings = plane(context), context.settings
    if settings.chosen_penalty != NO_PENALTY:
        return Classifier(context.get(path(context).at, settings.lam))
    if fits := context.get(fitting_unless_separable, data.X, data.y, context.loss):
        return Classifier(fits[0])
    return Classifier(context.get(path(context).at, LOWEST_LAM), runs_away=True)
