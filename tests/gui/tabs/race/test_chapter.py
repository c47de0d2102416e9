"""The claims and the right answers of the two chapters on optimizers, worked out afresh."""

import numpy as np
import pytest
from scipy.optimize import minimize_scalar
from scipy.special import expit

from core.data.generated import Line
from core.data.shipped import Wine
from core.optimizers import optimize
from core.work import finish
from gui.lessons.asking import showing_unanswered, solving_key
from gui.numbers import fixed, number
from gui.spec.marks import Label
from gui.worker.jobs import Jobs
from tests.gui.tabs.race.reading import read
from tests.gui.tabs.reading import card, mark

LINE = Line().load()
A, T = np.c_[np.ones(20), LINE.X], LINE.y
L = np.linalg.eigvalsh(2 * A.T @ A / 20)[-1]


def error(w):
    return np.mean((A @ w - T) ** 2)


def gradient(w):
    return 2 * (A @ w - T) @ A / 20


def slopes(f, w):
    """By central differences, so that no formula of the chapter is taken on trust."""
    return np.array([(f(w + d) - f(w - d)) / 2e-6 for d in 1e-6 * np.eye(len(w))])


@pytest.fixture
def scene(page):
    """A page's scene after so many moves, and after doing what its task asks."""

    def scene(title, moves=0, **edit):
        return page(title).slide(page(title).clicks_for(moves)).scene.edited(edit)

    return scene


@pytest.fixture
def shown(scene, solved):
    return lambda *where, **edit: solved(scene(*where, **edit)).board.cards


@pytest.fixture
def answered(page, scene, solved):
    return lambda title, **edit: solved(scene(title, **edit), page(title).answer).answer


@pytest.fixture
def key(page):
    """The right answer to a page's question: a number, a place or the words of an option."""

    def key(title):
        found = finish(solving_key(page(title), Jobs()))
        if found.option is not None:
            return page(title).question.options[found.option].text.en
        return found.place or found.value

    return key


def gap_curve(cards, name):
    return mark(card(cards, "Gap to the minimum"), name)


def test_gd_crosses_the_contours_squarely_with_ever_shorter_steps(shown, key):
    weights = shown("Gradient descent", 3)[0]
    W = np.c_[mark(weights, "GD").x, mark(weights, "GD").y]
    moves = np.diff(W, axis=0)
    assert moves == pytest.approx(-0.15 * np.array([slopes(error, w) for w in W[:-1]]), abs=1e-7)
    assert (np.diff(np.linalg.norm(moves, axis=1)) < 0).all()
    to_star = np.linalg.lstsq(A, T)[0] - W[0]
    assert moves[0] @ to_star < 0.8 * np.linalg.norm(moves[0]) * np.linalg.norm(to_star)
    assert weights.body.equal and "right angles" in key("Gradient descent")


def test_one_examples_gradient_and_the_steps_of_sgd(scene, key):
    def given(title):
        it = read(scene(title))
        return np.array(it["here"]), lambda w: (w[0] + w[1] * it["x"] - it["target"]) ** 2

    w, loss = given(title := "The gradient of one example")
    assert key(title) == pytest.approx(slopes(loss, w)[1])
    w, loss = given(title := "Stochastic gradient descent")
    assert key(title) == pytest.approx(w - 0.1 * slopes(loss, w))
    assert np.linalg.norm(w - key(title)) > 0.5  # so that "it stays put" is wrong
    w, loss = given(title := "Exercise: the update for ridge")
    share = slopes(lambda w: loss(w) + 5 / 20 * w[1] ** 2, w)
    assert key(title) == pytest.approx(w[1] - 0.1 * share[1])


def test_the_fan_balances_at_gds_step_agrees_far_away_and_cancels_near_the_minimum(scene, key):
    title = "Why SGD works"
    w = np.array(read(scene(title))["here"])
    assert key(title) == pytest.approx(w - 0.1 * slopes(error, w))
    drawn, other = (A @ w - T)[[9, scene(title, 1).settings.marked]]
    assert read(scene(title))["residual"] == pytest.approx(drawn)
    assert drawn * other < 0 and abs(other) > 2 * abs(drawn)
    far, near = (np.array(read(scene(title, moves))["here"]) for moves in (4, 5))
    assert ((A @ far - T) * (A @ gradient(far)) > 0).mean() > 0.8
    lengths = np.linalg.norm(2 * (A @ near - T)[:, None] * A, axis=1)
    assert np.linalg.norm(gradient(near)) < 0.4 * lengths.mean()


def test_the_uphill_exercise_counts_the_rises_and_the_arrows(scene, shown, answered):
    title = "Exercise: why uphill?"
    for draw in 133, 7:
        rises = (np.diff(gap_curve(shown(title, step=60, draw=draw), "SGD").y) > 0).sum()
        assert rises == read(scene(title, draw=draw))["uphill-steps"] > 0
        assert f"in {rises} of 60 steps, and GD at the same η in 0." in answered(title, draw=draw)
    it = read(scene(title, 1))
    w = np.array(it["here"])
    ends = w - 0.2 * (A @ w - T)[:, None] * A
    assert it["uphill-arrows"] == sum(error(end) > error(w) for end in ends)
    assert it["next-objective"] > it["objective"]


def test_four_times_the_batch_halves_the_spread(scene, key):
    one, four, sixteen = (read(scene("Mini-batches", moves))["spread"] for moves in range(3))
    assert (four, sixteen) == pytest.approx((one / 2, one / 4))
    assert key("Mini-batches") == "It halves"


def test_the_ridge_answer_follows_its_own_formulas(scene, answered):
    title = "Exercise: the update for ridge"
    it, w = read(scene(title)), np.array([2.0, 1.0])
    x, pull = np.r_[1, it["x"]], 2 * 5 / 20 * np.r_[0, w[1]]
    gd, sgd = w - 0.1 * (gradient(w) + pull), w - 0.1 * (2 * (w @ x - it["target"]) * x + pull)
    assert f"all the rows lead to ({fixed(gd[0])}, {fixed(gd[1])})" in answered(title)
    assert f"rows to ({fixed(sgd[0])}, {fixed(sgd[1])})" in answered(title)


def test_sgd_gets_close_on_fewer_rows_but_gd_overtakes_it(scene, key):
    title = "Epochs: counting the work"
    early, late = read(scene(title, 1)), read(scene(title, 3))
    assert (early["steps-1"], early["steps-2"]) == (0, round(1199 / 2))
    assert early["gap-2"] < early["gap-1"] / 10 and key(title).startswith("SGD")
    assert early["gap-3"] < 2 * early["gap-2"] and early["eta-3"] > early["eta-2"]
    assert late["gap-1"] < late["gap-2"] / 3


def test_the_objective_lies_between_its_parabolas_and_meets_each_in_one_direction(shown):
    def curves(moves):
        names = "tangent", "μ-parabola", "the objective", "L-parabola"
        cards = shown("Smoothness and strong convexity", moves)
        return np.array([mark(cards[0], it).y for it in names])

    assert (np.diff(curves(0), axis=0) >= -1e-12).all()
    np.testing.assert_allclose(*curves(3)[1:3], atol=1e-9)
    np.testing.assert_allclose(*curves(4)[2:], atol=1e-9)


def test_gd_goes_uphill_only_past_two_over_l(scene, page):
    title = "The step size"
    [goal] = page(title).question.conditions
    assert not goal.holds(read(scene(title, eta=1.99 / L)))
    assert goal.holds(read(scene(title, eta=2.05 / L)))
    small, zigzag, diverging = (scene(title, moves).settings.eta * L for moves in range(3))
    assert small < 1 < zigzag < 2 < diverging


def test_the_step_size_changes_the_count_but_not_the_end(scene, shown, answered):
    title = "Exercise: η and the number of steps"
    it, cards = read(scene(title)), shown(title)
    slow, good, wild = (it[f"{run}-change-steps"] for run in ("slow", "good", "oscillating"))
    assert slow > 5 * good and wild > good
    assert max(mark(cards[2], "Error change").y) < 1e-3
    turns = np.diff(mark(cards[0], "oscillating").y)
    assert (turns[:-1] * turns[1:] < 0).all()

    start = mark(cards[0], "start")
    run = optimize(LINE.X, T, "gd", it["good-eta"], 99, "ridge", 1, start=[start.x, start.y])
    assert good == 1 + np.argmax(-np.diff(run.objective) < 1e-5)
    assert f"stops at step {slow} " in answered(title)


def test_the_bounds_grow_as_claimed(scene, key):
    it = read(scene("Rates of convergence"))
    growth = it["sublinear-steps-2"] / it["sublinear-steps-1"]
    assert key("Rates of convergence") == pytest.approx(1000 * growth, rel=0.01)
    mu, *_, most = 2 * np.linalg.eigvalsh(np.corrcoef(Wine().load().X.T))
    assert it["linear-steps-2"] - it["linear-steps-1"] == pytest.approx(2.3 * most / mu, abs=2)


def test_a_constant_step_hovers_and_falling_ones_get_closer_except_one_over_k(shown, key):
    title = "Shrinking the step"
    names = "SGD, Constant η", "SGD, 1/√k", "SGD, Halve on stall", "SGD, 1/k"
    curves = [gap_curve(shown(title, 3), name).y for name in names]
    constant, *falling, too_soon = (it[-10:].mean() for it in curves)
    assert constant == pytest.approx(curves[0][40:60].mean(), rel=0.3) and "Hover" in key(title)
    assert max(falling) < constant / 10 and too_soon > constant
    assert gap_curve(shown(title, 4), "SGD, 1/k").y[-1] < too_soon / 10


@pytest.mark.parametrize("seed", [0, 1])
def test_the_change_rule_stops_sgd_far_too_early(scene, answered, seed):
    title, edit = "Exercise: when to stop SGD", {"data.seed": seed}
    it = read(scene(title, **edit))
    step, gap = it["slow-patience-steps"], it["slow-patience-gap"]
    assert it["slow-change-gap"] > 10 * gap
    assert f"stops at step {step:,} (gap {number(gap, 2)})" in answered(title, **edit)


def test_the_subgradients_at_the_lectures_point(scene, key):
    it, V = read(scene("Subgradients", 1)), np.random.RandomState(0).uniform(-3, 3, (500, 2))

    def supports(g):
        return (np.abs(V) @ [1, 2] >= 1 + (V - [1, 0]) @ g - 1e-12).all()

    assert supports([it["lowest_g1"], it["lowest_g2"]]) and supports([1, it["highest_g2"]])
    assert not supports([1, it["highest_g2"] + 0.1]) and not supports([0.5, 0])
    assert key("Subgradients").startswith("$(1, 2z)$")


def test_subgradient_descent_hops_over_zero_and_goes_uphill(shown, key):
    cards = shown("Subgradient descent", 1)
    w1 = mark(cards[0], "Subgradient").y
    assert mark(cards[0], "optimum").y == 0 and "jumping" in key("Subgradient descent")
    assert w1.all() and (np.diff(np.sign(w1)) != 0).sum() >= 4
    assert (np.diff(gap_curve(cards, "Subgradient").y) > 0).any()


def test_fobos_descends_then_minimises_a_parabola_plus_the_penalty(scene, key):
    def lowest(z):
        return minimize_scalar(lambda u: (u - z) ** 2 / 2 + 0.2 * 55 / 20 * abs(u)).x

    w = np.array(scene("FOBOS").settings.start)
    z = w - 0.2 * gradient(w)
    assert key("FOBOS") == pytest.approx((z[0], lowest(z[1])), abs=1e-6)
    assert read(scene("FOBOS", 2))["up"] == read(scene("FOBOS", 3))["up"] == 0

    def model(u):  # the tangent, the cost of moving and the penalty, as the notes derive it
        return gradient(w) @ (u - w) + (u - w) @ (u - w) / 0.4 + 55 / 20 * abs(u[1])

    assert slopes(model, np.array(key("FOBOS"))) == pytest.approx([0, 0], abs=1e-6)
    title = "Why FOBOS shrinks"
    assert 0 < key(title) == pytest.approx(lowest(read(scene(title))["halfway-up"]), abs=1e-6)
    assert read(scene(title, 2))["next-up"] == 0


def test_a_question_keeps_back_its_answer_but_not_what_its_caption_points_at(page):
    def keys(title):
        [plot] = finish(showing_unanswered(page(title), 0, Jobs())).screen.board.cards
        return {it.key for it in plot.body.marks}

    assert "descent" in keys("FOBOS") and "shrink" not in keys("FOBOS")
    assert "sublinear" in keys("Rates of convergence")


def test_only_fobos_finds_the_lassos_zeros(scene, shown, key):
    title = "The race to the lasso"
    it, close_up = read(scene(title, 1)), card(shown(title, 1), "Close-up")
    assert (key(title), it["zeros-2"], it["optimum-zeros"]) == (0, 7, 7)
    assert mark(close_up, "Subgradient").y.min() < 0 < mark(close_up, "Subgradient").y.max()
    empty = card(shown(title), "Close-up").body.marks
    assert [it.text for it in empty if isinstance(it, Label)] == ["no run is this close"]


def test_coordinate_descent_goes_to_the_lowest_point_along_a_weight(scene, key):
    w0, _ = read(scene(title := "Coordinate descent"))["here"]
    assert key(title) == pytest.approx((w0, minimize_scalar(lambda u: error([w0, u])).x))
    it = read(scene(title, step=2, **{"data.standardise": True}))
    assert it["here"] == pytest.approx(it["optimum"])
    for step in 1, 7:
        it = read(scene("Coordinate descent on the lasso", step=step))
        best = minimize_scalar(lambda u, w0=it["across"]: error([w0, u]) + 20 / 20 * abs(u)).x
        assert it["next-up"] == pytest.approx(best, abs=1e-6)
    it = read(scene(title := "A fair race for coordinate descent", 1))
    assert it["steps-3"] == 12 * it["steps-1"] and key(title) == 500 * 10
    assert it["leader"] == "Coordinate descent"


def test_momentum_adagrad_and_a_typed_rule(scene, page, key):
    assert key("Momentum") == pytest.approx(sum(0.9**k for k in range(400)))
    assert read(scene("Momentum", 1))["uphill-steps"] > 0
    w = np.array(scene("AdaGrad and Adam").settings.start)
    assert key("AdaGrad and Adam") == pytest.approx(w - 0.5 * np.sign(gradient(w)), abs=1e-6)
    goals = page(title := "Your own optimizer").question.conditions
    met = [all(it.holds(read(scene(title, moves))) for it in goals) for moves in (0, 1)]
    assert met == [False, True]


def test_a_confident_mistake_pulls_hardest(key):
    assert (expit([5, 0, -2]) - 1).round(2).tolist() == [-0.01, -0.5, -0.88]
    assert key("SGD for the logistic loss").endswith("−2")
