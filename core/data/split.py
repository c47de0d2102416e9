"""Training and test rows, scaled from the training rows alone."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, Matrix, is_constant, is_sparse
from core.data.dataset import Dataset
from core.messages import InputError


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

    def in_raw_units(self, weights: Floats, intercept: float) -> tuple[Floats, float]:
        """The same model, written for the data set's own unscaled features."""
        raw = weights / self.scale
        return raw, intercept - float(raw @ self.offset)


def split(dataset: Dataset, test_share: float, seed: int, standardise: bool) -> Split:
    """Hold out a random share of the rows. A bag of words is never scaled: it would turn dense."""
    rows, features = dataset.X.shape
    if not 0 <= test_share < 1:
        raise InputError("The test share must be at least 0 and below 1.")
    held = 0 if dataset.fresh or not test_share else max(1, round(test_share * rows))
    held = max(0, min(held, rows - 2))
    order = np.random.RandomState(seed).permutation(rows)
    test, train = np.sort(order[:held]), np.sort(order[held:])
    X, X_test, y_test = dataset.X[train], dataset.X[test], dataset.y[test]
    if dataset.fresh:
        X_test, y_test = dataset.fresh.X, dataset.fresh.y

    offset, scale = np.zeros(features), np.ones(features)
    if standardise and not is_sparse(X):
        constant = is_constant(X)
        offset = np.where(constant, X[0], X.mean(axis=0))
        X -= offset
        X[:, constant] = 0
        scale = np.where(constant, 1.0, np.sqrt(np.einsum("nj,nj->j", X, X) / len(X)))
        X /= scale
        X_test = (X_test - offset) / scale
    return Split(dataset, X, dataset.y[train], X_test, y_test, train, test, offset, scale, seed)
