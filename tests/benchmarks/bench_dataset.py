"""Preparing and exploring data, beside scikit-learn and numpy."""

import numpy as np
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split
from sklearn.preprocessing import StandardScaler

from core.data.dataset import Dataset
from core.data.generated import numbered
from core.data.shipped import Reviews, Wine
from core.data.sine import Sine
from core.data.split import split
from core.data.words import WORD, bag_of_words
from core.solvers import fit
from core.studies.noise_features import adding_noise, noise_columns
from core.studies.polynomials import fits_by_degree
from core.studies.summary import summarising
from core.work import finish
from tests.benchmarks.timing import Result, best_time


def against(job, ours, peer, theirs):
    return Result(job, best_time(ours), peer, best_time(theirs))


def preparing(data):
    def split_and_scale():
        X, X_test, _, _ = train_test_split(data.X, data.y)
        scaler = StandardScaler(copy=False)
        return scaler.fit_transform(X), scaler.transform(X_test)

    def describe():
        table = np.column_stack([data.X, data.y])
        return table.mean(0), table.std(0), table.min(0), table.max(0), np.corrcoef(table.T)

    size = "{:,} x {}".format(*data.X.shape)
    ours = lambda: split(data, 0.25, 0, True), lambda: finish(summarising(data))
    yield against(f"Split and standardise, {size}", ours[0], "scikit-learn", split_and_scale)
    yield against(f"Summaries and correlations, {size}", ours[1], "numpy", describe)


def refit(X, y, X_test, widths):
    return [LinearRegression().fit(X[:, :it], y).predict(X_test[:, :it]) for it in widths]


def measure():
    wine, random = Wine().load(), np.random.RandomState(0)
    X = random.standard_normal((300_000, 40))
    yield from preparing(wine)
    yield from preparing(Dataset(X, X[:, 0] + X[:, 1], numbered("x", 40), "t"))

    texts = Reviews().load().texts
    yield against(
        "Bag of words, 4,871 reviews",
        lambda: bag_of_words(texts),
        "scikit-learn",
        lambda: CountVectorizer(binary=True, token_pattern=WORD.pattern).fit_transform(texts),
    )

    parts, noise = split(wine, 0.25, 0, True), noise_columns(1599, 0)
    train, test = np.split(np.hstack([np.vstack([parts.X, parts.X_test]), noise]), [1199])
    yield against(
        "Least squares with 0 to 200 noise features, wine",
        lambda: finish(adding_noise(parts, fit(parts.X, parts.y), noise)),
        "scikit-learn",
        lambda: refit(train, parts.y, test, range(11, 212)),
    )

    (x, t), fresh = Sine().points(), Sine(degree=15).load().fresh
    yield against(
        "Polynomials of degree 0 to 15",
        lambda: fits_by_degree(Sine(), False),
        "numpy",
        lambda: [
            np.vander(fresh.X[:, 0], degree + 1) @ np.linalg.lstsq(np.vander(x, degree + 1), t)[0]
            for degree in range(16)
        ],
    )
