"""How well a model does on the rows that it was fitted to, and on those that it was not."""

from typing import NamedTuple

import numpy as np

from core.arrays import Floats, without_rounding
from core.data.split import Split
from core.models import Fit


class Errors(NamedTuple):
    train: float
    test: float  # NaN when there are no test rows


def errors_of(model: Fit, split: Split) -> Errors:
    """The mean of its loss: the MSE or the log loss."""
    both = np.array([model.error(split.X, split.y), model.error(split.X_test, split.y_test)])
    return Errors(*without_rounding(both, split.y).tolist())


def accuracies_of(model: Fit, split: Split) -> Errors:
    return Errors(model.accuracy(split.X, split.y), model.accuracy(split.X_test, split.y_test))


def r_squared(errors: Errors, split: Split) -> Errors:
    """R² = 1 - MSE / var(t), each over its own rows. It is NaN where the target does not vary."""

    def explained(mse: float, t: Floats) -> float:
        return 1 - mse / float(t.var()) if len(t) and np.ptp(t) else np.nan

    return Errors(explained(errors.train, split.y), explained(errors.test, split.y_test))
