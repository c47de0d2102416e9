"""Which features matter most, for pictures that can name only a few."""

import numpy as np

from core.arrays import Floats, Matrix, is_sparse
from core.selection.filter import pearson

MOST_JOINTLY = 200  # features; past this each is judged alone


def leading_features(X: Matrix, y: Floats, count: int) -> tuple[int, ...]:
    """By standardised weight under a light ridge penalty, or by correlation on wide data."""
    strength = pearson(X, y)
    rows, features = X.shape
    if 1 < features <= min(MOST_JOINTLY, rows) and not is_sparse(X):
        sample = X[:: 1 + X.size // 500_000]
        Z = sample - sample.mean(axis=0)
        lengths = np.linalg.norm(Z, axis=0)
        Z /= np.where(lengths > 0, lengths, 1)
        strength = np.linalg.solve(Z.T @ Z + 0.05 * np.eye(features), strength)
    return tuple(np.argsort(-np.abs(strength), kind="stable")[:count].tolist())
