"""The lesson's file: new, open and save, without ever losing unsaved work."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QMessageBox, QWidget

from core.data.opened import Opened
from core.messages import InputError
from core.work import Work, relay
from gui.files import file_stem, readable, saving
from gui.language import tr
from gui.lessons.lesson import Lesson
from gui.lessons.lesson_file import SUFFIX, course, lesson_text, opening
from gui.lessons.row_labels import numbering_lesson, own_tables
from gui.lessons.session import Session
from gui.preferences import Preferences
from gui.widgets.dialogs import Waiting, ask_for_file, confirm, message_box
from gui.worker.runner import Runner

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
        # For each table that the file holds, by its digest: whether it has its row labels there.
        self.labelled: dict[str, bool] = {}
        self._saving: Waiting | None = None
        self._readings = 0  # begun so far; only the latest may open its lesson

    @property
    def unsaved(self) -> bool:
        return self._session.lesson != self.saved

    @property
    def is_saving(self) -> bool:
        return self._saving is not None

    @property
    def name(self) -> str:
        return str(self._session.lesson.title) or (
            readable(self.path.stem) if self.path else tr("Untitled lesson")
        )

    def new(self, then: Then = bool) -> None:
        def start() -> None:
            self._load(Lesson())
            then()

        self.when_safe(start)

    def open_course(self) -> None:
        self.when_safe(lambda: self._load(course()))

    def choose(self) -> None:
        ask_for_file(self._window, self._preferences, tr("Open a lesson"), _kinds(), self.open)

    def open(self, path: Path) -> None:
        """The file is read after the question about unsaved work, whose answer may write it."""
        self.when_safe(lambda: self._read(path))

    def save(self, then: Then | None = None) -> None:
        if self._put_off(lambda: self.save(then)):
            return
        if not (path := self.path):
            self.save_as(then)
        elif all(it.table.digest in self.labelled for it in self._tables):
            self._save_over(path, self.labelled, then)
        else:
            self._ask_about_data(lambda labelled: self._save_over(path, labelled, then))

    def save_as(self, then: Then | None = None) -> None:
        def ask_where(labelled: dict[str, bool]) -> None:
            ask_for_file(
                self._window,
                self._preferences,
                tr("Save the lesson"),
                _kinds(),
                lambda path: self._save_to(path, labelled, then),
                save_as=(readable(self.path.stem) if self.path else file_stem(self.name)) + SUFFIX,
            )

        if not self._put_off(lambda: self.save_as(then)):
            self._ask_about_data(ask_where)

    def when_safe(self, then: Then) -> None:
        """Do `then` once the lesson is saved, or its changes are knowingly given up."""
        if self._put_off(lambda: self.when_safe(then)):
            return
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

    @property
    def _tables(self) -> list[Opened]:
        return own_tables(self._session.lesson.scenes)

    def _put_off(self, action: Then) -> bool:
        """If a save is under way, do `action` after it, so that no two can overtake each other."""
        if self._saving:
            self._saving.finished.connect(lambda: QTimer.singleShot(0, self, action))
        return self.is_saving

    def _read(self, path: Path) -> None:
        self._readings += 1
        number, before, stamp = self._readings, self._session.lesson, stamp_of(path)

        def opened(lesson: Lesson) -> None:
            if number != self._readings:
                return
            if self._session.lesson is before and stamp_of(path) == stamp and not self.is_saving:
                self._load(lesson, path, stamp)
            else:  # the lesson or the file changed during the reading
                self.open(path)

        text = tr("Opening {name}…", name=readable(path.name))
        Waiting(self._window, self._runner, text, opening(path), opened)

    def _load(self, lesson: Lesson, path: Path | None = None, stamp: int | None = None) -> None:
        self._session.load(lesson)
        labelled = {it.table.digest: bool(it.table.dataset.row_labels) for it in self._tables}
        self._remember(lesson, path, stamp, labelled)

    def _ask_about_data(self, then: Callable[[dict[str, bool]], object]) -> None:
        if self._tables:
            from gui.lessons.included_data import IncludedData  # it loads the table reader

            IncludedData(self._window, self._tables, self.labelled, then).open()
        else:
            then({})

    def _save_over(self, path: Path, labelled: dict[str, bool], then: Then | None) -> None:
        if stamp_of(path) in (None, self.stamp):
            self._save_to(path, labelled, then)
        else:
            name = readable(path.name)
            question = tr("“{name}” has been changed elsewhere. Replace it?", name=name)
            confirm(
                self._window, question, tr("Replace"), lambda: self._save_to(path, labelled, then)
            )

    def _save_to(self, path: Path, labelled: dict[str, bool], then: Then | None) -> None:
        lesson = self._session.lesson

        def saved(stamp: int | None) -> None:
            self._remember(lesson, path, stamp, labelled)
            self.said.emit(tr("Saved {name}", name=readable(path)))
            if then:
                self.when_safe(then)

        keep = [digest for digest, is_kept in labelled.items() if is_kept]
        work = _writing(lesson, keep, path, stamp_of(path))
        text = tr("Saving {name}…", name=readable(path.name))
        self._saving = Waiting(self._window, self._runner, text, work, saved)
        self._saving.finished.connect(self._save_ended)

    def _save_ended(self) -> None:
        self._saving = None

    def _remember(
        self, lesson: Lesson, path: Path | None, stamp: int | None, labelled: dict[str, bool]
    ) -> None:
        self.saved, self.path = lesson, path and path.absolute()
        self.stamp, self.labelled = stamp, labelled
        if self.path:
            self._preferences.add_recent(self.path)
        self.changed.emit()


def stamp_of(path: Path) -> int | None:
    """When the file was last written, or None if it is not there."""
    try:
        return path.stat().st_mtime_ns
    except OSError:
        return None


def _kinds() -> str:
    return f"{tr('Lessons')} (*{SUFFIX})"


def _writing(lesson: Lesson, keep: list[str], path: Path, stamp: int | None) -> Work[int | None]:
    """Replace the file that has this stamp, and give the new file's."""
    lesson = yield from relay(numbering_lesson(lesson, keep), 0.0, 0.0)
    pieces = yield from relay(lesson_text(lesson), 0.0, 0.9)
    if stamp_of(path) != stamp:
        raise InputError(
            "“{name}” was changed elsewhere during the save, and has been left as it is.",
            name=readable(path.name),
        )
    yield from relay(saving(path, *pieces), 0.9)
    yield stamp_of(path)
