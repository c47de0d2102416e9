"""Keeps the window's state on disk, so that it comes back after a crash.

A copy is deleted only by a window that shows its work and closes cleanly, which it does once
that work is saved or the user has discarded it.
"""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal
from PySide6.QtWidgets import QWidget

from gui.errors import explain
from gui.files import readable, remove_drafts
from gui.language import tr
from gui.lessons.recovery_copy import Origin, RecoveryCopy
from gui.lessons.saving import LessonFiles, stamp_of
from gui.lessons.session import Session, State
from gui.preferences import data_folder
from gui.widgets.dialogs import Waiting, message_box
from gui.worker.runner import Runner

DELAY = 1000  # milliseconds between a change of scene and its record; the lesson's does not wait
RETRY = 10_000  # milliseconds after a record that failed


class Recovery(QObject):
    said = Signal(str)
    ready = Signal()  # there was nothing to restore, or restoring is over

    def __init__(
        self, window: QWidget, session: Session, runner: Runner, files: LessonFiles
    ) -> None:
        super().__init__(files)
        self._window, self._session, self._runner, self._files = window, session, runner, files
        self._home = data_folder() / "recovery"
        self._copy = RecoveryCopy.fresh(self._home)
        self._found: RecoveryCopy | None = None  # a crashed window's, while it is being read
        self._lesson = session.lesson  # as last seen
        self._busy = self._due = self._warned = False
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._record)

    def begin(self) -> None:
        self._found = RecoveryCopy.left_by_a_crash(self._home)
        if self._found:
            text, work = tr("Bringing back your last state…"), self._found.reading()
            waiting = Waiting(self._window, self._runner, text, work, self._restore)
            waiting.rejected.connect(self._leave_found)
        else:
            self._watch()

    def end(self) -> None:
        """After a clean close, once the worker has stopped."""
        self._timer.stop()
        self._copy.delete()
        if self._found:
            self._found.release()

    def _watch(self) -> None:
        self._session.changed.connect(self._scene_changed)
        self._files.changed.connect(lambda: self._record_in(0))
        if self._files.unsaved:
            self._record_in(0)
        self.ready.emit()

    def _leave_found(self) -> None:
        assert self._found
        self._found.release()
        self._found = None
        self.said.emit(tr("Your last state was not brought back. It is kept for the next start."))
        self._watch()

    def _restore(self, found: tuple[State, Origin]) -> None:
        (state, origin), files = found, self._files
        if files.unsaved or files.path or files.is_saving:  # the user has begun other work
            self._leave_found()
            return
        assert self._found
        self._copy, self._found = self._found, None
        path = Path(origin.path) if origin.path else None
        stamp = stamp_of(path) if path else None
        is_overtaken = stamp not in (None, origin.stamp)
        files.path, files.stamp = None if is_overtaken else path, stamp
        files.saved = None if origin.unsaved or (path and stamp is None) else state.lesson
        files.labelled = origin.labelled
        self._session.restore(state)
        self.said.emit(tr("Lasso Lab did not close properly. Your last state is back."))
        if path:
            remove_drafts(path)
        if path and is_overtaken:
            self._yield_to(path)
        self._watch()

    def _yield_to(self, newer: Path) -> None:
        """The file was written after the copy was, so the copy must not be saved over it."""
        if not self._files.unsaved:
            self._files.open(newer)
            return
        text = tr(
            "Your unsaved work is back, but “{name}” has been saved since. "
            "To keep both, save this work under another name.",
            name=readable(newer.name),
        )
        message_box(self._window, text).open()

    def _scene_changed(self) -> None:
        self._record_in(DELAY if self._session.lesson is self._lesson else 0)
        self._lesson = self._session.lesson

    def _record_in(self, delay: int) -> None:
        if not self._timer.isActive() or self._timer.remainingTime() > delay:
            self._timer.start(delay)

    def _record(self) -> None:
        if self._session.dragging:
            self._record_in(DELAY)
        elif self._busy:
            self._due = True
        else:
            self._busy, self._due, files = True, False, self._files
            path = str(files.path) if files.path else None
            origin = Origin(path, files.stamp, files.unsaved, files.labelled)
            work = self._copy.writing(self._session.state, origin)
            self._runner.start(work, on_done=self._recorded, on_error=self._failed)

    def _recorded(self, _: object) -> None:
        self._busy = self._warned = False
        if self._due:
            self._record()

    def _failed(self, error: Exception) -> None:
        self._busy = False
        self._record_in(0 if self._due else RETRY)
        if not self._warned:
            self._warned = True
            self.said.emit(tr("No copy can be kept against a crash. {cause}", cause=explain(error)))
