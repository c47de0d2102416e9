"""Keeps the window's state on disk, so that it comes back after a crash.

Each window has a folder with a lock file. A folder whose lock can be taken was left by a crash.
"""

import shutil
import uuid
from functools import lru_cache
from pathlib import Path

import msgspec
from msgspec import Raw, Struct
from PySide6.QtCore import QLockFile, QObject, QStandardPaths, QTimer, Signal

from core.work import Progress, Work, finish, relay
from gui.files import saving
from gui.language import tr
from gui.scenes.lesson import Lesson, Page, Words
from gui.scenes.lesson_file import lesson_text, parsing, tables_of
from gui.scenes.stored_table import StoredTable, reading_table, table_text
from gui.session import Session, State
from gui.solving.runner import Runner
from gui.troubles import explain
from gui.window.lesson_files import LessonFiles

DELAY = 1000  # milliseconds between a change and its record


class _Origin(Struct):
    path: str | None
    stamp: int | None
    unsaved: bool


class _Record(Struct):
    lesson: Raw
    scene: Raw  # as a lesson of one page
    page: int
    origin: _Origin


class Recovery(QObject):
    said = Signal(str)
    ready = Signal()  # there was nothing to restore, or it is restored

    def __init__(self, session: Session, runner: Runner, files: LessonFiles) -> None:
        super().__init__(files)
        self._session, self._runner, self._files = session, runner, files
        place = QStandardPaths.StandardLocation.AppLocalDataLocation
        self._home = Path(QStandardPaths.writableLocation(place)) / "recovery"
        self._folder = self._home / uuid.uuid4().hex
        self._lock: QLockFile | None = None
        self._busy = self._warned = False
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self._record)

    def begin(self) -> None:
        for record in sorted(self._home.glob("*/state.json"), key=_urgency, reverse=True):
            if self._take(record.parent):
                self._runner.start(
                    _reading(self._folder), on_done=self._restore, on_error=self._set_aside
                )
                return
        self._watch()

    def end(self) -> None:
        """After a clean close, once the worker has stopped."""
        self._timer.stop()
        if self._lock:
            self._lock.unlock()
            shutil.rmtree(self._folder, ignore_errors=True)

    def _take(self, folder: Path) -> bool:
        lock = QLockFile(str(folder / "lock"))
        lock.setStaleLockTime(0)  # stale only if its process is gone
        if lock.tryLock(0):
            self._lock, self._folder = lock, folder
        return lock.isLocked()

    def _watch(self) -> None:
        self._session.changed.connect(self._changed)
        self._files.changed.connect(self._changed)
        self.ready.emit()

    def _restore(self, found: tuple[State, _Record]) -> None:
        state, record = found
        origin, files = record.origin, self._files
        files.path, files.stamp = Path(origin.path) if origin.path else None, origin.stamp
        files.saved = None if origin.unsaved else state.lesson
        self._session.load(state.lesson, state.page, state.scene)
        self.said.emit(tr("Lasso Lab did not close properly. Your last state is back."))
        self._watch()

    def _set_aside(self, error: Exception) -> None:
        record = self._folder / "state.json"
        kept = record.rename(record.with_name("unreadable.json"))
        self._lock, self._folder = None, self._home / uuid.uuid4().hex
        self.said.emit(tr("The last state could not be read, and is kept in {name}", name=kept))
        self._watch()

    def _changed(self) -> None:
        if not self._timer.isActive():
            self._timer.start()

    def _record(self) -> None:
        if self._busy or self._session.dragging:
            self._timer.start()
            return
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            self._failed(error)
            return
        self._busy = bool(self._lock) or self._take(self._folder)
        files = self._files
        origin = _Origin(str(files.path) if files.path else None, files.stamp, files.unsaved)
        work = _writing(self._folder, self._session.state, origin)
        self._runner.start(work, on_done=self._recorded, on_error=self._failed)

    def _recorded(self, _: object) -> None:
        self._busy = False

    def _failed(self, error: Exception) -> None:
        self._busy = False
        if not self._warned:
            self._warned = True
            self.said.emit(tr("No copy can be kept against a crash. {cause}", cause=explain(error)))


def _urgency(record: Path) -> tuple[bool, float]:
    """Of several crashed windows, one with unsaved work comes back first, and then the latest."""
    try:
        return b'"unsaved":true' in record.read_bytes(), record.stat().st_mtime
    except OSError:
        return False, 0.0


def _writing(folder: Path, state: State, origin: _Origin) -> Work[Path]:
    """Tables are large and never change, so each is written once, to a file of its own."""
    lessons = state.lesson, Lesson(pages=(Page(state.scene, Words()),))
    tables = {folder / f"{it.digest}.table": it for each in lessons for it in tables_of(each)}
    for file, table in tables.items():
        if not file.exists():
            pieces = []
            for piece in table_text(table.dataset):
                pieces.append(piece)
                yield Progress(0.0)
            yield from relay(saving(file, *pieces))
    record = _Record(_text(lessons[0]), _text(lessons[1]), state.page, origin)
    yield from saving(folder / "state.json", msgspec.json.encode(record))
    for file in set(folder.glob("*.table")) - set(tables):
        file.unlink()


@lru_cache(maxsize=2)  # the lesson seldom changes, and a long one would cost a frame each time
def _text(lesson: Lesson) -> Raw:
    return Raw(b"".join(finish(lesson_text(lesson, with_tables=False))))


def _reading(folder: Path) -> Work[tuple[State, _Record]]:
    record = msgspec.json.decode((folder / "state.json").read_bytes(), type=_Record)
    tables = {}
    for file in folder.glob("*.table"):
        stored = msgspec.json.decode(file.read_bytes(), type=StoredTable)
        tables[file.stem] = yield from relay(reading_table(file.stem, stored))
    lesson = yield from relay(parsing(bytes(record.lesson), tables))
    current = yield from relay(parsing(bytes(record.scene), tables))
    page = max(0, min(record.page, len(lesson.pages) - 1))
    yield State(current.pages[0].scene, lesson, page), record
