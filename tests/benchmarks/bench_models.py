"""The elastic net's path against scikit-learn, and the logistic loss's against R's glmnet.

Each is solved at the same 100 values of λ. Ours is a rough path, and the peer runs at the loosest
tolerance that brings its weights within ACCURACY of the optimum, relative to the largest weight.
A drag is the median time of `path.at` between those values.
"""

import time
import warnings
from functools import partial

import numpy as np
from scipy.sparse import issparse
from sklearn import linear_model as peer

from core.data.shipped import BreastCancer, Reviews
from core.models import ELASTIC_NET
from core.solvers import regularization_path
from tests.benchmarks.bench_regression import ACCURACY, glmnet_run, standardised, tables
from tests.benchmarks.timing import Result, best_time


def sampled(X, y, penalty, loss):
    """The values of λ, our weights at them, our time, and a note on dragging."""
    trace = partial(regularization_path, X, y, penalty, loss=loss, rough=True)
    path = trace()
    top = min(path.highest, len(y)) if penalty == "ridge" else path.highest
    lams = np.geomspace(top, path.lowest or top * (1e-3 if len(y) > X.shape[1] else 1e-2), 100)
    weights, times = trace(rough=False).weights_at(lams), []
    error = np.abs(path.weights_at(lams) - weights).max() / np.abs(weights).max()
    assert error <= ACCURACY
    for lam in np.geomspace(lams[-1] * 1.003, lams[-1] * 2, 30):
        start = time.perf_counter()
        path.at(lam)
        times.append(time.perf_counter() - start)
    note = f"a drag at the smallest λ takes {np.median(times) * 1e3:.1f} ms"
    return lams, weights, best_time(lambda: trace().models_at(lams)), note


def name(X):
    return "reviews" if issparse(X) else "{:,} x {:,}".format(*X.shape)


def elastic_net(X, y):
    lams, exact, seconds, note = sampled(X, y, "elastic-net", "squared")
    alphas, l1_ratio = lams / ELASTIC_NET.lam_per_alpha(len(y)), ELASTIC_NET.l1_ratio
    given = X.tocsc() if issparse(X) else X

    def run(tol):
        if not issparse(X):
            options = {"alphas": alphas, "l1_ratio": l1_ratio, "tol": tol, "max_iter": 100_000}
            return peer.enet_path(X, y - y.mean(), **options)[1].T
        model = peer.ElasticNet(l1_ratio=l1_ratio, tol=tol, warm_start=True)
        return np.array([model.set_params(alpha=it).fit(given, y).coef_.copy() for it in alphas])

    for tol in 10.0 ** -np.arange(4, 13):
        if np.abs(run(tol) - exact).max() <= ACCURACY * np.abs(exact).max():
            break
    theirs = best_time(partial(run, tol))
    yield Result(f"Elastic net path, {name(X)}", seconds, "scikit-learn", theirs, note)


def logistic_lasso(X, y):
    lams, exact, seconds, note = sampled(X, y, "lasso", "logistic")
    glmnet = glmnet_run(X, y, lams / len(y), exact, 'family = "binomial"')
    job = f"Logistic lasso path, {name(X)}"
    yield Result(job, seconds, "glmnet", glmnet[0] if glmnet else None, note)


def measure():
    cancer, reviews = BreastCancer().load(), Reviews().load()
    with warnings.catch_warnings(action="ignore"):  # the peers' own
        for X, y in [*tables(), (reviews.X, reviews.y)]:
            yield from elastic_net(X, y)
    yield from logistic_lasso(standardised(cancer.X), cancer.y)
    for X, y in tables():
        if X.size <= 1_000_000:
            yield from logistic_lasso(X, 1.0 * (y > np.median(y)))
    yield from logistic_lasso(reviews.X, reviews.y)
    *_, seconds, note = sampled(reviews.X, reviews.y, "ridge", "logistic")
    yield Result("Logistic ridge path, reviews", seconds, note=note)
