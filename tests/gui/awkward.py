"""Data that has broken other programs."""

import numpy as np

from core.data.dataset import Dataset
from core.data.generated import numbered
from core.data.opened import hashing, opened
from core.data.shipped import BreastCancer
from core.data.two_classes import TwoClasses
from core.work import finish


def source_of(X, y, names=None):
    dataset = Dataset(X, y, tuple(names or numbered("x", X.shape[1])), "t")
    return opened("table.csv", finish(hashing(dataset)))


def _awkward():
    random = np.random.RandomState(0)
    X, noise = random.normal(size=(40, 5)), random.normal(size=40)
    y = X[:, 0] - 2 * X[:, 1] + 0.3 * noise
    long_names = [
        f"最寄りの駅から物件までの徒歩での所要時間（分）その{j} <b>&amp;" for j in range(5)
    ]
    return {
        "one feature": source_of(X[:, :1], y),
        "three rows": source_of(X[:3], y[:3]),
        "constant and duplicate": source_of(np.c_[np.full(40, 0.1), X[:, [0, 0, 1]]], y),
        "all constant": source_of(np.ones((40, 2)), y),
        "wide": source_of(random.normal(size=(12, 60)), y[:12]),
        "scales": source_of(X * [1e-12, 1e-6, 1, 1e6, 1e12], y * 1e9),
        "tiny": source_of(X * 1e-12, y * 1e-12),
        "minute": source_of(X * 1e-90, y * 1e-90),
        "noise-free": source_of(X, X[:, 0] - 2 * X[:, 1]),
        "long names": source_of(X, y, long_names),
    }


AWKWARD = _awkward()


def _two_classes():
    X = np.random.RandomState(0).normal(size=(40, 4))
    return [
        BreastCancer(),
        TwoClasses(),
        source_of(X, 1.0 * (X[:, 0] + X[:, 1] ** 3 > X[::-1, 2])),
        source_of(X, 1.0 * (X[:, 0] > 0)),  # a line separates them
        source_of(X, 1.0 * (np.arange(40) == 7)),  # a class of one row
        source_of(X.reshape(8, 20), np.arange(8.0) % 2),
        source_of(X * [1e-9, 0, 1, 1e9], np.arange(40.0) % 2),
    ]


TWO_CLASSES = _two_classes()
