import numpy as np
import pytest


def _refit(X, y, subset, held_out):
    """The mean of the folds' MSE, from the definition."""
    errors = []
    for held in held_out:
        A = X[:, list(subset)]
        A = A - A[0]  # so that a constant column is exactly 0
        x_mean, y_mean = A[~held].mean(axis=0), y[~held].mean()
        w = np.linalg.lstsq(A[~held] - x_mean, y[~held] - y_mean, rcond=1e-12)[0]
        errors.append(np.mean((y[held] - y_mean - (A[held] - x_mean) @ w) ** 2))
    return np.mean(errors)


@pytest.fixture(scope="session")
def refit():
    return _refit


def _awkward(name):
    random = np.random.RandomState(3)
    rows = 7 if name == "wide" else 40
    X = random.randn(rows, 7) @ (np.eye(7) + 0.3 * random.randn(7, 7)) + 5
    y = X[:, 1] - 2 * X[:, 4] + (name != "noise-free") * random.randn(rows)
    match name:
        case "copies":
            X[:, 5], X[:, 2] = X[:, 1], 0.1
        case "sum":
            X[:, 6] = X[:, 0] + X[:, 3]
        case "near-copy":
            X[:, 3] = X[:, 0] + 1e-7 * y
        case "rare":  # constant in one fold's training rows, and copies only there
            X[:, [0, 2, 3]] = 0
            X[0, 0] = X[20, 2] = X[20, 3] = X[35, 3] = 1
        case "powers":
            X = random.rand(rows, 1) ** np.arange(3, 10)
        case "flat-target":
            y[:] = 0.1
    return X, y


@pytest.fixture(
    params=[
        "plain",
        "copies",
        "sum",
        "near-copy",
        "rare",
        "powers",
        "wide",
        "noise-free",
        "flat-target",
    ]
)
def awkward(request):
    return _awkward(request.param)


@pytest.fixture
def copies():
    """Column 5 repeats column 1 and column 2 is constant. The target needs columns 1 and 4."""
    return _awkward("copies")
