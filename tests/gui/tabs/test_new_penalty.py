"""A penalty added as one class and one line works everywhere, or is refused by name."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import core
from core.data.shipped import Wine
from core.messages import Message
from core.models import PENALTIES, Penalty
from core.models.ridge import Ridge
from gui.spec.cards import Notice
from tests.gui.lab import scene_of


class ByHand(Penalty):
    """The lasso once more, written afresh under another name."""

    name, title, color, formula, corner = "trial", Message("Trial"), "green", "|w_j|", 1.0

    def value(self, w):
        return np.abs(w).sum(axis=-1)

    def gradient(self, w):
        return np.sign(w)

    def proximal(self, w, strength):
        return np.sign(w) * np.maximum(np.abs(w) - strength, 0)


class Quartic(Ridge):
    """No solver knows Σ w⁴, and what it inherits from ridge must not make it pass for that."""

    name = "trial"

    def value(self, w):
        return (w**4).sum(axis=-1)


def test_a_penalty_that_a_solver_can_fit_works_everywhere(wine, solved, monkeypatch):
    monkeypatch.setitem(PENALTIES, "trial", ByHand())
    expected = core.fit(wine.X, wine.y, "lasso", 100).weights
    assert_allclose(core.fit(wine.X, wine.y, "trial", 100).weights, expected)
    run = core.optimize(wine.X, wine.y, "fobos", 0.1, 500, "trial", 100)
    assert_allclose(run.weights, expected, atol=1e-8)
    for view, card in (("paths.paths", 1), ("race.race", 2)):
        new, old = (
            solved(scene_of(view, Wine(), penalty=name)).board.cards[card]
            for name in ("trial", "lasso")
        )
        assert new.subtitle == old.subtitle != ""
    paths = solved(scene_of("paths.paths", Wine(), penalty="trial"))
    assert paths.board.cards[1].title == "Trial"
    assert ("trial", "Trial") in next(
        it.options for it in paths.controls if getattr(it, "key", "") == "penalty"
    )


def test_any_other_is_refused_by_name(wine, solved, monkeypatch):
    monkeypatch.setitem(PENALTIES, "trial", Quartic())
    for call in (
        lambda: core.fit(wine.X, wine.y, "trial", 1),
        lambda: core.regularization_path(wine.X, wine.y, "trial"),
        lambda: core.cross_validate(wine.X, wine.y, "trial", [1]),
    ):
        with pytest.raises(core.InputError, match="“trial”"):
            call()
    for view in ("paths.paths", "race.race", "race.step"):
        (card,) = solved(scene_of(view, Wine(), penalty="trial")).board.cards
        assert isinstance(card.body, Notice) and "“trial”" in card.body.text
