import pytest
from msgspec import structs
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMessageBox

from core.work import finish
from gui.lessons.lesson_file import lesson_text
from tests.gui.lab import LEFT, Lab, wait_until


@pytest.fixture
def start(qtbot, private_home):
    """Opens a window as the app does. Each is left open, as a crash would leave its files."""
    labs = []

    def start(lesson):
        labs.append(lab := Lab(lesson))
        lab.window.bookmarks.keep_in(private_home / "answers")
        lab.window.bookmarks.reopen()
        lab.finish_work()
        return lab

    yield start
    for lab in labs:
        lab.close()


def done(lab):
    return [lab.window.answering.progress.is_done(page) for page in lab.session.lesson.pages]


def answer_the_choice(lab):
    lab.session.turn_to(0)
    lab.settle()
    QTest.mouseClick(lab.window.answering.pane.options.buttons[1], LEFT)
    lab.press("Check")


def test_answers_and_the_place_survive_a_crash_and_leave_the_lesson_alone(
    start, quiz, course, tmp_path
):
    (path := tmp_path / "quiz.lesson").write_bytes(text := b"".join(finish(lesson_text(quiz))))
    first = start(course)
    first.window.files.open(path)
    first.finish_work()
    answer_the_choice(first)
    first.session.turn_to(4)
    first.settle()
    QTest.keyClicks(first.window.answering.pane.sentences, "Half a thought")
    progress = first.window.answering.progress
    wait_until(lambda: len(progress.record.answers) == 2 and progress.record.bookmark)

    second = start(course)
    assert (second.window.files.path, second.session.state.page) == (path, 4)
    assert second.window.answering.pane.sentences.toPlainText() == "Half a thought"
    assert done(second) == [True] + [False] * 5
    assert path.read_bytes() == text and not first.window.files.unsaved


def test_two_windows_keep_each_others_answers(start, quiz):
    first, second = start(quiz), start(quiz)
    answer_the_choice(first)
    second.session.turn_to(3)
    second.settle()
    second.type("bound", "2.4")
    assert done(start(quiz)) == [True, False, False, True, False, False]


def test_a_page_without_a_question_is_done_at_its_last_click(start, quiz):
    page = structs.replace(quiz.pages[0], question=None)
    lab = start(structs.replace(quiz, pages=(page,)))
    for _ in range(page.clicks):
        lab.window.bookmarks.record()
        assert done(lab) == [False]
        lab.keys("PgDown")
    wait_until(lambda: done(lab) == [True])


def test_clearing_leaves_nothing_for_the_next_student(start, quiz, private_home):
    lab = start(quiz)
    answer_the_choice(lab)
    lab.menu("Clear the answers…")
    next(it for it in lab.dialog(QMessageBox).buttons() if it.text() == "Clear").click()
    lab.finish_work()
    assert lab.window.controller.withholds and lab.session.state.click == 0
    assert not any(done(lab)) and not any(done(start(quiz)))


def test_a_damaged_record_is_set_aside(start, quiz, private_home):
    answer_the_choice(start(quiz))
    (file,) = (private_home / "answers").glob("*.answers")
    file.write_text("{")
    assert not any(done(start(quiz)))
    assert file.with_suffix(".unreadable").read_text() == "{"


def test_answers_that_cannot_be_written_are_said_so_and_written_later(start, quiz, private_home):
    (private_home / "answers").write_text("in the way")
    lab = start(quiz)
    answer_the_choice(lab)
    assert "cannot be kept" in lab.window.toast.text() and done(lab)[0]
    (private_home / "answers").unlink()
    lab.window.bookmarks.record()
    assert done(start(quiz))[0]
