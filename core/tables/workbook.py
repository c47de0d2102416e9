"""Rows of cells from an xlsx, xls or ods workbook."""

import io
import re
import zipfile
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from datetime import timedelta
from itertools import islice
from typing import TYPE_CHECKING, TypeAlias

from core.messages import InputError
from core.tables.cells import STORED, Kind, form_of, shape_of
from core.tables.options import Options
from core.tables.sheet import Format, Row, Sheet, check_bytes, check_size, reach_of
from core.work import Progress, Work

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
CHUNK = 1 << 17
XLSX_CELL = re.compile(rb'<c r="([A-Z]{1,3})(\d{1,9})"[^>]*(?<!/)>')  # one with a value
ODS_TAG = re.compile(rb"<table:(?:covered-)?table(-row|-cell|)( [^>]*|/?)>")
ODS_REPEATS = re.compile(rb'-repeated="(\d{1,12})"')
ODS_SPAN = re.compile(rb'-rows-spanned="(\d{1,12})"')

Merges: TypeAlias = list[tuple[tuple[int, int], tuple[int, int]]]  # (top, left), (bottom, right)


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLE))


def workbook_sheet(data: bytes, options: Options) -> Work[Sheet]:
    import python_calamine as calamine

    with _damage_in_words():
        ods_merges = (yield from _check_unpacked(data)) if data.startswith(ZIP) else []
        book = calamine.load_workbook(io.BytesIO(data))
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    names = tuple(sheet.name for sheet in sheets)
    visible = [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
    if options.sheet is not None and options.sheet not in names:
        raise InputError("The workbook has no sheet named {name}.", name=options.sheet)

    best, most = None, -1
    for name in [options.sheet] if options.sheet else visible or names:
        with _damage_in_words():
            cells = book.get_sheet_by_name(name, load_merged_cells=not ods_merges)
        numbers = _numbers_near_top(cells)
        if numbers > 2 * most:  # the first sheet, unless it is a mere cover
            best, most = cells, numbers
        yield Progress(1)
    if best is None:
        raise InputError("The file is empty.")
    # calamine knows of no merged cells in ods.
    of_sheet = dict(zip(book.sheet_names, ods_merges, strict=False))
    merges = of_sheet.get(best.name, []) if ods_merges else best.merged_cell_ranges
    yield Sheet(
        rows=lambda: _rows(best, merges),
        reaches=lambda: (reach_of(cells) for _, cells in _rows(best, merges)),
        lines=best.height,
        format=Format(sheet=best.name, sheets=names),
    )


@contextmanager
def _damage_in_words() -> Iterator[None]:
    from python_calamine import PasswordError

    try:
        yield
    except PasswordError as error:
        raise InputError("The workbook has a password. Save a copy without one.") from error
    except (InputError, MemoryError, GeneratorExit, KeyboardInterrupt):
        raise
    except BaseException as error:  # damage shows as errors of any kind, even as a Rust panic
        raise InputError(
            "The file is damaged, or is not an xlsx, xls or ods workbook ({cause}).", cause=error
        ) from error


def _numbers_near_top(cells: "CalamineSheet") -> int:
    top = islice((row for _, row in _rows(cells, []) if any(row)), 50)
    return sum(form_of(shape_of(cell)).kind == Kind.NUMBER for row in top for cell in row[:50])


def _rows(cells: "CalamineSheet", merges: Merges) -> Iterator[Row]:
    if cells.start is None:
        return
    # A cell merged downwards holds for each of its rows.
    tall: dict[int, list[tuple[int, int]]] = {}
    for (top, left), (bottom, _) in merges:
        if bottom > top and 0 <= left - cells.start[1] < cells.width:
            tall.setdefault(top, []).append((left - cells.start[1], bottom))
    held: list[tuple[int, int, str]] = []
    for index, values in enumerate(cells.iter_rows()):
        is_blank = values.count("") == len(values)  # as are most rows above a far, stray cell
        row = [""] * len(values) if is_blank else [_text(value) for value in values]
        # pandas overstates how far an ods cell spans, so a cell's own value ends the span.
        held = [(j, bottom, text) for j, bottom, text in held if bottom >= index and not row[j]]
        for column, _, text in held:
            row[column] = text
        held += [(column, bottom, row[column]) for column, bottom in tall.get(index, ())]
        yield index + 1, row


def _text(value: object) -> str:
    if isinstance(value, bool):
        return str(value).upper()
    if isinstance(value, int | float):
        return repr(value).removesuffix(".0") + STORED
    if isinstance(value, timedelta):
        minutes, seconds = divmod(round(value.total_seconds()), 60)
        return f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
    return str(value).replace("\0", "")


def _check_unpacked(data: bytes) -> Generator[Progress, None, list[Merges]]:
    """Refuse a small file that stands for a huge one, since calamine lays out every cell.

    Returns the merged cells of each sheet, if the file is an ods.
    """
    merges: list[Merges] = []
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        size, done = sum(member.file_size for member in archive.infolist()), 0
        check_bytes(size)
        for member in archive.infolist():
            extent = _Extent()
            with archive.open(member) as part:  # fails if the part outgrows its stated size
                while chunk := part.read(CHUNK):
                    extent.widen(chunk)
                    done += len(chunk)
                    yield Progress(done / size)
            if member.filename == "content.xml":
                merges = extent.merges
    return merges


class _Extent:
    """How far the cells with values reach in one part of a workbook, and what an ods merges."""

    def __init__(self) -> None:
        self.rows = self.columns = 0
        self.merges: list[Merges] = []
        self._row = self._column = 0
        self._rest = b""  # the start of a tag that the last chunk cut

    def widen(self, chunk: bytes) -> None:
        end = chunk.rfind(b">") + 1
        xml, self._rest = self._rest + chunk[:end], chunk[end:]
        if found := XLSX_CELL.findall(xml):
            letters = max({letters for letters, _ in found}, key=lambda name: (len(name), name))
            column = sum((letter - 64) * 26**place for place, letter in enumerate(letters[::-1]))
            self._reach(int(found[-1][1]), column)
        for tag, attributes in ODS_TAG.findall(xml):
            repeats = int(stated[1]) if (stated := ODS_REPEATS.search(attributes)) else 1
            if tag == b"-cell":
                if span := ODS_SPAN.search(attributes):
                    top, bottom = self._row - 1, self._row + int(span[1]) - 2
                    self.merges[-1].append(((top, self._column), (bottom, self._column)))
                self._column += repeats
                if b"value-type" in attributes:
                    self._reach(self._row, self._column)
            elif tag == b"-row":
                self._row, self._column = self._row + repeats, 0
            else:
                self._row = self.rows = self.columns = 0
                self.merges.append([])

    def _reach(self, row: int, column: int) -> None:
        if row > self.rows or column > self.columns:
            self.rows, self.columns = max(self.rows, row), max(self.columns, column)
            check_size(self.rows, self.columns)
