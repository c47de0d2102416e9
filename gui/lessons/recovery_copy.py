"""A window's recovery copy on disk: a folder with its state, its tables and a lock."""

import json
import shutil
import uuid
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec import Raw, Struct, structs
from PySide6.QtCore import QLockFile

from core.messages import InputError
from core.work import Progress, Work, finish, relay
from gui.files import saving
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.lesson_file import lesson_text, parsing
from gui.lessons.row_labels import own_tables
from gui.lessons.session import State
from gui.lessons.stored_table import StoredTable, reading_table, table_text


class Origin(Struct):
    """How the lesson stands to its file. The fields are those of LessonFiles."""

    path: str | None
    stamp: int | None
    unsaved: bool
    labelled: dict[str, bool] = msgspec.field(default_factory=dict)


class _Record(Struct):
    lesson: Any
    scene: Any  # as a lesson of one page
    page: int
    origin: Origin
    click: int = 0
    text_alone: bool = False


class RecoveryCopy:
    def __init__(self, folder: Path) -> None:
        self._folder, self._record = folder, folder / "state.json"
        self._lock = QLockFile(str(folder / "lock"))

    @classmethod
    def fresh(cls, home: Path) -> Self:
        return cls(home / uuid.uuid4().hex)

    @classmethod
    def left_by_a_crash(cls, home: Path) -> Self | None:
        """Take over the most urgent copy that no window is using."""
        for folder in _abandoned(home):
            if not any(folder.glob("*.json")):  # its window died before its first record
                shutil.rmtree(folder, ignore_errors=True)
            elif (folder / "state.json").exists():
                # A full disk has no room for a lock. Under a new name, the folder still has
                # only one window that writes to it or deletes it.
                with suppress(OSError):
                    folder = folder.rename(home / uuid.uuid4().hex)
                copy = cls(folder)
                copy._lock.tryLock(0)
                return copy
        return None

    def release(self) -> None:
        """Leave the copy for the next window that starts."""
        self._lock.unlock()

    def delete(self) -> None:
        with suppress(OSError):
            self._record.unlink()  # first, so that no other window finds half a copy
        self.release()
        shutil.rmtree(self._folder, ignore_errors=True)

    def writing(self, state: State, origin: Origin) -> Work[Path]:
        """Tables are large and never change, so each is written once, to a file of its own."""
        self._folder.mkdir(parents=True, exist_ok=True)
        if not self._lock.isLocked():
            self._lock.tryLock(0)
        sources = own_tables([*state.lesson.scenes, state.scene])
        tables = {self._folder / f"{it.table.digest}.table": it.table for it in sources}
        for file, table in tables.items():
            if not file.exists():
                pieces = []
                for piece in table_text(table.dataset):
                    pieces.append(piece)
                    yield Progress(0.0)
                yield from relay(saving(file, *pieces))
        record = {
            "lesson": _text(state.lesson),
            "scene": _text(Lesson(pages=(Page(state.scene, Bilingual(), picture=state.picture),))),
            "page": state.page,
            "click": state.click,
            "text_alone": state.text_alone,
            # Unlike msgspec, json can write a file name that is not UTF-8.
            "origin": Raw(json.dumps(structs.asdict(origin), separators=(",", ":"))),
        }
        yield from saving(self._record, msgspec.json.encode(record))
        for file in set(self._folder.glob("*.table")) - set(tables):
            file.unlink()

    def reading(self) -> Work[tuple[State, Origin]]:
        """A damaged copy is set aside. One that only cannot be read now is left as it is."""
        try:
            record = msgspec.convert(json.loads(self._record.read_bytes()), _Record)
            tables = {}
            for file in self._folder.glob("*.table"):
                stored = msgspec.json.decode(file.read_bytes(), type=StoredTable)
                tables[file.stem] = yield from relay(reading_table(file.stem, stored))
            lesson = yield from relay(parsing(msgspec.json.encode(record.lesson), tables), 1)
            current = yield from relay(parsing(msgspec.json.encode(record.scene), tables), 1)
        except (ValueError, msgspec.MsgspecError) as error:
            kept = self._record.rename(self._folder / "unreadable.json")
            raise InputError(
                "The last state could not be read, and is kept in {name}", name=kept
            ) from error
        page = max(0, min(record.page, len(lesson.pages) - 1))
        scene, picture = current.scenes[0], current.pages[0].picture
        yield State(scene, lesson, page, record.click, picture, record.text_alone), record.origin


def _abandoned(home: Path) -> Iterator[Path]:
    """The system says whether a lock is held. What its file says may be lost or out of date."""
    for folder in sorted(home.glob("*/"), key=_urgency, reverse=True):
        lock = folder / "lock"
        if not lock.exists() or QLockFile(str(lock)).removeStaleLockFile():
            yield folder


def _urgency(folder: Path) -> tuple[bool, float]:
    """Of several crashed windows, one with unsaved work comes back first, and then the latest."""
    record = folder / "state.json"
    try:
        return b'"unsaved":true' in record.read_bytes(), record.stat().st_mtime
    except OSError:
        return False, 0.0


@lru_cache(maxsize=2)  # the lesson seldom changes, and a long one would cost a frame each time
def _text(lesson: Lesson) -> Raw:
    return Raw(b"".join(finish(lesson_text(lesson, with_tables=False))))
