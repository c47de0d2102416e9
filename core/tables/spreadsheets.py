"""The cells of xlsx, xls and ods files. The libraries are imported late, to keep start-up quick."""

import datetime
import io
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import IO, Any
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser, iterparse

from core.tables.cells import STORED, UNSAVED
from core.tables.sheet import check_size
from core.work import Progress, Work

Rows = Iterator[tuple[int, dict[int, str]]]  # a line from 1, and its filled cells by column from 0

LITERAL = re.compile(r'"[^"]*"|[\\_*].')  # the parts of a number format that are only printed
XLSX, TRUE = "{http://schemas.openxmlformats.org/spreadsheetml/2006/main}", ("1", "true")
OFFICE, STYLE, TABLE, TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{name}:1.0}}"
    for name in ("office", "style", "table", "text")
)
EAST_ASIAN_FORMATS = dict.fromkeys([*range(27, 37), *range(50, 59)], "yyyy-mm-dd")
KIND, VALUE, PARAGRAPH = f"{OFFICE}value-type", f"{OFFICE}value", f"{TEXT}p"
REPEATS, SPAN = f"{TABLE}number-columns-repeated", f"{TABLE}number-rows-spanned"
ISO_DURATION = re.compile(r"(-?)P(?:(\d+)D)?T?(?:(\d+)H)?(?:(\d+)M)?(?:([\d.]+)S)?")


@dataclass(eq=False)
class Worksheet:
    """What is hidden and merged is known once all the rows have been read."""

    name: str
    is_visible: bool = True
    rows: Callable[[], Rows] = lambda: iter(())
    hidden_lines: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    merges: list[tuple[int, int, int]] = field(default_factory=list)  # top, column, bottom


def _text(value: object, number_format: str) -> str:
    """A value with all its digits, but in the unit that the sheet shows it in."""
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, (int, float)):
        if "%" in number_format and "%" in LITERAL.sub("", number_format):
            return f"{100 * value:.15g}%{STORED}"
        return repr(value).removesuffix(".0") + STORED
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(datetime.date.min, value) - datetime.datetime.min
    if isinstance(value, datetime.timedelta):
        minutes, seconds = divmod(round(abs(value.total_seconds()), 3), 60)
        text = f"{'-' * (value.days < 0)}{minutes // 60:.0f}:{minutes % 60:02.0f}"
        if "s" in number_format.lower():
            text += f":{seconds:06.3f}".removesuffix(".000")
        return f"{text} {'PM' if minutes >= 720 else 'AM'}" if "AM/PM" in number_format else text
    return str(value).replace("\0", "")


def xlsx_sheets(data: bytes) -> list[Worksheet]:
    """This drives openpyxl's parsers: its own sheets are slow, or drop what is hidden or merged."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.stylesheet import apply_stylesheet

    reader = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False)
    with warnings.catch_warnings(action="ignore"):  # of features that it could not save again
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        apply_stylesheet(reader.archive, reader.wb)
        parts = [(it, link) for it, link in reader.parser.find_sheets() if "chart" not in link.Type]
    sheets = [Worksheet(it.name, it.state in (None, "visible")) for it, _ in parts]
    for sheet, (_, link) in zip(sheets, parts, strict=True):
        sheet.rows = partial(_xlsx_rows, reader, link.target, sheet)
    return sheets


def _xlsx_rows(reader: Any, part: str, sheet: Worksheet) -> Rows:
    from openpyxl.styles.numbers import BUILTIN_FORMATS
    from openpyxl.utils import column_index_from_string, range_boundaries
    from openpyxl.worksheet._reader import WorkSheetParser

    book, strings = reader.wb, reader.shared_strings
    known = BUILTIN_FORMATS | EAST_ASIAN_FORMATS | dict(enumerate(book._number_formats, 164))
    formats = [known.get(style.numFmtId, "") for style in book._cell_styles]
    dates = {n for n, it in enumerate(formats) if it == "yyyy-mm-dd"} | set(book._date_formats)
    plain = {None, *(str(n) for n, it in enumerate(formats) if n not in dates and "%" not in it)}
    parser = WorkSheetParser(None, strings, True, book.epoch, dates, book._timedelta_formats)
    value_tag, text_tag = XLSX + "v", XLSX + "t"

    def text_of(cell: Element) -> str:
        """Most cells need no conversion, and are quicker read here than by the parser."""
        kind, value = cell.get("t", "n"), cell.findtext(value_tag)
        if value and kind == "n" and cell.get("s") in plain:
            return value + STORED
        if value and kind == "s":
            return str(strings[int(value)])
        if kind == "inlineStr" and len(cell) and (value := cell[-1].findtext(text_tag)):
            return value
        if (parsed := parser.parse_cell(cell))["value"] is not None:
            return _text(parsed["value"], formats[int(parsed["style_id"] or 0)])
        return UNSAVED * (kind != "str" and cell.find(XLSX + "f") is not None)

    builder, line = TreeBuilder(), 0
    root = builder.start("root", {})  # a handle on the tree while it grows
    xml, source = XMLParser(target=builder), reader.archive.open(part)
    for chunk in chain(iter(partial(source.read, 1 << 15), b""), [b""]):
        xml.feed(chunk)
        for rows in root.iterfind(f"*/{XLSX}sheetData"):
            whole = rows[:-1] if chunk else rows[:]
            del rows[: len(whole)]
            for row in whole:
                line, column, cells = int(row.get("r", line + 1)), 0, {}
                for cell in row:
                    letters = cell.get("r", "").rstrip("0123456789")
                    column = column_index_from_string(letters) if letters else column + 1
                    if len(cell) and (text := text_of(cell)):
                        cells[column - 1] = text
                if row.get("hidden") in TRUE:
                    sheet.hidden_lines.add(line)
                yield line, cells
    builder.end("root")
    xml.close()
    for span in (it.attrib for it in root.iter(XLSX + "col") if it.get("hidden") in TRUE):
        sheet.hidden_columns.update(range(int(span["min"]) - 1, min(int(span["max"]), 2**14)))
    merged = (range_boundaries(it.get("ref")) for it in root.iter(XLSX + "mergeCell"))
    sheet.merges = [(top, left - 1, bottom) for left, top, _, bottom in merged]


def xls_sheets(data: bytes) -> list[Worksheet]:
    import xlrd

    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    formats = [book.format_map[style.format_key].format_str or "" for style in book.xf_list]

    def text(value: Any, kind: int, number_format: str) -> str:
        if kind == xlrd.XL_CELL_DATE and re.search("[dy]", number_format, re.I):
            value = xlrd.xldate_as_datetime(value, book.datemode)
        elif kind == xlrd.XL_CELL_DATE:
            value = datetime.timedelta(days=value)
        elif kind in (xlrd.XL_CELL_BOOLEAN, xlrd.XL_CELL_ERROR):
            value = "#N/A" if kind == xlrd.XL_CELL_ERROR else bool(value)
        return _text(value, number_format)

    def rows(source: Any) -> Rows:
        for row in range(source.nrows):
            kinds, styles = source.row_types(row), source._cell_xf_indexes[row]
            cells = {
                j: value.replace("\0", "")
                if kinds[j] == xlrd.XL_CELL_TEXT
                else text(value, kinds[j], formats[styles[j]])
                for j, value in enumerate(source.row_values(row))
                if value != ""
            }
            yield row + 1, cells

    return [
        Worksheet(
            source.name,
            source.visibility == 0,
            partial(rows, source),
            {row + 1 for row, it in source.rowinfo_map.items() if it.hidden},
            {column for column, it in source.colinfo_map.items() if it.hidden},
            [(top + 1, left, bottom) for top, bottom, left, _ in source.merged_cells],
        )
        for source in book.sheets()
    ]


def ods_sheets(content: IO[bytes]) -> Work[list[Worksheet]]:
    """Libraries for ods either lay out every empty cell or drop what is hidden, so this is ours."""
    sheets, sheet, line, column = [], Worksheet(""), 1, 0
    rows: list[tuple[int, dict[int, str]]] = []
    style_tag, hidden_styles = f"{STYLE}style", set()
    row_tag, column_tag, sheet_tag = (f"{TABLE}table{it}" for it in ("-row", "-column", ""))
    for _, element in iterparse(content):
        if element.tag == row_tag:
            count = int(element.get(f"{TABLE}number-rows-repeated", 1))
            if cells := _ods_cells(element, line, sheet):
                check_size(len(rows) + count, len(cells))
                rows += [(line + n, cells) for n in range(count)]
                if element.get(f"{TABLE}visibility", "visible") != "visible":
                    sheet.hidden_lines.update(range(line, line + count))
            line += count
            element.clear()
            yield Progress(0)
        elif element.tag == column_tag:
            count = min(int(element.get(REPEATS, 1)), 2**14)
            if element.get(f"{TABLE}visibility", "visible") != "visible":
                sheet.hidden_columns.update(range(column, column + count))
            column += count
        elif element.tag == sheet_tag:
            sheet.name, sheet.rows = element.get(f"{TABLE}name", ""), rows.__iter__
            sheet.is_visible = element.get(f"{TABLE}style-name") not in hidden_styles
            sheets.append(sheet)
            sheet, line, column, rows = Worksheet(""), 1, 0, []
        elif element.tag == style_tag and element.find(f"*[@{TABLE}display='false']") is not None:
            hidden_styles.add(element.get(f"{STYLE}name"))
    yield sheets


def _ods_cells(row: Element, line: int, sheet: Worksheet) -> dict[int, str]:
    cells: dict[int, str] = {}
    column = 0
    for cell in row:
        count = int(cell.get(REPEATS, 1))
        if (text := _ods_text(cell)) and count == 1:
            cells[column] = text
        elif text:
            check_size(0, len(cells) + count)
            cells.update(dict.fromkeys(range(column, column + count), text))
        if span := cell.get(SPAN):
            sheet.merges.append((line, column, line + int(span) - 1))
        column += count
    return cells


def _ods_text(cell: Element) -> str:
    kind, value = cell.get(KIND), cell.get(VALUE)
    if value and kind == "float" and value != "0":  # an error is stored as 0
        return value + STORED
    if kind == "string" and len(cell) == 1 and not len(cell[0]):
        return cell[0].text or ""
    for space in cell.iter(f"{TEXT}s"):
        space.text = " "
    shown = "\n".join("".join(part.itertext()) for part in cell.findall(PARAGRAPH))
    if value == "0" and shown.startswith(("#", "Err:")):
        return "#N/A"
    if value:
        return _text(float(value), "%") if kind == "percentage" else value + STORED
    span = ISO_DURATION.fullmatch(cell.get(f"{OFFICE}time-value", ""))
    if span and not shown.endswith("M"):  # 3:10 PM is no duration
        days, hours, minutes, seconds = (float(part or 0) for part in span.groups()[1:])
        time = datetime.timedelta(days, seconds, hours=hours, minutes=minutes)
        is_hours_and_minutes = shown.count(":") == 1 and shown.endswith(f":{minutes:02.0f}")
        return _text(
            -time if span[1] else time, "" if is_hours_and_minutes and not seconds else "s"
        )
    if truth := cell.get(f"{OFFICE}boolean-value"):
        return truth.upper()
    unsaved = UNSAVED * (kind is None and f"{TABLE}formula" in cell.attrib)
    return cell.get(f"{OFFICE}date-value") or cell.get(f"{OFFICE}string-value") or shown or unsaved
