import datetime
import io
import zipfile

import openpyxl
import pytest

from core import limits
from core.tables import workbook

TABLE = [["a", "t"], [1.234, 2], [2.125, 7], [4, 1e-12]]


def xlsx(rows, change=lambda book: None):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def ods(rows):
    """Rows are lists of values, or XML."""

    def cell(value):
        kind = '"string"' if isinstance(value, str) else f'"float" office:value="{value}"'
        text = f"<text:p>{value}</text:p>"
        return f"<table:table-cell office:value-type={kind}>{text}</table:table-cell>"

    def row(values):
        return f"<table:table-row>{''.join(map(cell, values))}</table:table-row>"

    body = "".join(values if isinstance(values, str) else row(values) for values in rows)
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr(
            "content.xml",
            '<office:document-content><office:body><office:spreadsheet><table:table table:name="S">'
            f"{body}</table:table></office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def repeated(rows, columns, value=""):
    return (
        f'<table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell table:number-columns-repeated="{columns}"{value}/></table:table-row>'
    )


def test_xlsx_and_ods_whatever_the_file_is_called(table):
    assert table(xlsx(TABLE)) == TABLE
    assert table(ods([*TABLE, repeated(1_048_000, 16_384)])) == TABLE


def test_xls(table, request):
    content = (request.path.with_name("files") / "old.xls").read_bytes()
    assert table(content) == [["面積", "t"], *TABLE[1:]]


def test_stored_numbers_ignore_the_decimal_mark(table):
    assert table(xlsx([*TABLE, ["1,5", "1.234,5"]])) == [*TABLE, [1.5, 1234.5]]


def test_dates_truth_values_and_errors(table):
    day = datetime.datetime(2024, 1, 5, 10, 30)
    rows = [[day, True, 2], [day, False, 7], [day, True, "#DIV/0!"], [day.date(), True, 1]]
    read = table(xlsx([["when", "sold", "t"], *rows]))
    assert read == [["sold = TRUE", "t"], [1, 2], [0, 7], [1, 1]]


def test_a_cell_merged_downwards_holds_for_its_rows(table):
    def merge(book):
        book.active.merge_cells("A2:A3")
        book.active.merge_cells("A4:A5")

    content = xlsx([["town", "t"], ["X", 2], [None, 7], ["Y", 1], [None, 3]], merge)
    assert table(content) == [["town = Y", "t"], [0, 2], [0, 7], [1, 1], [1, 3]]


@pytest.mark.parametrize("span", [2, 4], ids=["LibreOffice", "pandas"])
@pytest.mark.parametrize("chunk", [100, workbook.CHUNK])
def test_so_does_one_in_an_ods(table, monkeypatch, span, chunk):
    def cell(value, rows=1):
        return (
            f'<table:table-cell table:number-rows-spanned="{rows}" office:value-type="float" '
            f'office:value="{value}"/>'
        )

    covered = "<table:covered-table-cell/>"
    rows = [cell(1, span) + cell(2), covered + cell(7, 2), cell(4) + covered, cell(5) + cell(3)]
    content = ods([["a", "t"], *(f"<table:table-row>{row}</table:table-row>" for row in rows)])
    monkeypatch.setattr(workbook, "CHUNK", chunk)
    assert table(content)[1:] == [[1, 2], [1, 7], [4, 7], [5, 3]]


def test_the_sheet_is_found_or_chosen(reading, table):
    def add(book):
        book.create_sheet("Cover", 0).append(["Year", 2024])
        book.create_sheet("Empty")
        for name in ("Hidden", "More"):
            sheet = book.create_sheet(name, 0 if name == "Hidden" else None)
            for row in [["b", "u"], [1, 2], [3, 5], [4, 4], [9, 1]]:
                sheet.append(row)
        book["Hidden"].sheet_state = "hidden"
        book.active = 2

    content = xlsx(TABLE, add)
    assert table(content) == TABLE
    assert table(content, sheet="More")[0] == ["b", "u"]
    assert "More" in reading(content, sheet="Empty").format.sheets
    assert "no sheet named Lost" in str(reading(content, sheet="Lost").problem)


def test_the_place_is_the_sheets_own_row(reading):
    content = xlsx([[], [], *([None, *row] for row in [*TABLE, ["oops", 3]])])
    assert "Column a, line 7: “oops”" in str(reading(content).problem)


def test_a_workbook_that_unpacks_past_the_limit(reading, monkeypatch):
    content = xlsx(TABLE * 500)
    monkeypatch.setattr(limits, "FILE_BYTES", 2 * len(content))
    assert "after unpacking" in str(reading(content).problem)


@pytest.mark.parametrize(
    "content",
    [
        xlsx(TABLE, lambda book: book.active.cell(5_000, 16_000, 1)),
        ods([repeated(9_000, 9_000, ' office:value-type="float" office:value="1"')]),
    ],
    ids=["xlsx", "ods"],
)
def test_a_small_file_with_a_vast_sheet_is_never_loaded(reading, monkeypatch, content):
    monkeypatch.delattr("python_calamine.load_workbook")
    assert "25,000,000 cells" in str(reading(content).problem)


def test_damaged_workbooks_and_other_archives(reading):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    for content in (xlsx(TABLE)[:2_000], file.getvalue(), b"\xd0\xcf\x11\xe0" + bytes(600)):
        assert "damaged, or is not" in str(reading(content).problem)
