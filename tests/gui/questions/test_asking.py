import pytest
from msgspec import structs

from core.data.shipped import Wine
from core.work import finish
from gui.language import set_language
from gui.lessons.asking import posing, solving_key
from gui.lessons.lesson import Bilingual, Page
from gui.lessons.question import ChoiceQuestion, Condition, Option
from gui.spec.readings import Place
from gui.worker.jobs import Jobs
from tests.gui.lab import scene_of


def marks_of(board, key):
    return [mark for card in board.cards if card.key == key for mark in card.body.marks]


def test_a_choice_is_settled_after_the_moves_that_it_asks_about(quiz):
    before, after = (finish(posing(quiz.pages[0], Jobs(), answered=it)) for it in (False, True))
    assert (before.right, before.explanation) == ("", "")
    assert after.right == after.options[1]
    assert after.key.found["lasso_solution"].startswith("(0")
    assert before.shown.slide.moves == 0 and after.shown.slide.moves == 2


def test_nothing_on_paper_gives_a_place_away(quiz):
    caption = Bilingual("At {lasso_solution}, so {lasso_second}, for {lasso_bound}.")
    page = structs.replace(quiz.pages[2], caption=caption)
    before, after = (finish(posing(page, Jobs(), answered=it)) for it in (False, True))
    screen = before.shown.screen
    assert before.shown.readings["lasso_solution"] == before.shown.readings["lasso_second"] == "?"
    assert before.shown.readings["lasso_bound"] != "?"
    for board in (screen.board, screen.whole):
        assert not {"solution", "trail"} & {mark.key for mark in marks_of(board, "lasso")}
        assert not any(card.subtitle for card in board.cards)
    ring = marks_of(after.shown.screen.board, "lasso")[-1]
    assert (*ring.x, *ring.y) == after.key.place
    assert after.shown.readings["lasso_solution"] == after.right


def test_a_distance_is_a_share_of_the_plot(quiz):
    key = finish(solving_key(quiz.pages[2], Jobs()))
    low, high = key.plot.x.range
    guess = Place(key.place.x + 0.1 * (high - low), key.place.y)
    assert key.distance(guess) == pytest.approx(0.1)


def test_a_condition_names_a_feature_in_english_in_either_language():
    options = (
        Option(Bilingual("another"), right=True),
        Option(Bilingual("alcohol"), when=(Condition("strongest", "is", "alcohol"),)),
    )
    question = ChoiceQuestion(id="q", prompt=Bilingual("Which?"), options=options)
    page = Page(scene_of("selection.filter", Wine()), Bilingual("Filter"), question=question)
    set_language("ja")
    try:
        assert finish(solving_key(page, Jobs())).option == 1
    finally:
        set_language("en")
