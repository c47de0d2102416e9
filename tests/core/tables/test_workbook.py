import datetime
import io
import zipfile

import openpyxl
import pytest

from core import limits

SPACES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text")
)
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
        if str(value).startswith("<"):
            return value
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
            f"<office:document-content {SPACES}><office:body><office:spreadsheet>"
            '<table:table table:name="S">'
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
    assert read == [["sold = FALSE", "t"], [0, 2], [1, 7], [0, 1]]


def test_a_cell_merged_downwards_holds_for_its_rows(table):
    def merge(book):
        book.active.merge_cells("A2:A3")
        book.active.merge_cells("A4:A5")

    content = xlsx([["town", "t"], ["X", 2], [None, 7], ["Y", 1], [None, 3]], merge)
    assert table(content) == [["town = Y", "t"], [0, 2], [0, 7], [1, 1], [1, 3]]


@pytest.mark.parametrize("span", [2, 4], ids=["LibreOffice", "pandas"])
def test_so_does_one_in_an_ods(table, span):
    def cell(value, rows=1):
        return (
            f'<table:table-cell table:number-rows-spanned="{rows}" office:value-type="float" '
            f'office:value="{value}"/>'
        )

    covered = "<table:covered-table-cell/>"
    rows = [cell(1, span) + cell(2), covered + cell(7, 2), cell(4) + covered, cell(5) + cell(3)]
    content = ods([["a", "t"], *(f"<table:table-row>{row}</table:table-row>" for row in rows)])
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


def test_a_small_file_with_a_vast_sheet_is_refused(reading):
    content = ods([repeated(9_000, 9_000, ' office:value-type="float" office:value="1"')])
    assert "25,000,000 cells" in str(reading(content).problem)


@pytest.mark.parametrize("place", [(1_000_000, 24), (5_000, 16_000), (2, 16_000), (900, 1)])
def test_a_far_stray_cell_costs_nothing(reading, table, place):
    content = xlsx(TABLE, lambda book: book.active.cell(*place, "x"))
    assert table(content) == TABLE
    assert reading(content).grid.kinds.size < 1_000


def test_hidden_rows_and_columns_are_left_out_and_can_be_brought_back(reading, table):
    rows = [["a", "t", "b"], [1, 2, 5], [8, 8, 3], [2, 7, 1], [4, 1, 1]]

    def hide(book):
        book.active.row_dimensions[3].hidden = book.active.column_dimensions["C"].hidden = True

    columns = (
        '<table:table-column table:number-columns-repeated="2"/>'
        '<table:table-column table:visibility="collapse"/>'
    )
    cells = "".join(ods_cell("float", f'value="{n}"', n) for n in rows[2])
    hidden = f'<table:table-row table:visibility="filter">{cells}</table:table-row>'
    for content in (xlsx(rows, hide), ods([columns, *rows[:2], hidden, *rows[3:]])):
        assert table(content) == [["a", "t"], [1, 2], [2, 7], [4, 1]]
        of_rows, of_columns = (it for it in reading(content).notes if "hidden" in str(it))
        lines, roles = of_rows.fixes[0].options.lines, of_columns.fixes[0].options.roles
        assert table(content, lines=lines, roles=roles, target=2) == rows


def ods_cell(kind, value, shown):
    return (
        f'<table:table-cell office:value-type="{kind}" office:{value}>'
        f"<text:p>{shown}</text:p></table:table-cell>"
    )


def test_percentages_and_durations_read_as_in_text(table):
    expected = [["share", "t"], [41.7, 1_255], [7, -90], [100, 93_784]]
    assert table("share,t\n41.7%,0:20:55\n7%,-0:01:30\n100%,26:03:04\n") == expected

    def formats(book):
        for share, time in book.active["A2:B4"]:
            share.number_format, time.number_format = "0%", "[h]:mm:ss"

    shares = [0.417, 0.07, 1]
    rows = [[share, row[1] / 86_400] for share, row in zip(shares, expected[1:], strict=True)]
    assert table(xlsx([expected[0], *rows], formats)) == expected
    rows = [
        [ods_cell("percentage", f'value="{share}"', ""), ods_cell("time", f'time-value="{t}"', "")]
        for share, t in zip(shares, ["PT00H20M55S", "-PT00H01M30S", "P1DT2H3M4S"], strict=True)
    ]
    assert table(ods([expected[0], *rows])) == expected


@pytest.mark.parametrize(
    ("number_format", "values"),
    [
        ('0.0" days"', [0.5, 0.25, 2]),
        ('0"%"', [0.5, 0.25, 2]),
        ("#,##0.00_);[Red](#,##0.00)", [0.5, 0.25, 2]),
        ("[$USD] 0.00E+00", [0.5, 0.25, 2]),
        ("[h]:mm", [720, 360, 2_880]),
        ("[mm]:ss", [43_200, 21_600, 172_800]),
    ],
)
def test_a_number_format_gives_the_unit(table, number_format, values):
    def apply(book):
        for cell in book.active["B"]:
            cell.number_format = number_format

    rows = table(xlsx([["a", "t"], [1, 0.5], [5, 0.25], [2, 2]], apply))[1:]
    assert [row[1] for row in rows] == values


@pytest.mark.parametrize("number_format", ["mmm", '[$-411]ggge"年"m"月"', "h:mm AM/PM", "00000"])
def test_a_number_format_tells_dates_and_codes(table, number_format):
    def apply(book):
        for cell in book.active["A"]:
            cell.number_format = number_format

    rows = [[first, *row] for first, row in zip(["x", 1_100, 2_200, 13_000], TABLE, strict=True)]
    assert table(xlsx(rows, apply)) == TABLE


def test_an_ods_error_is_not_its_stored_zero(table):
    assert table(ods([*TABLE, [5, ods_cell("float", 'value="0"', "#DIV/0!")]])) == TABLE


def test_a_formula_with_no_saved_result_is_named(reading):
    content = xlsx([["a", "t"], *([n, f"=A{n}*2"] for n in (2, 3, 4))])
    assert "Column t, line 2: the formula has no saved result" in str(reading(content).problem)


def test_a_password_is_named(reading):
    content = b"\xd0\xcf\x11\xe0" + bytes(600) + "EncryptedPackage".encode("utf-16-le")
    assert "password" in str(reading(content).problem)


def test_damaged_workbooks_and_other_archives(reading):
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<w/>")
    for content in (xlsx(TABLE)[:2_000], file.getvalue(), b"\xd0\xcf\x11\xe0" + bytes(600)):
        assert "damaged, or is not" in str(reading(content).problem)
