"""The small dialogs. None of them blocks: each opens, and calls back when it is answered."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from PySide6.QtCore import QSize, Qt, QTimer
from PySide6.QtWidgets import QDialog, QFileDialog, QMessageBox, QProgressBar, QVBoxLayout, QWidget

from core.work import Work
from gui.errors import explain
from gui.language import tr
from gui.preferences import Preferences
from gui.widgets.basics import PushButton, fill, label, row
from gui.widgets.shrinking import shrink_to_fit
from gui.worker.runner import Runner

USUAL_FONT = 14  # pixels


class Dialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(10)

    def setVisible(self, visible: bool) -> None:
        """Its size is written for the usual text, and grows with it as far as the window allows."""
        if visible and self.isHidden():
            self.ensurePolished()
            is_sized = self.testAttribute(Qt.WidgetAttribute.WA_Resized)
            asked = self.size() if is_sized else QSize(self.minimumWidth(), 0)
            super().setVisible(True)
            self.resize(self.size().expandedTo(asked * (self.font().pixelSize() / USUAL_FONT)))
            shrink_to_fit(self)
        else:
            super().setVisible(visible)

    def button(self, text: str, slot: Callable[[], object], *, default: bool = False) -> PushButton:
        button = PushButton()
        button.say(text, text)
        button.setDefault(default)
        button.clicked.connect(slot)
        return button


def message_box(parent: QWidget, text: str) -> QMessageBox:
    box = QMessageBox(QMessageBox.Icon.NoIcon, "Lasso Lab", text, parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return box


def confirm(parent: QWidget, question: str, yes: str, then: Callable[[], object]) -> None:
    box = message_box(parent, question)
    box.addButton(yes, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: then())
    box.setDefaultButton(box.addButton(tr("Cancel"), QMessageBox.ButtonRole.RejectRole))
    box.open()


def complain(parent: QWidget, error: BaseException) -> None:
    text = explain(error)
    if not any(box.isVisible() and box.text() == text for box in parent.findChildren(QMessageBox)):
        message_box(parent, text).open()


def _file_dialog(parent: QWidget, title: str, folder: str, kinds: str) -> QFileDialog:
    dialog = QFileDialog(parent, title, folder, kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    # Qt's own Japanese lacks these two.
    dialog.setLabelText(QFileDialog.DialogLabel.LookIn, tr("Folder:"))
    dialog.setLabelText(QFileDialog.DialogLabel.FileType, tr("Kind of file:"))
    return dialog


def ask_for_file(
    parent: QWidget,
    preferences: Preferences,
    title: str,
    kinds: str,
    then: Callable[[Path], object],
    save_as: str = "",
) -> None:
    """A file to open or, given the name to suggest, one to save."""
    dialog = _file_dialog(parent, title, preferences.folder, kinds)
    if save_as:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setDefaultSuffix(Path(save_as).suffix)
        dialog.selectFile(save_as)
    else:
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        preferences.folder = str(path.parent)
        suffix = Path(save_as).suffix
        if not suffix or path.suffix.lower() == suffix:
            then(path)
        elif (whole := path.with_name(path.name + suffix)).exists():  # "week 4.1" has no ending
            question = tr("“{name}” already exists. Replace it?", name=whole.name)
            confirm(parent, question, tr("Replace"), lambda: then(whole))
        else:
            then(whole)

    dialog.accepted.connect(chosen)
    dialog.open()


def ask_for_folder(
    parent: QWidget, preferences: Preferences, title: str, then: Callable[[Path], object]
) -> None:
    dialog = _file_dialog(parent, title, preferences.folder, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()


class Waiting(Dialog):
    """Runs work on the worker. If it takes a while, shows its progress and a Cancel button."""

    def __init__(
        self,
        parent: QWidget,
        runner: Runner,
        text: str,
        work: Work[Any],
        then: Callable[[Any], object],
    ) -> None:
        super().__init__(parent, "Lasso Lab")
        self._owner, self._then = parent, then
        self._bar = QProgressBar(textVisible=False, maximum=1000)
        self._bar.setMinimumWidth(320)
        cancel = self.button(tr("Cancel"), self.reject)
        fill(self.column, label(text), self._bar, row(None, cancel), margin=16)
        self._delay = QTimer(self, singleShot=True, interval=300)
        self._delay.timeout.connect(self.open)
        self._delay.start()
        self._task = runner.start(
            work, on_done=self._done, on_error=self._failed, on_progress=self._moved
        )

    def done(self, result: int) -> None:
        self._delay.stop()
        self._task.cancel()
        super().done(result)
        self.deleteLater()

    def _moved(self, progress: float) -> None:
        self._bar.setValue(round(1000 * progress))

    def _done(self, value: object) -> None:
        self.accept()
        self._then(value)

    def _failed(self, error: Exception) -> None:
        self.reject()
        complain(self._owner, error)
