"""The lesson's file: new, open and save, without ever losing unsaved work."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from core.work import Work, relay
from gui.files import file_stem, saving
from gui.language import tr
from gui.scenes.lesson import Lesson
from gui.scenes.lesson_file import SUFFIX, course, lesson_text, opening
from gui.session import Session
from gui.solving.runner import Runner
from gui.window.dialogs import Waiting, ask_for_file, confirm, message_box
from gui.window.preferences import Preferences

Then = Callable[[], object]


class LessonFiles(QObject):
    said = Signal(str)
    changed = Signal()

    def __init__(
        self, window: QWidget, session: Session, runner: Runner, preferences: Preferences
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._runner = window, session, runner
        self._preferences = preferences
        self.path: Path | None = None
        self.stamp: int | None = None  # when the file was written, as last seen
        self.saved: Lesson | None = session.lesson

    @property
    def unsaved(self) -> bool:
        return self._session.lesson != self.saved

    @property
    def name(self) -> str:
        return str(self._session.lesson.title) or (
            self.path.stem if self.path else tr("Untitled lesson")
        )

    def new(self) -> None:
        self.when_safe(lambda: self._load(Lesson(), None))

    def open_course(self) -> None:
        self.when_safe(lambda: self._load(course(), None))

    def choose(self) -> None:
        ask_for_file(self._window, self._preferences, tr("Open a lesson"), _kinds(), self.open)

    def open(self, path: Path) -> None:
        """The file is read first, so a damaged one changes nothing."""

        def opened(lesson: Lesson) -> None:
            self.when_safe(lambda: self._load(lesson, path))

        Waiting(
            self._window, self._runner, tr("Opening {name}…", name=path.name), opening(path), opened
        )

    def save(self, then: Then | None = None) -> None:
        if not (path := self.path):
            self.save_as(then)
        elif _stamp(path) in (None, self.stamp):
            self._save_to(path, then)
        else:
            question = tr("“{name}” has been changed elsewhere. Replace it?", name=path.name)
            confirm(self._window, question, tr("Replace"), lambda: self._save_to(path, then))

    def save_as(self, then: Then | None = None) -> None:
        name = (self.path.stem if self.path else file_stem(self.name)) + SUFFIX
        ask_for_file(
            self._window,
            self._preferences,
            tr("Save the lesson"),
            _kinds(),
            lambda path: self._save_to(path, then),
            save_as=name,
        )

    def when_safe(self, then: Then) -> None:
        """Do `then` once the lesson is saved, or its changes are knowingly given up."""
        if not self.unsaved:
            then()
            return
        box = message_box(
            self._window, tr("“{name}” has changes that are not saved.", name=self.name)
        )
        role = QMessageBox.ButtonRole
        save = box.addButton(tr("Save"), role.AcceptRole)
        box.addButton(tr("Don't save"), role.DestructiveRole).clicked.connect(lambda: then())
        box.addButton(tr("Cancel"), role.RejectRole)
        box.setDefaultButton(save)
        save.clicked.connect(lambda: self.save(then))
        box.open()

    def _load(self, lesson: Lesson, path: Path | None) -> None:
        self._session.load(lesson)
        self._remember(lesson, path)

    def _save_to(self, path: Path, then: Then | None) -> None:
        lesson = self._session.lesson

        def saved(_: Path) -> None:
            self._remember(lesson, path)
            self.said.emit(tr("Saved {name}", name=path))
            if then:
                self.when_safe(then)

        Waiting(
            self._window,
            self._runner,
            tr("Saving {name}…", name=path.name),
            _writing(lesson, path),
            saved,
        )

    def _remember(self, lesson: Lesson, path: Path | None) -> None:
        self.saved, self.path = lesson, path and path.absolute()
        if self.path:
            self.stamp = _stamp(self.path)
            self._preferences.add_recent(self.path)
        self.changed.emit()


def _stamp(path: Path) -> int | None:
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def _kinds() -> str:
    return f"{tr('Lessons')} (*{SUFFIX})"


def _writing(lesson: Lesson, path: Path) -> Work[Path]:
    pieces = yield from relay(lesson_text(lesson), 0.0, 0.9)
    yield (yield from relay(saving(path, *pieces), 0.9))
