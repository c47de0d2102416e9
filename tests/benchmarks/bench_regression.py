"""Paths and cross-validation against the faster of scikit-learn's routes, and R's glmnet.

Our paths are exact. A peer that iterates runs at the loosest tolerance that brings its weights
within ACCURACY of them, relative to the largest weight. The path peers are handed centred data and
are not asked to check it; our time includes both, and reading off the same 100 values of λ.
"""

import shutil
import subprocess
import tempfile
import tracemalloc
import warnings
from functools import partial
from itertools import combinations
from pathlib import Path

import numpy as np
from scipy.io import mmwrite
from scipy.sparse import coo_array
from sklearn import linear_model as peer
from sklearn.model_selection import KFold

from core.data.generated import Generated
from core.data.shipped import Diabetes, Reviews, Wine
from core.solvers import cross_validate, fit, regularization_path
from tests.benchmarks.timing import Result, best_time

ACCURACY = 1e-3
GLMNET = """
suppressMessages(library(glmnet))
X <- readMM("X.mtx"); dense <- nnzero(X) > length(X) / 2
X <- if (dense) as.matrix(X) else as(X, "CsparseMatrix"); y <- scan("y.txt", quiet = TRUE)
exact <- readMM("exact.mtx"); lambda <- scan("lambda.txt", quiet = TRUE)
run <- function() glmnet(X, y, standardize = FALSE, lambda = lambda, thresh = tolerance, {})
for (tolerance in 10^-(5:14)) if (max(abs(run()$beta - exact)) <= {} * max(abs(exact))) break
cat(min(replicate(5, system.time(run())[["elapsed"]])), tolerance)
"""


def standardised(X):
    return (X - X.mean(axis=0)) / X.std(axis=0)


def tables():
    wine, diabetes = Wine().load(), Diabetes().load()
    yield standardised(wine.X), wine.y
    Z = standardised(diabetes.X).T
    squares = [z * z for z in Z if len(set(z)) > 2]
    products = [a * b for a, b in combinations(Z, 2)]
    yield standardised(np.column_stack([*Z, *squares, *products])), diabetes.y
    for rows, features in ((5000, 200), (100_000, 50), (200, 2000)):
        data = Generated(rows=rows, features=features, true_features=20, noise=3).load()
        yield standardised(data.X), data.y


def descent(X, y, lams, exact):
    """Coordinate descent along the path, and the tolerance that it needs."""
    for tolerance in 10.0 ** -np.arange(4, 13):
        run = partial(
            peer.lasso_path, X, y, alphas=lams / (2 * len(y)), tol=tolerance, max_iter=100_000
        )
        if np.abs(run()[1].T - exact).max() <= ACCURACY * np.abs(exact).max():
            break
    return run, tolerance


def race(job, ours, **peers):
    times = {name: best_time(call) for name, call in peers.items()}
    fastest = min(times, key=times.get)
    return Result(job, best_time(ours), f"scikit-learn {fastest}", times[fastest])


def ridge_by_folds(X, y, lams):
    """Far quicker than RidgeCV(cv=10), which starts afresh at each λ: one SVD for each fold."""
    for train, held in KFold(10).split(X):
        targets = np.tile(y[train, None], len(lams))
        model = peer.Ridge(0.9 * lams, solver="svd").fit(X[train], targets)
        ((model.predict(X[held]) - y[held, None]) ** 2).mean(axis=0)


def dense(X, y):
    shape, t, tall = "{:,} x {:,}".format(*X.shape), y - y.mean(), X.shape[0] > X.shape[1]
    path = regularization_path(X, y, "lasso")
    lams = path.knots[0].lam * np.logspace(0, -3 if tall else -2, 100)
    alphas = lams / (2 * len(y))
    run, tolerance = descent(X, t, lams, path.weights_at(lams))
    lars = {"method": "lasso", "alpha_min": alphas[-1], "Gram": "auto" if tall else None}
    yield race(
        f"Lasso path, {shape}",
        lambda: regularization_path(X, y, "lasso", lowest=lams[-1]).weights_at(lams),
        lasso_path=run,
        lars_path=lambda: peer.lars_path(X, t, max_iter=5000, **lars),
    )
    yield race(
        f"10-fold lasso, {shape}",
        lambda: cross_validate(X, y, "lasso", lams, 10),
        LassoCV=lambda: peer.LassoCV(alphas=alphas, cv=10, tol=tolerance, max_iter=100_000).fit(
            X, y
        ),
        LassoLarsCV=lambda: peer.LassoLarsCV(cv=10).fit(X, y),
    )
    lams = len(y) * np.logspace(-4, 3, 100)
    yield race(
        f"10-fold ridge, {shape}",
        lambda: cross_validate(X, y, "ridge", lams, 10),
        Ridge=lambda: ridge_by_folds(X, y, lams),
    )._replace(note="all λ from one SVD a fold")
    if X.size < 50_000:
        yield race(
            f"10-fold ridge, {shape}",
            lambda: cross_validate(X, y, "ridge", lams, 10),
            RidgeCV=lambda: peer.RidgeCV(lams, cv=10).fit(X, y),
        )
    yield race(
        f"One ridge fit, {shape}",
        lambda: fit(X, y, "ridge", 10.0),
        Ridge=lambda: peer.Ridge(10.0).fit(X, y),
    )


def glmnet_run(X, y, lambdas, exact, model='family = "gaussian"'):
    """Its time along the path, and the tolerance that it needs."""
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        mmwrite(Path(folder, "X.mtx"), coo_array(X))
        np.savetxt(Path(folder, "y.txt"), y)
        mmwrite(Path(folder, "exact.mtx"), coo_array(exact.T))
        np.savetxt(Path(folder, "lambda.txt"), lambdas)
        command = "Rscript", "-e", GLMNET.format(model, ACCURACY)
        run = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    return None if run.returncode else tuple(map(float, run.stdout.split()))


def reviews():
    data = Reviews().load()
    X, y, job = data.X, data.y, "Lasso path to 300 words, reviews"
    tracemalloc.start()
    path = regularization_path(X, y, "lasso")
    note = f"{tracemalloc.get_traced_memory()[1] / 1e6:.0f} MB at the peak"
    tracemalloc.stop()

    lams = np.geomspace(path.knots[0].lam, path.lowest, 100)
    seconds = best_time(lambda: regularization_path(X, y, "lasso").models_at(lams))
    columns, model = X.tocsc(), peer.Lasso(warm_start=True)

    def warm_starts():
        model.coef_ = np.zeros(X.shape[1])
        for lam in lams:
            model.set_params(alpha=lam / (2 * len(y))).fit(columns, y)

    yield Result(
        job, seconds, "scikit-learn Lasso, default tolerance", best_time(warm_starts), note
    )
    if glmnet := glmnet_run(X, y, lams / (2 * len(y)), path.weights_at(lams)):
        yield Result(job, seconds, "glmnet", glmnet[0], f"at its tolerance {glmnet[1]:g}")
    yield race(
        "One ridge fit, reviews",
        lambda: fit(X, y, "ridge", 50.0),
        Ridge=lambda: peer.Ridge(50.0, tol=1e-10).fit(X, y),
    )


def measure():
    with warnings.catch_warnings(action="ignore"):  # the peers' own
        for X, y in tables():
            yield from dense(X, y)
        yield from reviews()
