"""A gradebook's emails stay on the machine, unless the user includes them."""

import numpy as np
import pypdfium2
import pytest
from PySide6.QtWidgets import QApplication, QCheckBox, QDialog, QLabel

from core.tables import Options, Role, read
from core.work import finish
from gui.export.dialog import ExportDialog
from gui.export.pictures import pillow_image
from gui.export.sheets import A4, printing
from gui.lessons.included_data import contents_of
from gui.lessons.lesson_file import opening
from tests.gui.lab import wait_until
from tests.gui.scenes.test_lesson_file import text_of
from tests.gui.window.test_lessons import accept_preview, add_scene
from tests.test_command_line import lassolab

SCORES = np.random.RandomState(0).randint(100, size=(12, 3))
NUMBERS = "\n".join(["quiz\tessay\texam", *("\t".join(map(str, it)) for it in SCORES)])
GRADEBOOK = "\n".join(
    f"{f'kim{n}@uni' if n else 'email'}\t{line}" for n, line in enumerate(NUMBERS.split("\n"))
)


def paste(lab, cells):
    QApplication.clipboard().setText(cells)
    lab.keys("Ctrl+V")
    accept_preview(lab)


@pytest.fixture
def graded(lab):
    lab.menu("New lesson")
    paste(lab, GRADEBOOK)
    lab.session.edit({"view": "dataset.table"})
    add_scene(lab, "Scores")
    lab.session.edit({"data.seed": 3})
    lab.keys("Ctrl+Shift+L")
    return lab


def words_in(dialog):
    return " ".join(it.text() for it in dialog.findChildren(QLabel) if it.isVisible())


def labels_box(dialog):
    return next(it for it in dialog.findChildren(QCheckBox) if "row labels" in it.text())


@pytest.mark.parametrize("include", [False, True])
def test_saving_shows_what_goes_and_numbers_the_rows_unless_told(graded, tmp_path, include):
    path = tmp_path / "scores.lesson"
    graded.keys("Ctrl+S")
    dialog = graded.dialog(QDialog)
    assert all(it in words_in(dialog) for it in ("12 rows", "exam, quiz, essay", "kim1@uni"))
    if include:
        labels_box(dialog).click()
    graded.press("Save")
    graded.choose_file(path)
    add_scene(graded, "More")
    graded.keys("Ctrl+S")  # which does not ask again
    graded.finish_work()
    lesson = finish(opening(path))
    assert (len(lesson.pages), len(lesson.pages[0].moves)) == (2, 1)
    assert np.array_equal(lesson.pages[0].scene.data.source.load().X, SCORES[:, :2])
    assert (b"kim" in path.read_bytes()) == include
    assert graded.session.scene.data.source.load().row_labels[0] == "kim1@uni"


def test_a_lesson_keeps_its_labels_but_a_new_table_is_asked_about(graded, tmp_path):
    path = tmp_path / "old.lesson"
    path.write_bytes(text_of(graded.session.lesson))
    graded.window.opener.open(path)
    graded.press("Don't save")
    graded.finish_work()
    add_scene(graded, "More")
    graded.keys("Ctrl+S")
    graded.finish_work()
    assert not graded.window.files.unsaved
    paste(graded, GRADEBOOK.replace("kim", "lee"))
    add_scene(graded, "Another class")
    graded.keys("Ctrl+S")
    graded.press("Save")
    graded.finish_work()
    assert len(finish(opening(path)).pages) == 3
    assert (b"kim12@uni" in path.read_bytes(), b"lee" in path.read_bytes()) == (True, False)


@pytest.mark.parametrize("include", [False, True])
@pytest.mark.parametrize(
    ("what", "ending"),
    [("Data rows", "CSV"), ("The whole view", "PDF"), ("Hand-out of the lesson", "PDF")],
)
def test_exports_number_the_rows_unless_told(graded, tmp_path, what, ending, include):
    path = tmp_path / f"out.{ending.lower()}"
    graded.keys("Ctrl+E")
    dialog = graded.dialog(ExportDialog)
    graded.pick(dialog.what, what)
    graded.pick(dialog.format, ending)
    if include:
        assert "kim1@uni" in words_in(dialog)
        labels_box(dialog).click()
    graded.press("Save…")
    graded.choose_file(path)
    is_pdf = ending == "PDF"
    sheet = is_pdf and pypdfium2.PdfDocument(path)[0]
    text = sheet.get_textpage().get_text_range() if is_pdf else path.read_text("utf-8")
    assert ("essay" in text, "kim" in text) == (True, include)


def test_a_copied_picture_is_that_of_the_table_without_labels(graded):
    def copied(cells):
        paste(graded, cells)
        graded.keys("Ctrl+C")
        graded.finish_work()
        return pillow_image(QApplication.clipboard().image()).tobytes()

    is_same = copied(NUMBERS) == copied(GRADEBOOK.replace("kim", "lee"))
    assert is_same


@pytest.mark.parametrize("options", [[], ["--row-labels"]])
def test_the_command_line_numbers_the_rows_unless_told(graded, tmp_path, options):
    (path := tmp_path / "old.lesson").write_bytes(text_of(graded.session.lesson))
    assert not lassolab("export", path, "--format", "csv", "--out", tmp_path, *options).returncode
    assert any(b"kim" in it.read_bytes() for it in tmp_path.glob("*.csv")) == bool(options)


@pytest.mark.parametrize(
    ("roles", "told"),
    [
        ({0: Role.CATEGORY}, "such as who = Kim"),
        ({0: Role.WORDS}, "any names among them"),
        ({0: Role.WORDS, 1: Role.UNUSED, 2: Role.UNUSED}, "any names in it: Kim 1 Lee"),
    ],
)
def test_names_that_are_part_of_the_data_are_told_of(roles, told):
    cells = GRADEBOOK.replace("email", "who").replace("kim", "Kim ").replace("@uni", " Lee")
    assert told in " ".join(contents_of(finish(read(cells, Options(roles=roles))).dataset))


def test_the_hand_outs_preview_is_of_the_page_and_not_of_the_screen(graded):
    graded.keys("Ctrl+E")
    dialog = graded.dialog(ExportDialog)
    graded.pick(dialog.what, "Hand-out of the lesson")
    dialog.footer.click()
    wait_until(lambda: dialog.preview.figure)
    assert graded.session.scene.data.seed == 3
    file = finish(printing(iter([dialog.preview.figure]), A4, ""))
    assert "split seed 0" in pypdfium2.PdfDocument(file)[0].get_textpage().get_text_range()
