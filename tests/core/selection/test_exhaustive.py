from itertools import combinations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from mlxtend.feature_selection import ExhaustiveFeatureSelector
from scipy.sparse import csr_array
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit

from core.data.folds import shuffled_folds
from core.messages import InputError
from core.selection import HoldOut, best_subset, tree
from core.selection.cost import spelled
from core.selection.exhaustive import ExhaustiveSearch, searching_exhaustively
from core.selection.scoring import held_out_rows
from core.selection.squared_scorer import preparing
from core.work import Progress, finish


def brute_force(refit, X, y, size, folds):
    held = held_out_rows(len(y), folds)
    columns = range(X.shape[1])
    sizes = range(X.shape[1] + 1) if size is None else [size]
    return {S: refit(X, y, S, held) for M in sizes for S in combinations(columns, M)}


def assert_agrees(found, truth):
    assert found.models == found.total == len(truth)
    expected = np.sort(list(truth.values()))
    np.testing.assert_allclose(np.sort(found.errors), expected, rtol=1e-5, atol=1e-11)
    for leader, error in zip(found.leaders, expected, strict=False):
        assert leader.error == pytest.approx(error, rel=1e-6, abs=1e-12)
        assert leader.error == pytest.approx(truth[leader.features], rel=1e-6, abs=1e-12)


@pytest.mark.parametrize("folds", [3, HoldOut([0, 2, 5])])
@pytest.mark.parametrize("size", [None, 0, 1, 2, 4, 7])
def test_every_score_agrees_with_a_refit(awkward, refit, size, folds):
    X, y = awkward
    assert_agrees(best_subset(X, y, size, folds), brute_force(refit, X, y, size, folds))


@pytest.mark.parametrize("batch", [1, 60, 300])
@pytest.mark.parametrize("size", [None, 2, 5])
def test_the_answer_does_not_depend_on_the_room_for_nodes(copies, refit, monkeypatch, batch, size):
    monkeypatch.setattr(tree, "_BATCH", batch)
    assert_agrees(best_subset(*copies, size, 3), brute_force(refit, *copies, size, 3))


def test_nearly_all_of_many_features(refit, monkeypatch):
    monkeypatch.setattr(tree, "_BATCH", 1000)
    random = np.random.RandomState(0)
    X, y = random.randn(90, 33), random.randn(90)
    assert_agrees(best_subset(X, y, 32, 2), brute_force(refit, X, y, 32, 2))


@given(st.integers(0, 10_000), st.integers(3, 12), st.integers(0, 5))
def test_small_tables_of_zeros_and_ones_are_full_of_ties(refit, seed, rows, features):
    random = np.random.RandomState(seed)
    X, y = random.randint(2, size=(rows, features)) * 1.0, random.randint(3, size=rows) * 1.0
    truth = brute_force(refit, X, y, None, 3)
    found = best_subset(X, y, None, 3)
    assert_agrees(found, truth)
    assert found.features == next(S for S in truth if truth[S] < min(truth.values()) + 1e-11)


def test_agrees_with_mlxtend_on_the_same_folds(wine):
    X, folds = wine.X[:, 5:], shuffled_folds(len(wine.y), 4, seed=1)
    splits = list(PredefinedSplit(folds).split())
    peer = ExhaustiveFeatureSelector(
        LinearRegression(), 3, 3, print_progress=False, scoring="neg_mean_squared_error", cv=splits
    ).fit(X, wine.y)
    found = best_subset(X, wine.y, 3, folds)
    assert found.features == peer.best_idx_
    assert found.error == pytest.approx(-peer.best_score_, rel=1e-12)


def test_ties_go_to_the_smaller_subset_and_the_earlier_columns(copies):
    X, y = copies
    assert best_subset(X, y, 2).features == (1, 4)
    assert not {2, 5} & set(best_subset(X, y, None).features)
    assert best_subset(X, X[:, 4] - X[:, 3], None).features == (3, 4)
    assert best_subset(X, np.ones(len(y)), 3).features == (0, 1, 2)
    assert best_subset(np.tile(X[:, [1, 4]], 8), y, 5).features == (0, 1, 2, 3, 4)


def test_units_and_storage_do_not_matter(copies):
    X, y = copies
    plain = best_subset(X, y, 4)
    for same in (X * np.logspace(-12, 12, 7), csr_array(X)):
        found = best_subset(same, y * 1e-12, 4)
        assert found.features == plain.features
        assert found.error * 1e24 == pytest.approx(plain.error, rel=1e-9)


def test_ranks_and_spread_match_the_scores(wine):
    found = best_subset(wine.X, wine.y, None)
    scores = np.sort(found.errors)
    assert [found.rank(scores[i]) for i in (0, 4, 700, 2047)] == [1, 5, 701, 2048]
    shares = [0, 0.2, 0.5, 1]
    np.testing.assert_allclose(
        found.distribution.quantiles(shares), np.quantile(scores, shares), 2e-3
    )
    edges, counts = found.distribution.histogram(20)
    assert counts.sum() == 2048
    np.testing.assert_allclose(counts, np.histogram(scores, edges)[0], atol=8)


def test_a_long_search_reports_progress_and_the_best_so_far(wine, monkeypatch):
    monkeypatch.setattr("core.selection.exhaustive._SECONDS_BETWEEN_RESULTS", -1)
    items = list(searching_exhaustively(finish(preparing(wine.X, wine.y, 5)), 5))
    done = [item.done for item in items if isinstance(item, Progress)]
    errors = [item.error for item in items if isinstance(item, ExhaustiveSearch)]
    assert done == sorted(done)
    assert np.diff(errors).max() < 1e-12 < errors[0] - errors[-1]


@pytest.mark.parametrize(
    ("features", "size", "folds", "words"),
    [
        (40, 20, 5, "137,846,528,820 subsets.*size at 10 or less.*down to 33"),
        (20_000, None, 5, "4.0 × 10⁶⁰²⁰ subsets.*down to 29"),
        (5, 6, 5, "from 0 to 5, not 6"),
        (5, 1.5, 5, "whole number"),
        (5, 2, 11, "only 10"),
        (5, 2, HoldOut(range(10)), "one row to fit on"),
        (5, 2, HoldOut([10]), "row numbers"),
    ],
)
def test_refusals_name_the_cause(features, size, folds, words):
    with pytest.raises(InputError, match=words):
        best_subset(np.ones((10, features)), np.ones(10), size, folds)


def test_huge_counts_round_up_to_the_next_power():
    assert spelled(10**20 - 1) == "1.0 × 10²⁰"


@pytest.mark.parametrize("size", [None, 5])
def test_a_preview_comes_first_and_no_later_result_is_worse(refit, monkeypatch, size):
    monkeypatch.setattr("core.selection.exhaustive._SECONDS_BETWEEN_RESULTS", -1)
    random = np.random.RandomState(0)
    X, y = random.randn(40, 12), random.randn(40)
    work = searching_exhaustively(finish(preparing(X, y, 3)), size, preview=True)
    results = [it for it in work if not isinstance(it, Progress)]
    assert results[0].models <= 79
    assert len(results[0].best_by_size) == (13 if size is None else 1)
    for it in results[0].leaders:
        assert it.error == pytest.approx(refit(X, y, it.features, held_out_rows(40, 3)))
    assert (np.diff([it.error for it in results]) < 1e-12).all()
    assert all(len({it.features for it in r.leaders}) == len(r.leaders) for r in results)
    assert results[-1].leaders == best_subset(X, y, size, 3).leaders
