"""The first picture of a drag may leave things out. It shows the same cards, and nothing false."""

import pytest

from core.data.puzzles import Twins
from core.data.shipped import BreastCancer
from core.work import finish
from gui.lessons.lesson_file import course
from gui.spec.cards import Plot
from gui.spec.picture import Picture
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from gui.worker.screen import Request, build, solve
from tests.gui.lab import scene_of

JOBS = Jobs()


def draft(order):
    while not (screen := build(order, JOBS, started=False, draft=True)).board:
        JOBS.advance(1)
    return screen


def words(screen):
    return [(card.key, card.title, card.subtitle) for card in screen.board.cards]


@pytest.mark.parametrize(
    "view",
    ["dataset.classify", "paths.paths", "paths.resamples"]
    + [key for key in VIEWS if key.startswith("race.")],
)
def test_a_draft_shows_whichever_card_the_page_asks_for(view):
    scene = next(it for it in course().scenes if it.view == view)
    keys = [card.key for card in finish(solve(scene, JOBS)).board.cards]
    for key in (*keys, "one that the view lacks"):
        picture = Picture(frozenset({key}))
        full = finish(solve(scene, JOBS, picture=picture))
        assert words(draft(Request(scene, picture=picture))) == words(full)


def test_a_draft_of_resamples_counts_only_those_that_it_has_fitted():
    scene = scene_of("paths.resamples", BreastCancer(), lasso_lam=10.0)
    screen = draft(Request(scene, readings=("net-keeps-both",)))
    assert screen.running
    assert "of 5:" in screen.board.cards[-1].note
    assert screen.readings == {}


def test_the_full_picture_follows_while_the_mouse_rests(lab):
    lab.show("paths.resamples", Twins(), lasso_lam=10.0)
    shapes = []

    def note():
        if lab.screen.board and isinstance(plot := lab.cards[0].body, Plot):
            shapes.append(plot.marks[0].values.shape[1])

    lab.window.controller.shown.connect(note)
    lab.session.set_dragging(True)
    lab.session.edit({"data.source.difference": 0.3})
    lab.settle()
    assert (shapes[0], shapes[-1]) == (5, 30)
