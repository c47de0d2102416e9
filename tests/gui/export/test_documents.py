"""The deck and the hand-out, read back from their PDF files."""

import pypdfium2
import pytest
from msgspec import structs

from core.data.shipped import Wine
from core.messages import InputError
from core.work import finish
from gui.export.dialog import ExportDialog
from gui.export.page_numbers import chosen_pages
from gui.export.printed_page import PrintChoices
from gui.export.sheets import A4, flowed, printing
from gui.export.subjects import lesson_subjects
from gui.lessons.lesson import Bilingual, Lesson, Move, Page
from gui.lessons.question import NumberQuestion
from gui.spec.cards import Table
from gui.worker.jobs import Jobs
from tests.gui.lab import scene_of, wait_until

WEIGHTS = scene_of("paths.weights", Wine(), lasso_lam=50, ridge_lam=50)
LESSON = Lesson(
    Bilingual("Mine"),
    (
        Page(None, Bilingual("Opening"), notes=Bilingual("Words with $x^2$ alone")),
        Page(
            WEIGHTS,
            Bilingual("Moving"),
            Bilingual("Before"),
            Bilingual("Press Space"),
            notes=Bilingual("Derivation"),
            moves=(Move(WEIGHTS.edited({"lasso_lam": 400}), caption=Bilingual("Afterwards")),),
        ),
        Page(
            scene_of("paths.grid", Wine()),
            Bilingual("Asking"),
            notes=Bilingual("Telling notes"),
            question=NumberQuestion(
                id="q", prompt=Bilingual("Guess"), value=8642, explanation=Bilingual("Because")
            ),
        ),
    ),
)


def texts(file):
    return [it.get_textpage().get_text_range() for it in pypdfium2.PdfDocument(file)]


def printed(name, lesson=LESSON):
    subject = next(it for it in lesson_subjects(lesson, "Mine", labelled=False) if it.name == name)
    return finish(subject.encode(PrintChoices(range(3)), "pdf", Jobs()))


def test_the_deck_has_a_slide_for_each_click():
    file = printed("Slides")
    assert {it.get_size() for it in pypdfium2.PdfDocument(file)} == {(960, 540)}
    words = ["Words with", "Before", "Afterwards", "Guess", "Because"]
    found = [[it for it in words if it in slide] for slide in texts(file)]
    assert found == [*([it] for it in words[:-1]), ["Guess", "Because"]]


@pytest.mark.parametrize("answers", [False, True])
def test_the_hand_out_has_notes_and_whole_tables_and_keeps_its_answers(answers):
    text = "".join(texts(printed("Hand-out with answers" if answers else "Hand-out of the lesson")))
    assert all(it in text for it in ("Words with", "Before", "Afterwards", "Derivation", "Guess"))
    assert ("Telling notes" in text) == answers
    assert ("8,642" in text, "Because" in text, "Press Space" in text) == (answers, answers, False)


def test_a_students_copy_prints_no_answers():
    copy = structs.replace(LESSON, students_copy=True)
    assert "Because" not in "".join(texts(printed("Slides", copy)))
    assert len(lesson_subjects(copy, "Mine", labelled=False)) == 2


def test_a_long_and_wide_table_is_printed_whole():
    cells = [[f"r{i}c{j}x" for j in range(25)] for i in range(90)]
    table = Table([f"h{j}" for j in range(25)], cells)
    text = "".join("".join(texts(finish(printing(flowed([table]), A4, "")))).split())
    assert [cell for row in cells for cell in row if cell not in text] == []


def test_pages_are_chosen_in_the_dialog(lab, tmp_path):
    lab.session.load(LESSON)
    lab.settle()
    lab.keys("Ctrl+E")
    dialog = lab.dialog(ExportDialog)
    assert dialog.what.currentText() == "Slides"  # a page of text has no picture to export
    dialog.pages.setText("9")
    assert "from 1 to 3" in dialog.preview.excuse
    dialog.pages.setText("2")
    wait_until(lambda: dialog.preview.figure)
    previewed = texts(
        finish(printing(iter([dialog.preview.figure]), dialog.preview.figure.size, ""))
    )
    lab.press("Save…")
    lab.choose_file(tmp_path / "deck.pdf")
    first, second = texts(tmp_path / "deck.pdf")
    assert [first] == previewed and "Afterwards" in second


@pytest.mark.parametrize(
    ("text", "pages"),
    [("", [1, 2, 3, 4, 5]), ("4-, 1", [4, 5, 1]), ("１〜２、５", [1, 2, 5]), ("2 - 3 2", [2, 3])],
)
def test_pages_as_people_type_them(text, pages):
    assert [it + 1 for it in chosen_pages(text, 5)] == pages


@pytest.mark.parametrize("text", ["0", "6", "3-2", "two", "1.5"])
def test_pages_that_are_not_there_are_named(text):
    with pytest.raises(InputError, match=text):
        chosen_pages(text, 5)
