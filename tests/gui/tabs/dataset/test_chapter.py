"""Each caption of the first chapter says what its scene shows, and each task pays off."""

import re

import numpy as np
import pytest

from gui.spec.marks import Line
from tests.gui.tabs.reading import columns_of, mark


@pytest.fixture
def cards(page, solved):
    """The cards of a page, after an edit."""
    return lambda title, edit=(): solved(page(title).scene.edited(dict(edit))).board.cards


def weights_of(card):
    table = columns_of(card)
    return dict(zip(table["feature"][1:], table["estimate"][1:], strict=True))


def test_a_perfect_fit(lab):
    assert lab.session.page.title.en == "A perfect fit?"  # it is what the app opens on
    curve, weights, errors = lab.cards
    assert len(columns_of(weights)["M = 9"]) == len(mark(curve, "training points").x) == 10
    assert columns_of(errors)["training MSE"][9] == 0
    before = mark(curve, "least squares").y
    assert np.abs(before - mark(curve, "sin 2πx").y).max() > 3
    hint = curve.body.marks[-1]
    lab.drag(0, (hint.x, hint.y), (hint.x, hint.y + 0.1))
    moved = np.abs(mark(lab.cards[0], "least squares").y - before)
    assert min(moved[:30].max(), moved[-30:].max()) > 0.2  # twice as far as the point


def test_too_stiff_too_loose(cards):
    def spread(card):
        ghosts = [it.y for it in card.body.marks if isinstance(it, Line) and not it.name]
        return np.ptp(ghosts, axis=0).max()

    title = "Too stiff, too loose"
    curve, _, errors = cards(title)
    train, test = (np.array(columns_of(errors)[it]) for it in ("training MSE", "test MSE"))
    assert (np.diff(train) <= 0).all()
    assert min(test[1], test[9]) > 4 * test[3]
    assert spread(curve) < 0.7 < 2 < spread(cards(title, {"data.source.degree": 9})[0])
    assert columns_of(cards(title, {"data.source.count": 100})[2])["test MSE"][9] < test[3]


def test_a_price_on_large_weights(cards):
    def weights(edit=()):
        table = columns_of(cards("A price on large weights", edit)[1])
        return [np.abs(table[name][2:]) for name in ("least squares", "ridge", "lasso")]

    plain, ridge, lasso = weights()
    assert plain.max() > 1e6 and ridge.max() < 10 and lasso.max() < 10
    assert ridge.all() and np.count_nonzero(lasso == 0) == 5
    assert all(it.max() > 1000 for it in weights({"ridge_lam": 1e-10, "lasso_lam": 1e-10}))


def test_real_data(cards):
    rows, summaries, correlations, _ = cards("Real data: red wine")
    table = columns_of(summaries)
    assert (len(rows.body.rows), len(table["column"][1:])) == (1599, 11)
    assert table["column"][1 + np.abs(table["r with target"][1:]).argmax()] == "alcohol"
    assert np.abs(np.triu(correlations.body.marks[0].values[:11, :11], 1)).max() > 0.6


def test_which_features_matter(cards):
    w = weights_of(cards("Which features matter?")[0])
    assert (max(w, key=w.get), min(w, key=w.get)) == ("alcohol", "volatile acidity")
    assert all(w.values())
    raw = weights_of(cards("Which features matter?", {"data.standardise": False})[0])
    assert max(raw, key=lambda name: abs(raw[name])) == "density"


def test_useless_features_do_harm(cards):
    weights, _, errors = cards("Useless features do harm")
    noise = [w for name, w in weights_of(weights).items() if name.startswith("noise")]
    assert len(noise) == 150 and all(noise)
    train, test = (mark(errors, part).y for part in ("train", "test"))
    assert train[150] < 0.9 * train[0] and test[150] > 1.1 * test[0]


def test_when_the_truth_is_known(cards):
    def both(edit=()):
        table = columns_of(cards("When the truth is known", edit)[0])
        return np.array(table["estimate"][1:]), np.array(table["true weight"])

    estimate, true = both()
    assert (np.count_nonzero(true), len(true)) == (5, 20)
    assert columns_of(cards("When the truth is known")[1])["part"].count("train") == 30
    assert np.abs(estimate[true == 0]).max() > np.abs(estimate[true != 0]).min()
    np.testing.assert_allclose(*both({"data.source.rows": 2000}), atol=0.1)


def test_text_as_features(cards):
    assert cards("Text as features")[1].subtitle == "31 ones and 11,969 zeros"
    vector = columns_of(cards("Text as features", {"sentence": "not bad"})[1])
    assert vector["word"] == ["bad", "not"] and max(vector["weight"]) < -0.1


def test_what_many_features_cost(cards):
    def cost(edit=()):
        card = cards("What many features cost", edit)[2]
        return *card.body.marks[0].values[:2], *map(float, re.findall(r"0\.\d+", card.subtitle))

    every, kept, ridge, lasso = cost()
    assert every == 12_000 and kept < 300
    assert lasso == pytest.approx(ridge, rel=0.02)
    _, few, _, worse = cost({"lam": 48})
    assert few == pytest.approx(30, abs=3) and 1.1 * lasso < worse
