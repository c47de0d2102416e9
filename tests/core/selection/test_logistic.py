"""Selection for two classes, against scikit-learn's LogisticRegression with its default penalty."""

from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.feature_selection import SelectKBest, SequentialFeatureSelector, f_regression
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.pipeline import make_pipeline

from core.data.dataset import Dataset
from core.data.generated import numbered
from core.data.split import split
from core.messages import InputError
from core.models import LOGISTIC
from core.selection import nested
from core.selection.greedy import searching_greedily
from core.selection.task import ScoringRule, preparing_task
from core.work import finish

PEER = LogisticRegression(solver="newton-cholesky", tol=1e-10)


def data_of(kind):
    random = np.random.RandomState(1)
    X = random.randn(24 if kind == "wide" else 90, 60 if kind == "wide" else 5)
    score = X[:, 1] - X[:, 3] + (kind != "separable") * random.randn(len(X))
    y = 1.0 * (score > (np.sort(score)[-6] if kind == "rare" else 0))
    if kind == "copies":
        X[:, 4], X[:, 0] = X[:, 1], 0.1
    if kind == "words":
        X = csr_array(1.0 * (X > 0.5))
    return Dataset(X, y, numbered("x", X.shape[1]), "t")


def task_of(dataset, folds=4):
    return finish(preparing_task(split(dataset, 0.25, 0, True), ScoringRule(folds), 300, LOGISTIC))


def validated(model, X, y, numbers):
    held = [numbers == fold for fold in range(numbers.max() + 1)]
    chances = [model.fit(X[~it], y[~it]).predict_proba(X[it]) for it in held]
    return [log_loss(y[it], p, labels=[0, 1]) for it, p in zip(held, chances, strict=True)]


@pytest.mark.filterwarnings("ignore")  # scikit-learn's, about the constant column
@pytest.mark.parametrize("kind", ["plain", "separable", "rare", "copies", "wide", "words"])
def test_the_filter_ranks_within_the_folds_as_a_pipeline_does(kind):
    task = task_of(data_of(kind))
    rows, curve = task.split, finish(nested.validating_filter(task))
    for size in (3, 5):
        model = make_pipeline(SelectKBest(f_regression, k=size), PEER)
        expected = validated(model, rows.X, rows.y, task.fold_numbers)
        assert curve.by_fold(size) == pytest.approx(expected, rel=1e-5)
        assert curve.at(size)[1] == pytest.approx(np.mean(expected), rel=1e-5)
        model.fit(rows.X, rows.y)
        test = log_loss(rows.y_test, model.predict_proba(rows.X_test), labels=[0, 1])
        assert task.errors(task.ranking[:size])[1] == pytest.approx(test, rel=1e-5)
        assert task.accuracy(task.ranking[:size]) == model.score(rows.X_test, rows.y_test)


@pytest.mark.parametrize("method", ["forward", "backward"])
@pytest.mark.parametrize("kind", ["plain", "separable"])
def test_greedy_search_chooses_as_scikit_learn_does(kind, method):
    task = task_of(data_of(kind))
    X, y, numbers = task.split.X, task.split.y, task.fold_numbers
    folds = [(np.flatnonzero(numbers != k), np.flatnonzero(numbers == k)) for k in range(4)]
    peer = SequentialFeatureSelector(
        PEER, n_features_to_select=3, direction=method, scoring="neg_log_loss", cv=folds
    )
    found = finish(searching_greedily(task.scorer, method, 3))
    assert found.features == tuple(peer.fit(X, y).get_support(indices=True))
    expected = np.mean(validated(PEER, X[:, found.features], y, numbers))
    assert found.score == pytest.approx(expected, rel=1e-5)


def test_a_held_out_fold_may_have_one_class_but_the_rows_to_fit_may_not():
    data = data_of("plain")
    some = np.where(data.y == 1, np.arange(90) % 2, np.arange(90) % 3)
    task = task_of(replace(data, folds=some))
    assert not task.split.y[task.fold_numbers == 2].any()
    expected = validated(PEER, task.split.X[:, [1]], task.split.y, task.fold_numbers)
    assert task.scorer.error([1]) == pytest.approx(np.mean(expected), rel=1e-5)
    with pytest.raises(InputError, match="Class 1 is too rare"):
        task_of(replace(data, folds=np.where(data.y == 1, 0, some)))
