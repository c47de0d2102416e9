"""Each caption of the gradient methods chapter claims what its scene shows."""

import numpy as np
import pytest

from core.data.generated import Line
from core.data.shipped import Wine
from core.optimizers import optimize
from gui.numbers import fixed, number
from gui.spec.marks import Label
from tests.gui.tabs.race.reading import cells
from tests.gui.tabs.reading import card, mark

LINE = Line().load()
A = np.c_[np.ones(20), LINE.X]
END = 10**6


@pytest.fixture
def shown(page, solved):
    """The cards of a page, after doing what its task asks."""
    return lambda title, **edit: solved(page(title).scene.edited(edit)).board.cards


@pytest.fixture
def answered(page, solved):
    return lambda title, **edit: solved(page(title).scene.edited(edit), page(title).answer).answer


def gap_curve(cards, name):
    return mark(card(cards, "Gap to the minimum"), name)


def test_gd_crosses_the_contours_squarely_and_always_descends(shown):
    cards = shown("Walking downhill", step=END)
    assert (np.diff(gap_curve(cards, "GD").y) < 0).all()
    path = mark(cards[0], "GD")
    W = np.c_[path.x, path.y]
    normals, moves = (W[:-1] @ A.T - LINE.y) @ A, np.diff(W, axis=0)
    assert normals[:, 0] * moves[:, 1] == pytest.approx(normals[:, 1] * moves[:, 0])
    assert cards[0].body.equal


def test_the_average_of_sgds_arrows_is_gds(shown):
    cards = shown("One row at a time")
    own, full = mark(cards[0], "this step"), mark(cards[0], "all rows")
    w = np.array(own.start)
    ends = w - 0.1 * 2 * (A @ w - LINE.y)[:, None] * A
    assert np.isclose(ends, own.end).all(axis=1).any()
    assert ends.mean(axis=0) == pytest.approx(full.end)
    assert own.end != pytest.approx(full.end, abs=0.1)


def test_the_uphill_answer_counts_the_rises(shown, answered):
    title = "Exercise: why uphill?"
    for draw in 133, 7:
        rises = (np.diff(gap_curve(shown(title, step=END, draw=draw), "SGD").y) > 0).sum()
        assert rises
        assert f"in {rises} of 60 steps, and GD at the same η in 0." in answered(title, draw=draw)


def test_the_clicker_visits_only_uphill_steps(shown, page):
    exercise = page("Exercise: why uphill?")
    rises = np.diff(gap_curve(shown(exercise.title.en, step=END), "SGD").y) > 0
    assert rises[[scene.step for scene in exercise.scenes]].all()


def test_the_ridge_answer_follows_its_own_formulas(shown, answered):
    title = "Exercise: the update for ridge"
    cards = shown(title)
    w, row = np.array(mark(cards[0], "this step").start), mark(cards[2], "batch")
    x, pull = np.r_[1, row.x], 2 * 5 / 20 * np.r_[0, w[1]]
    gd = w - 0.1 * (2 / 20 * (A @ w - LINE.y) @ A + pull)
    sgd = w - 0.1 * (2 * (w @ x - row.y[0]) * x + pull)
    assert f"all the rows lead to ({fixed(gd[0])}, {number(gd[1])})" in answered(title)
    assert f"rows to ({fixed(sgd[0])}, {fixed(sgd[1])})" in answered(title)


def test_larger_batches_take_longer_and_fewer_steps(shown):
    names = "SGD", "Mini-batch 8", "Mini-batch 64"
    cards = shown("Mini-batches")
    etas = [cells(card(cards, "Leaderboard"))[name]["η"] for name in names]
    needed = [np.argmax(np.append(gap_curve(cards, name).y, 0) < 0.1) for name in names]
    assert etas == sorted(etas)
    assert needed[0] > 4 * needed[1] > 8 * needed[2]


def test_sgd_gets_close_on_fewer_rows_but_gd_overtakes_it(shown):
    title = "Counting rows, not steps"
    cards = shown(title)
    table = cells(card(cards, "Leaderboard"))
    assert (table["GD"]["Steps"], table["SGD"]["Steps"]) == (3, 3 * 1199)
    sgd, gd = (it.x[np.argmax(it.y < 0.05)] for it in (gap_curve(cards, n) for n in ("SGD", "GD")))
    assert 0 < sgd < gd / 3
    assert next(iter(cells(card(shown(title, epochs=30), "Leaderboard")))) == "GD"


def test_the_step_size_changes_the_count_but_not_the_end(shown, answered):
    title = "Exercise: η and the number of steps"
    cards = shown(title)
    table = cells(card(cards, "Steps to stop"))
    slow, good, wild = (table[name]["Error change"] for name in ("slow", "good", "oscillating"))
    assert slow > 5 * good
    assert wild > good
    assert table["diverging"]["Error change"] == "diverged"
    assert max(mark(cards[2], "Error change").y) < 1e-3
    turns = np.diff(mark(cards[0], "oscillating").y)
    assert (turns[:-1] * turns[1:] < 0).all()

    start = mark(cards[0], "start")
    E = optimize(
        LINE.X, LINE.y, "gd", table["good"]["η"], 99, "ridge", 1, start=[start.x, start.y]
    ).objective
    assert good == 1 + np.argmax(-np.diff(E) < 1e-5)
    assert f"stops at step {slow} " in answered(title)
    assert f"stops at step {good} " in answered(title)


def test_falling_steps_get_closer_except_one_over_k(shown):
    cards = shown("Shrinking the step")
    names = "SGD, Constant η", "SGD, 1/√k", "SGD, Halve on stall", "AdaGrad, batch 1", "SGD, 1/k"
    constant, *falling, too_soon = (gap_curve(cards, name).y[-10:].mean() for name in names)
    assert cells(card(cards, "Leaderboard"))[names[0]]["Status"] == "hovering"
    assert max(falling) < constant / 10
    assert too_soon > constant
    raised = shown("Shrinking the step", **{"entrants.2.eta": 1.0})
    assert gap_curve(raised, "SGD, 1/k").y[-1] < too_soon / 10


def test_the_change_rule_stops_sgd_far_too_early(shown, answered):
    title = "Exercise: when to stop SGD"
    for seed in 0, 1:
        edit = {"data.seed": seed}
        cards = shown(title, **edit)
        change, patience = (mark(cards[2], rule) for rule in ("Error change", "Patience"))
        assert change.names[0] == patience.names[0] == "slow"
        assert change.y[0] > 10 * patience.y[0]
        assert f"stops at step {patience.x[0]:,} (gap {number(patience.y[0], 2)})" in answered(
            title, **edit
        )


def test_the_loss_is_hemmed_in_and_meets_each_parabola_in_one_direction(shown):
    def curves(**edit):
        names = "tangent", "μ-parabola", "the objective", "L-parabola"
        return np.array([mark(shown("Between two parabolas", **edit)[0], it).y for it in names])

    assert (np.diff(curves(), axis=0) >= -1e-12).all()
    np.testing.assert_allclose(*curves(angle=0)[1:3], atol=1e-9)
    np.testing.assert_allclose(*curves(angle=90)[2:], atol=1e-9)


def test_the_bounds_grow_as_claimed(shown):
    table = cells(card(shown("What convexity promises"), "Steps needed"))
    assert table["O(1/k)"]["to 0.001"] / table["O(1/k)"]["to 0.01"] == pytest.approx(10, rel=0.01)
    mu, *_, L = 2 * np.linalg.eigvalsh(np.corrcoef(Wine().load().X.T))
    digit = table["Linear rate"]["to 0.001"] - table["Linear rate"]["to 0.01"]
    assert digit == pytest.approx(np.log(0.1) / np.log(1 - mu / L), abs=1)


def test_subgradient_descent_hops_over_zero_and_goes_uphill_within_the_clicks(shown, page):
    hopping = page("Hopping over zero")
    cards = shown(hopping.title.en, step=hopping.moves[0].scene.step)
    w1 = mark(cards[0], "Subgradient").y
    assert mark(cards[0], "optimum").y == 0
    assert w1.all() and (np.diff(np.sign(w1)) != 0).sum() >= 2
    assert (np.diff(gap_curve(cards, "Subgradient").y) > 0).any()


def test_fobos_reaches_zero_within_the_clicks_while_subgradient_descent_hops(shown, page):
    title = "Descend, then shrink"
    clicked = shown(title, step=page(title).moves[0].scene.step)
    assert mark(clicked[0], "FOBOS").y[-1] == 0
    assert "exactly 0" in clicked[2].subtitle
    hops = mark(shown(title, step=END)[0], "Subgradient").y[-7:]
    assert hops.all()
    assert hops.min() < 0 < hops.max()


def test_only_the_proximal_methods_find_the_lassos_zeros(shown):
    cards = shown("The race to the lasso")
    leaderboard = card(cards, "Leaderboard")
    zeros = {name: row["Zeros"] for name, row in cells(leaderboard).items()}
    assert zeros == {"FOBOS": 7, "FISTA": 7, "Subgradient": 0}
    assert "7 of 11" in leaderboard.subtitle
    chatter, landed = (mark(card(cards, "Close-up"), it).y for it in ("Subgradient", "FOBOS"))
    assert chatter.min() < 0 < chatter.max()
    assert not landed.any()


def test_the_close_up_says_why_it_is_empty(shown):
    def texts(step):
        marks = card(shown("The race to the lasso", step=step), "Close-up").body.marks
        return [it.text for it in marks if isinstance(it, Label)]

    assert texts(0) == ["no run is this close"]
    assert not texts(END)
