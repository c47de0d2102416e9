"""The tab's pages in the course say what their pictures show, and their right answers are right."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LinearRegression, LogisticRegression, Ridge

from core.data.shipped import Wine
from core.data.sine import Sine
from gui.spec.context import Context, Pending
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from tests.gui.tabs.reading import columns_of, mark

JOBS = Jobs()


class Readings:
    def __init__(self, scene):
        self.scene = scene

    def get(self, name):
        while True:
            try:
                return VIEWS[self.scene.view].readings[name].value(Context(self.scene, JOBS))
            except Pending:
                JOBS.advance(0.1)

    __getitem__ = get


@pytest.fixture
def read(page):
    """The readings of a page after some moves, and then an edit."""
    return lambda title, moves=0, edit=(): Readings(page(title).scenes[moves].edited(dict(edit)))


@pytest.fixture
def cards(page, solved):
    return lambda title, moves=0: {
        it.key: it for it in solved(page(title).scenes[moves]).board.cards
    }


@pytest.fixture
def answer(page, read):
    """The words of the right option, or the right number."""

    def right(title):
        question = page(title).question
        values = read(title, question.read_after or question.after)
        if hasattr(question, "options"):
            return question.options[question.right_option(values)].text.en
        return values[question.reading] if question.reading else question.value

    return right


def polyfit_errors(source):
    (x, t), fresh = source.points(), source.load().fresh
    y = np.polynomial.Polynomial.fit(x, t, source.degree)
    return np.mean((y(x) - t) ** 2), np.mean((y(fresh.X[:, 0]) - fresh.y) ** 2)


def test_the_app_opens_on_a_point_to_drag(lab):
    assert lab.session.page.title.en == "A perfect fit?"
    assert lab.session.page.picture.cards == {"curve"}
    curve = lab.cards[0]
    before = mark(curve, "least squares").y
    assert np.abs(before - mark(curve, "sin 2πx").y).max() > 3
    hint = curve.body.marks[-1]
    lab.drag(0, (hint.x, hint.y), (hint.x, hint.y + 0.1))
    moved = np.abs(mark(lab.cards[0], "least squares").y - before)
    assert min(moved[:30].max(), moved[-30:].max()) > 0.2  # twice as far as the point


def test_the_answers_that_are_plain_arithmetic(answer):
    assert answer("A model and its loss") == np.square([1, -2, 3]).sum()
    assert answer("Bias², variance and noise add up") == pytest.approx(0.3**2)
    assert answer("From a score to a probability") == round(expit(-2), 2)
    assert answer("Accuracy and the confusion counts") == 100 * 980 / 1000
    assert f"{-np.log(expit(0)):.2f}" in answer("The logistic loss")


def test_the_loss_reaches_zero_with_a_weight_for_each_point(read, answer):
    assert read("A model and its loss")["loss"] == pytest.approx(10 * polyfit_errors(Sine(1))[0])
    title = "Why ten weights fit ten points"
    assert polyfit_errors(Sine(5, 6))[0] < 1e-20 < 1e-4 < polyfit_errors(Sine(4, 6))[0]
    assert answer(title) == 5
    assert read(title, 2)["loss"] == read(title, 3)["loss"] == 0


def test_degree_nine_overfits_until_there_are_more_points(read, answer):
    few, many = polyfit_errors(Sine()), polyfit_errors(Sine(count=100))
    assert read("Training error and test error", 1)["test_error"] == pytest.approx(few[1])
    assert few[1] > 0.05 and answer("Training error and test error").startswith("Larger")
    assert np.abs(np.polyfit(*Sine().points(), 9)).max() > 1000
    assert answer("The size of the weights") == "Over 1,000"
    assert few[0] < many[0] < 0.04 < many[1] < few[1]
    assert answer("Fitting more points").startswith("Training error rises")


def test_the_fits_differ_most_at_degree_nine(cards, answer):
    title, spreads = "Underfitting and overfitting", []
    for moves in range(3):
        marks = cards(title, moves)["curve"].body.marks
        spreads.append(np.std([it.y for it in marks if it.key == "ghosts"], axis=0).mean())
    assert spreads == sorted(spreads) and answer(title).startswith("Degree 9")


def test_ridge_flattens_and_the_lasso_sets_weights_to_zero(cards, read, answer):
    title, data = "Regularization: a penalty on large weights", Sine().load()
    flat = mark(cards(title, 2)["curve"], "ridge").y
    np.testing.assert_allclose(flat, data.y.mean(), atol=0.05)
    assert answer(title).startswith("A flat line")
    predicted = Ridge(1e-6, solver="svd").fit(data.X, data.y).predict(data.fresh.X)
    valley = np.mean((predicted - data.fresh.y) ** 2)
    assert read("Error against λ", 2)["ridge_test_error"] == pytest.approx(valley)
    zeros = read("The lasso beside ridge", 1)
    assert (zeros["ridge_zeros"], zeros["lasso_zeros"]) == (0, 5)  # as in the lecture
    assert answer("The lasso beside ridge") == "Only the lasso"


@pytest.mark.parametrize(
    ("title", "edit"),
    [
        ("Error against λ", {"ridge_lam": 1e-6}),
        ("Many features make prediction slow", {"lam": 60}),
        ("Classifying reviews", {"sentence": "Not good but bad, I was disappointed: my money!"}),
        ("The lasso selects features for a classifier", {"lam": 30}),
    ],
)
def test_a_goal_is_not_met_at_first_and_can_be_met(page, read, title, edit):
    conditions = page(title).question.conditions
    assert not all(it.holds(read(title)) for it in conditions)
    assert all(it.holds(read(title, 0, edit)) for it in conditions)


def test_the_wines(read, answer):
    wine, title = Wine().load(), "Comparing weights"
    assert read("Real data: red wine")["r"] == pytest.approx(
        np.corrcoef(wine.X[:, 10], wine.y)[0, 1]
    )
    raw = LinearRegression().fit(wine.X, wine.y).coef_
    assert read(title)["heaviest"] == wine.feature_names[np.abs(raw).argmax()] == "density"
    assert read(title, 1)["heaviest"] == "alcohol" and round(wine.X[:, 7].std(), 3) == 0.002
    assert wine.feature_names[(raw * wine.X.std(axis=0)).argmin()] == "volatile acidity"
    before, after = (read("Useless features", moves) for moves in (0, 1))
    assert (
        after["train_error"] < before["train_error"] and after["test_error"] > before["test_error"]
    )
    assert answer("Useless features").startswith("Training error falls")


def test_estimates_approach_the_true_weights(cards):
    def both(moves):
        table = columns_of(cards("When the true weights are known", moves)["weights"])
        return np.array(table["estimate"][1:]), np.array(table["true weight"])

    estimate, true = both(0)
    assert np.count_nonzero(true) == 5
    assert np.abs(estimate[true == 0]).max() > np.abs(estimate[true != 0]).min()
    np.testing.assert_allclose(*both(2), atol=0.1)


def test_words_lose_their_order_and_few_are_needed(cards, read, answer):
    title = "Text as features: a bag of words"
    assert read(title, 1)["prediction"] == read(title, 2)["prediction"]
    assert answer(title) == "They are equal"
    vector = columns_of(cards(title, 1)["vector"])
    assert vector["word"] == ["bad", "good", "not"] and max(vector["weight"][::2]) < 0
    many, few = (read("Many features make prediction slow", moves) for moves in (0, 1))
    assert many["kept"] < 300 and many["lasso_error"] == pytest.approx(
        many["ridge_error"], rel=0.02
    )
    assert few["lasso_error"] > 1.1 * many["lasso_error"]


def test_bias_stays_with_more_data_and_trades_with_variance(read, answer):
    few, many = (read("Bias: wrong on average", moves)["bias"] for moves in (0, 1))
    assert many == pytest.approx(1 / 2 - 3 / np.pi**2, rel=0.01) and many > 0.8 * few
    assert answer("Bias: wrong on average") == "Most of it stays"
    assert read("Variance: different every time")["bias"] < 1e-6
    assert answer("Variance: different every time").endswith("the sine")
    steps = [read("Bias and variance under ridge", moves) for moves in range(3)]
    bias, variance, total = (
        [it[name] for it in steps] for name in ("bias", "variance", "test_error")
    )
    assert bias == sorted(bias) and variance == sorted(variance)[::-1] and min(total) == total[1]
    assert answer("Bias and variance under ridge") == "Bias rises, and variance falls"


def test_far_points_move_only_the_squared_errors_boundary(page, read, answer):
    title = "Why not the squared error?"
    near, all_ = (it.data.source.load() for it in page(title).scenes[:2])

    def crossing(model, data, level):
        model.fit(data.X, data.y)
        return (level - np.ravel(model.intercept_)[0]) / np.ravel(model.coef_)[0]

    squared = [crossing(LinearRegression(), it, 0.5) for it in (near, all_)]
    logistic = [crossing(LogisticRegression(C=np.inf, tol=1e-9), it, 0) for it in (near, all_)]
    assert squared[1] > squared[0] + 0.7 and logistic[1] == pytest.approx(logistic[0], abs=0.01)
    assert answer(title).startswith("It moves right")
    assert read(title, 1)["train_accuracy"] < read(title, 2)["train_accuracy"] - 0.1


def test_separable_weights_keep_growing(read, answer):
    title = "Separable classes"
    lengths = [read(title, moves)["length"] for moves in range(3)]
    assert 0 < lengths[1] - lengths[0] < lengths[2] - lengths[1]
    assert read(title, 0, {"penalty": None})["length"] == np.inf
    assert answer(title) == "They grow without end"
