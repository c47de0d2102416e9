"""Scoring a subset of features: fit a model on some rows, and take its error on the others."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import NamedTuple, Self, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Bools, Floats, Ints
from core.data.folds import fold_numbers
from core.messages import InputError
from core.selection.criteria import Criterion
from core.work import Progress, Subtask

Subset: TypeAlias = tuple[int, ...]


class HoldOut(NamedTuple):
    """In place of folds: score on these rows alone, and fit on all the others."""

    rows: ArrayLike


Folds: TypeAlias = int | ArrayLike | HoldOut


class Scorer(ABC):
    """What a search asks about subsets. It minimises their held-out error."""

    # With a criterion no rows are held out, and the adjusted training error takes their place.
    criterion: Criterion | None = None

    @property
    @abstractmethod
    def features(self) -> int: ...

    @property
    @abstractmethod
    def folds(self) -> int: ...

    @property
    @abstractmethod
    def baseline(self) -> float:
        """About the error of a model with no features, as a scale for other errors."""

    @abstractmethod
    def of_fold(self, fold: int) -> Self: ...

    @abstractmethod
    def in_order(self, order: Ints) -> Self:
        """The same rows, with the features in this order."""

    @abstractmethod
    def errors(self, subsets: ArrayLike) -> tuple[Floats, Floats]:
        """The training and held-out error of subsets of one size, as means over the folds."""

    @abstractmethod
    def refit_work(self, size: int) -> int:
        """Roughly how many arithmetic operations `errors` spends on one subset."""

    def error(self, subset: Sequence[int]) -> float:
        return float(self.errors([subset])[1][0])

    def refitting(self, subsets: Ints, done: float) -> Subtask[Floats]:
        """The held-out error of many subsets of one size, a few milliseconds' worth at a time."""
        stride = 1 + 2_000_000 // self.refit_work(subsets.shape[1])
        errors = np.empty(len(subsets))
        for start in range(0, len(subsets), stride):
            errors[start : start + stride] = self.errors(subsets[start : start + stride])[1]
            yield Progress(done)
        return errors

    def adjusted(self, errors: Floats, size: int) -> Floats:
        """With the criterion's charge for subsets of this size, if there is a criterion."""
        return self.criterion.adjusted(errors, size) if self.criterion else errors

    def scores(self, errors: ArrayLike) -> Floats:
        """The numbers to report: the criterion's values, or else the errors themselves."""
        values = np.asarray(errors, dtype=float)
        return self.criterion.value(values) if self.criterion else values

    def score(self, error: float) -> float:
        return float(self.scores(error))

    def sizes(self, size: int | None) -> range:
        """The one size asked for or, with None, every size that can be scored."""
        if (size := checked_size(size, self.features)) is None:
            largest = self.criterion.largest_size if self.criterion else self.features
            return range(min(largest, self.features) + 1)
        if self.criterion and size > self.criterion.largest_size:
            raise InputError(
                "On {rows:,} rows, {criterion} can score at most {most:,} features, not {size:,}: "
                "more would fit any target exactly. Use fewer features, or search forward.",
                rows=self.criterion.rows,
                criterion=self.criterion.title,
                most=self.criterion.largest_size,
                size=size,
            )
        return range(size, size + 1)

    def _margin(self, error: float) -> float:
        """Errors closer than this differ only by rounding, and count as a tie."""
        return 1e-10 * error + 1e-20 * self.baseline

    def changes(self, before: float, errors: Floats) -> Floats:
        """How far each error is from `before`; exactly 0 in a tie."""
        return np.where(np.abs(errors - before) > self._margin(before), errors - before, 0.0)

    def first_best(self, errors: Floats) -> int:
        """Where the lowest error is. A tie goes to the first."""
        lowest = errors.min()
        return int((errors <= lowest + self._margin(lowest)).argmax())


def checked_size(size: int | None, features: int) -> int | None:
    if size is not None and not (isinstance(size, int | np.integer) and 0 <= size <= features):
        raise InputError(
            "The subset size must be a whole number from 0 to {features:,}, not {size}.",
            features=features,
            size=size,
        )
    return None if size is None else int(size)


def held_out_rows(rows: int, folds: Folds) -> list[Bools]:
    """For each fold, which rows it holds out."""
    if not isinstance(folds, HoldOut):
        numbers = fold_numbers(rows, folds)
        return [numbers == fold for fold in range(numbers.max() + 1)]
    held = np.zeros(rows, dtype=bool)
    try:
        held[np.asarray(folds.rows)] = True
    except IndexError as error:
        raise InputError("A hold-out must list row numbers of X.") from error
    if held.all() or not held.any():
        raise InputError("A hold-out needs at least one row to fit on and one to score on.")
    return [held]
