"""A model's mean squared error on the rows that it was fitted to, and on those that it was not."""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.data.split import Split
from core.models import Fit

_ROUNDING = 1e-14  # of the target's variance


class Errors(NamedTuple):
    train: float
    test: float  # NaN when there are no test rows


def errors_of(model: Fit, split: Split) -> Errors:
    both = np.array([model.mse(split.X, split.y), model.mse(split.X_test, split.y_test)])
    return Errors(*without_rounding(both, split.y).tolist())


def without_rounding(errors: Floats, y: Floats) -> Floats:
    """Mean squared errors, with those of an exact fit to `y` as 0."""
    return np.where(errors <= _ROUNDING * y.var(), 0.0, errors)
