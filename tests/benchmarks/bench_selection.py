"""Exhaustive search against mlxtend, and greedy searches against scikit-learn."""

import tracemalloc
from functools import partial

from mlxtend.feature_selection import ExhaustiveFeatureSelector
from sklearn.feature_selection import SequentialFeatureSelector, r_regression
from sklearn.linear_model import LinearRegression

from core.data.generated import Generated
from core.data.shipped import Reviews, Wine
from core.selection import best_subset, greedy_search, pearson
from tests.benchmarks.timing import Result, best_time

MSE = "neg_mean_squared_error"


def exhaustive(rows, features, size):
    data = Generated(rows=rows, features=features).load()
    search = partial(best_subset, data.X, data.y, size, 5)
    tracemalloc.start()
    found = search()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()

    # mlxtend would take hours, so time it on the winner and its neighbours, and scale that up.
    spare = [j for j in range(features) if j not in found.features][:2]
    M = len(found.features)
    peer = ExhaustiveFeatureSelector(LinearRegression(), M, M, False, scoring=MSE, cv=5)
    seconds = best_time(lambda: peer.fit(data.X[:, [*found.features, *spare]], data.y), 3)
    assert peer.best_idx_ == tuple(range(M))
    assert abs(found.error + peer.best_score_) < 1e-10 * found.error
    return Result(
        f"Exhaustive, {size or 'any'} of {features}, {rows:,} rows, 5 folds",
        best_time(search, 3, budget=4),
        f"mlxtend, scaled from {len(peer.subsets_)} subsets",
        seconds / len(peer.subsets_) * found.total,
        f"{found.total:,} subsets in {peak / 1e6:.0f} MB",
    )


def greedy(data, method, size):
    search = partial(greedy_search, data.X, data.y, method, size, 5)
    peer = SequentialFeatureSelector(
        LinearRegression(), n_features_to_select=size, direction=method, scoring=MSE, cv=5
    )
    seconds = best_time(lambda: peer.fit(data.X, data.y), 3)
    assert search().features == tuple(peer.get_support(indices=True))
    rows, features = data.X.shape
    job = f"Greedy {method}, {size} of {features}, {rows:,} rows, 5 folds"
    return Result(job, best_time(search, 50), "scikit-learn", seconds)


def correlations(data):
    rows, features = data.X.shape
    return Result(
        f"Correlations, {rows:,} x {features:,}",
        best_time(lambda: pearson(data.X, data.y), 20),
        "scikit-learn",
        best_time(lambda: r_regression(data.X, data.y), 20),
    )


def measure():
    for shape in [(300, 24, 12), (1000, 20, None), (500, 100, 4), (100, 1000, 2)]:
        yield exhaustive(*shape)
    wine = Wine().load()
    for data, size in [
        (wine, 5),
        (Generated(300, 24).load(), 12),
        (Generated(10_000, 30).load(), 20),
    ]:
        yield greedy(data, "forward", size)
        yield greedy(data, "backward", size)
    yield greedy(Generated(100, 300).load(), "forward", 3)
    for data in (wine, Generated(10_000, 200).load(), Reviews().load()):
        yield correlations(data)
