"""Show as Python: the view's script, to read, copy or save."""

from pathlib import Path

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QFontDatabase
from PySide6.QtWidgets import QApplication, QPlainTextEdit, QWidget

from gui.export.python import END_OF_CODE
from gui.files import saving
from gui.language import tr
from gui.preferences import Preferences
from gui.widgets.basics import describe, fill, label, row
from gui.widgets.dialogs import Dialog, Waiting, ask_for_file
from gui.worker.runner import Runner


class PythonDialog(Dialog):
    said = Signal(str)

    def __init__(
        self, parent: QWidget, runner: Runner, preferences: Preferences, script: str, stem: str
    ) -> None:
        super().__init__(parent, tr("Show as Python"))
        self._runner, self._script = runner, script
        self.code = QPlainTextEdit(script.partition(END_OF_CODE)[0].rstrip(), readOnly=True)
        self.code.setLineWrapMode(QPlainTextEdit.LineWrapMode.NoWrap)
        family = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
        self.code.setStyleSheet(f'font-family: "{family}", monospace')
        describe(self.code, tr("Script"), tr("It prints the numbers that are on screen."))
        note = tr(
            "Copy and Save add the data, the split and the folds at the end, without row labels."
        )

        def choose() -> None:
            ask_for_file(self, preferences, tr("Export"), "Python (*.py)", self._save, f"{stem}.py")

        buttons = row(
            label(note, "note", wrap=True),
            self.button(tr("Close"), self.reject),
            self.button(tr("Copy"), self._copy),
            self.button(tr("Save…"), choose, default=True),
        )
        buttons.setStretch(0, 1)
        fill(self.column, self.code, buttons, margin=16)
        self.resize(parent.size().boundedTo(QSize(1040, 900)) * 0.95)

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._script)
        self.said.emit(tr("Copied the script"))
        self.accept()

    def _save(self, path: Path) -> None:
        def saved(path: Path) -> None:
            self.said.emit(tr("Saved {name}", name=path))
            self.accept()

        text = tr("Saving {name}…", name=path.name)
        Waiting(self, self._runner, text, saving(path, self._script.encode()), saved)
