"""Scoring a subset of features by least squares, on rows that are compressed once by QR."""

from dataclasses import dataclass, replace
from functools import partial

import numpy as np
from numpy.typing import ArrayLike

from core import limits
from core.arrays import Bools, Floats, Ints, Matrix, is_constant, is_sparse
from core.background import in_background
from core.checks import checked_data
from core.linalg import DEPENDENT
from core.linalg.qr import triangulating
from core.linalg.svd import svd
from core.messages import InputError
from core.selection.criteria import Criterion, criterion_named
from core.selection.scoring import Folds, Scorer, held_out_rows
from core.work import Progress, Subtask, Work, finish, relay

_BLOCK = 60_000  # how many numbers are factored at a time


@dataclass(frozen=True, eq=False)
class SquaredScorer(Scorer):
    """Each fold's training and held-out rows, compressed to at most a row per column.

    Both arrays are [fold, column, row], with the target as the last column. They are centred on
    the training rows, which stands in for the intercept, and scaled so that a column's sum of
    squares is about 1 and a residual's is its MSE as a share of `variance`.
    """

    train: Floats
    held: Floats
    scale: Floats  # what each feature was divided by
    variance: float
    capacity: int  # the most weights that every fold's training rows can determine
    criterion: Criterion | None = None

    @property
    def features(self) -> int:
        return len(self.scale)

    @property
    def folds(self) -> int:
        return len(self.train)

    @property
    def baseline(self) -> float:
        return self.variance

    def of_fold(self, fold: int) -> "SquaredScorer":
        return replace(self, train=self.train[fold, None], held=self.held[fold, None])

    def in_order(self, order: Ints) -> "SquaredScorer":
        train, held = (rows.take([*order, -1], axis=1) for rows in (self.train, self.held))
        return replace(self, train=train, held=held, scale=self.scale[order])

    def mse(self, residuals: Floats) -> Floats:
        """The mean of the folds' MSE, for residuals laid out as [fold, ..., row]."""
        total = np.vecdot(residuals, residuals).sum(axis=0)
        return np.asarray(total * (self.variance / len(residuals)))

    def errors(self, subsets: ArrayLike) -> tuple[Floats, Floats]:
        columns = np.asarray(subsets, dtype=np.intp)
        w = _least_squares(self.train[:, columns].mT, self.train[:, None, -1], self.scale[columns])
        train, held = (
            self.mse(rows[:, None, -1] - np.vecmat(w, rows[:, columns]))
            for rows in (self.train, self.held)
        )
        return train, self.adjusted(held, columns.shape[1])

    def refit_work(self, size: int) -> int:
        folds, rows = len(self.train), len(self.train.T)
        return folds * (6 * rows * size * min(size, rows) + 2_000 * size + 3_000)


def _least_squares(A: Floats, t: Floats, scale: Floats) -> Floats:
    """Solve a stack of problems. Where many weights fit equally well, take the shortest.

    The columns have length 1, so the plain SVD is accurate, and it takes the whole stack at once.
    """
    U, sigma, Vt = np.linalg.svd(A, full_matrices=False)
    real = sigma > DEPENDENT * np.maximum(sigma[..., :1], 1)
    Vt *= real[..., None]
    coordinates = np.vecmat(t, U) * real / np.where(real, sigma, 1)
    w: Floats = np.vecmat(coordinates, Vt)
    if (real.sum(axis=-1) < A.shape[-1]).any() and np.ptp(scale) > 1e-9 * scale.max():
        # "Shortest" is meant in the caller's units. Move only in ways that keep the fit.
        units = np.maximum(scale / scale.max(axis=-1, keepdims=True), 1e-6)
        shortest = units * np.matvec(np.linalg.pinv(Vt * units[:, None], rtol=1e-10), coordinates)
        w += (shortest - w) - np.vecmat(np.matvec(Vt, shortest - w), Vt)
    return w


def scorer_for(
    X: Matrix, y: ArrayLike, folds: Folds | None, criterion: str | None
) -> SquaredScorer:
    """By a criterion or by folds, of which there are 5 if neither is given."""
    if criterion is None:
        return finish(preparing(X, y, 5 if folds is None else folds))
    if folds is not None:
        raise InputError("Give either folds or a criterion. A criterion holds no rows out.")
    return finish(preparing_criterion(X, y, criterion))


def preparing(X: Matrix, y: ArrayLike, folds: Folds) -> Work[SquaredScorer]:
    """Pass over the rows once. After that, the cost of a score does not depend on their number."""
    X, t = checked_data(X, y)
    yield from compressing(X, t, held_out_rows(len(t), folds))


def preparing_criterion(X: Matrix, y: ArrayLike, name: str) -> Work[SquaredScorer]:
    """As `preparing`, but to fit on all the rows and score by a criterion."""
    kind, (X, t) = criterion_named(name), checked_data(X, y)
    scorer = yield from relay(compressing(X, t, [np.zeros(len(t), dtype=bool)]))
    features, target = scorer.train[0, :-1].T, scorer.train[0, -1]
    U = (yield from in_background(features, partial(svd, features)))[0]
    residual, unit = target - U @ (target @ U), len(t) * scorer.variance
    rss, total = unit * float(residual @ residual), unit * float(target @ target)
    criterion = kind(len(t), scorer.features, U.shape[1], rss, total)
    criterion.check()
    yield replace(scorer, held=scorer.train, criterion=criterion)


def compressing(X: Matrix, t: Floats, held_out: list[Bools]) -> Work[SquaredScorer]:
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
    flat = np.vecdot(train, train) < DEPENDENT**2
    flat[:, -1] = False
    train[flat] = held[flat] = 0
    yield SquaredScorer(train, held, scale[:-1], scale[-1] ** 2, rows - max(counts) - 1)


def _standardising(X: Matrix, t: Floats) -> Subtask[tuple[Floats, Floats]]:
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
