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

from core.tables import CodePageError, Fix, Level, Options, Reading, Role, TableError, read
from core.tables.reading import Origin
from core.tables.sheet import Sheet
from core.tables.wording import listed, short
from gui.errors import explain
from gui.files import readable
from gui.language import language, tr
from gui.table_import.choices import CODE_PAGES, Choices
from gui.table_import.doubts import Doubts, fix_buttons
from gui.table_import.table import ReadingTable
from gui.table_import.uses import Use, with_use
from gui.widgets.basics import ButtonRow, PushButton, describe, fill, label, row
from gui.worker.runner import Runner, Task

FIRST_CODE_PAGE = {"en": "cp1252", "ja": "cp932"}
MOST_NOTE_LINES = 6


class TablePreview(QDialog):
    """Reads `origin`, going on from an `earlier` reading if any. It deletes itself when closed."""

    opened = Signal(str, object)  # a title and the Dataset

    def __init__(
        self,
        runner: Runner,
        origin: Origin,
        parent: QWidget | None = None,
        earlier: Reading | None = None,
        title: str = "",
    ) -> None:
        super().__init__(parent)
        self._runner, self._origin = runner, origin
        self._task: Task | None = None
        self.reading = earlier
        is_file = isinstance(origin, Path)
        self._title = title or (origin.stem if isinstance(origin, Path) else tr("Pasted cells"))
        name = readable(origin.name) if isinstance(origin, Path) else self._title
        self.setWindowTitle(f"{tr('Open a table')}: {short(name)}")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

        options = earlier.options if earlier else Options(FIRST_CODE_PAGE[language()])
        self.choices = Choices(options, is_file=is_file)
        self.choices.cutting.setVisible(not isinstance(origin, Sheet))
        self.table = ReadingTable()
        self.summary, self.features = label(role="title"), label(role="note")
        self.doubts, self.notes_button = Doubts(), PushButton("quiet")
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
        self._lay_out()

        self.choices.changed.connect(self._read)
        self.table.selected.connect(self.choices.select)
        self.table.used.connect(self._use)
        self.table.toggled.connect(self.choices.toggle)
        self.doubts.fixed.connect(self.choices.take)
        self.notes_button.clicked.connect(lambda: self._show_notes(self.notes.isHidden()))
        self.fixes.edited.connect(lambda edit: self.choices.take(edit["options"]))
        self.cancel_button.clicked.connect(self.reject)
        self.open_button.clicked.connect(self.accept)
        self._read()

    def _lay_out(self) -> None:
        self.ensurePolished()
        em = self.font().pixelSize()
        self.choices.setFixedWidth(18 * em)
        self.progress.setFixedWidth(12 * em)
        for words in (self.summary, self.features):
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        top = row(self.summary, self.progress)
        top.setStretch(0, 1)
        stage, foot = QFrame(), QFrame()
        stage.setObjectName("stage")
        foot.setObjectName("caption")
        column = QVBoxLayout(stage)
        column.setSpacing(6)
        parts = (
            top,
            self.features,
            self.doubts,
            self.table,
            row(self.notes_button, None),
            self.notes,
        )
        fill(column, *parts, margin=12)
        column.setStretchFactor(self.table, 1)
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
        self.notes_button.hide()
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
        self.doubts.setEnabled(False)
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
        self.features.setText(_features(reading))
        self.fixes.show_buttons(fix_buttons(fixes := _fixes(reading)))
        self.fixes.setVisible(bool(fixes))
        self.fixes.setEnabled(True)
        self.doubts.setEnabled(True)
        self.doubts.show_notes(reading.notes)
        is_asking = any(note.level == Level.QUESTION for note in reading.notes)
        self.open_button.setEnabled(reading.dataset is not None and not is_asking)

        notes = [tr(note) for note in reading.notes if note.level < Level.DOUBT]
        self.notes.setPlainText("\n".join(notes))
        lines = min(len(notes), MOST_NOTE_LINES) + 1.4
        self.notes.setFixedHeight(round(lines * self.notes.fontMetrics().lineSpacing()))
        self.notes_button.setVisible(bool(notes))
        self._show_notes(bool(notes) and not self.notes.isHidden())
        self.table.show_reading(reading)
        self._complain(explain(problem) if problem else "")

    def _show_notes(self, shown: bool) -> None:
        self.notes.setVisible(shown)
        words = tr("Notes on the reading ({count})", count=self.notes.blockCount())
        self.notes_button.say(f"{'▾' if shown else '▸'} {words}", tr("What was skipped or changed"))

    def accept(self) -> None:
        if self.reading and self.open_button.isEnabled():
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
    if reading.is_target_guessed:
        return tr("Choose the column to predict.")
    rows, name = len(data.y), short(data.target_name)
    total = rows + data.left_out
    if total > rows:
        return tr(
            "Predict {name} from {rows:,} of {total:,} rows", name=name, rows=rows, total=total
        )
    return tr("Predict {name} from {rows:,} rows", name=name, rows=rows)


def _features(reading: Reading) -> str:
    if not reading.dataset:
        return ""
    if reading.is_target_guessed:
        return tr("Any column will do: click its name, or pick it under Target column.")
    used = (Role.NUMBER, Role.CATEGORY, Role.WORDS)
    names = [it.name for it in reading.columns if it.role in used and it.index != reading.target]
    return tr(
        "Features: {count:,}, from {names}", count=reading.dataset.X.shape[1], names=listed(names)
    )
