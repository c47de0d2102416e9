import tracemalloc

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.sparse import csr_array
from sklearn.linear_model import Ridge

from core.data.shipped import Reviews
from core.data.sine import Sine
from core.solvers import (
    fit,
    fitting,
    lasso,
    regularization_path,
    ridge,
    solver,
    sparse_lasso,
    sparse_ridge,
    tracing_path,
)
from core.solvers.centred import Centred
from core.work import Progress


@pytest.fixture(scope="module")
def reviews():
    return Reviews().load()


def test_the_lasso_path_of_the_reviews_is_optimal_to_300_words_and_stays_sparse(reviews):
    X, y = reviews.X, reviews.y
    tracemalloc.start()
    path = regularization_path(X, y, "lasso")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6  # a dense X would take 547 MB
    assert np.count_nonzero(path.at(path.lowest).weights) == 300
    for lam in path.corner_lams:
        model = path.at(lam)
        pull, kept = 2 * X.T @ (y - model.predict(X)), model.weights != 0
        assert np.abs(pull).max() <= lam + 1e-8
        assert_allclose(pull[kept], lam * np.sign(model.weights[kept]), atol=1e-8)


def test_a_working_set_that_misses_columns_finds_them(monkeypatch):
    monkeypatch.setattr(sparse_lasso, "_CANDIDATES", 2)
    random = np.random.RandomState(0)
    X = random.randn(40, 150) * (random.rand(40, 150) < 0.3)
    y = random.randn(40)
    dense, sparse = (regularization_path(it, y, "lasso", lowest=0.1) for it in (X, csr_array(X)))
    assert [knot[1:] for knot in sparse.knots] == [knot[1:] for knot in dense.knots]
    assert_allclose(
        sparse.weights_at(dense.corner_lams), dense.weights_at(dense.corner_lams), atol=1e-9
    )


def test_ridge_on_the_reviews_is_streamed_from_large_lam_down(reviews):
    X, y = reviews.X, reviews.y
    paths = [it for it in tracing_path(X, y, "ridge", lowest=20) if not isinstance(it, Progress)]
    reach = [path.lowest for path in paths]
    assert len(reach) > 1 and reach == sorted(reach, reverse=True) and reach[-1] == 20
    theirs = Ridge(20, tol=1e-12).fit(X, y)
    for ours in paths[-1].at(20), fit(X, y, "ridge", 20):
        assert_allclose(ours.weights, theirs.coef_, atol=1e-7)
        assert ours.intercept == pytest.approx(theirs.intercept_)
    assert_allclose(paths[0].at(reach[0]).weights, paths[-1].at(reach[0]).weights, atol=1e-8)


@pytest.mark.parametrize("shape", [(90, 40), (40, 90)])
@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_large_dense_data_gets_the_same_path_by_products(monkeypatch, shape, penalty):
    random = np.random.RandomState(0)
    X, y = random.randn(*shape) + 1e4, random.randn(shape[0])
    X[:, 0], X[:, 1] = 0.1, X[:, 2]
    options = {"lowest": 1.0, "max_features": 12}
    direct = regularization_path(X, y, penalty, **options)
    for module in (ridge, lasso):
        monkeypatch.setattr(module, "is_large", lambda X: True)
    monkeypatch.setattr(solver, "reducing_to_factor", None)
    ours, lams = (
        regularization_path(X, y, penalty, **options),
        max(direct.lowest, 1) * np.array([1.01, 2, 9]),
    )
    assert_allclose(ours.weights_at(lams), direct.weights_at(lams), atol=1e-7)


def test_dense_data_too_ill_conditioned_for_products_is_decomposed_after_all(monkeypatch):
    data = Sine(degree=12, count=40).load()
    expected = fit(data.X, data.y, "ridge", 1e-18).weights
    monkeypatch.setattr(ridge, "is_large", lambda X: True)
    monkeypatch.setattr(sparse_ridge, "_MOST_DIRECTIONS", 8)
    path = regularization_path(data.X, data.y, "ridge", lowest=1e-18)
    assert_allclose(path.at(1e-18).weights, expected, rtol=1e-4)


@pytest.mark.parametrize(("mean", "spread"), [(5e7, 1e7), (3e12, 1e12), (1.7e9, 1e3), (1e9, 1)])
def test_a_column_of_prices_or_timestamps_beside_the_words(mean, spread):
    random = np.random.RandomState(0)
    words, z = 1.0 * (random.rand(80, 120) < 0.08), random.randn(80)
    X, y = np.c_[mean + spread * z, words], words[:, :10].sum(axis=1) + z
    path = regularization_path(csr_array(X), y, "ridge", lowest=5)
    for model, penalty, lam in [
        (fit(csr_array(X), y), None, 0),
        (fit(csr_array(X), y, "ridge", 5), "ridge", 5),
        (fit(csr_array(X), y, "lasso", 2), "lasso", 2),
        (path.at(path.lowest), "ridge", path.lowest),
    ]:
        expected = fit(X, y, penalty, lam).weights
        assert_allclose(model.weights * X.std(axis=0), expected * X.std(axis=0), atol=1e-5)


def test_a_dropped_fit_stops_and_frees_the_spare_thread(reviews, monkeypatch):
    products, times = [], Centred.times
    monkeypatch.setattr(Centred, "times", lambda X, w: products.append(1) or times(X, w))
    work = fitting(reviews.X, reviews.y)  # least squares takes thousands of products
    while not products:
        next(work)
    work.close()
    assert_allclose(fit(csr_array([[0.0], [1], [2]]), [1, 3, 5]).weights, [2])
    assert len(products) < 1000
