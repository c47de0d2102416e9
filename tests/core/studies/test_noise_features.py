import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from core.data.dataset import Dataset
from core.data.generated import Generated, numbered
from core.data.shipped import Diabetes
from core.data.sine import Sine
from core.data.split import split
from core.solvers import fit
from core.studies.noise_features import adding_noise, noise_columns, room_for_noise
from core.work import finish


def noise_fits(parts):
    noise = noise_columns(len(parts.y) + len(parts.y_test), parts.seed)
    return finish(adding_noise(parts, fit(parts.X, parts.y), noise))


@pytest.mark.parametrize("standardise", [True, False])
@pytest.mark.parametrize("count", [0, 1, 57, 200])
def test_each_model_is_the_one_that_scikit_learn_fits(standardise, count):
    parts = split(Diabetes().load(), 0.25, 4, standardise)
    fits, rows = noise_fits(parts), len(parts.y)
    X = np.hstack([np.vstack([parts.X, parts.X_test]), fits.noise[:, :count]])
    peer = LinearRegression(tol=1e-12).fit(X[:rows], parts.y)
    squares = (peer.predict(X) - np.append(parts.y, parts.y_test)) ** 2
    model = fits.at(count)
    np.testing.assert_allclose(model.weights[: 10 + count], peer.coef_, atol=1e-7)
    assert not model.weights[10 + count :].any()
    assert model.intercept == pytest.approx(peer.intercept_)
    np.testing.assert_allclose(fits.predictions(count), peer.predict(X), atol=1e-7)
    assert fits.train[count] == pytest.approx(squares[:rows].mean())
    assert fits.test[count] == pytest.approx(squares[rows:].mean())


def test_units_and_constant_or_repeated_columns_change_no_error():
    data = Generated(60, 3).load()
    X = np.column_stack([data.X * [1e-12, 1, 1e12], data.X[:, 1], np.full(60, 0.1)])
    awkward = Dataset(X, data.y, numbered("x", 5), "t")
    plain, other = (noise_fits(split(it, 0.25, 0, False)) for it in (data, awkward))
    np.testing.assert_allclose(other.train, plain.train[: len(other.train)])
    np.testing.assert_allclose(other.test, plain.test[: len(other.test)])


def test_an_exact_fit_stays_exact():
    fits = noise_fits(split(Generated(noise=0).load(), 0.25, 0, True))
    assert not fits.train.any() and not fits.test.any()


def test_noise_stops_short_of_one_weight_per_row():
    assert room_for_noise(split(Sine().load(), 0, 0, False)) == 0
    assert room_for_noise(split(Generated(30, 100).load(), 0, 0, True)) == 0
    assert 0 < room_for_noise(split(Generated(30, 9).load(), 0, 0, True)) < 20
