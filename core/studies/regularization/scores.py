"""One fitted model: how well it does, and its weights in other units."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.data.columns import describing
from core.data.split import Split
from core.messages import Message
from core.models import NO_PENALTY, Fit, Penalty, SeparableClasses
from core.solvers.fits import fitting
from core.solvers.newton import Unsettled
from core.solvers.paths import Path
from core.studies.regularization.study import Study
from core.work import Work, relay


class Score(NamedTuple):
    fit: Fit
    lam: float
    loss: float  # summed over the training rows
    penalty: float  # λ included, so that the objective is loss + penalty
    train: float  # the mean loss
    test: float
    non_zeros: int
    train_accuracy: float  # NaN unless the loss classifies
    test_accuracy: float


def score(study: Study, fit: Fit, model: Penalty, lam: float) -> Score:
    split = study.split
    rows = (study.X, split.y), (split.X_test, split.y_test)
    train, test = (fit.error(*it) for it in rows)
    if train < 1e-15 * study.baseline:  # the rounding of a fit through every row
        train = 0.0
    penalised = np.append(fit.weights, fit.intercept * study.options.penalise_intercept)
    penalty = lam * float(model.value(penalised))
    non_zeros = int(np.count_nonzero(fit.weights))
    accuracies = (fit.accuracy(*it) if fit.loss.classifies else np.nan for it in rows)
    return Score(fit, lam, train * len(split.y), penalty, train, test, non_zeros, *accuracies)


def score_at(study: Study, path: Path, model: Penalty, lam: float) -> Score:
    return score(study, path.at(lam), model, lam)


def scoring_unpenalised(study: Study) -> Work[Score | Message]:
    """The fit without a penalty or, as for separable classes, the reason that there is none."""
    try:
        fit = yield from relay(fitting(study.X, study.split.y, loss=study.options.loss))
    except SeparableClasses:
        yield Message("The classes are separable: without a penalty the weights grow for ever.")
    except Unsettled:
        yield Message("Without a penalty the weights do not settle.")
    else:
        yield score(study, fit, NO_PENALTY, 0)


@dataclass(frozen=True, eq=False)
class Units:
    """Features rewritten as (x - origin) / step, from those that the solver saw."""

    origin: Floats
    step: Floats
    true_weights: Floats | None  # in these units

    def of(self, fit: Fit) -> Fit:
        intercept = fit.intercept + float(fit.weights @ self.origin)
        return Fit(fit.weights * self.step, intercept, fit.loss)


def measuring_units(split: Split, raw: bool) -> Work[Units]:
    """The data set's own units, or standard deviations from the training rows' mean."""
    truth = split.dataset.true_weights
    if raw:
        origin, step = -split.offset / split.scale, 1 / split.scale
    else:
        columns = yield from relay(describing(split.X))
        origin, step = columns.mean, np.where(columns.deviation > 0, columns.deviation, 1.0)
    yield Units(origin, step, None if truth is None else truth * split.scale * step)
