"""What the chapters on feature selection and on criteria claim, and their questions' answers."""

from math import comb, log

import numpy as np
import pytest
from sklearn.feature_selection import SelectKBest, f_regression
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import PredefinedSplit, cross_val_score
from sklearn.pipeline import make_pipeline

from core.work import finish
from gui.lessons.asking import solving_key
from gui.lessons.showing import showing
from gui.spec.marks import Line
from gui.worker.jobs import Jobs
from gui.worker.screen import solve

JOBS = Jobs()


@pytest.fixture
def shown(page):
    """The screen of a page after some clicks, by default all."""

    def screen(title, click=None):
        click = page(title).clicks if click is None else click
        return finish(showing(page(title), click, JOBS)).screen

    return screen


@pytest.fixture
def answer(page):
    def right(title):
        key = finish(solving_key(page(title), JOBS))
        return key.value if key.option is None else page(title).question.options[key.option].text.en

    return right


def curves(screen, key):
    card = next(it for it in screen.whole.cards if it.key == key)
    return {mark.name: np.asarray(mark.y) for mark in card.body.marks if isinstance(mark, Line)}


def top(size):
    return make_pipeline(SelectKBest(f_regression, k=size), LinearRegression())


def error_on_test_rows(model, rows):
    return np.mean((model.fit(rows.X, rows.y).predict(rows.X_test) - rows.y_test) ** 2)


def validated(model, X, rows):
    folds = PredefinedSplit(rows.folds(5))
    return -cross_val_score(model, X, rows.y, cv=folds, scoring="neg_mean_squared_error").mean()


def test_the_filter_keeps_by_the_size_of_r(shown):
    screen = shown("Filter methods", 1)
    r = np.corrcoef(screen.split.X.T, screen.split.y)[-1, :-1]
    assert screen.split.names[1] == "volatile acidity"
    assert screen.readings["r"] == pytest.approx(r[1]) and r[1] < -0.3
    assert shown("Filter methods").readings["kept"] == np.sum(np.abs(r) > 0.3)


def test_300_words_hardly_beat_100(shown, answer):
    few, many = (shown("A filter on 12,000 words", click).readings for click in (0, 1))
    assert many["test_error"] == pytest.approx(few["test_error"], rel=0.05)
    assert many["train_error"] < 0.85 * many["test_error"]
    assert answer("A filter on 12,000 words") == "Hardly change"


def test_the_error_drops_only_once_both_of_the_pair_are_in(shown, answer):
    rows = shown("What a filter misses").split
    r = np.abs(np.corrcoef(rows.X.T, rows.y)[-1, :-1])
    assert r[:2].max() < 0.1 < r[2:5].min()
    errors = [error_on_test_rows(top(size), rows) for size in range(3, 9)]
    assert errors[-1] < min(errors[:-1]) / 5 and max(errors[:-1]) < 1.05 * errors[0]
    assert answer("What a filter misses").endswith("only once both are in")


def test_validation_finds_the_size_that_the_training_error_cannot(shown, answer):
    screen = shown("Choosing M by cross-validation")
    rows, error = screen.split, curves(screen, "errors")
    assert error_on_test_rows(top(10), rows) < 0.7 * error_on_test_rows(top(100), rows)
    assert answer("How many features?") == "At 10"
    assert (np.diff(error["train"]) <= 0).all()
    assert screen.readings["best_size"] == 10
    assert error["validation"][10] == pytest.approx(validated(top(10), rows.X, rows))
    assert (error["validation"][80:] > error["test"][80:]).all()


def test_a_small_hold_out_depends_on_the_deal(shown):
    first, second = (shown("Validation data", it).readings["validation_error"] for it in (2, 3))
    assert abs(first - second) > 0.1 * first


def test_five_folds_estimate_the_test_error(shown, answer):
    screen = shown("K-fold cross-validation")
    rows, read = screen.split, screen.readings
    assert read["validation_error"] == pytest.approx(validated(top(4), rows.X, rows))
    assert read["test_error"] == pytest.approx(error_on_test_rows(top(4), rows))
    assert answer("K-fold cross-validation") == pytest.approx(1199 * 4 / 5, abs=1)


def test_the_leak_makes_noise_look_useful(shown, answer):
    screen = shown("Leaks in cross-validation", 1)
    rows = screen.split
    leaked = SelectKBest(f_regression, k=30).fit_transform(rows.X, rows.y)
    leaky = validated(LinearRegression(), leaked, rows)
    assert screen.readings["leaky_error"] == pytest.approx(leaky)
    assert leaky < 0.7 * rows.y.var() < rows.y.var() < screen.readings["test_error"]
    assert answer("Leaks in cross-validation") == "A lower error, though the model is no better"


def test_exhaustive_search_finds_the_pair_among_256_subsets(shown, answer):
    title = "Wrapper methods: exhaustive search"
    assert shown(title).readings["subset"].startswith("x₁, x₂,")
    assert answer(title) == 2**8


def test_twelve_of_40_are_2000_times_twelve_of_24(shown, answer):
    assert shown("The number of subsets").readings["subsets"] == comb(40, 12)
    assert round(comb(40, 12) / comb(24, 12)) == 2066
    assert answer("The number of subsets") == "About 2,000 times"


def test_the_scan_fits_12_models_and_depends_on_the_order(shown, answer):
    assert shown("Greedy search: the ordered scan").readings["models"] == 12
    given, reversed_ = (shown("The order of the features", it).readings for it in (0, 1))
    assert given["kept"] != reversed_["kept"]
    assert shown("The order of the features").readings["answers"] >= 24
    assert answer("The order of the features") == "Dozens"


@pytest.mark.parametrize("seed", range(4))
def test_forward_search_keeps_the_decoy_and_backward_search_does_not(page, answer, seed):
    def subset(title):
        scene = page(title).scene.edited({"data.seed": seed})
        return finish(solve(scene, JOBS, readings=("final_subset",))).readings["final_subset"]

    assert subset("Forward search") in ("x₁, x₃", "x₂, x₃")
    assert subset("Backward search") == "x₁, x₂"
    assert answer("Forward search").endswith("one of the true features")


@pytest.mark.parametrize("title", ["Searching in pure noise", "Criteria on pure noise"])
def test_the_winner_on_pure_noise_tests_worse_than_the_mean(shown, answer, title):
    screen = shown(title)
    rows, read = screen.split, screen.readings
    assert len(rows.y) == 30
    assert read["test_error_of_mean"] == pytest.approx(np.mean((rows.y_test - rows.y.mean()) ** 2))
    assert read["test_error"] > 1.5 * read["test_error_of_mean"]
    assert answer(title) in ("Worse", "No, not after a search")


def test_the_methods_test_alike_and_the_goal_can_be_met(page, shown):
    results = next(
        it for it in shown("Comparing the methods", 0).whole.cards if it.key == "results"
    )
    errors = [row[3].value for row in results.body.rows[:6]]
    assert max(errors) < 1.02 * min(errors)
    goal = page("Comparing the methods")
    for own, met in (((1, 10), False), ((1, 4, 6, 9, 10), True)):
        scene = goal.scene.edited({"own": own})
        read = finish(solve(scene, JOBS, readings=goal.question.readings)).readings
        assert all(it.holds(read) for it in goal.question.conditions) == met


def test_the_criteria_choose_as_leaps_does(shown, answer):
    """tests/core/selection/test_criteria.py has R's answers."""
    titles = "The best subset of each size", "Mallows' Cp", "AIC and BIC", "Adjusted R²"
    assert [shown(it).readings["kept"] for it in titles] == [10, 6, 5, 8]
    assert shown("AIC and BIC", 0).readings["kept"] == 6
    assert shown("AIC and BIC").readings["subset"] == "sex, bmi, bp, hdl, ltg"
    assert shown("Stepwise selection by AIC").readings["subset"] == "sex, bmi, bp, tc, ldl, ltg"
    assert answer(titles[0]) == "All 10 features"
    assert answer(titles[1]) == pytest.approx(curves(shown(titles[1]), "sizes")["Cp"][10])
    assert answer(titles[2]) == "As many or fewer" and log(7) < 2 < log(8) < log(442)
    assert answer("The weights of the chosen subset") == pytest.approx(2 * 5.643077, abs=1e-3)
