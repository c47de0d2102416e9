"""Opening a file, whether it was chosen, dropped, named on the command line or pasted."""

from pathlib import Path

from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

from core.data.dataset import Dataset
from core.data.opened import Content, hashing, opened
from core.messages import InputError
from gui.language import tr
from gui.lessons.lesson_file import SUFFIX
from gui.lessons.saving import LessonFiles
from gui.lessons.session import Session
from gui.preferences import Preferences
from gui.spec.scene import Data
from gui.tabs import VIEWS
from gui.widgets.dialogs import Waiting, ask_for_file, complain
from gui.worker.runner import Runner

_TABLES = "*.csv *.tsv *.txt *.dat *.xlsx *.xlsm *.xls *.ods"


class Opener:
    def __init__(
        self,
        window: QWidget,
        session: Session,
        runner: Runner,
        files: LessonFiles,
        preferences: Preferences,
    ) -> None:
        self._window, self._session, self._runner = window, session, runner
        self._files, self._preferences = files, preferences

    def choose(self) -> None:
        kinds = f"{tr('Tables')} ({_TABLES});;{tr('All files')} (*)"
        ask_for_file(self._window, self._preferences, tr("Open a table"), kinds, self.open)

    def open(self, path: Path) -> None:
        if path.suffix.lower() in (SUFFIX, ".json"):
            self._files.open(path)
        else:
            self._preview(path)

    def paste(self) -> None:
        if origin := origin_of(QApplication.clipboard().mimeData()):
            self.take(origin)
        else:
            complain(
                self._window,
                InputError("There is no table on the clipboard. Copy some cells first."),
            )

    def take(self, origin: Path | str) -> None:
        if isinstance(origin, Path):
            self.open(origin)
        else:
            self._preview(origin)

    def _preview(self, origin: Path | str) -> None:
        from gui.table_import.preview import TablePreview

        def accepted(title: str, dataset: Dataset) -> None:
            def use(table: Content) -> None:
                view = VIEWS[self._session.scene.view]
                key = view.key if view.shows(dataset) else "dataset.table"
                self._session.edit({"view": key, "data": Data.of(opened(title, table))})

            if isinstance(origin, Path):
                self._preferences.add_recent(origin)
            Waiting(
                self._window, self._runner, tr("Opening {name}…", name=title), hashing(dataset), use
            )

        preview = TablePreview(self._runner, origin, self._window)
        preview.opened.connect(accepted)
        preview.finished.connect(preview.deleteLater)
        preview.open()


def origin_of(offer: QMimeData | None) -> Path | str | None:
    """A local file or else text. A web address is never followed."""
    if offer is None:
        return None
    if offer.hasUrls():
        return next((Path(url.toLocalFile()) for url in offer.urls() if url.isLocalFile()), None)
    return offer.text() or None
