"""One fitted model: how well it does, and its weights in other units."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.data.columns import describing
from core.data.split import Split
from core.models import Fit, Penalty
from core.studies.regularization.study import Study
from core.work import Work, relay


class Score(NamedTuple):
    fit: Fit
    lam: float
    loss: float  # the sum of squared residuals on the training rows
    penalty: float  # λ included, so that the objective is loss + penalty
    train: float
    test: float
    non_zeros: int


def score(study: Study, fit: Fit, model: Penalty, lam: float) -> Score:
    split = study.split
    train, test = fit.mse(study.X, split.y), fit.mse(split.X_test, split.y_test)
    if train < 1e-15 * study.variance:  # the rounding of a fit through every row
        train = 0.0
    penalised = np.append(fit.weights, fit.intercept * study.options.penalise_intercept)
    penalty = lam * float(model.value(penalised))
    non_zeros = int(np.count_nonzero(fit.weights))
    return Score(fit, lam, train * len(split.y), penalty, train, test, non_zeros)


@dataclass(frozen=True, eq=False)
class Units:
    """Features rewritten as (x - origin) / step, from those that the solver saw."""

    origin: Floats
    step: Floats
    true_weights: Floats | None  # in these units

    def of(self, fit: Fit) -> Fit:
        return Fit(fit.weights * self.step, fit.intercept + float(fit.weights @ self.origin))


def measuring_units(split: Split, raw: bool) -> Work[Units]:
    """The data set's own units, or standard deviations from the training rows' mean."""
    truth = split.dataset.true_weights
    if raw:
        origin, step = -split.offset / split.scale, 1 / split.scale
    else:
        columns = yield from relay(describing(split.X))
        origin, step = columns.mean, np.where(columns.deviation > 0, columns.deviation, 1.0)
    yield Units(origin, step, None if truth is None else truth * split.scale * step)
