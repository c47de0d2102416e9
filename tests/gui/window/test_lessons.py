import os
import subprocess
import sys

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from core.data.shipped import Diabetes
from core.work import finish
from gui.editor.dialog import Editor
from gui.lessons import recovery
from gui.lessons.lesson_file import opening
from gui.preferences import Preferences
from gui.table_import.preview import TablePreview
from tests.gui.awkward import AWKWARD
from tests.gui.lab import LEFT, Lab, wait_until
from tests.gui.templates import ROOT

VIEW = "dataset.least-squares"


def add_scene(lab, title, caption=""):
    lab.menu("Add this as a page…")
    inputs = lab.dialog(Editor).panel.form.inputs
    inputs["title"].boxes[0].setText(title)
    inputs["caption"].boxes[0].setPlainText(caption)
    lab.press("Done")
    lab.finish_work()


def save_first(lab, path):
    lab.keys("Ctrl+S")
    lab.press("Save")  # with the data that it lists
    lab.choose_file(path)


def titles(lab):
    return [page.title.en for page in lab.session.lesson.pages]


@pytest.fixture
def own(lab):
    """A new, unsaved lesson of two scenes, the second on opened data."""
    lab.menu("New lesson")
    lab.show(VIEW, Diabetes())
    add_scene(lab, "First", "<b>as typed</b>")
    lab.show(VIEW, AWKWARD["long names"], **{"data.seed": 7})
    add_scene(lab, "Second")
    return lab


def test_a_saved_lesson_gives_the_same_pictures_in_another_window(own, course, tmp_path):
    save_first(own, tmp_path / "授業")
    assert not own.window.files.unsaved
    assert Preferences.stored().recent == [str(tmp_path / "授業.lesson")]
    student = Lab(course)
    try:
        student.menu("Open a lesson…")
        student.choose_file(tmp_path / "授業.lesson")
        assert "<b>as typed</b>" in student.window.caption_bar.words.accessibleName()
        student.keys("PgDown")
        assert student.window.stage.deck.grab().toImage() == own.window.stage.deck.grab().toImage()
    finally:
        student.close()


def test_closing_asks_about_unsaved_work(own, tmp_path):
    assert not own.window.close()
    own.dialog(QMessageBox)
    own.press("Cancel")
    assert own.window.isVisible()
    own.window.close()
    own.press("Save")
    own.press("Save")  # with the data that it lists
    own.choose_file(tmp_path / "kept.lesson")
    wait_until(lambda: not own.window.isVisible())
    assert len(finish(opening(tmp_path / "kept.lesson")).pages) == 2


def test_a_damaged_file_loses_nothing(own, tmp_path):
    (tmp_path / "cut.lesson").write_text('{"format": 1, "pages": [')
    state = own.session.state
    own.window.opener.open(tmp_path / "cut.lesson")
    own.press("Don't save")
    own.finish_work()
    assert "damaged" in own.complaint()
    assert own.session.state == state


def test_moving_about_is_no_unsaved_change(probed):
    probed.keys("Space")
    probed.type("lam", "3")
    probed.keys("PgDown")
    assert probed.window.close()


CRASH = f"""
import os
from gui.application import application
from gui.lessons.lesson import Lesson
from gui.lessons import recovery
from tests.gui.awkward import AWKWARD
from tests.gui.lab import Lab, wait_until
from tests.gui.window.test_lessons import add_scene

application()
recovery.DELAY = 0
lab = Lab(Lesson())
lab.window.recovery.begin()
add_scene(lab, "Unsaved")
lab.show("{VIEW}", AWKWARD["scales"], **{{"data.seed": 77}})
wait_until(lambda: not (lab.window.recovery._busy or lab.window.recovery._timer.isActive()))
os._exit(9)
"""


def test_the_last_state_comes_back_after_a_crash(lab, private_home, monkeypatch):
    assert subprocess.run([sys.executable, "-c", CRASH], cwd=ROOT).returncode == 9
    monkeypatch.setattr(recovery, "DELAY", 0)
    lab.window.recovery.begin()
    wait_until(lambda: titles(lab) == ["Unsaved"])
    assert (lab.session.scene.data.source, lab.session.scene.data.seed) == (AWKWARD["scales"], 77)
    assert lab.window.files.unsaved
    lab.settle()
    lab.window.close()
    lab.press("Don't save")
    wait_until(lambda: not lab.window.isVisible())
    assert not list(private_home.rglob("state.json"))


def accept_preview(lab):
    preview = lab.dialog(TablePreview)
    wait_until(lambda: not preview.is_reading)
    preview.accept()
    lab.finish_work()
    return lab.session.scene.data.source.load()


def test_a_table_is_opened_by_dropping_it(lab, tmp_path):
    (tmp_path / "mine.csv").write_text("a,b,t\n1,2,3\n2,1,5\n4,4,4\n0,3,1\n")
    offer = QMimeData()
    offer.setUrls([QUrl.fromLocalFile(tmp_path / "mine.csv")])
    how = Qt.DropAction.CopyAction, offer, LEFT, Qt.KeyboardModifier.NoModifier
    at = QPointF(600, 300)
    QApplication.sendEvent(lab.window.windowHandle(), QDragEnterEvent(at, *how))
    QApplication.sendEvent(lab.window.windowHandle(), QDropEvent(at, *how))
    assert accept_preview(lab).feature_names == ("a", "b")
    assert "mine" in lab.window.top_bar.chooser.currentText()


def test_cells_are_pasted_from_a_spreadsheet(lab):
    QApplication.clipboard().setText("幅\t値段\n1\t3\n2\t5\n4\t4\n0\t1\n")
    lab.keys("Ctrl+V")
    assert list(accept_preview(lab).y) == [3, 5, 4, 1]


def test_a_name_with_a_dot_still_gets_its_ending(own, tmp_path):
    save_first(own, tmp_path / "week 4.1")
    assert [it.name for it in tmp_path.iterdir()] == ["week 4.1.lesson"]


def test_saving_over_a_change_made_elsewhere_asks_first(own, tmp_path):
    path = tmp_path / "shared.lesson"
    save_first(own, path)
    path.write_text("a colleague's work")
    os.utime(path, (0, 0))
    own.keys("Ctrl+S")
    assert "changed elsewhere" in own.complaint()
    assert path.read_text() == "a colleague's work"


def test_a_number_being_typed_counts_for_a_command_but_not_for_escape(probed):
    for text, key, lam in (("7", "Ctrl+D", 7), ("9", "Esc", 7)):
        box = probed.control("lam").box
        box.setFocus()
        box.selectAll()
        box.insert(text)
        probed.keys(key)
        assert (probed.settings.lam, box.text()) == (lam, "7")


def test_a_dialog_opened_in_mid_drag_ends_the_drag(probed):
    QTest.mousePress(probed.control("lam").track, LEFT)
    assert probed.session.dragging
    probed.keys("F1")
    wait_until(lambda: not probed.session.dragging, seconds=5)
    QTest.mouseRelease(probed.control("lam").track, LEFT)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("dataset.curve-fitting", "dataset.table"),
        ("dataset.words", "dataset.table"),
        ("geometry.norms", "dataset.table"),
        ("paths.paths", "paths.paths"),
    ],
)
def test_an_opened_table_lands_in_a_view_that_shows_it(lab, before, after):
    lab.show(before, Diabetes())
    first = lab.session.scene
    QApplication.clipboard().setText("a\tt\n1\t3\n2\t5\n4\t4\n0\t1\n")
    lab.keys("Ctrl+V")
    accept_preview(lab)
    assert lab.session.scene.view == after
    lab.keys("Ctrl+Z")
    assert lab.session.scene == first


def test_a_data_set_comes_back_as_it_was_left_until_the_page_turns(lab):
    lab.type("data.source.noise", "0.5")
    mine, chooser = lab.session.scene.data, lab.window.top_bar.chooser
    lab.pick(chooser, "Diabetes")
    lab.press("Use Sine polynomial")
    assert lab.session.scene.data == mine
    lab.pick(chooser, "Diabetes")
    lab.session.turn_to(3)
    lab.pick(chooser, "Sine polynomial")
    assert lab.session.scene.data.source.noise != 0.5
