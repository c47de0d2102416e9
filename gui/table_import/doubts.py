"""What the reader is unsure of, each with the buttons that settle it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QScrollArea, QSizePolicy, QVBoxLayout, QWidget

from core.tables import Fix, Level, Note
from gui.language import tr
from gui.spec.controls import Button
from gui.widgets.basics import ButtonRow, describe, fill, label, row

SHARE = 0.36  # of the dialog's height, past which the list scrolls


class Doubts(QScrollArea):
    fixed = Signal(object)  # new Options

    def __init__(self) -> None:
        super().__init__()
        describe(self, tr("Questions and doubts"), "")
        self.setToolTip("")
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.texts: list[str] = []
        self.hide()

    def show_notes(self, notes: Sequence[Note]) -> None:
        doubts = sorted((it for it in notes if it.level >= Level.DOUBT), key=lambda it: -it.level)
        self.texts = [tr(it) for it in doubts]
        sheet = QFrame()
        sheet.setObjectName("stage")
        column = QVBoxLayout(sheet)
        column.setSpacing(4)
        fill(column, *map(self._line, doubts))
        if old := self.takeWidget():
            old.deleteLater()
        self.setWidget(sheet)
        self.setVisible(bool(doubts))
        self._fit()

    def _line(self, note: Note) -> QWidget:
        line, text, buttons = QFrame(), label(tr(note), wrap=True), ButtonRow()
        line.setObjectName("question" if note.level == Level.QUESTION else "doubt")
        text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        buttons.show_buttons(fix_buttons(note.fixes))
        buttons.edited.connect(lambda edit: self.fixed.emit(edit["options"]))
        inside = QVBoxLayout(line)
        inside.setSpacing(4)
        if note.level == Level.QUESTION:
            fill(inside, text, row(buttons, None))
        else:
            fill(inside, beside := row(text, buttons))
            beside.setStretch(0, 1)
        inside.setContentsMargins(10, 4, 6, 4)
        return line

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        if sheet := self.widget():
            wanted = sheet.heightForWidth(self.width())
            self.setFixedHeight(max(0, min(wanted, round(SHARE * self.window().height()))))


def fix_buttons(fixes: Sequence[Fix]) -> list[Button]:
    tip = tr("Read the table again in this way.")
    return [Button(tr(it.label), tip, {"options": it.options}) for it in fixes]
