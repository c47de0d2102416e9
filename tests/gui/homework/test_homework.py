import csv
import json
import shutil
from pathlib import Path

import numpy as np
import pypdfium2
import pytest
from msgspec import structs
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu

from core.data.generated import Line
from core.work import finish
from gui.command_line import main
from gui.homework.dialogs import ReportDialog
from gui.homework.students_copy import students_copy
from gui.lessons.lesson import Bilingual, Page
from gui.lessons.lesson_file import lesson_text, opening
from gui.lessons.own_data import own_page
from gui.lessons.question import NumberQuestion
from tests.gui.lab import LEFT, Lab, scene_of

SAMPLE = Path(__file__).with_name("format-1.answers")


@pytest.fixture(scope="module")
def homework(quiz):
    question = NumberQuestion(
        id="rss", prompt=Bilingual("The lowest RSS?"), reading="lowest_rss", tolerance=0.01
    )
    page = Page(scene_of("geometry.map", Line()), Bilingual("A line"), question=question)
    pages = (*quiz.pages[:5], page)
    return structs.replace(quiz, title=Bilingual("Week 4"), pages=pages, id="week-4", homework=True)


@pytest.fixture
def saved(homework, tmp_path):
    (path := tmp_path / "week-4.lesson").write_bytes(b"".join(finish(lesson_text(homework))))
    return path


def lowest_rss(homework, student):
    data = own_page(homework.pages[5], student).scene.data.source.load()
    return np.polyfit(data.X[:, 0], data.y, 1, full=True)[1][0]


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def command(lab, text):
    """An entry of the Homework menu."""
    menu = next(it for it in lab.window.findChildren(QMenu) if it.title() == "Homework")
    menu.aboutToShow.emit()
    action = next(it for it in menu.actions() if it.text() == text)
    assert action.isEnabled()
    action.trigger()


def turn_to(lab, page, click=0):
    lab.session.turn_to(page, click)
    lab.settle()


def mark(saved, folder, capsys):
    out = folder / "marks.csv"
    status = main(["mark", str(saved), "--answers", str(folder), "--out", str(out), "--lang", "en"])
    return table(out) if status == 0 else [], capsys.readouterr().err


def test_homework_is_set_done_and_marked_in_the_window(qtbot, homework, tmp_path):
    (handed := tmp_path / "in").mkdir()
    teacher = Lab(homework)
    command(teacher, "Save a students' copy…")
    teacher.choose_file(tmp_path / "copy.lesson")

    student = Lab(finish(opening(tmp_path / "copy.lesson")))
    pane = student.window.answering.pane
    for typed, number, error in (("ｂ－７", "B7", 0), ("B8", "B8", 0.5)):
        student.window.answering.clear()
        assert pane.student.isVisible()
        pane.student.insert(typed)
        QTest.keyClick(pane.student, Qt.Key.Key_Return)
        student.settle()
        QTest.mouseClick(pane.options.buttons[2 if error else 1], LEFT)
        assert "kept" in pane.feedback.accessibleName() and not pane.give_up.isVisible()
        assert student.window.controller.withholds
        if not error:
            turn_to(student, 3)
            student.type("bound", "2.9")
        turn_to(student, 4)
        QTest.keyClicks(pane.sentences, "=1+1")
        turn_to(student, 5)
        QTest.keyClicks(pane.number, f"{lowest_rss(homework, number) + error:.3f}")
        student.press("Hand in…")
        student.choose_file(handed / f"{number}.answers")
    assert not student.window.files.unsaved
    student.close()

    command(teacher, "Mark answers…")
    teacher.choose_file(handed)
    teacher.choose_file(tmp_path / "marks.csv")
    assert "Students marked: 2" in teacher.dialog(ReportDialog).summary.text()
    teacher.close()
    rows = table(tmp_path / "marks.csv")
    marks = [[row[f"Q{n} mark"] for n in range(1, 7)] for row in rows]
    assert marks == [["1", "0", "0", "1", "", "1"], ["0", "0", "0", "0", "", "0"]]
    assert [rows[0][it] for it in ("student", "marks", "out of")] == ["ｂ－７", "3", "5"]
    assert rows[0]["Q5 given"] == "'=1+1"


def test_the_students_copy_holds_no_answers(homework):
    homework = structs.replace(homework, pages=homework.pages[:1])
    text = b"".join(finish(lesson_text(students_copy(homework)))).decode()
    for secret in ("how ridge behaves", "meets a corner", '"right": true', "They touch at"):
        assert secret in b"".join(finish(lesson_text(homework))).decode() and secret not in text


def test_the_sample_is_marked_as_it_was(saved, tmp_path, capsys):
    """Neither the format nor the data that a number gives may change."""
    (folder := tmp_path / "in").mkdir()
    shutil.copy(SAMPLE, folder)
    (row,), _ = mark(saved, folder, capsys)
    assert [row[f"Q{n} mark"] for n in range(1, 7)] == ["1", "1", "1", "1", "", "1"]


def test_bad_files_are_named_and_passed_over(saved, tmp_path, capsys):
    (folder := tmp_path / "in" / "from the web site").mkdir(parents=True)
    good = json.loads(SAMPLE.read_bytes())

    def goal(**changes):
        return {"answers": {"corner-leave": {"given": [{"changes": changes}]}}}

    files = {
        "good": {},
        "earlier": {
            "student": "ｂ２７ ００４２",
            "handed_in": "2020-01-01T00:00:00",
            "answers": {},
        },
        "other": {"lesson": "week-5"},
        "nameless": {"student": " "},
        "newer": {"format": 2},
        "unmet": {"student": "1", **goal(bound=0.5)},
        "impossible": {"student": "2", **goal(bound="wide")},
        "other-data": {"student": "3", **goal(**{"bound": 2.9, "data.seed": 0})},
    }
    for name, changes in files.items():
        (folder / f"{name}.answers").write_text(json.dumps(good | changes))
    (folder / "cut.answers").write_bytes(SAMPLE.read_bytes()[:90])
    (folder / "photo.png").write_bytes(b"\x89PNG")
    rows, said = mark(saved, folder.parent, capsys)
    marks = [(it["student"], it["Q4 mark"]) for it in rows]
    assert marks == [("1", "0"), ("2", "0"), ("3", "0"), ("B27-0042", "1")]
    notes = dict(line.split("/")[1].split(": ", 1) for line in said.splitlines() if "/" in line)
    causes = {
        "cut.answers": "damaged",
        "earlier.answers": "repeats",
        "nameless.answers": "no student number",
        "newer.answers": "newer",
        "other.answers": "another lesson",
        "photo.png": "not an answers file",
    }
    assert notes.keys() == causes.keys() and all(causes[it] in notes[it] for it in notes)


def test_an_empty_folder_writes_nothing(saved, tmp_path, capsys):
    (folder := tmp_path / "in").mkdir()
    assert "no answers" in mark(saved, folder, capsys)[1] and not list(folder.iterdir())


def test_worksheets_agree_with_their_key_and_do_not_give_it_away(homework, saved, tmp_path):
    (tmp_path / "class.csv").write_text("id\nB7\n=../b8\n")
    arguments = ["--class", str(tmp_path / "class.csv"), "--out", str(out := tmp_path / "out")]
    assert main(["worksheets", str(saved), *arguments, "--lang", "en"]) == 0
    assert sorted(it.name for it in out.iterdir()) == ["1_b7.pdf", "2_b8.pdf", "key.csv"]
    rows = table(out / "key.csv")
    assert [it["student"] for it in rows] == ["B7", "'=../b8"]
    for row, student in zip(rows, ("B7", "B8"), strict=True):
        assert float(row["Q6 (± 0.01)"]) == pytest.approx(lowest_rss(homework, student), 1e-5)
        document = pypdfium2.PdfDocument(out / row["file"])
        text = "".join(page.get_textpage().get_text_range() for page in document)
        document.close()
        assert "The lowest RSS?" in text and row["student"].lstrip("'") in text
        assert row["Q3 (± 8% of the plot)"] not in text and "meets a corner" not in text
