"""Scoring a subset of features: fit least squares on some rows, and take the MSE on the others."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from core import limits
from core.arrays import Bools, Floats, Ints, Matrix, is_constant, is_sparse
from core.checks import checked_data
from core.data.folds import fold_numbers
from core.linalg.qr import triangulating
from core.messages import InputError
from core.work import Progress, Work, relay

Subset: TypeAlias = tuple[int, ...]

ROUNDING = 1e-13  # a column of size 1 that shrinks below this has vanished
_BLOCK = 60_000  # how many numbers are factored at a time


class HoldOut(NamedTuple):
    """In place of folds: score on these rows alone, and fit on all the others."""

    rows: ArrayLike


Folds: TypeAlias = int | ArrayLike | HoldOut


@dataclass(frozen=True, eq=False)
class Scorer:
    """Each fold's training and held-out rows, compressed to at most a row per column.

    Both arrays are [fold, column, row], with the target as the last column. They are centred on
    the training rows, which stands in for the intercept, and scaled so that a column's sum of
    squares is about 1 and a residual's is its MSE as a share of `variance`.
    """

    train: Floats
    held: Floats
    scale: Floats  # what each feature was divided by
    variance: float
    capacity: int  # the most weights that every fold's training rows can pin down

    @property
    def features(self) -> int:
        return len(self.scale)

    def of_fold(self, fold: int) -> "Scorer":
        return replace(self, train=self.train[fold, None], held=self.held[fold, None])

    def in_order(self, order: Ints) -> "Scorer":
        """The same rows, with the features in this order."""
        train, held = (rows.take([*order, -1], axis=1) for rows in (self.train, self.held))
        return replace(self, train=train, held=held, scale=self.scale[order])

    def mse(self, residuals: Floats) -> Floats:
        """The mean of the folds' MSE, for residuals laid out as [fold, ..., row]."""
        total = np.vecdot(residuals, residuals).sum(axis=0)
        return np.asarray(total * (self.variance / len(residuals)))

    def errors(self, subsets: ArrayLike) -> tuple[Floats, Floats]:
        """The training and held-out MSE of subsets of one size, each fitted from scratch."""
        columns = np.asarray(subsets, dtype=np.intp)
        w = _least_squares(self.train[:, columns].mT, self.train[:, None, -1], self.scale[columns])
        train, held = (
            self.mse(rows[:, None, -1] - np.vecmat(w, rows[:, columns]))
            for rows in (self.train, self.held)
        )
        return train, held

    def score(self, subset: Sequence[int]) -> float:
        return float(self.errors([subset])[1][0])

    def refit_work(self, size: int) -> int:
        """Roughly how many arithmetic operations `errors` spends on one subset."""
        folds, rows = len(self.train), len(self.train.T)
        return folds * (6 * rows * size * min(size, rows) + 2_000 * size + 3_000)

    def scoring(self, subsets: Ints, done: float) -> Generator[Progress, None, Floats]:
        """The held-out MSE of many subsets of one size, a few milliseconds' worth at a time."""
        stride = 1 + 2_000_000 // self.refit_work(subsets.shape[1])
        scores = np.empty(len(subsets))
        for start in range(0, len(subsets), stride):
            scores[start : start + stride] = self.errors(subsets[start : start + stride])[1]
            yield Progress(done)
        return scores

    def _margin(self, score: float) -> float:
        """Scores closer than this differ only by rounding, and count as a tie."""
        return 1e-10 * score + 1e-20 * self.variance

    def changes(self, before: float, scores: Floats) -> Floats:
        """How far each score is from `before`; exactly 0 in a tie."""
        return np.where(np.abs(scores - before) > self._margin(before), scores - before, 0.0)

    def first_best(self, scores: Floats) -> int:
        """Where the lowest score is. A tie goes to the first."""
        lowest = scores.min()
        return int((scores <= lowest + self._margin(lowest)).argmax())


def _least_squares(A: Floats, t: Floats, scale: Floats) -> Floats:
    """Solve a stack of problems. Where many weights fit equally well, take the shortest."""
    U, s, V = np.linalg.svd(A, full_matrices=False)
    seen = s > ROUNDING * np.maximum(s[..., :1], 1)
    V *= seen[..., None]
    coordinates = np.vecmat(t, U) * seen / np.where(seen, s, 1)
    w: Floats = np.vecmat(coordinates, V)
    if (seen.sum(axis=-1) < A.shape[-1]).any() and np.ptp(scale) > 1e-9 * scale.max():
        # "Shortest" is meant in the caller's units. Move only in ways that keep the fit.
        units = np.maximum(scale / scale.max(axis=-1, keepdims=True), 1e-6)
        shortest = units * np.matvec(np.linalg.pinv(V * units[:, None], rtol=1e-10), coordinates)
        w += (shortest - w) - np.vecmat(np.matvec(V, shortest - w), V)
    return w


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


def preparing(X: Matrix, y: ArrayLike, folds: Folds) -> Work[Scorer]:
    """Pass over the rows once. After that, the cost of a score does not depend on their number."""
    X, t = checked_data(X, y)
    yield from compressing(X, t, held_out_rows(len(t), folds))


def compressing(X: Matrix, t: Floats, held_out: list[Bools]) -> Work[Scorer]:
    rows, features = X.shape
    width = features + 2
    if max(len(held_out) * min(rows, 2 * width), rows) * width > 2 * limits.CELLS:
        raise InputError(
            "{features:,} features in {folds:,} folds are too many to search. "
            "Filter the features first, or use fewer folds.",
            features=features,
            folds=len(held_out),
        )
    Z, scale = yield from _standardising(X, t)
    # A hold-out leaves rows that are never scored; they make one more block.
    blocks = held_out if len(held_out) > 1 else [held_out[0], ~held_out[0]]
    factors = []
    for i, block in enumerate(blocks):
        stage = triangulating(Z.compress(block, axis=1).T)
        factors.append((yield from relay(stage, i / len(blocks), (i + 1) / len(blocks))))

    counts = [int(np.count_nonzero(block)) for block in held_out]
    train = np.zeros((len(counts), width - 1, max(1, min(rows - min(counts), width) - 1)))
    held = np.zeros((len(counts), width - 1, min(max(counts), width)))
    for k, count in enumerate(counts):
        R = yield from relay(triangulating(np.concatenate(factors[:k] + factors[k + 1 :])), 1, 1)
        # The first column is all ones, so R's first row holds the means and the rest is centred.
        H, mean = factors[k], R[0, 1:] / R[0, 0]
        train[k, :, : len(R) - 1] = R[1:, 1:].T / np.sqrt(rows - count)
        held[k, :, : len(H)] = (H[:, 1:] - H[:, :1] * mean).T / np.sqrt(max(count, 1))
    # A feature that is constant on a fold's training rows gets no weight there.
    flat = np.vecdot(train, train) < ROUNDING**2
    flat[:, -1] = False
    train[flat] = held[flat] = 0
    yield Scorer(train, held, scale[:-1], scale[-1] ** 2, rows - max(counts) - 1)


def _standardising(X: Matrix, t: Floats) -> Generator[Progress, None, tuple[Floats, Floats]]:
    """The columns 1, X and t as the rows of one array, and the scale of all but the first."""
    Z = np.empty((X.shape[1] + 2, len(t)))
    Z[0], Z[-1] = 1, t
    stride = 1 + _BLOCK // len(Z)
    for start in range(0, len(t), stride):
        block = X[start : start + stride]
        Z[1:-1, start : start + stride] = (block.toarray() if is_sparse(X) else block).T
        yield Progress(0)
    scale = np.empty(len(Z) - 1)
    stride = 1 + _BLOCK // len(t)
    for start in range(0, len(scale), stride):
        columns = Z[1:][start : start + stride]
        constant = is_constant(columns.T)
        columns -= columns.mean(axis=1, keepdims=True)
        columns[constant] = 0
        peak = np.where(constant, 1, np.abs(columns).max(axis=1))
        columns /= peak[:, None]  # first, so that the squares cannot overflow
        size = np.where(constant, 1, np.sqrt(np.vecdot(columns, columns) / len(t)))
        columns /= size[:, None]
        scale[start : start + stride] = peak * size
        yield Progress(0)
    return Z, scale
