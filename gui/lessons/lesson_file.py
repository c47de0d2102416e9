"""The lesson file: JSON that holds a lesson's pages, and the tables that they use."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, structs

from assets import ROOT
from core import limits
from core.data.opened import Content
from core.messages import InputError
from core.work import Progress, Work, finish, relay
from gui.lessons.format_1 import read_old_page
from gui.lessons.json_errors import cause_of
from gui.lessons.lesson import Bilingual, Lesson, Page, Route
from gui.lessons.row_labels import own_tables
from gui.lessons.stored_page import page_fields, read_page
from gui.lessons.stored_table import StoredTable, reading_table, table_text

FORMAT = 2
SUFFIX = ".lesson"
MOST_PAGES = 1000
MOST_ROUTES = 20


class _Version(Struct):
    format: Annotated[int, Meta(ge=1)]


class _Route(Struct, forbid_unknown_fields=True):
    title: Bilingual
    chapters: tuple[Bilingual | str, ...] = ()
    optional: tuple[Bilingual | str, ...] = ()

    def among(self, chapters: Mapping[str, Bilingual]) -> Route:
        """A chapter may be given by a name that `chapters` has for it."""

        def found(names: Sequence[Bilingual | str]) -> tuple[Bilingual, ...]:
            return tuple(
                chapters.get(it, Bilingual(it)) if isinstance(it, str) else it for it in names
            )

        return Route(self.title, found(self.chapters), found(self.optional))


class _File(_Version, forbid_unknown_fields=True):
    pages: Annotated[list[Any], Meta(max_length=MOST_PAGES)]
    title: Bilingual = Bilingual()
    id: Annotated[str, Meta(max_length=64)] = ""
    homework: bool = False
    students_copy: bool = False
    routes: Annotated[tuple[_Route, ...], Meta(max_length=MOST_ROUTES)] = ()
    tables: dict[str, StoredTable] = msgspec.field(default_factory=dict)


def course() -> Lesson:
    """The built-in course: the lesson files in assets/course, a chapter each, and their routes."""
    folder = ROOT / "course"
    chapters = {file.stem: finish(opening(file)) for file in sorted(folder.glob(f"*{SUFFIX}"))}
    pages = [structs.replace(p, chapter=it.title) for it in chapters.values() for p in it.pages]
    titles = {stem: it.title for stem, it in chapters.items()}
    stored = msgspec.json.decode((folder / "routes.json").read_bytes(), type=list[_Route])
    routes = tuple(it.among(titles) for it in stored)
    return Lesson(Bilingual("The course", "コース"), tuple(pages), routes, id="course")


def opening(path: Path) -> Work[Lesson]:
    if path.stat().st_size > limits.FILE_BYTES:
        raise _too_large()
    try:
        text = path.read_text("utf-8-sig").encode()
    except UnicodeDecodeError as error:
        raise InputError("This is not a lesson file: it is not UTF-8 text.") from error
    yield from parsing(text, {})


def parsing(text: bytes, known: Mapping[str, Content]) -> Work[Lesson]:
    """`known` supplies tables that the text names but does not hold."""
    file = _decoded(text)
    tables = dict(known)
    for digest, stored in file.tables.items():
        tables[digest] = yield from relay(reading_table(digest, stored))
    pages = _pages(file, tables)
    chapters = {name: it.chapter for it in pages for name in (it.chapter.en, it.chapter.ja)}
    routes = tuple(it.among(chapters) for it in file.routes)
    yield Lesson(file.title, pages, routes, file.id, file.homework, file.students_copy)


def lesson_text(lesson: Lesson, *, with_tables: bool = True) -> Work[list[bytes]]:
    """The file, in pieces. Refuses what could not be opened again."""
    tables = [it.table for it in own_tables(lesson.scenes)]
    head: dict[str, Any] = {"format": FORMAT} | structs.asdict(lesson)
    head["pages"] = list(map(page_fields, head.pop("pages")))
    text = msgspec.json.format(msgspec.json.encode(head))
    _pages(_decoded(text), {it.digest: it for it in tables})
    pieces, size = (
        [text.removesuffix(b"\n}"), b',\n  "tables": {'],
        len(text) + 100 * len(tables) + 100,
    )
    cells = sum(it.dataset.X.size + len(it.dataset.y) for it in tables)
    for number, table in enumerate(tables if with_tables else ()):
        pieces.append(f'{"," if number else ""}\n    "{table.digest}": '.encode())
        for piece in table_text(table.dataset):
            pieces.append(piece)
            if (size := size + len(piece)) > limits.FILE_BYTES:
                raise _too_large()
            yield Progress(min(1.0, size / (10 * cells)))
    yield [*pieces, b"}\n}\n"]


def _too_large() -> InputError:
    return InputError("A lesson file may hold at most {most} MB.", most=limits.FILE_BYTES // 10**6)


def _decoded(text: bytes) -> _File:
    try:
        version = msgspec.json.decode(text, type=_Version).format
        if version > FORMAT:
            raise InputError(
                "This lesson is in format {format}, from a newer Lasso Lab. This one reads up to "
                "format {known}. Please update it.",
                format=version,
                known=FORMAT,
            )
        return msgspec.json.decode(text, type=_File)
    except (msgspec.ValidationError, RecursionError) as error:
        cause = cause_of(error)
        raise InputError("This is not a valid lesson file: {cause}", cause=cause) from error
    except msgspec.DecodeError as error:
        place = re.search(r"\(byte (\d+)\)", str(error))
        raise InputError(
            "The lesson file is damaged or mistyped at line {line}: {cause}",
            line=text.count(b"\n", 0, int(place[1]) if place else None) + 1,
            cause=cause_of(error),
        ) from error


def _pages(file: _File, tables: Mapping[str, Content]) -> tuple[Page, ...]:
    read = read_old_page if file.format == 1 else read_page
    pages, ids = [], set()
    for number, fields in enumerate(file.pages, 1):
        try:
            pages.append(page := read(fields, tables))
            if page.question and page.question.id in ids:
                raise InputError("An earlier question has the id “{name}”.", name=page.question.id)
            ids.add(page.question and page.question.id)
        except (msgspec.ValidationError, InputError) as error:
            cause = error.message if isinstance(error, InputError) else cause_of(error)
            raise InputError(
                "Scene {number} of the lesson cannot be read: {cause}", number=number, cause=cause
            ) from error
    return tuple(pages)
