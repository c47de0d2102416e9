import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QMenu, QPushButton

from core.data.split import split
from core.solvers import fit
from core.tables import read_table
from core.work import Progress
from gui.language import catalog
from gui.table_import import preview
from gui.table_import.choices import CODE_PAGES
from tests.gui.lab import LEFT, Lab, wait_until
from tests.gui.templates import ROOT, templates

FILES = ROOT / "tests/core/tables/files"
CITY_CRIME = ROOT.parent / "shared/data/test-only/city-crime.txt"


class Preview:
    """Drives the dialog through its widgets."""

    def __init__(self, lab, origin, *, settle=True):
        self.dialog = preview.TablePreview(lab.window.runner, origin, lab.window)
        self.choices, self.table, self.opened = self.dialog.choices, self.dialog.table, []
        self.dialog.opened.connect(lambda *what: self.opened.append(what))
        self.dialog.open()
        if settle:
            self.settle()

    def settle(self):
        wait_until(lambda: not self.dialog.is_reading)

    def pick(self, choice, text):
        box = getattr(self.choices, choice).box
        assert box.isVisible() and box.isEnabled()
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(box.findText(text), 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.settle()

    def use(self, column, text):
        header = self.table.horizontalHeader()
        at = QPoint(header.sectionViewportPosition(column) + 20, 10)
        QTest.mouseClick(header.viewport(), LEFT, pos=at)
        menu = next(menu for menu in self.table.findChildren(QMenu) if menu.isVisible())
        action = next(action for action in menu.actions() if action.text() == text)
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        self.settle()

    def press(self, text):
        buttons = self.dialog.findChildren(QPushButton)
        QTest.mouseClick(next(it for it in buttons if it.isVisible() and it.text() == text), LEFT)
        self.settle()

    def accept(self):
        QTest.mouseClick(self.dialog.open_button, LEFT)
        ((_, dataset),) = self.opened
        return dataset

    def row(self, row):
        model = self.table.model()
        return [model.index(row, column).data() for column in range(model.columnCount())]


@pytest.fixture
def japanese(qtbot, course):
    lab = Lab(course, "ja")
    yield lab
    lab.close()


def test_an_ordinary_file_needs_one_click(lab):
    shown = Preview(lab, FILES / "clean.csv")
    assert shown.dialog.summary.text() == "Predict price from 8 rows"
    assert shown.dialog.features.text() == "Features: 3, from area, age, distance"
    assert not shown.dialog.doubts.isVisible() and not shown.dialog.notes_button.isVisible()
    assert shown.accept().feature_names == ("area", "age", "distance")
    assert shown.opened[0][0] == "clean"


def test_return_opens_pasted_cells(lab):
    shown = Preview(lab, "a\tt\n1\t2\n2\t7\n4\t1\n")
    QTest.keyClick(shown.table, Qt.Key.Key_Return)
    assert [(title, data.y.tolist()) for title, data in shown.opened] == [
        ("Pasted cells", [2, 7, 1])
    ]


def test_numbers_show_as_understood_and_skipped_rows_say_why(lab):
    assert Preview(lab, FILES / "excel-german.csv").row(1) == ["52.5", "12", "0.435", "1210.5"]
    shown = Preview(lab, FILES / "title-units-and-total.csv")
    tags = [shown.table.shown.tag(row) for row in (0, 2, 3, 4, 12)]
    assert tags == ["title row", "header", "units", "", "summary"]
    assert shown.dialog.doubts.texts == ["Skipped as totals, averages or full marks: line 15."]
    assert not shown.dialog.notes.isVisible()
    shown.press("▸ Notes on the reading (3)")
    assert shown.dialog.notes.isVisible() and "titles" in shown.dialog.notes.toPlainText()


def test_a_stray_word_is_shown_and_can_count_as_missing(lab):
    shown = Preview(lab, FILES / "stray-word.csv")
    assert shown.dialog.problem.text() == "Column age, line 5: “eight” is not a number."
    assert shown.table.currentIndex().data() == "eight"
    assert not shown.dialog.open_button.isEnabled()
    shown.press("Treat as missing (1)")
    shown.press("Leave out the rows")
    assert len(shown.accept().y) == 7


def test_the_code_page_is_offered_where_it_fails(lab):
    shown = Preview(lab, FILES / "excel-japanese.csv")
    assert "not written in cp1252" in shown.table.placeholder.text()
    shown.pick("code_page", "Japanese (EUC-JP)")
    shown.press("Japanese (cp932)")
    assert shown.accept().target_name == "価格"


@pytest.mark.parametrize("code_page", CODE_PAGES)
def test_each_code_page_on_offer_reads_its_own_files(code_page, tmp_path):
    word = {"cp1251": "цена", "cp1253": "τιμή", "cp949": "가격"}.get(code_page, "Größe")
    word = "面積" if code_page[:3] in ("euc", "gb1", "big") or code_page == "cp932" else word
    (path := tmp_path / "table.csv").write_bytes(f"a,{word}\n1,2\n2,7\n4,1\n".encode(code_page))
    assert read_table(path, code_page=code_page).target_name == word


def test_in_japanese(japanese):
    assert Preview(japanese, FILES / "excel-japanese.csv").accept().target_name == "価格"
    problem = Preview(japanese, FILES / "stray-word.csv").dialog.problem.text()
    assert problem == "列「age」の5行目：「eight」は数値ではありません。"
    assert set(templates(ROOT / "core/tables", ROOT / "gui/tables")) <= set(catalog("ja"))


def test_a_sheet_without_a_table_can_be_left_again(lab):
    shown = Preview(lab, FILES / "workbook.xlsx")
    shown.pick("sheet", "Notes")
    assert not shown.dialog.open_button.isEnabled()
    shown.pick("sheet", "Data")
    shown.press("Leave out the rows")
    assert len(shown.accept().y) == 7


def test_separator_header_and_decimal_mark(lab):
    shown = Preview(lab, "10;25\n1.500;2\n2.250;7\n4.125;1\n")
    shown.pick("separator", "Comma")
    assert shown.row(1) == ["1.500;2"]
    shown.pick("separator", "Semicolon")
    shown.pick("header", "Line 1")
    shown.pick("decimal", "Comma: 1.234,5")
    data = shown.accept()
    assert (data.feature_names, data.X.tolist()) == (("10",), [[1500], [2250], [4125]])


def test_total_rows_can_be_kept(lab):
    shown = Preview(lab, "n,a,t\nx,1,2\ny,2,7\nz,4,1\nTotal,5,5\n")
    shown.press("Use as data")
    assert shown.accept().y.tolist() == [2, 7, 1, 5]


def test_roles_from_the_keyboard(lab):
    shown = Preview(lab, FILES / "clean.csv")
    QTest.keyClick(shown.table, Qt.Key.Key_Left)
    assert shown.choices.use.name.text() == "Use “distance” as"
    shown.pick("use", "Not used")
    assert shown.accept().feature_names == ("area", "age")


def test_cancel_stops_the_reading_and_keeps_the_scene(lab, monkeypatch):
    states = []

    def endless(*_):
        try:
            while True:
                yield Progress(0.5)
        finally:
            states.append("stopped")

    monkeypatch.setattr(preview, "read", endless)
    scene, shown = lab.session.scene, Preview(lab, "", settle=False)
    wait_until(shown.dialog.progress.isVisible)
    assert shown.dialog.progress.value() == 50
    QTest.mouseClick(shown.dialog.cancel_button, LEFT)
    wait_until(lambda: states)
    assert (shown.opened, lab.session.scene) == ([], scene)


@pytest.mark.parametrize("language", ["lab", "japanese"])
def test_long_names_and_many_notes_fit_the_screen(request, language):
    names = [f"最寄りの駅から物件までの所要時間 <b>&amp; {n}" * 5 for n in range(30)]
    rows = [[f"{row * row + n}{chr(0x4E00 + n)}" for n in range(30)] for row in range(5)]
    rows[0][3] = "?" + "とても長い言葉" * 30
    text = "\n".join("\t".join(row) for row in [[*names, "t"], *([*r, r[0][:-1]] for r in rows)])
    shown = Preview(request.getfixturevalue(language), text)
    shown.use(3, shown.choices.use.box.itemText(1))
    assert shown.dialog.problem.text()
    assert shown.dialog.width() <= 1280
    assert shown.dialog.height() <= 680


@pytest.mark.skipif(not CITY_CRIME.exists(), reason="the table has no licence to be shipped under")
def test_city_crime_gives_the_published_figures(lab, reference):
    shown, expected = Preview(lab, CITY_CRIME), reference["city_crime"]
    shown.pick("target", "V1")
    shown.use(1, "Not used")
    data = shown.accept()
    assert fit(data.X, data.y).weights == pytest.approx(expected["ols"], rel=1e-9)
    assert fit(data.X, data.y).weights.round(2).tolist() == expected["published_ols"]
    scaled = split(data, test_share=0, seed=0, standardise=True)
    lam = expected["lambda_that_matches_published_lasso_within_0.01"]
    lasso = fit(scaled.X, scaled.y, "lasso", lam)
    weights, _ = scaled.in_raw_units(lasso.weights, lasso.intercept)
    assert weights == pytest.approx(expected["published_lasso"], abs=0.01)
    assert np.count_nonzero(weights) == 3


def test_the_target_and_missing_numbers_are_asked_about_before_opening(lab):
    shown = Preview(lab, "t,a,b,who\n2,1,5,v\n7,,3,w\n1,4,8,x\n3,9,6,y\n5,2,1,z\n")
    assert shown.choices.target.box.currentIndex() == -1
    QTest.keyClick(shown.table, Qt.Key.Key_Return)
    shown.press("Predict t")
    assert shown.dialog.summary.text() == "Predict t from 4 of 5 rows"
    assert not shown.opened and not shown.dialog.open_button.isEnabled()
    shown.press("Fill with medians")
    assert shown.accept().X[:, 0].tolist() == [1, 3, 4, 9, 2]


def test_rows_are_struck_out_and_brought_back_by_mouse_and_keys(lab):
    shown = Preview(lab, FILES / "clean.csv")
    lines = shown.table.verticalHeader()
    for row in (1, 2, 1):
        QTest.mouseClick(lines.viewport(), LEFT, pos=QPoint(9, lines.sectionPosition(row) + 9))
        shown.settle()
    QTest.keyClick(shown.table, Qt.Key.Key_Down)
    QTest.keyClick(shown.table, Qt.Key.Key_Down)
    assert shown.choices.row_used.text() == "Use line 4"
    QTest.keyClick(shown.choices.row_used, Qt.Key.Key_Space)
    shown.settle()
    data = shown.accept()
    assert (data.y[:2].tolist(), data.left_out) == ([1210.5, 3105.25], 2)
