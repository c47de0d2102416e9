"""Dividing rows into folds for cross-validation."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Ints
from core.messages import InputError


def fold_numbers(rows: int, folds: int | ArrayLike) -> Ints:
    """Each row's fold, numbered from 0. A count gives consecutive blocks, as scikit-learn does."""
    if isinstance(folds, int | np.integer):
        if folds < 2:
            raise InputError("Cross-validation needs at least 2 folds.")
        if folds > rows:
            raise InputError(
                "{folds} folds need at least {folds} training rows, but there are only {rows}.",
                folds=folds,
                rows=rows,
            )
        count = int(folds)
        return np.repeat(np.arange(count), rows // count + (np.arange(count) < rows % count))
    if np.shape(folds) != (rows,):
        raise InputError("Give the folds as a count, or as a fold number for each row.")
    names, numbers = np.unique(folds, return_inverse=True)
    if len(names) < 2:
        raise InputError("Cross-validation needs at least 2 folds.")
    return np.asarray(numbers)


def shuffled_folds(rows: int, count: int, seed: int) -> Ints:
    """Folds dealt at random, so that a file sorted by its target is still judged fairly."""
    return np.random.RandomState([seed, 2]).permutation(fold_numbers(rows, count))
