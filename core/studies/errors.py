"""A model's mean squared error on the rows that it was fitted to, and on those that it was not."""

from typing import NamedTuple

import numpy as np

from core.arrays import without_rounding
from core.data.split import Split
from core.models import Fit


class Errors(NamedTuple):
    train: float
    test: float  # NaN when there are no test rows


def errors_of(model: Fit, split: Split) -> Errors:
    both = np.array([model.mse(split.X, split.y), model.mse(split.X_test, split.y_test)])
    return Errors(*without_rounding(both, split.y).tolist())
