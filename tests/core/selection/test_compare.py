from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LassoCV, LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline

from core.data.dataset import Dataset
from core.data.folds import shuffled_folds
from core.data.generated import Generated, numbered
from core.data.split import split
from core.selection import nested
from core.selection import task as tasks
from core.selection.cost import estimated_seconds
from core.selection.greedy import searching_greedily
from core.selection.task import ScoringRule, preparing_task
from core.studies.selection_methods import METHODS, Splits, choosing, repeating
from core.work import finish

DATA = Generated(rows=80, features=8, true_features=3).load()
SCORINGS = [ScoringRule(3), ScoringRule(None, 0.4)]


def task_of(dataset, scoring=SCORINGS[0], seed=0, most=50, test_share=0.25):
    return finish(preparing_task(split(dataset, test_share, seed, True), scoring, most))


def folds_of(task):
    return list(PredefinedSplit(task.fold_numbers).split())[: task.folds]


@pytest.mark.parametrize("scoring", SCORINGS)
@pytest.mark.parametrize("method", METHODS[:-1])
def test_scores_and_test_errors_are_those_of_scikit_learn(method, scoring):
    task = task_of(DATA, scoring)
    rows, choice = task.split, finish(choosing(task, method, 3))
    X, model = rows.X[:, choice.features], LinearRegression()
    scored = model, X
    if method == "filter":
        scored = make_pipeline(SelectKBest(f_regression, k=3), model), rows.X
    scores = cross_val_score(*scored, rows.y, cv=folds_of(task), scoring="neg_mean_squared_error")
    predicted = model.fit(X, rows.y).predict(rows.X_test[:, choice.features])
    assert choice.score == pytest.approx(-scores.mean())
    assert choice.test == pytest.approx(np.mean((predicted - rows.y_test) ** 2))


def test_the_lasso_is_that_of_scikit_learn_on_every_feature():
    task = task_of(DATA, most=2)
    X, y = task.split.X, task.split.y
    alphas = 10 ** (np.arange(-60, 60) / 20) / (2 * len(y))
    folds = PredefinedSplit(shuffled_folds(len(y), 10, 0))
    peer = LassoCV(alphas=alphas, cv=folds, tol=1e-12, max_iter=10_000).fit(X, y)
    choice = finish(choosing(task, "lasso", None))
    assert choice.features == tuple(peer.coef_.nonzero()[0])
    assert choice.lam == pytest.approx(2 * len(y) * peer.alpha_)
    assert choice.score == pytest.approx(peer.mse_path_.mean(axis=1).min())
    residuals = peer.predict(task.split.X_test) - task.split.y_test
    assert choice.test == pytest.approx(np.mean(residuals**2))


@pytest.mark.parametrize("method", METHODS)
def test_test_rows_never_change_a_choice(method):
    task = task_of(DATA, most=6)
    X, y = DATA.X.copy(), DATA.y.copy()
    X[task.split.test_rows], y[task.split.test_rows] = 7, -1000
    spoiled = task_of(replace(DATA, X=X, y=y), most=6)
    first, second = (finish(choosing(each, method, None)) for each in (task, spoiled))
    assert (first.features, first.score) == (second.features, second.score)
    assert second.test > 1000 * first.test


def test_no_search_beats_exhaustive_search_on_awkward_data(awkward):
    X, y = awkward
    task = task_of(Dataset(X, y, numbered("x", 7), "t"), test_share=0)
    choices = {method: finish(choosing(task, method, None)) for method in METHODS}
    assert all(np.isnan(choice.test) and choice.score >= 0 for choice in choices.values())
    assert choices["exhaustive"].score <= min(choices[m].score for m in METHODS[1:4]) + 1e-9


def test_the_filter_curves_agree_with_refits(awkward, refit):
    X, y = awkward
    task = task_of(Dataset(X, y, numbered("x", 7), "t"))
    works = nested.validating_filter, nested.validating_with_leak, nested.testing_filter
    rows, (honest, leaky, tested) = task.split, (finish(work(task)) for work in works)
    held = [task.fold_numbers == fold for fold in range(3)]
    both = np.vstack([rows.X, rows.X_test]), np.append(rows.y, rows.y_test)
    for size in range(8):
        top, folds = task.ranking[:size], zip(honest.rankings, held, strict=True)
        expected = [
            np.mean([refit(rows.X, rows.y, ranking[:size], [it]) for ranking, it in folds]),
            refit(rows.X, rows.y, top, held),
            refit(*both, top, [np.arange(len(y)) >= len(rows.y)]),
        ]
        found = [curve.at(size)[1] for curve in (honest, leaky, tested)]
        np.testing.assert_allclose(found, expected, rtol=1e-5, atol=1e-12)
    assert (np.diff(tested.train) < 1e-12).all()


@pytest.mark.parametrize("store", [np.asarray, csr_array])
def test_a_size_that_the_curve_skips_is_fitted_with_each_folds_own_features(store):
    wide = Generated(rows=24, features=150).load()
    task = task_of(replace(wide, X=store(wide.X)), most=100)
    curve = finish(nested.validating_filter(task))
    size = max(set(range(100)) - set(curve.sizes))
    X = task.split.X if store is np.asarray else task.split.X.toarray()
    pipeline = make_pipeline(SelectKBest(f_regression, k=size), LinearRegression())
    scores = cross_val_score(
        pipeline, X, task.split.y, cv=folds_of(task), scoring="neg_mean_squared_error"
    )
    assert curve.at(size)[1] == pytest.approx(-scores.mean())


def test_repeats_count_features_by_their_place_in_the_data_set():
    splits = Splits(DATA, 0.25, True, range(4))
    record = finish(repeating(["forward"], splits, 2, SCORINGS[0], 5))["forward"]
    tasks = [task_of(DATA, seed=seed, most=5) for seed in range(4)]
    choices = [finish(choosing(task, "forward", 2)) for task in tasks]
    chosen = [j for choice in choices for j in choice.features]
    assert all(DATA.true_weights[chosen])
    assert (4 * record.shares).tolist() == np.bincount(chosen, minlength=8).tolist()
    assert tuple(record.first(1).shares.nonzero()[0]) == record.choices[0].features
    assert record.means[2] == pytest.approx(np.mean([choice.test for choice in choices]))


def test_the_estimate_grows_with_the_count_and_with_refits():
    tall, wide = (task_of(Generated(rows, 24).load()).scorer for rows in (200, 16))
    assert estimated_seconds(tall, 3) * 100 < estimated_seconds(tall, 12)
    assert estimated_seconds(tall, 12) * 100 < estimated_seconds(wide, 12)


def test_a_rejected_step_leaves_the_test_error_as_it_was(wine):
    task = task_of(wine.dataset)
    search = finish(searching_greedily(task.scorer, "scan"))
    proposed, in_hand = finish(tasks.testing_steps(task, search))
    assert not all(step.accepted for step in search.steps)
    assert proposed[1:].tolist() == [task.errors(step.proposal)[1] for step in search.steps]
    assert in_hand.tolist() == [task.errors(search.chosen_after(n)[0])[1] for n in range(12)]
