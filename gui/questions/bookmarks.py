"""Keeps the student's place in each lesson, and reopens the lesson that was open last."""

import json
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct
from PySide6.QtCore import QObject, QTimer

from core.messages import InputError
from core.work import finish
from gui.files import saving
from gui.lessons.saving import LessonFiles
from gui.lessons.session import Session
from gui.questions.answers import Bookmark
from gui.questions.progress import Progress, page_name
from gui.stage.clicker import Clicker

DELAY = 600  # milliseconds on a page before it counts as seen


class _Last(Struct, frozen=True):
    path: str = ""  # of the lesson; empty for the built-in course
    student: str = ""


class Bookmarks(QObject):
    def __init__(
        self, session: Session, files: LessonFiles, progress: Progress, clicker: Clicker
    ) -> None:
        super().__init__(progress)
        self._session, self._files, self._progress, self._clicker = (
            session,
            files,
            progress,
            clicker,
        )
        self._first = session.lesson
        self._last = _Last()
        self._rest = QTimer(self, singleShot=True, interval=DELAY)
        self._rest.timeout.connect(self.record)
        session.changed.connect(self._rest.start)
        progress.student_changed.connect(self._rest.start)
        files.changed.connect(self._go_to_bookmark)

    def keep_in(self, folder: Path) -> None:
        """From now on, progress outlives the window."""
        self._progress.folder = folder
        with suppress(OSError, ValueError, msgspec.MsgspecError):
            self._last = msgspec.convert(json.loads((folder / "last.json").read_bytes()), _Last)
        self._progress.set_student(self._last.student)

    def reopen(self) -> None:
        """Unless a crash's work has come back, go to where the student left off."""
        if self._session.lesson is not self._first:
            return
        if self._last.path and Path(self._last.path).is_file():
            self._files.open(Path(self._last.path))
        else:
            self._go_to_bookmark()

    def record(self) -> None:
        """A lecture leaves no trace."""
        state, page, progress = self._session.state, self._session.page, self._progress
        if self._clicker.presenting or self._session.dragging:
            return
        if page:
            seen = state.click >= page.clicks and not page.question
            progress.mark_place(Bookmark(state.page, page_name(page), state.click), seen=seen)
        last = _Last(str(self._files.path or ""), progress.student)
        if progress.folder and (last != self._last or not (progress.folder / "last.json").exists()):
            # Unlike msgspec, json can write a file name that is not UTF-8.
            text = json.dumps(msgspec.structs.asdict(last)).encode()
            with suppress(InputError):  # the answers say so, if they cannot be kept either
                finish(saving(progress.folder / "last.json", text))
                self._last = last

    def _go_to_bookmark(self) -> None:
        """In a lesson that has just been opened."""
        session, bookmark = self._session, self._progress.record.bookmark
        self._rest.start()
        if (
            not (bookmark and self._progress.folder)
            or session.history.count()
            or session.state.page
        ):
            return
        pages = session.lesson.pages
        named = [index for index, page in enumerate(pages) if page_name(page) == bookmark.name]
        if named:
            index = min(named, key=lambda it: abs(it - bookmark.page))
            click = min(bookmark.click, self._clicker.last_click(pages[index]))
            session.show(session.state.turned_to(index, click))
