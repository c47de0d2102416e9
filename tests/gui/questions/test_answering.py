import pytest
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.lessons.lesson import Bilingual
from gui.spec.markup import plain
from tests.gui.lab import LEFT, Lab

CHOICE, NUMBER, PLACE, GOAL, SENTENCES, CONSTANT = range(6)


@pytest.fixture
def lab(qtbot, quiz):
    lab = Lab(quiz)
    yield lab
    lab.close()


def turn_to(lab, page, click=0):
    lab.session.turn_to(page, click)
    lab.settle()
    return lab.window.answering.pane


def feedback(lab):
    view = lab.window.answering.pane.feedback
    return view.accessibleName() if view.isVisible() else ""


def marks(lab, card="lasso"):
    plot = next(it.body for it in lab.cards if it.key == card)
    return {mark.key or mark.name: mark for mark in plot.marks}


def done(lab):
    return [lab.window.answering.progress.is_done(page) for page in lab.session.lesson.pages]


def test_a_wrong_option_gets_its_reply_and_the_right_one_the_explanation(lab):
    pane = turn_to(lab, CHOICE)
    lab.press("Hint")
    assert pane.hint.isVisible()
    QTest.mouseClick(pane.options.buttons[0], LEFT)
    lab.press("Check")
    assert "Not quite" in feedback(lab) and "how ridge behaves" in feedback(lab)
    assert "corner" not in feedback(lab) and lab.session.state.click == 0
    QTest.mouseClick(pane.options.buttons[1], LEFT)
    lab.press("Check")
    assert "Right." in feedback(lab) and "corner, at (0" in feedback(lab)
    assert lab.settings.bound == 1.0
    assert done(lab) == [True] + [False] * 5


def test_a_choice_is_made_by_keyboard_alone(lab):
    for keys in ("Q", "Down", "Return"):
        lab.keys(keys)
    assert "Right." in feedback(lab)
    assert lab.window.stage.deck.hasFocus()


def test_a_number_is_read_as_it_was_typed(lab):
    pane = turn_to(lab, CONSTANT)
    for text, said in (("two", ""), ("−2", "Not quite"), ("２．０", "Right.")):
        pane.number.selectAll()
        pane.number.insert(text)
        QTest.keyClick(pane.number, Qt.Key.Key_Return)
        lab.settle()
        assert said in feedback(lab) and pane.problem.isVisible() == (not said)


def test_the_truth_appears_beside_a_prediction(lab):
    turn_to(lab, PLACE)
    card = [it.key for it in lab.cards].index("lasso")
    scene = lab.session.scene
    lab.drag(card, (1, 1), (1.5, 0.5))
    assert lab.session.scene == scene
    assert marks(lab)["your prediction"].x[0] == pytest.approx(1.5, abs=0.03)
    assert not {"solution", "the answer"} & set(marks(lab))
    lab.press("Check")
    assert "elsewhere" in feedback(lab)
    assert {"your prediction", "the answer"} <= set(marks(lab))


def test_a_prediction_can_be_typed(lab):
    pane = turn_to(lab, PLACE)
    for box, value in zip(pane.place.boxes, lab.window.answering.attempt.key.place, strict=True):
        QTest.keyClicks(box, f"{value + 0.1:.1f}")
    QTest.keyClick(box, Qt.Key.Key_Return)
    lab.settle()
    assert "Close enough" in feedback(lab)


def test_a_goal_is_met_by_working_the_controls(lab):
    turn_to(lab, GOAL)
    assert not feedback(lab)
    lab.type("bound", "2.4")
    assert "Goal met" in feedback(lab)
    (response,) = lab.window.answering.attempt.answer.given
    assert response.changes["bound"] == 2.4


def test_sentences_are_kept_while_they_are_typed(lab):
    pane = turn_to(lab, SENTENCES)
    QTest.keyClicks(pane.sentences, "A disc is round")
    turn_to(lab, CHOICE)
    turn_to(lab, SENTENCES)
    assert pane.sentences.toPlainText() == "A disc is round"
    lab.press("Keep my answer")
    assert done(lab)[SENTENCES]


def test_an_open_question_is_withheld_from_the_words_the_whole_view_and_the_controls(qtbot, quiz):
    words = Bilingual("It is at {lasso_solution}.")
    page = structs.replace(quiz.pages[PLACE], caption=words, notes=words, controls=("bound",))
    lab = Lab(structs.replace(quiz, pages=(page,)))
    lab.keys("N")
    lab.window.pictures.toggle_whole_view()
    lab.settle()
    assert "solution" not in marks(lab) and not any(it.subtitle for it in lab.cards)
    for view in (lab.window.caption_bar.words, lab.window.stage.notes.words):
        assert "It is at ?." in view.accessibleName()
    assert not lab.control("bound").control.enabled
    lab.press("Show answer")
    assert plain(words.en, lab.window.controller.readings).startswith("It is at (")
    assert lab.control("bound").control.enabled
    lab.close()


def test_moving_on_and_back_skips_the_moves_that_show_the_answer(lab):
    places = []
    for keys in ("PgDown", "PgDown", "PgDown", "Ctrl+PgDown", "PgUp", "PgUp", "PgUp", "PgUp"):
        lab.keys(keys)
        places.append((lab.session.state.page, lab.session.state.click))
    assert places == [(1, 0), (1, 1), (2, 0), (3, 0), (2, 0), (1, 1), (1, 0), (0, 0)]
    assert not any(done(lab))


def test_the_clicker_reveals_to_the_room_and_back_and_records_nothing(lab):
    def sight():
        state = lab.session.state
        return state.page, state.click, lab.window.controller.withholds, feedback(lab)

    lab.keys("F5")
    sights = [sight()]
    while sights[-1][0] < GOAL:
        lab.keys("PgDown")
        sights.append(sight())
    assert [it[:3] for it in sights[:3]] == [(0, 0, True), (0, 2, False), (0, 3, False)]
    assert (PLACE, 0, False) in [it[:3] for it in sights]
    lab.window.clicker._trail.clear()  # as if the lecture had begun here
    for expected in sights[-2::-1]:
        lab.keys("PgUp")
        assert sight() == expected
    QTest.mouseClick(lab.window.answering.pane.options.buttons[0], LEFT)
    lab.keys("PgDown")
    assert "Not quite" in feedback(lab)
    lab.keys("Esc")
    assert not lab.window.answering.progress.record.answers


def test_a_question_that_comes_after_a_move_is_laid_out_afresh(qtbot, course, page):
    lab = Lab(course)
    lab.keys("N")
    turn_to(lab, course.pages.index(page("Gradient descent")))
    lab.press("Show answer")
    late = page("Why SGD works")
    pane = turn_to(lab, course.pages.index(late), late.question.after - 1)
    lab.keys("PgDown")
    prompt, instruction = pane.prompt.geometry(), pane.instruction.geometry()
    lab.close()
    assert prompt.bottom() < instruction.top()
