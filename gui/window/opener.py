"""Opening a file, whether it was chosen, dropped, named on the command line or pasted."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs
from PySide6.QtCore import QMimeData
from PySide6.QtWidgets import QApplication, QWidget

from core.data.dataset import Dataset
from core.data.opened import Content, Opened, hashing, opened
from core.messages import InputError
from gui.language import tr
from gui.lessons.lesson_file import SUFFIX
from gui.lessons.saving import LessonFiles
from gui.lessons.session import Session
from gui.preferences import Preferences
from gui.spec.scene import Data
from gui.tabs import VIEWS
from gui.widgets.dialogs import Waiting, ask_for_file, complain
from gui.widgets.shrinking import shrink_to_fit
from gui.worker.runner import Runner

if TYPE_CHECKING:
    from core.tables.reading import Origin, Reading

_REMEMBERED = 3  # tables whose cells are kept, so that every column can still be chosen
_TABLES = "*.csv *.tsv *.txt *.dat *.data *.xlsx *.xlsm *.xls *.ods"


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
        self._readings: dict[Content, tuple[Origin, Reading]] = {}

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

    def can_change(self) -> bool:
        return isinstance(self._session.scene.data.source, Opened)

    def change(self) -> None:
        """Preview the table on show again. One from a lesson has only its stored columns."""
        from core.tables import Reading
        from gui.table_import.stored import as_table

        source = self._session.scene.data.source
        assert isinstance(source, Opened)
        if source.table in self._readings:
            self._preview(*self._readings[source.table], source.file)
            return
        try:
            sheet, options = as_table(source.table.dataset)
        except InputError as problem:
            complain(self._window, problem)
        else:
            self._preview(sheet, Reading(options), source.file)

    def _preview(self, origin: "Origin", earlier: "Reading | None" = None, title: str = "") -> None:
        from gui.table_import.preview import TablePreview

        def accepted(title: str, dataset: Dataset) -> None:
            assert preview.reading is not None
            cells = replace(preview.reading, layout=None, columns=(), dataset=None)

            def use(table: Content) -> None:
                self._readings = dict([*self._readings.items()][1 - _REMEMBERED :])
                self._readings[table] = origin, cells
                scene = self._session.scene
                data = Data.of(opened(title, table))
                if earlier and type(data.source) is type(scene.data.source):
                    data = structs.replace(scene.data, source=data.source)  # the same split
                key = scene.view if VIEWS[scene.view].shows(dataset) else "dataset.table"
                self._session.edit({"view": key, "data": data})

            if isinstance(origin, Path):
                self._preferences.add_recent(origin)
            Waiting(
                self._window, self._runner, tr("Opening {name}…", name=title), hashing(dataset), use
            )

        preview = TablePreview(self._runner, origin, self._window, earlier, title)
        preview.opened.connect(accepted)
        preview.finished.connect(preview.deleteLater)
        preview.open()
        shrink_to_fit(preview)


def origin_of(offer: QMimeData | None) -> Path | str | None:
    """A local file or else text. A web address is never followed."""
    if offer is None:
        return None
    if offer.hasUrls():
        return next((Path(url.toLocalFile()) for url in offer.urls() if url.isLocalFile()), None)
    return offer.text() or None
