"""One sheet of a workbook as rows of text, written as a CSV file of it would be."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from core.messages import InputError, Message
from core.tables.cells import GLUE, Kind, form_of, shape_of
from core.tables.options import Options
from core.tables.sheet import MARGIN, Format, Row, Sheet, check_bytes, check_size
from core.tables.spreadsheets import Worksheet, ods_sheets, xls_sheets, xlsx_sheets
from core.work import Progress, Work, relay

ZIP, OLE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
MANIFEST = "META-INF/manifest.xml"  # which only an ods has
PASSWORD = Message("The workbook has a password. Save a copy without one.")


def is_workbook(data: bytes) -> bool:
    return data.startswith((ZIP, OLE))


def workbook_sheet(data: bytes, options: Options) -> Work[Sheet]:
    with _damage_in_words(data):
        sheets = yield from relay(_worksheets(data), 0, 0)
        if options.sheet is None:
            candidates = [sheet for sheet in sheets if sheet.is_visible] or sheets
        elif not (candidates := [sheet for sheet in sheets if sheet.name == options.sheet]):
            raise InputError("The workbook has no sheet named {name}.", name=options.sheet)
        best = candidates[0]
        for sheet in candidates[1:]:  # the first sheet, unless it is a mere cover
            if _numbers_near_top(sheet) > 2 * _numbers_near_top(best):
                best = sheet
            yield Progress(0)

        # Only the filled cells are kept, so a stray cell far away costs nothing.
        stored: list[tuple[int, list[int], str]] = []
        used: set[int] = set()
        for line, cells in best.rows():
            if cells:
                used.update(cells)
                stored.append((line, list(cells), GLUE.join(cells.values())))
                check_size(len(stored), len(used))
            yield Progress(len(stored) / (len(stored) + 10_000))
    columns = sorted(used.union(range(min(MARGIN, max(used, default=0)))))
    place = {column: index for index, column in enumerate(columns)}

    def rows() -> Iterator[Row]:
        merged = {(top, place[j]): bottom for top, j, bottom in best.merges if j in place}
        merging, last = {j for _, j in merged}, 0
        held: dict[int, tuple[int, str]] = {}
        for line, filled, texts in stored:
            yield from ((blank, []) for blank in range(last + 1, line)[:MARGIN])
            row, last = texts.split(GLUE), line
            if filled != columns:
                found = dict(zip(filled, row, strict=True))
                row = [found.get(column, "") for column in columns]
            for j in merging:  # a cell merged downwards holds for each of its rows
                if row[j]:
                    held[j] = merged.get((line, j), 0), row[j]
                elif j in held and line <= held[j][0]:
                    row[j] = held[j][1]
            yield line, row

    hidden = frozenset(place[j] for j in best.hidden_columns if j in used)
    names = tuple(sheet.name for sheet in sheets)
    format = Format(None, None, best.name, names, 0, frozenset(best.hidden_lines), hidden)
    yield Sheet(rows, lambda: (len(columns) for _ in stored), len(stored), format)


def _worksheets(data: bytes) -> Work[list[Worksheet]]:
    if data.startswith(OLE):
        yield xls_sheets(data)
        return
    archive = zipfile.ZipFile(io.BytesIO(data))  # which unpacks no more than the stated sizes
    check_bytes(sum(member.file_size for member in archive.infolist()))
    if MANIFEST in archive.namelist():
        if b"encryption-data" in archive.read(MANIFEST):
            raise InputError(PASSWORD.template)
        yield from ods_sheets(archive.open("content.xml"))
    else:
        yield xlsx_sheets(data)


@contextmanager
def _damage_in_words(data: bytes) -> Iterator[None]:
    try:
        yield
    except (InputError, MemoryError):
        raise
    except Exception as error:  # damage shows as errors of any kind
        if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in data:
            raise InputError(PASSWORD.template) from error
        raise InputError(
            "The file is damaged, or is not an xlsx, xls or ods workbook ({cause}).", cause=error
        ) from error


def _numbers_near_top(sheet: Worksheet) -> int:
    top = islice((cells for _, cells in sheet.rows() if cells), 50)
    texts = (text for cells in top for text in islice(cells.values(), 50))
    return sum(form_of(shape_of(text)).kind == Kind.NUMBER for text in texts)
