import numpy as np
import pytest
from mlxtend.feature_selection import SequentialFeatureSelector as MlxtendSelector
from sklearn.feature_selection import SequentialFeatureSelector
from sklearn.linear_model import LinearRegression

from core.messages import InputError
from core.selection import HoldOut, greedy_search
from core.selection.scoring import held_out_rows

MSE = "neg_mean_squared_error"


@pytest.mark.parametrize("folds", [4, HoldOut([1, 3])])
@pytest.mark.parametrize(("method", "size"), [("scan", None), ("forward", 7), ("backward", 0)])
def test_every_candidate_agrees_with_a_refit(awkward, refit, method, size, folds):
    X, y = awkward
    search = greedy_search(X, y, method, size, folds)
    held = held_out_rows(len(y), folds)
    assert len(search.steps) == 7
    for count, step in enumerate(search.steps):
        chosen, error = search.chosen_after(count)
        truth = [refit(X, y, sorted({*chosen} ^ {j}), held) for j in step.tried]
        np.testing.assert_allclose(step.before + step.changes, truth, rtol=1e-6, atol=1e-12)
        assert step.after == pytest.approx(min(truth), rel=1e-6, abs=1e-12)
        assert step.before == error == pytest.approx(refit(X, y, chosen, held), rel=1e-6)


@pytest.mark.parametrize("method", ["forward", "backward"])
def test_agrees_with_scikit_learn_and_mlxtend(wine, method):
    X, y = wine.X[:400, 4:], wine.y[:400]
    found = greedy_search(X, y, method, 3, folds=3)
    first = SequentialFeatureSelector(
        LinearRegression(), n_features_to_select=3, direction=method, scoring=MSE, cv=3
    ).fit(X, y)
    second = MlxtendSelector(LinearRegression(), 3, method == "forward", scoring=MSE, cv=3)
    second.fit(X, y)
    assert found.features == tuple(first.get_support(indices=True)) == second.k_feature_idx_
    assert found.error == pytest.approx(-second.k_score_, rel=1e-12)


def test_forward_stops_where_scikit_learn_does(wine):
    X, y = wine.X[:400, 4:], wine.y[:400]
    peer = SequentialFeatureSelector(LinearRegression(), tol=1e-12, scoring=MSE, cv=3).fit(X, y)
    found = greedy_search(X, y, folds=3)
    assert found.features == tuple(peer.get_support(indices=True))
    assert not found.steps[-1].accepted
    assert found.models == 1 + sum(range(7 - len(found.features), 8))


def test_the_scan_keeps_its_first_feature_and_then_those_that_help(copies):
    search = greedy_search(*copies, "scan", order=[2, 5, 1, 4, 0, 3, 6])
    assert [step.accepted for step in search.steps[:4]] == [True, True, False, True]
    assert all(step.accepted == (step.after < step.before - 1e-9) for step in search.steps[1:])


def test_the_scan_depends_on_the_order(wine):
    orders = [np.random.RandomState(seed).permutation(11) for seed in range(10)]
    assert len({greedy_search(wine.X, wine.y, "scan", order=o).features for o in orders}) > 2


@pytest.mark.parametrize("method", ["forward", "backward"])
def test_constants_and_second_copies_are_left_out(copies, method):
    chosen = set(greedy_search(*copies, method).features)
    assert {1, 4} <= chosen
    assert not {2, 5} & chosen


@pytest.mark.parametrize("method", ["scan", "forward", "backward"])
def test_no_features(method):
    search = greedy_search(np.empty((4, 0)), [0, 0, 2, 2], method, folds=2)
    assert (search.features, search.error) == ((), pytest.approx(4))


def test_bad_arguments_are_named(copies):
    with pytest.raises(InputError, match="each feature once"):
        greedy_search(*copies, "scan", order=[0, 0, 1])
    with pytest.raises(InputError, match="method"):
        greedy_search(*copies, "sideways")
