"""The pin, the pointer and the pen, through their keys."""

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.data.generated import Line
from core.data.shipped import Wine
from gui.plots.ghosts import with_ghosts
from gui.spec.cards import Axis, Board, Card, Plot
from gui.spec.marks import Area, Arrow, Band, Bars, Cells, Points, Quads, Rule, Zone
from gui.spec.marks import Line as Curve


def drawn(lab, card=0):
    return lab.canvases[card].card.body.marks


def test_a_pinned_picture_stays_as_a_ghost_until_the_page_turns(lab):
    lab.show("paths.weights", Wine(), lasso_lam=50)
    count, before = len(drawn(lab)), [it for it in drawn(lab) if isinstance(it, Bars)][-1]
    lab.keys("G")
    assert len(drawn(lab)) == count  # nothing has changed yet
    lab.type("lasso_lam", "400")
    (ghost,) = [it for it in drawn(lab) if isinstance(it, Bars) and it.hollow]
    assert np.array_equal(ghost.values, before.values) and not ghost.name
    lab.window.stage.deck.setFocus()
    lab.keys("PgDown")
    assert lab.window.stage.deck.pinned is None


@pytest.mark.parametrize(
    "mark",
    [
        lambda a: Curve([0, 1], [0, a], drag=print),
        lambda a: Points([a], [a], name="here"),
        lambda a: Area([0, 1, 1], [0, 0, a], 2),
        lambda a: Band([0, 1], [0, 0], [a, a]),
        lambda a: Bars([0], [a]),
        lambda a: Arrow((0, 0), (a, a)),
        lambda a: Rule(a),
        lambda a: Zone((0, a)),
        lambda a: Cells([[a / 2]]),
        lambda a: Quads([[0, 1, 1, 0]], [[0, 0, a, a]], [1]),
    ],
)
def test_every_kind_of_mark_leaves_a_ghost_within_the_axes(mark):
    def board(a, label="y"):
        return Board(Card("", "", Plot([mark(a)], Axis("x"), Axis(label, (0, a))), key="plot"))

    plot = with_ghosts(board(1), board(2)).cards[0].body
    assert len(plot.marks) == 2 and plot.y.range == (0, 2)
    assert sum(bool(it.drag or it.name) for it in plot.marks) <= 1
    assert len(with_ghosts(board(1), board(2, "another quantity")).cards[0].body.marks) == 1


def test_the_pen_draws_over_the_cards_and_a_turn_of_the_page_clears_it(lab):
    lab.show("race.step", Line())
    deck, ink, scene = lab.window.stage.deck, lab.window.marker.ink, lab.session.scene
    lab.keys("D")
    assert deck.childAt(QPoint(100, 100)) is ink
    QTest.mousePress(ink, Qt.MouseButton.LeftButton, pos=QPoint(100, 100))
    QTest.mouseMove(ink, QPoint(200, 100))
    QTest.mouseRelease(ink, Qt.MouseButton.LeftButton, pos=QPoint(200, 100))
    lab.keys("Esc")
    assert deck.childAt(QPoint(100, 100)) is not ink and lab.session.scene == scene
    assert deck.grab().toImage().pixelColor(150, 100) == deck.theme.color("red")
    lab.keys("PgDown")
    assert deck.grab().toImage().pixelColor(150, 100) != deck.theme.color("red")


def test_the_pointer_comes_and_goes(lab):
    lab.keys("L")
    assert QApplication.overrideCursor().pixmap().width() >= 40
    lab.keys("Esc")
    assert QApplication.overrideCursor() is None
