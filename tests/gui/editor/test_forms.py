import pytest
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtTest import QTest

from core.work import finish
from gui.editor.dialog import Editor
from gui.lessons import page_changes
from gui.lessons.lesson import Bilingual, Lesson, Move, Page
from gui.lessons.lesson_file import lesson_text, parsing
from gui.lessons.question import Condition, SentencesQuestion
from gui.lessons.recovery_copy import Origin, RecoveryCopy
from gui.spec.picture import Picture, Zoom
from tests.gui.editor.conftest import CORNER, plain_lesson
from tests.gui.lab import wait_until


def reopens(lesson):
    return finish(parsing(b"".join(finish(lesson_text(lesson))), {})) == lesson


def tick(ticks, key):
    wait_until(lambda: key in ticks._listed, seconds=10)
    ticks.list.item(list(ticks._listed).index(key)).setCheckState(Qt.CheckState.Checked)


def choose(author, pick, key):
    author.pick(pick.box, pick._listed[key])


def test_a_caption_is_previewed_with_its_reading_and_undone_as_one(author):
    author.edit()
    caption = author.form.inputs["caption"]
    author.retype(caption.boxes[0], "Zeros: ")
    author.press("Insert…")
    title = author.editor._context.readings["lasso_zeros"].title.template
    next(it for it in caption.menu.findChildren(QAction) if it.text() == title).trigger()
    caption.menu.close()
    assert author.page.caption == Bilingual("Zeros: {lasso_zeros}")
    assert author.window.files.unsaved
    author.reads(author.preview.caption, "Zeros: 1")
    author.editor.undo.click()
    assert (author.page.caption, caption.boxes[0].toPlainText()) == (Bilingual(), "")


@pytest.mark.parametrize(
    "mistake", ["{nothing}", r"$\lamda$", "$" + "x^{" * 9 + "}" * 9 + "$", f"${'x+' * 600}$"]
)
def test_a_mistake_is_underlined_where_it_stands(author, mistake):
    author.edit()
    notes = author.form.inputs["notes"]
    notes.boxes[0].setPlainText(f"😀😀 $w_1$\n{mistake} after")
    wait_until(notes.problem.isVisible, seconds=20)
    assert [it.cursor.selectedText() for it in notes.boxes[0].extraSelections()] == [mistake]


def test_tab_goes_from_text_to_text(author):
    author.edit()
    author.form.inputs["title"].setFocus()
    for words in ("A caption", "A task", "Some notes"):
        QTest.keyClick(author.editor.focusWidget(), Qt.Key.Key_Tab)
        QTest.keyClicks(author.editor.focusWidget(), words)
    assert author.page.slide()[2:5] == ("A caption", "A task", "Some notes")


def test_notes_past_the_limit_are_refused_as_they_are_typed(author):
    author.edit()
    notes = author.form.inputs["notes"]
    notes.boxes[0].insertPlainText("Mine. ")
    notes.boxes[0].insertPlainText("x " * 10_000)
    assert author.page.notes.en == notes.boxes[0].toPlainText() == "Mine. "
    assert "20,000" in notes.problem.text()


def test_a_new_name_drops_its_old_translation_unless_it_is_kept(author):
    author.edit()
    title = author.editor.lesson_form.inputs["title"]
    assert title.boxes[1].isHidden()
    author.retype(title.boxes[0], "Week 4")
    assert author.session.lesson.title == Bilingual("Week 4")
    title.keep.click()
    assert author.session.lesson.title == Bilingual("Week 4", "第3週")
    author.editor.both.click()
    title.boxes[1].setText("第4週")
    assert author.session.lesson.title == Bilingual("Week 4", "第4週")


def test_typing_goes_to_a_lesson_that_was_opened_meanwhile_and_not_the_old_words(author):
    author.edit()
    author.retype(author.form.inputs["caption"].boxes[0], "Old")
    other = plain_lesson("X1")
    author.session.load(other)
    assert author.session.lesson is other
    author.form.inputs["caption"].boxes[0].insertPlainText("New")
    assert author.session.lesson.pages == (
        structs.replace(other.pages[0], caption=Bilingual("New")),
    )


def test_a_students_copy_closes_the_editor_and_does_not_open_it(author):
    author.edit()
    author.editor.sorter.selectAll()
    author.session.load(structs.replace(plain_lesson("X1"), students_copy=True))
    assert author.editor.isHidden()
    author.finish_work()
    author.keys("F2")
    assert not [it for it in author.window.findChildren(Editor) if it.isVisible()]


def test_a_move_reveals_what_is_ticked_and_the_clicker_plays_it(author):
    author.edit()
    author.press("Moves")
    for words in ("First", "Second"):
        author.press("Add a move")
        author.retype(author.form.move_form.inputs["caption"].boxes[0], words)
    tick(author.form.reveals, "lasso/solution")
    author.press("↑")
    assert reopens(author.session.lesson)
    author.press("Done")
    author.finish_work()
    seen = []
    for _ in range(3):
        seen.append((author.session.slide.caption, set(author.screen.order.picture.hidden)))
        author.keys("PgDown")
    assert seen == [("", {"lasso/solution"}), ("Second", set()), ("First", set())]


def test_a_removed_move_takes_only_its_own_change_and_the_question_keeps_its_place():
    lit, smaller = Picture(highlighted=frozenset({"lasso/ball"})), CORNER.edited({"bound": 1.0})
    moves = Move(smaller, lit), Move(smaller.edited({"data.seed": 3}), lit.hiding(["ridge"]))
    question = SentencesQuestion(id="q", prompt=Bilingual(), after=1, read_after=2)
    page = page_changes.without_move(Page(CORNER, Bilingual(), moves=moves, question=question), 0)
    assert page.moves == (Move(CORNER.edited({"data.seed": 3}), Picture().hiding(["ridge"])),)
    assert (page.question.after, page.question.read_after) == (0, 1)


def test_a_page_takes_at_most_three_controls(author):
    author.edit()
    author.press("Picture")
    controls = author.form.inputs["controls"]
    wait_until(controls.list.count)
    for key in list(controls._listed)[:3]:
        tick(controls, key)
    assert len(author.page.controls) == 3
    assert controls.list.item(3).flags() == Qt.ItemFlag.NoItemFlags


def test_each_kind_of_question_is_written_and_shows_its_right_answer(author):
    author.edit()
    author.press("Question")
    form, answer = author.form, author.preview.answer

    def kind(name):
        author.pick(form.kind.box, name)
        assert reopens(author.session.lesson)
        return form.kind_forms[type(author.page.question)].inputs

    options = kind("A choice")["options"].forms
    author.retype(form.common.inputs["prompt"].boxes[0], "How many zeros?")
    author.retype(options[1].inputs["text"].boxes[0], "One")
    options[1].inputs["right"].box.click()
    author.reads(answer, "B\u2002One")

    number = kind("A number")
    choose(author, number["reading"], "lasso_zeros")
    author.retype(number["tolerance"].box, "10")
    author.reads(answer, "1 ± 0.1")
    author.retype(number["tolerance"].box, "-1")
    assert number["tolerance"].problem.isVisible()
    assert author.page.question.tolerance == 0.1

    choose(author, kind("A place on the plot")["reading"], "lasso_solution")
    author.reads(answer, "1.3")

    condition = kind("A goal to reach with the controls")["conditions"].forms[0]
    choose(author, condition.inputs["reading"], "lasso_zeros")
    author.retype(condition.number.box, "1")
    assert author.page.question.conditions == (Condition("lasso_zeros", "=", 1),)
    author.reads(answer, "met before")

    kind("A few sentences")
    kind("A choice")
    question = author.page.question
    assert (question.prompt.en, question.options[1].text.en) == ("How many zeros?", "One")


def test_the_recovery_copy_keeps_the_click_and_the_picture(author, tmp_path):
    author.session.load(Lesson(pages=(Page(CORNER, Bilingual(), moves=(Move(CORNER),)),)))
    picture = Picture().hiding(["ridge"]).zoomed("lasso", Zoom(x=(0.0, 1.0)))
    state, copy = (
        author.session.state._replace(click=1, picture=picture),
        RecoveryCopy(tmp_path / "c"),
    )
    finish(copy.writing(state, Origin(None, None, True)))
    assert finish(copy.reading())[0] == state
    copy.release()
