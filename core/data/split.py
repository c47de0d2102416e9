"""Training and test rows, scaled from the training rows alone."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Matrix, is_sparse
from core.data.columns import describing, row_blocks
from core.data.dataset import Dataset
from core.data.folds import fold_numbers, shuffled_folds
from core.messages import InputError
from core.work import Progress, Work, finish, relay


@dataclass(frozen=True, eq=False)
class Split:
    """What a solver sees: X = (the data set's X - offset) / scale."""

    dataset: Dataset
    X: Matrix
    y: Floats
    X_test: Matrix
    y_test: Floats  # empty when the test share is 0
    train_rows: Ints  # which rows of the data set these are, in their own order
    test_rows: Ints
    offset: Floats
    scale: Floats
    seed: int

    @property
    def names(self) -> tuple[str, ...]:
        return self.dataset.feature_names

    @property
    def has_test(self) -> bool:
        return len(self.y_test) > 0

    def folds(self, count: int) -> Ints:
        """Each training row's fold: those that the data set gives, or else `count` at random."""
        rows = len(self.y)
        if self.dataset.folds is not None:
            return fold_numbers(rows, self.dataset.folds[self.train_rows])
        return shuffled_folds(rows, min(count, max(rows, 2)), self.seed)

    def in_raw_units(self, weights: Floats, intercept: float) -> tuple[Floats, float]:
        """The same model, written for the data set's own unscaled features."""
        raw = weights / self.scale
        return raw, intercept - float(raw @ self.offset)


def split(dataset: Dataset, test_share: float, seed: int, standardise: bool) -> Split:
    """Hold out the test rows that the data set gives, or else a random share of its rows.

    A bag of words is never scaled: it would turn dense.
    """
    return finish(splitting(dataset, test_share, seed, standardise))


def splitting(dataset: Dataset, test_share: float, seed: int, standardise: bool) -> Work[Split]:
    rows, features = dataset.X.shape
    if not 0 <= test_share < 1:
        raise InputError("The test share must be at least 0 and below 1.")
    held = 0 if dataset.fresh or not test_share else max(1, round(test_share * rows))
    held = max(0, min(held, rows - 2))
    is_held = np.zeros(rows, bool)
    if dataset.is_test is not None:
        is_held = dataset.is_test
    elif held:
        is_held[np.random.RandomState(seed).permutation(rows)[:held]] = True
    train, test = np.flatnonzero(~is_held), np.flatnonzero(is_held)
    X = yield from relay(_copying(dataset.X, train), 0.0, 0.2)
    X_test = yield from relay(_copying(dataset.X, test), 0.2, 0.3)
    y_test = dataset.y[test]
    if dataset.fresh:
        X_test, y_test = dataset.fresh.X.copy(), dataset.fresh.y.copy()

    offset, scale = np.zeros(features), np.ones(features)
    if standardise and not is_sparse(X):
        columns = yield from relay(describing(X), 0.3, 0.8)
        constant = columns.deviation == 0
        offset, scale = columns.mean, np.where(constant, 1.0, columns.deviation)
        for part in (X, X_test):
            for block in row_blocks(*part.shape):
                part[block] -= offset
                part[block] /= scale
                yield Progress(0.8)
        X[:, constant] = 0
    yield Split(dataset, X, dataset.y[train], X_test, y_test, train, test, offset, scale, seed)


def _copying(X: Matrix, rows: Ints) -> Work[Matrix]:
    if is_sparse(X):
        yield X[rows]
        return
    copy = np.empty((len(rows), X.shape[1]))
    for block in row_blocks(*copy.shape):
        copy[block] = X[rows[block]]
        yield Progress(block.start / len(rows))
    yield copy
