"""The cells of xlsx, xls and ods files. The libraries are imported late, to keep start-up quick."""

import io
import re
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from functools import partial
from itertools import chain
from typing import IO, Any
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser, fromstring, iterparse

from core.tables.cells import STORED, UNSAVED
from core.tables.sheet import check_size
from core.work import Progress, Work

Rows = Iterator[tuple[int, dict[int, str]]]  # a line from 1, and its filled cells by column from 0

LITERAL = re.compile(
    r'"[^"]*"|[\\_*].|\[(?![hms]+\])[^]]*\]|(?i:general|standard)'
)  # no format codes
STYLES, ERROR = "xl/styles.xml", "#N/A"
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


def _plain(value: float) -> str:
    return repr(value).removesuffix(".0") + STORED


def _percent(value: float) -> str:
    return f"{100 * value:.15g}%{STORED}"


def _duration(seconds: float, shows_seconds: bool) -> str:
    minutes, rest = divmod(round(abs(seconds), 3), 60)
    text = f"{'-' * (seconds < 0)}{minutes // 60:.0f}:{minutes % 60:02.0f}"
    return f"{text}:{rest:06.3f}".removesuffix(".000") if shows_seconds else text


def _number_writer(number_format: str, epoch: datetime) -> Callable[[float], str] | None:
    """What writes a number with all its digits, in the unit that Excel shows. None if plain."""
    codes = LITERAL.sub("", number_format.split(";")[0]).lower()
    if "%" in codes:
        return _percent
    if re.search("[dy]|am/pm|^[^hs]*m[^hs]*$", codes):  # a lone m is a month
        return lambda days: str(epoch + timedelta(days)) if abs(days) < 5e5 else ERROR
    if re.search("[hs]", codes):
        return lambda days: _duration(86_400 * days, "s" in codes)
    if re.fullmatch("00+", codes):  # a code such as 02000
        return lambda value: f"{value:0{len(codes)}.15g}"
    return None


def xlsx_sheets(data: bytes) -> list[Worksheet]:
    """openpyxl reads all but the cells: its sheets are slow, or drop what is hidden or merged."""
    from openpyxl.reader.excel import ExcelReader
    from openpyxl.styles.numbers import BUILTIN_FORMATS
    from openpyxl.styles.stylesheet import Stylesheet

    reader, formats = ExcelReader(io.BytesIO(data), read_only=True, keep_links=False), [""]
    with warnings.catch_warnings(action="ignore"):  # of features that it could not save again
        reader.read_manifest()
        reader.read_strings()
        reader.read_workbook()
        parts = [(it, link) for it, link in reader.parser.find_sheets() if "chart" not in link.Type]
        if STYLES in reader.valid_files:
            styles = Stylesheet.from_tree(fromstring(reader.archive.read(STYLES)))
            known = BUILTIN_FORMATS | EAST_ASIAN_FORMATS | styles.custom_formats
            formats = [known.get(style.numFmtId, "") for style in styles.cellXfs.xf] or formats
    sheets = [Worksheet(it.name, it.state in (None, "visible")) for it, _ in parts]
    for sheet, (_, link) in zip(sheets, parts, strict=True):
        sheet.rows = partial(_xlsx_rows, reader, link.target, formats, sheet)
    return sheets


def _xlsx_rows(reader: Any, part: str, formats: list[str], sheet: Worksheet) -> Rows:
    from openpyxl.utils import column_index_from_string, range_boundaries

    strings, value_tag = reader.shared_strings, XLSX + "v"
    writers = {str(n): _number_writer(it, reader.wb.epoch) for n, it in enumerate(formats)}

    def text_of(cell: Element) -> str:
        kind, value = cell.get("t", "n"), cell.findtext(value_tag)
        if kind == "inlineStr":  # whose rPh parts hold furigana, and not the text
            runs = (run for text in cell for run in text if run.tag != XLSX + "rPh")
            return "".join(text for run in runs for text in run.itertext())
        if not value:
            return UNSAVED * (kind != "str" and cell.find(XLSX + "f") is not None)
        if kind == "n":
            write = writers.get(cell.get("s", "0"))
            return write(float(value)) if write else value + STORED
        if kind == "s":
            return str(strings[int(value)])
        return str(value == "1").upper() if kind == "b" else ERROR if kind == "e" else value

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
    epoch = datetime(1904, 1, 1) if book.datemode else datetime(1899, 12, 30)
    formats = (book.format_map[style.format_key] for style in book.xf_list)
    writers = [
        _number_writer(it.format_str or EAST_ASIAN_FORMATS.get(it.format_key, ""), epoch) or _plain
        for it in formats
    ]

    def rows(source: Any) -> Rows:
        for row in range(source.nrows):
            cells = {}
            for j, kind in enumerate(source.row_types(row)):
                value = source.cell_value(row, j)
                if kind == xlrd.XL_CELL_TEXT and value:
                    cells[j] = value.replace("\0", "")
                elif kind in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
                    cells[j] = writers[source.cell_xf_index(row, j)](value)
                elif kind in (xlrd.XL_CELL_BOOLEAN, xlrd.XL_CELL_ERROR):
                    cells[j] = ERROR if kind == xlrd.XL_CELL_ERROR else str(bool(value)).upper()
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
        return ERROR
    if value:
        return _percent(float(value)) if kind == "percentage" else value + STORED
    span = ISO_DURATION.fullmatch(cell.get(f"{OFFICE}time-value", ""))
    if span and not shown.endswith("M"):  # 3:10 PM is no duration
        days, hours, minutes, seconds = (float(part or 0) for part in span.groups()[1:])
        total = timedelta(days, seconds, hours=hours, minutes=minutes).total_seconds()
        ends_in_minutes = shown.count(":") == 1 and shown.endswith(f":{minutes:02.0f}")
        return _duration(-total if span[1] else total, bool(seconds) or not ends_in_minutes)
    if truth := cell.get(f"{OFFICE}boolean-value"):
        return truth.upper()
    unsaved = UNSAVED * (kind is None and f"{TABLE}formula" in cell.attrib)
    return cell.get(f"{OFFICE}date-value") or cell.get(f"{OFFICE}string-value") or shown or unsaved
