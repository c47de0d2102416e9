"""The dialog that stands between a user's table and the scene."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import (
    QDialog,
    QFrame,
    QHBoxLayout,
    QPlainTextEdit,
    QProgressBar,
    QSizePolicy,
    QVBoxLayout,
    QWidget,
)

from core.messages import Message
from core.tables import CodePageError, Fix, Options, Reading, TableError, read
from core.tables.wording import short
from gui.errors import explain
from gui.files import readable
from gui.language import language, tr
from gui.spec.controls import Button
from gui.table_import.choices import CODE_PAGES, Choices
from gui.table_import.table import ReadingTable
from gui.table_import.uses import Use, with_use
from gui.widgets.basics import ButtonRow, PushButton, describe, fill, label, row
from gui.worker.runner import Runner, Task

FIRST_CODE_PAGE = {"en": "cp1252", "ja": "cp932"}
MOST_NOTE_LINES = 9


class TablePreview(QDialog):
    """Reads `origin`, a file or a `str` of pasted cells. It deletes itself when closed."""

    opened = Signal(str, object)  # a title and the Dataset

    def __init__(self, runner: Runner, origin: Path | str, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._runner, self._origin = runner, origin
        self._task: Task | None = None
        self.reading: Reading | None = None
        is_file = isinstance(origin, Path)
        self._title = readable(origin.stem) if isinstance(origin, Path) else tr("Pasted cells")
        self.setWindowTitle(tr("Open a table"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        self.choices = Choices(Options(FIRST_CODE_PAGE[language()]), is_file=is_file)
        self.table = ReadingTable()
        self.summary = label(role="note")
        self.problem = label(role="error", wrap=True)
        self.fixes = ButtonRow()
        self.notes = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        describe(self.notes, tr("What was skipped or changed"), tr("What was skipped or changed"))
        self.progress = QProgressBar(textVisible=False)
        describe(self.progress, tr("Reading the table…"), tr("Reading the table…"))
        self.cancel_button, self.open_button = PushButton(), PushButton("primary")
        self.cancel_button.say(tr("Cancel"), tr("Close this and keep the current data."))
        self.open_button.say(tr("Open"), tr("Use this table as the data set."))
        self.open_button.setDefault(True)
        self._lay_out(readable(origin.name) if isinstance(origin, Path) else self._title)

        self.choices.changed.connect(self._read)
        self.table.selected.connect(self.choices.select)
        self.table.used.connect(self._use)
        self.fixes.edited.connect(lambda edit: self.choices.take(edit["options"]))
        self.cancel_button.clicked.connect(self.reject)
        self.open_button.clicked.connect(self.accept)
        self._read()

    def _lay_out(self, name: str) -> None:
        self.ensurePolished()
        em = self.font().pixelSize()
        self.choices.setFixedWidth(18 * em)
        self.progress.setFixedWidth(12 * em)
        self.summary.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(label(short(name), "title"), self.summary, self.progress)
        top.setSpacing(em)
        top.setStretch(1, 1)
        stage, foot = QFrame(), QFrame()
        stage.setObjectName("stage")
        foot.setObjectName("caption")
        column = QVBoxLayout(stage)
        column.setSpacing(8)
        fill(column, top, self.table, self.notes, margin=12)
        column.setStretch(1, 1)
        bar = QHBoxLayout(foot)
        bar.setSpacing(8)
        trouble = QVBoxLayout()
        fill(trouble, self.problem, row(self.fixes, None))
        fill(bar, trouble, self.cancel_button, self.open_button, margin=10)
        bar.setStretch(0, 1)
        for button in (self.cancel_button, self.open_button):
            button.setMinimumWidth(7 * em)
            bar.setAlignment(button, Qt.AlignmentFlag.AlignBottom)
        whole, middle = QVBoxLayout(self), row(self.choices, stage)
        whole.setSpacing(0)
        middle.setSpacing(0)
        fill(whole, middle, foot)
        whole.setStretch(0, 1)
        around = parent.window().size() if (parent := self.parentWidget()) else QSize(1280, 720)
        self.resize(QSize(86 * em, 47 * em).boundedTo(around - QSize(60, 60)))
        self.notes.hide()
        self.fixes.hide()

    @property
    def is_reading(self) -> bool:
        return self._task is not None

    def _use(self, column: int, use: Use) -> None:
        self.choices.take(with_use(self.choices.options, column, use))

    def _read(self) -> None:
        self._stop()
        if not self.choices.isAncestorOf(self.focusWidget() or self):
            self.table.setFocus()  # or a button that is disabled would hand it to Cancel
        self.open_button.setEnabled(False)
        self.fixes.setEnabled(False)
        self.summary.setText(tr("Reading the table…"))
        self.table.say(tr("Reading the table…"))
        self._task = self._runner.start(
            read(self._origin, self.choices.options, self.reading),
            on_progress=self._show_progress,
            on_done=self._show_reading,
            on_error=self._show_failure,
        )

    def _stop(self) -> None:
        if self._task:
            self._task.cancel()
        self._task = None
        self.progress.hide()

    def _show_progress(self, done: float) -> None:
        self.progress.setValue(round(100 * done))
        self.progress.show()

    def _show_failure(self, error: Exception) -> None:
        self._show_reading(Reading(self.choices.options))
        self._complain(explain(error))

    def _complain(self, text: str) -> None:
        self.table.say(text)
        self.problem.setText(text if self.table.shown else "")

    def _show_reading(self, reading: Reading) -> None:
        self._stop()
        self.reading, problem = reading, reading.problem
        self.choices.show_reading(reading)
        self.summary.setText(_summary(reading))
        fixes = _fixes(reading)
        tip = tr("Read the table again in this way.")
        self.fixes.show_buttons(
            [Button(tr(it.label), tip, {"options": it.options}) for it in fixes]
        )
        self.fixes.setVisible(bool(fixes))
        self.fixes.setEnabled(True)
        self.open_button.setEnabled(reading.dataset is not None)

        notes = reading.notes or [Message("Nothing was skipped or changed.")] * (not problem)
        self.notes.setPlainText("\n".join(map(tr, notes)))
        self.notes.setVisible(bool(notes and reading.grid))
        lines = min(len(notes), MOST_NOTE_LINES) + 1.4
        self.notes.setFixedHeight(round(lines * self.notes.fontMetrics().lineSpacing()))
        self.table.show_reading(reading)
        self._complain(explain(problem) if problem else "")

    def accept(self) -> None:
        if self.reading and self.reading.dataset and not self.is_reading:
            self.opened.emit(self._title, self.reading.dataset)
            super().accept()

    def done(self, result: int) -> None:
        self._stop()
        super().done(result)


def _fixes(reading: Reading) -> list[Fix]:
    options, problem = reading.options, reading.problem
    if isinstance(problem, CodePageError):
        others = [page for page in FIRST_CODE_PAGE.values() if page != options.code_page]
        return [Fix(CODE_PAGES[page], replace(options, code_page=page)) for page in others]
    return list(problem.fixes) if isinstance(problem, TableError) else []


def _summary(reading: Reading) -> str:
    if not (data := reading.dataset):
        return tr("This table cannot be opened as it stands.")
    rows, features = data.X.shape
    return tr(
        "rows: {rows:,} · features: {features:,} · target: {name}",
        rows=rows,
        features=features,
        name=short(data.target_name),
    )
