"""A table's own test rows and folds reach every view and the lesson file; its roles can change."""

import msgspec
import numpy as np
import pytest
from PySide6.QtWidgets import QApplication, QLabel
from sklearn.linear_model import Ridge
from sklearn.model_selection import PredefinedSplit, cross_val_score

from core.data.opened import hashing, opened
from core.data.split import split
from core.models import RIDGE
from core.selection.task import ScoringRule
from core.studies.regularization.study import FitOptions, studying
from core.tables import Options, Role, read
from core.work import finish
from gui.lessons.stored_table import StoredTable, reading_table, table_text
from gui.spec.controls import Field, Note
from gui.table_import.preview import TablePreview
from gui.table_import.stored import as_table
from gui.tabs import VIEWS
from tests.gui.lab import scene_of, wait_until

VALUES = np.random.RandomState(0).normal(size=(40, 4)).round(3)
IS_TEST, FOLDS = np.arange(40) % 5 == 0, np.arange(40) // 14


def cells(name="train", marks=("T", "F")):
    rows = zip(VALUES.tolist(), IS_TEST.tolist(), FOLDS, strict=True)
    lines = [
        f"p{n},{marks[is_test]},{fold + 1},{'yes' if row[0] > 0 else 'no'},{str(row)[1:-1]}"
        for n, (row, is_test, fold) in enumerate(rows)
    ]
    return "\n".join([f"who,{name},fold,sold,a,b,c,t", *lines, f"q,{marks[0]},1,no,,1,1,1"])


def dataset(content=None, **options):
    return finish(read(content or cells(), Options(**options))).dataset


def digest(data):
    return finish(hashing(data)).digest


@pytest.mark.parametrize(
    ("name", "marks", "roles"),
    [
        ("train", ("T", "F"), {}),
        ("is_train", ("1", "0"), {}),
        ("set", ("train", "test"), {}),
        ("区分", ("訓練", "テスト"), {}),
        ("test", ("0", "1"), {1: Role.TEST}),
        ("site", ("Oslo", "Rome"), {1: Role.TEST}),
    ],
)
def test_a_column_marks_the_test_rows_whatever_the_share_and_seed(name, marks, roles):
    data = dataset(cells(name, marks), roles=roles)
    assert data.feature_names[1:] == ("a", "b", "c")
    rows = split(data, 0.5, 7, standardise=False)
    assert rows.y_test.tolist() == VALUES[IS_TEST, 3].tolist()
    assert rows.folds(10).tolist() == FOLDS[~IS_TEST].tolist()
    assert ScoringRule(5).fold_numbers(rows).tolist() == FOLDS[~IS_TEST].tolist()


def test_gaps_are_filled_from_the_training_rows():
    assert dataset(fill=True).X[-1, 1] == np.median(VALUES[~IS_TEST, 0])


def test_a_study_validates_on_the_given_folds():
    rows = split(dataset(), 0.25, 0, standardise=False)
    ours = finish(
        finish(studying(rows, FitOptions())).cross_validating(RIDGE, np.array([1e-9]), 10)
    )
    folds = PredefinedSplit(FOLDS[~IS_TEST])
    theirs = cross_val_score(Ridge(0), rows.X, rows.y, cv=folds, scoring="neg_mean_squared_error")
    assert ours.mean[0] == pytest.approx(-theirs.mean())


@pytest.mark.parametrize("view", VIEWS)
def test_no_view_offers_another_split(view, solved):
    screen = solved(scene_of(view, opened("given", finish(hashing(dataset())))))
    assert not screen.failure
    assert not {it.key for it in screen.controls if isinstance(it, Field)} & {
        "folds",
        "data.test_share",
    }
    assert Note("The test rows are given by the table.") in screen.controls


@pytest.mark.parametrize("target", ["t", "sold"])
def test_a_lesson_keeps_all_of_it_and_its_columns_read_back_the_same(target):
    data = dataset(target=target)
    stored = msgspec.json.decode(b"".join(table_text(data)), type=StoredTable)
    back = finish(reading_table(digest(data), stored)).dataset
    assert (back.is_test.tolist(), back.folds.tolist()) == (IS_TEST.tolist(), FOLDS.tolist())
    assert (back.left_out, back.class_names) == (1, ("no", "yes") if target == "sold" else None)
    assert digest(finish(read(*as_table(back))).dataset) == digest(data)


def choose_target(lab, name):
    preview = lab.dialog(TablePreview)
    wait_until(lambda: not preview.is_reading)
    box = preview.choices.target.box
    box.activated.emit(box.findText(name))
    wait_until(lambda: not preview.is_reading)
    preview.open_button.click()
    wait_until(lambda: getattr(lab.session.scene.data.source.load(), "target_name", "") == name)
    lab.settle()


def test_the_target_can_be_changed_after_opening(lab):
    QApplication.clipboard().setText(cells())
    lab.menu("Paste a table…")
    choose_target(lab, "t")
    assert "40 rows × 4 · 1 left out" in [it.text() for it in lab.window.findChildren(QLabel)]
    lab.session.edit({"data.seed": 3})
    lab.menu("Change the target or columns…")
    choose_target(lab, "sold")
    data = lab.session.scene.data
    assert (data.seed, data.source.load().feature_names) == (3, ("a", "b", "c", "t"))


def test_so_can_that_of_a_table_from_a_lesson(lab):
    lab.show("dataset.table", opened("given", finish(hashing(dataset()))))
    lab.menu("Change the target or columns…")
    choose_target(lab, "a")
    data = lab.screen.split
    assert data.y_test.tolist() == VALUES[IS_TEST, 0].tolist()
    assert (data.names[1:], data.dataset.row_labels[0]) == (("b", "c", "t"), "p0")
