"""Each caption of the chapter against what its scene computes."""

import numpy as np
import pytest

from core.data.split import split
from core.solvers import fit
from gui.numbers import number, superscript
from gui.spec.marks import Label, Line, Points


@pytest.fixture
def shown(page, solved):
    def screen(title, **edit):
        return solved(page(title).scene.edited(edit), page(title).answer)

    return screen


def curves(card):
    return {it.name: it for it in card.body.marks if isinstance(it, Line) and len(it.x) and it.name}


def points(card):
    return {it.name: it for it in card.body.marks if isinstance(it, Points)}


def cells(card):
    rows = card.body.rows
    return np.array([[cell.value for cell in rows[i][1:]] for i in range(len(rows))])


def test_ridge_keeps_every_weight_and_the_lasso_drops_them_one_after_another(shown):
    ridge, lasso = (
        np.array([it.y for it in curves(card).values()])
        for card in shown("Shrinking or selecting").board.cards[:2]
    )
    assert ridge.all() and (np.diff(np.linalg.norm(ridge, axis=0)) < 0).all()
    assert set(np.count_nonzero(lasso, axis=0)) == set(range(12))


def test_single_parent_households_enter_long_before_the_rest(shown):
    lasso = shown("Paths for crime rates").board.cards[1]
    enters = points(lasso)["enters as λ falls"]
    assert enters.names[0] == "single-parent households" and "1 of 4" in lasso.subtitle
    assert enters.x[0] == 0 and len(enters.x) == 4 and min(enters.x[1:]) > 0.45


def test_the_path_is_straight_between_knots_and_fixed_acidity_comes_back(shown):
    lasso = shown("The lasso does not count features").board.cards[1]
    enters, leaves = points(lasso)["enters as λ falls"], points(lasso)["leaves as λ falls"]
    assert enters.names.count("fixed acidity") == 2 and leaves.names == ["fixed acidity"]
    assert "fixed acidity" in [it.text for it in lasso.body.marks if isinstance(it, Label)]
    alcohol, knots = curves(lasso)["alcohol"], np.sort([*enters.x, *leaves.x, 1])
    corners = np.interp(knots, alcohol.x, alcohol.y)
    assert np.interp(alcohol.x, knots, corners) == pytest.approx(alcohol.y)


def test_cross_validation_has_its_least_in_between_and_one_se_is_simpler(shown):
    title = "Choosing λ by cross-validation"
    for card in shown(title).board.cards[2:]:
        train, validation = curves(card)["train"].y, curves(card)["CV"].y
        assert (np.diff(train) > -1e-12).all()
        assert 1.5 * validation.min() < min(validation[0], validation[-1])
    best, one_se = (shown(title, one_se=it).board.cards[1].subtitle for it in (False, True))
    assert "8 of 30" in best and "4 of 30" in one_se


def test_the_lasso_finds_the_true_features_and_shrinks_them(shown):
    least, ridge, lasso, truth = cells(shown("Finding the true features").board.cards[1])[1:].T
    real = truth != 0
    assert (len(truth), real.sum()) == (15, 4) and least.all() and ridge.all()
    assert ((lasso != 0) == real).all() and (np.abs(lasso) < np.abs(truth))[real].all()


@pytest.mark.parametrize("seed", [13, 15])
def test_the_best_alpha_comes_from_the_split_in_hand(shown, page, seed):
    title = "Exercise: the best alpha"
    rows = split(page(title).scene.data.source.load(), 0.25, seed, True)
    lines = shown(title, **{"data.seed": seed}).answer.split("\n")
    for line, model, unit in zip(lines, ("ridge", "lasso"), (1, 2 * len(rows.y)), strict=False):
        fits = [fit(rows.X, rows.y, model, unit * 2.0**power) for power in range(-16, 13)]
        best = np.argmin([it.mse(rows.X_test, rows.y_test) for it in fits]) - 16
        assert "train 2⁻¹⁶" in line and f"test 2{superscript(best)} " in line


def test_splitting_again_changes_the_winner(shown, page):
    title = "Exercise: the best alpha"
    seed, gaps = page(title).scene.data.seed, shown(title).board.cards[3].body.marks[1].values
    assert gaps[seed] * gaps[seed + 1] < 0


def test_the_models_differ_in_the_features_that_the_answer_names(shown):
    screen = shown("Exercise: how the two models differ")
    table = screen.board.cards[1].body.rows
    dropped = [table[i][0] for i in range(1, 12) if table[i][3].value == 0]
    assert dropped and ", ".join(dropped) in screen.answer
    assert f"keeps 11 features and the lasso {11 - len(dropped)}" in screen.answer


def test_the_lasso_is_empty_from_the_alpha_that_the_answer_gives(shown, page):
    title = "Exercise: how the two paths differ"
    rows, screen = split(page(title).scene.data.source.load(), 0.25, 0, True), shown(title)
    alpha = np.abs(rows.y @ rows.X).max() / len(rows.y)
    assert f"alpha = {number(alpha)}. At that alpha, ridge still has 11" in screen.answer
    assert screen.board.cards[0].body.x.range == (1e-3, 1e6)


def test_citric_acid_grows_much_less_without_its_partner(shown):
    title = "Exercise: why some weights grow"
    screen = shown(title)
    assert (
        "citric acid grows from λ = 112 to 1,122 · partner: volatile acidity"
        in screen.board.cards[0].note
    )
    assert "Ridge: citric acid" in screen.answer and "volatile acidity is −0.56" in screen.answer
    both, alone = (
        curves(it.board.cards[0])["citric acid"].y for it in (screen, shown(title, off=(1,)))
    )
    assert alone.max() - alone[0] < 0.1 * (both.max() - both[0])
