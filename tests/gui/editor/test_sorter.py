from msgspec import structs
from PySide6.QtCore import QMimeData, QPointF, Qt
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.data.shipped import Diabetes
from core.work import finish
from gui.editor.dialog import Editor
from gui.editor.picker import Picker
from gui.lessons.contents import Contents
from gui.lessons.lesson import Bilingual, Lesson, Page, Route
from gui.lessons.lesson_file import lesson_text, opening
from gui.lessons.question import SentencesQuestion
from gui.table_import.preview import TablePreview
from tests.gui.editor.conftest import plain_lesson
from tests.gui.lab import LEFT, wait_until

CTRL, BARE = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.NoModifier


def click(sorter, row, held=BARE):
    index = sorter.model().index(row)
    sorter.scrollTo(index)
    QTest.mouseClick(sorter.viewport(), LEFT, held, sorter.visualRect(index).center())


def test_pages_are_moved_duplicated_and_deleted_with_undo(author):
    author.edit()
    sorter, first = author.editor.sorter, author.session.lesson
    author.hit("Ctrl+Down")
    author.hit("Ctrl+Down")
    assert author.outline == ["A:A2", "B:B1", "B:A1", "B:B2"]
    assert author.session.page.title.en == "A1"
    author.hit("Ctrl+Z")
    assert author.page.title.en == "A1"
    author.hit("Ctrl+Y")
    click(sorter, 3, CTRL)
    author.hit("Ctrl+D")
    assert author.outline[2:] == ["B:A1", "B:B2", "B:A1", "B:B2"]
    click(sorter, 0, CTRL)
    author.hit("Del")
    assert author.outline == ["B:B1", "B:A1", "B:B2"]
    for _ in range(6):
        author.hit("Ctrl+Z")
    assert author.session.lesson == first
    assert not author.window.files.unsaved


def test_a_whole_chapter_is_dropped_with_its_name(author):
    author.edit()
    sorter = author.editor.sorter
    click(sorter, 2)
    click(sorter, 3, CTRL)
    sorter.dropEvent(QDropEvent(QPointF(5, 30), Qt.DropAction.CopyAction, QMimeData(), LEFT, BARE))
    assert author.outline == ["B:B1", "B:B2", "A:A1", "A:A2"]
    assert sorter.chosen == [0, 1]


def test_what_is_found_is_what_is_edited_and_a_copied_question_is_a_new_one(author):
    lesson = plain_lesson("A1", "A2", "A3")
    asking = structs.replace(
        lesson.pages[2], question=SentencesQuestion(id="q", prompt=Bilingual(ja="なぜラッソ？"))
    )
    author.edit(Lesson(pages=(*lesson.pages[:2], asking)))
    author.editor.sorter.search.setText("ﾗｯｿ")
    author.retype(author.form.inputs["title"].boxes[0], "Found")
    author.press("Duplicate")
    assert author.outline == ["A:A1", "A:A2", "A:Found", "A:Found"]
    assert len({it.id for it in author.session.lesson.questions}) == 2


def test_a_chapter_is_renamed_with_its_routes_and_swallows_none_on_the_way(author):
    route = Route(Bilingual("Short"), (Bilingual("A"),))
    author.edit(structs.replace(author.session.lesson, routes=(route,)))
    author.retype(author.form.inputs["chapter"].boxes[0], "Basics")  # by way of "B"
    assert author.outline == ["Basics:A1", "Basics:A2", "B:B1", "B:B2"]
    assert author.session.lesson.routes[0].chapters == (Bilingual("Basics"),)


def test_six_pages_of_the_course_become_a_lesson(author, course):
    author.menu("New lesson from existing pages…")
    picker, rows = author.dialog(Picker), [0, 2, 4, 20, 21, 40]
    wait_until(lambda: picker.lesson.pages)
    for row in rows:
        click(picker.sorter, row)
    author.press("Copy pages (6)")
    wanted = [structs.replace(course.pages[it], chapter=Bilingual()) for it in rows]
    assert list(author.session.lesson.pages) == wanted
    assert author.session.lesson.id not in ("", course.id)
    assert author.dialog(Editor).sorter.chosen == list(range(6))
    author.press("Done")
    assert author.session.scene == wanted[0].scene


def test_a_page_from_another_lesson_brings_its_table_but_its_labels_are_not_saved(author, tmp_path):
    QApplication.clipboard().setText("name\tx\ty\nAiko\t1\t3\nBen\t2\t5\nCho\t4\t4\nDev\t0\t1\n")
    author.keys("Ctrl+V")
    table = author.dialog(TablePreview)
    wait_until(lambda: not table.is_reading)
    table.accept()
    author.finish_work()
    theirs = Lesson(pages=(Page(author.session.scene, Bilingual("Theirs")),))
    (tmp_path / "theirs.lesson").write_bytes(b"".join(finish(lesson_text(theirs))))
    assert "Aiko" in (tmp_path / "theirs.lesson").read_text()
    author.edit(plain_lesson("A1"))
    author.press("+ Copies…")
    author.press("From another lesson…")
    author.choose_file(tmp_path / "theirs.lesson")
    click(author.dialog(Picker).sorter, 0)
    author.press("Copy pages (1)")
    author.press("Done")
    author.finish_work()
    author.keys("Ctrl+S")
    author.press("Save")
    author.choose_file(tmp_path / "mine.lesson")
    assert "Aiko" not in (tmp_path / "mine.lesson").read_text()
    copied = finish(opening(tmp_path / "mine.lesson")).pages[1]
    assert list(copied.scene.data.source.load().y) == [3, 5, 4, 1]


def test_only_thumbnails_in_sight_are_made_and_a_full_lesson_takes_no_more(author):
    page = plain_lesson("A").pages[0]
    scenes = (page.scene.edited({"data.seed": it}) for it in range(1000))
    author.edit(Lesson(pages=tuple(structs.replace(page, scene=it) for it in scenes)))
    thumbnails, pages = author.editor.sorter.thumbnails, author.session.lesson.pages
    wait_until(lambda: thumbnails.of(pages[0]) and thumbnails.is_idle)
    assert thumbnails.of(pages[3]) is not None
    assert thumbnails.of(pages[30]) is None
    author.press("Duplicate")
    assert "1,000" in author.complaint()
    assert author.session.lesson.pages is pages


def test_the_picture_on_screen_survives_edits_until_a_page_takes_it(author):
    author.show("dataset.least-squares", Diabetes())
    mine = author.session.scene
    author.edit()
    author.press("Delete")
    click(author.editor.sorter, 2)
    author.press("Picture")
    author.press("Take the picture now on screen")
    author.press("Done")
    assert author.session.page.title.en == "B2"
    assert author.session.page.scene == author.session.scene == mine


def test_page_turns_follow_the_route_chosen_in_the_contents(author):
    route = Route(Bilingual("Short"), (Bilingual("B"), Bilingual("D")), (Bilingual("C"),))
    author.session.load(structs.replace(plain_lesson("A1", "B1", "C1", "D1"), routes=(route,)))
    author.keys("Ctrl+T")
    contents = author.dialog(Contents)
    author.pick(contents.route, "Short")
    chapters = map(contents.tree.topLevelItem, range(contents.tree.topLevelItemCount()))
    marked = [(it.text(0), "optional" in it.text(1)) for it in chapters]
    assert marked == [("B", False), ("C", True), ("D", False)]
    author.press("Close")
    author.finish_work()
    author.keys("PgDown")
    assert author.session.page.title.en == "D1"
    author.keys("Ctrl+T")
    author.dialog(Contents).optional.click()
    author.press("Close")
    author.finish_work()
    author.keys("Ctrl+PgUp")
    assert author.session.page.title.en == "C1"
