"""A class list: the student numbers in the first column of any table."""

import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from core.messages import InputError, Message
from core.tables import CodePageError, Options
from core.tables.sheet import Row, Sheet, check_bytes
from core.tables.text import text_sheet
from core.tables.workbook import is_workbook, workbook_sheet
from core.work import Work, relay
from gui.lessons.own_data import student_number

MOST_STUDENTS = 2000
SPARE_LINES = 100  # for titles and headers

_NUMBER = re.compile(r"[A-Z]{0,4}\d[A-Z\d]*")
_HEADER = re.compile(r"(?i)\b(students?|id|no|number|names?|e?-?mail)\b|student|番号|氏名|名前")
_ROUNDED = re.compile(r"\d[.,]\d+E\+\d+", re.IGNORECASE)


class ClassList(NamedTuple):
    students: list[str]  # as they are written there
    notes: list[Message]  # on the lines that were passed over


def reading_class(path: Path) -> Work[ClassList]:
    check_bytes(path.stat().st_size)
    if is_workbook(data := path.read_bytes()):
        rows = _rows((yield from relay(workbook_sheet(data, Options()))))
    else:
        try:
            rows = _text_rows(data, "cp932") if data else []
        except CodePageError:  # only the first column matters, so there is no need to ask
            rows = _text_rows(data, "cp1252")
    first = _first_student(rows)
    notes = [
        Message("Line {line}, “{text}”, is a heading.", line=n, text=it[0])
        for n, it in rows[:first]
    ]
    students: dict[str, str] = {}
    for line, (text, *_) in rows[first:]:
        if _ROUNDED.fullmatch(text):
            raise InputError(
                "Line {line} has “{text}”: a spreadsheet has rounded this student number. "
                "Format the column as text, and save the list again.",
                line=line,
                text=text,
            )
        if not (student := student_number(text)):
            notes.append(Message("Line {line} has no student number.", line=line))
        elif student in students:
            notes.append(Message("Line {line} repeats student {text}.", line=line, text=text))
        else:
            students[student] = text
    if len(students) > MOST_STUDENTS:
        raise _too_many()
    if not students:
        raise InputError("The first column of “{name}” has no student numbers.", name=path.name)
    yield ClassList(list(students.values()), notes)


def _too_many() -> InputError:
    return InputError("A class list may have at most {most:,} students.", most=MOST_STUDENTS)


def _text_rows(data: bytes, code_page: str) -> list[Row]:
    """Spaces separate columns only if that leaves every line a number of its own."""
    sheet = text_sheet(data, Options(code_page))
    rows = _rows(sheet)
    whole = {cells[0] for _, cells in rows[1:] if len(cells) > 1}
    if sheet.format.separator == " " and len(whole) < max(len(rows) - 1, 2):
        return _rows(text_sheet(data, Options(code_page, separator=",")))
    return rows


def _rows(sheet: Sheet) -> list[Row]:
    """The lines that are filled and in sight, from the first column that any of them uses."""
    stripped = ((line, [cell.strip() for cell in cells]) for line, cells in sheet.rows())
    filled = (it for it in stripped if any(it[1]) and it[0] not in sheet.format.hidden_lines)
    rows = list(islice(filled, MOST_STUDENTS + SPARE_LINES))
    if next(filled, None):
        raise _too_many()
    margin = min((list(map(bool, cells)).index(True) for _, cells in rows), default=0)
    return [(line, cells[margin:]) for line, cells in rows]


def _first_student(rows: list[Row]) -> int:
    """In a list of numbers, whatever comes before the first number is a heading."""
    numbered = [bool(_NUMBER.fullmatch(student_number(cells[0]))) for _, cells in rows]
    if any(numbered) and 2 * sum(numbered) >= len(rows) - 2:
        return numbered.index(True)
    return int(bool(rows and _HEADER.search(rows[0][1][0])))
