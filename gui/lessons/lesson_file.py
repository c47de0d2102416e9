"""The lesson file: JSON, checked against the same declarations that the controls come from."""

import re
from collections.abc import Mapping
from functools import reduce
from itertools import pairwise
from operator import or_
from pathlib import Path
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct, structs

from assets import ROOT
from core import limits
from core.data.catalog import SOURCES
from core.data.opened import Content, Opened, OpenedWords
from core.messages import InputError
from core.work import Progress, Work, finish, relay
from gui.lessons.json_errors import cause_of
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.moves import Stored, difference, moved
from gui.lessons.row_labels import own_tables
from gui.lessons.stored_table import StoredTable, reading_table, table_text
from gui.spec.scene import Data, Scene, Seed, TestShare
from gui.tabs import VIEWS

FORMAT = 1
SUFFIX = ".lesson"
MOST_PAGES = 1000
MOST_CLICKS = 1000
MOST_MOVES = 50

_ANY_SOURCE: Any = reduce(or_, (*SOURCES, Opened, OpenedWords))


class _Version(Struct):
    format: Annotated[int, Meta(ge=1)]


class _File(_Version, forbid_unknown_fields=True):
    pages: Annotated[list[Any], Meta(max_length=MOST_PAGES)]
    title: Bilingual = Bilingual()
    tables: dict[str, StoredTable] = msgspec.field(default_factory=dict)


class _Data(Struct, forbid_unknown_fields=True):
    source: dict[str, Any]
    test_share: TestShare | None = None  # by default the data set's own
    seed: Seed = 0
    standardise: bool | None = None
    classify: bool = False  # format 1 knew only the squared error


class _Page(Struct, forbid_unknown_fields=True, kw_only=True):
    chapter: Bilingual = Bilingual()
    title: Bilingual
    caption: Bilingual = Bilingual()
    task: Bilingual = Bilingual()
    answer: str = ""
    clicks: Annotated[int, Meta(ge=0, le=MOST_CLICKS)] = 0
    stride: Annotated[int, Meta(ge=1, le=limits.STEPS)] = 1
    view: str
    data: _Data
    settings: dict[str, Any] = msgspec.field(default_factory=dict)
    moves: Annotated[tuple[dict[str, Any], ...], Meta(max_length=MOST_MOVES)] = ()


_AS_THEY_ARE = [name for name in Page.__struct_fields__ if name not in ("scene", "moves")]


def course() -> Lesson:
    """The built-in course: the lesson files in assets/course, a chapter each."""
    chapters = [finish(opening(file)) for file in sorted((ROOT / "course").glob(f"*{SUFFIX}"))]
    pages = [structs.replace(page, chapter=it.title) for it in chapters for page in it.pages]
    return Lesson(Bilingual("The course", "コース"), tuple(pages))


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
    yield Lesson(file.title, _pages(file.pages, tables))


def lesson_text(lesson: Lesson, *, with_tables: bool = True) -> Work[list[bytes]]:
    """The file, in pieces. Refuses what could not be opened again."""
    tables = [it.table for it in own_tables(lesson.scenes)]
    head = {"format": FORMAT, "title": lesson.title, "pages": list(map(_stored, lesson.pages))}
    text = msgspec.json.format(msgspec.json.encode(head))
    _pages(_decoded(text).pages, {it.digest: it for it in tables})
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


def _stored(page: Page) -> dict[str, object]:
    moves = [difference(*pair) for pair in pairwise((page.scene, *page.moves))]
    return (
        {name: getattr(page, name) for name in _AS_THEY_ARE}
        | _builtins(page.scene)
        | {"moves": moves}
    )


def _builtins(scene: Scene) -> Stored:
    stored: Stored = msgspec.json.decode(msgspec.json.encode(scene, enc_hook=lambda it: it.digest))
    return stored


def _pages(stored: list[Any], tables: Mapping[str, Content]) -> tuple[Page, ...]:
    pages = []
    for number, each in enumerate(stored, 1):
        try:
            pages.append(_page(msgspec.convert(each, _Page), tables))
        except (msgspec.ValidationError, InputError) as error:
            cause = error.message if isinstance(error, InputError) else cause_of(error)
            raise InputError(
                "Scene {number} of the lesson cannot be read: {cause}", number=number, cause=cause
            ) from error
    return tuple(pages)


def _page(stored: _Page, tables: Mapping[str, Content]) -> Page:
    if stored.view not in VIEWS:
        raise InputError("There is no view called “{name}”.", name=stored.view)
    if stored.answer and stored.answer not in VIEWS[stored.view].answers:
        raise InputError("Its view has no answer called “{name}”.", name=stored.answer)
    scenes = [_scene(stored.view, stored.data, stored.settings, tables)]
    for move in stored.moves:
        after = moved(_builtins(scenes[-1]), move)
        data = msgspec.convert(after["data"], _Data)
        scenes.append(_scene(stored.view, data, after["settings"], tables))
        if not scenes[-1].data.source.is_like(scenes[0].data.source):
            raise InputError("A move cannot change to another data set.")
    plain = {name: getattr(stored, name) for name in _AS_THEY_ARE}
    return Page(scenes[0], moves=tuple(scenes[1:]), **plain)


def _scene(view: str, data: _Data, settings: object, tables: Mapping[str, Content]) -> Scene:
    def find_table(_: type, digest: object) -> Content:
        if not isinstance(digest, str) or digest not in tables:
            raise ValueError(f"The file has no table {digest!r}")
        return tables[digest]

    source = msgspec.convert(data.source, _ANY_SOURCE, dec_hook=find_table)
    given = {name: it for name, it in structs.asdict(data).items() if it is not None}
    whole = structs.replace(Data.of(source), **given | {"source": source})
    return Scene(whole, view, msgspec.convert(settings, VIEWS[view].settings))
