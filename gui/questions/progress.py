"""What a student has done, kept on disk apart from the lesson.

Each change is made to the file as it is at that moment, under a lock, so two windows lose
nothing of each other's.
"""

import hashlib
import shutil
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec import structs
from PySide6.QtCore import QLockFile, QObject, Signal

from core.messages import InputError
from core.work import finish
from gui.errors import explain
from gui.files import saving
from gui.language import tr
from gui.lessons.lesson import Lesson, Page
from gui.lessons.own_data import student_number
from gui.questions.answers import FORMAT, SUFFIX, Answer, Answers, Bookmark, encoded, read_answers

Change = Callable[[Answers], Answers]


def page_name(page: Page) -> str:
    """It stays the same when pages are added or put in another order."""
    return f"{page.chapter.en or page.chapter.ja}/{page.title.en or page.title.ja}"


class Progress(QObject):
    changed = Signal()
    student_changed = Signal()
    said = Signal(str)

    def __init__(self, lesson: Lesson, parent: QObject) -> None:
        super().__init__(parent)
        self.folder: Path | None = None  # without one, nothing outlives the window
        self.student = ""  # as it was typed
        self._lesson = lesson
        self._unwritten: dict[str, list[Change]] = {}  # by file, for as long as writing fails
        self.record = self._read()

    def open(self, lesson: Lesson) -> None:
        if lesson is not self._lesson:
            self._lesson = lesson
            self.record = self._read()

    def set_student(self, student: str) -> None:
        self.student = student.strip()
        self.reload()
        self.student_changed.emit()

    def reload(self) -> None:
        """Take in what another window has written."""
        if (record := self._read()) != self.record:
            self.record = record
            self.changed.emit()

    def answer(self, page: Page) -> Answer:
        return self.record.answers.get(page.question.id, Answer()) if page.question else Answer()

    def is_done(self, page: Page) -> bool:
        """Its question has been answered or, if it has none, it was followed to its end."""
        if page.question:
            return bool(self.answer(page).given or self.answer(page).closed)
        return page_name(page) in self.record.seen

    def keep(self, page: Page, answer: Answer) -> None:
        assert page.question
        entry = {page.question.id: answer}
        self._change(lambda it: structs.replace(it, answers=it.answers | entry))

    def mark_place(self, bookmark: Bookmark, *, seen: bool) -> None:
        """`seen` means that the page has been followed to its end."""

        def marked(record: Answers) -> Answers:
            names = dict.fromkeys(record.seen + (bookmark.name,) * seen)
            return structs.replace(record, bookmark=bookmark, seen=tuple(names))

        if marked(self.record) != self.record:
            self._change(marked)

    def clear(self) -> None:
        """Forget every lesson's answers, and the student's number."""
        if self.folder and self.folder.exists():
            shutil.rmtree(self.folder)
        self._unwritten, self.student = {}, ""
        self.record = self._read()
        self.changed.emit()

    @property
    def _student(self) -> str:
        return self.student if self._lesson.homework else ""

    @property
    def _name(self) -> str:
        owner = f"{self._lesson.identity}\n{student_number(self._student)}"
        return hashlib.sha256(owner.encode()).hexdigest()[:20] + SUFFIX

    def _read(self) -> Answers:
        lesson = self._lesson
        record = Answers(FORMAT, lesson.identity)
        if self.folder:
            path = self.folder / self._name
            with suppress(OSError):
                try:
                    record = read_answers(path)
                except InputError:  # it is kept, in case someone can mend it
                    path.replace(path.with_suffix(".unreadable"))
        for change in self._unwritten.get(self._name, ()):
            record = change(record)
        return structs.replace(record, title=str(lesson.title), student=self._student)

    def _change(self, change: Change) -> None:
        self._unwritten.setdefault(self._name, []).append(change)
        self.record = change(self.record)
        if self.folder:
            try:
                self._write(self.folder)
            except (InputError, OSError) as error:
                self.said.emit(tr("Your answers cannot be kept. {cause}", cause=explain(error)))
        self.changed.emit()

    def _write(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        lock = QLockFile(str(folder / "lock"))
        lock.tryLock(1000)  # a window that hangs must not stop this one from saving
        try:
            self.record = self._read()
            finish(saving(folder / self._name, encoded(self.record)))
            del self._unwritten[self._name]
        finally:
            lock.unlock()
