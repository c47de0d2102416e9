"""What worksheets and marking share: the pages to set, and answers as a spreadsheet's cells."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from core.messages import InputError
from core.work import Work, relay
from gui.export.spreadsheet import spreadsheet
from gui.files import saving
from gui.lessons.asking import Key
from gui.lessons.lesson import Lesson, Page
from gui.spec.cards import Card, Text


class Report(NamedTuple):
    """What was done for a class."""

    students: int
    files: Sequence[Path]  # that were written
    notes: Sequence[str]  # on what was passed over


def question_pages(lesson: Lesson) -> list[Page]:
    if lesson.students_copy:
        raise InputError("This is a students' copy, which has no answers. Use the lesson itself.")
    if not lesson.questions:
        raise InputError("This lesson has no questions.")
    return [page for page in lesson.pages if page.question]


def right_cell(key: Key) -> float | str:
    return key.text if key.value is None else float(f"{key.value:.6g}")


def saving_table(path: Path, header: Sequence[str], rows: Sequence[Sequence[object]]) -> Work[Path]:
    def columns() -> Mapping[str, Sequence[object]]:
        return {name: [row[index] for row in rows] for index, name in enumerate(header)}

    content = yield from relay(spreadsheet(Card("", "", Text([]), columns=columns)), 1, 1)
    yield (yield from relay(saving(path, content), 1, 1))
