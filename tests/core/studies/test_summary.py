import numpy as np
import pytest
from scipy.sparse import csr_array

from core.data.dataset import Dataset
from core.data.generated import Generated, numbered
from core.data.shipped import Wine
from core.studies.strips import strips
from core.studies.summary import summarising
from core.work import finish


def summary_of(X, y):
    return finish(summarising(Dataset(X, y, numbered("x", X.shape[1]), "t")))


@pytest.mark.parametrize("source", [Wine(), Generated(9000, 40)], ids=["one block", "several"])
def test_the_statistics_are_numpys(source):
    data = source.load()
    summary, table = finish(summarising(data)), np.column_stack([data.X, data.y])
    expected = [table.mean(axis=0), table.std(axis=0), table.min(axis=0), table.max(axis=0)]
    np.testing.assert_allclose(list(vars(summary.columns).values()), expected, atol=1e-12)
    r = np.corrcoef(table.T)
    np.testing.assert_allclose(summary.correlations, r, atol=1e-12)
    np.testing.assert_allclose(summary.with_target, r[-1], atol=1e-12)
    ends, heights = summary.trend(0, 2)
    np.testing.assert_allclose(heights, np.polyval(np.polyfit(table[:, 0], table[:, 2], 1), ends))


def test_wide_data_pairs_only_the_leading_features_whether_sparse_or_dense():
    random = np.random.RandomState(0)
    X, y = (random.uniform(size=(200, 120)) < 0.2).astype(float), random.normal(size=200)
    r = np.corrcoef(X.T, y)
    leading = [*np.argsort(-np.abs(r[-1, :-1]))[:50], 120]
    for summary in (summary_of(X, y), summary_of(csr_array(X), y)):
        assert list(summary.paired) == leading
        np.testing.assert_allclose(summary.correlations, r[np.ix_(leading, leading)], atol=1e-12)
        np.testing.assert_allclose(summary.columns.deviation[:-1], X.std(axis=0))
        assert list(summary.leading_places(2, leading[9])) == [0, 1, 9, 50]


def test_a_constant_column_is_correlated_with_nothing():
    x = np.arange(7.0)
    summary = summary_of(np.column_stack([np.full(7, 0.1), x * 1e-12]), x)
    np.testing.assert_allclose(summary.correlations, [[0, 0, 0], [0, 1, 1], [0, 1, 1]])
    assert summary.closest_pair is None
    np.testing.assert_allclose(summary.trend(0, 2), [[0.1, 0.1], [3, 3]])


def test_strips_spread_a_few_levels_and_never_meet():
    levels = np.repeat([1.0, 2.0, 5.0], [100, 25, 4])
    offsets = strips(levels)
    assert np.array_equal(np.round(levels + offsets), levels)
    assert np.ptp(offsets[:100]) > np.ptp(offsets[100:125]) > np.ptp(offsets[125:]) > 0
    assert strips(np.arange(100.0)) is None
