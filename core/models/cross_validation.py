"""Choosing λ by cross-validation.

The training rows are dealt into folds. Each fold in turn is held out, a model is fitted to the
rest, and its error is measured on the rows that it has not seen. The mean over the folds estimates
the error on new data, for each λ.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from core.arrays import Floats, Ints, length
from core.models.fit import Fit


def cross_validation(
    model: Callable[[Floats, Floats, float], Fit], X: Floats, t: Floats, lams: Floats, folds: Ints
) -> "CrossValidation":
    """`model` is a function such as `ridge` or `lasso`, and `folds` has each row's fold number."""
    errors = np.empty((folds.max() + 1, len(lams)))
    for fold in range(len(errors)):
        held, rest = folds == fold, folds != fold
        for i, lam in enumerate(lams):
            # The loss is a sum over rows, so fewer rows need a smaller λ for the same balance.
            fit = model(X[rest], t[rest], lam * rest.mean())
            errors[fold, i] = fit.error(X[held], t[held])
    return CrossValidation(lams, errors)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    lams: Floats
    fold_errors: Floats  # a row per fold; NaN where its path stopped short of that λ

    @property
    def mean(self) -> Floats:
        return np.asarray(self.fold_errors.mean(axis=0))

    @property
    def standard_error(self) -> Floats:
        """That of the mean: the folds' standard deviation over the root of their number."""
        folds = len(self.fold_errors)
        return np.asarray(length((self.fold_errors - self.mean).T) / np.sqrt(folds * (folds - 1)))

    @cached_property
    def best_index(self) -> int:
        """Where the mean error is least. A tie goes to the larger λ, the simpler model.

        That least error flatters the λ that was chosen by it, so it is no estimate of its error.
        """
        return self._largest_within(0.0)

    @cached_property
    def one_se_index(self) -> int:
        """The largest λ whose error is within one standard error of the least."""
        return self._largest_within(self.standard_error[self.best_index])

    @property
    def best_lam(self) -> float:
        return float(self.lams[self.best_index])

    @property
    def one_se_lam(self) -> float:
        return float(self.lams[self.one_se_index])

    def _largest_within(self, margin: float) -> int:
        mean = self.mean
        return int(np.where(mean <= np.nanmin(mean) + margin, self.lams, -1).argmax())
