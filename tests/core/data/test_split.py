import numpy as np
import pytest
from sklearn.model_selection import KFold
from sklearn.preprocessing import StandardScaler

from core.data.catalog import SOURCES
from core.data.dataset import Dataset
from core.data.folds import fold_numbers
from core.data.generated import Generated
from core.data.shipped import Wine
from core.data.sine import Sine
from core.data.split import split
from core.messages import InputError


@pytest.mark.parametrize("source", [Wine(), Generated(1599, 400)], ids=["one block", "several"])
def test_scaling_comes_from_the_training_rows_alone(source):
    data = source.load()
    parts = split(data, 0.25, seed=3, standardise=True)
    scaler = StandardScaler().fit(data.X[parts.train_rows])
    assert sorted([*parts.train_rows, *parts.test_rows]) == list(range(1599))
    assert len(parts.y_test) == 400
    np.testing.assert_allclose(parts.X, scaler.transform(data.X[parts.train_rows]), atol=1e-9)
    np.testing.assert_allclose(parts.X_test, scaler.transform(data.X[parts.test_rows]), atol=1e-9)


def test_raw_units_predict_the_same(wine):
    w = np.arange(11.0)
    raw, intercept = wine.in_raw_units(w, 2.0)
    np.testing.assert_allclose(wine.dataset.X @ raw + intercept, wine.X @ w + 2, atol=1e-8)


def test_constant_is_judged_against_the_size_of_the_column():
    X = np.column_stack([np.full(7, 0.1), np.arange(7) * 1e-12])
    parts = split(Dataset(X, np.arange(7.0), ("flat", "tiny"), "t"), 0, 0, standardise=True)
    assert not parts.X[:, 0].any()
    assert parts.X[:, 1].std() == pytest.approx(1)


def test_a_count_of_folds_matches_scikit_learn():
    numbers = fold_numbers(23, 5)
    for fold, (_, held) in enumerate(KFold(5).split(np.zeros(23))):
        assert list(np.flatnonzero(numbers == fold)) == list(held)
    with pytest.raises(InputError, match="only 3"):
        fold_numbers(3, 5)


def test_the_sine_points_are_the_reference_ones(reference):
    x, t = Sine().points()
    np.testing.assert_allclose([x, t], [reference["sine"]["x"], reference["sine"]["y"]])


@pytest.mark.parametrize("source", SOURCES)
def test_every_data_set_loads_the_same_twice(source):
    first, second = source().load(), source().load()
    assert first.X.shape == (len(first.y), len(first.feature_names))
    assert np.array_equal(first.y, second.y)
