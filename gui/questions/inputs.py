"""The widgets that take a response: options, a number, a place and sentences."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QVBoxLayout, QWidget

from gui.language import tr
from gui.lessons.asking import LETTERS
from gui.lessons.question import MOST_OPTIONS
from gui.numbers import number
from gui.questions.answers import MOST_CHARACTERS
from gui.questions.checking import typed_number
from gui.spec.markup import Words, plain
from gui.theme import Theme
from gui.widgets.basics import PushButton, describe, fill, label, row
from gui.widgets.markup_view import MarkupView

Key = Qt.Key


class OptionButton(PushButton):
    """An option with its letter. A verdict shows as a sign as well as a colour."""

    def __init__(self, letter: str) -> None:
        super().__init__("option", checkable=True)
        self._letter, self.verdict = letter, ""
        self.sign, self.words = label(letter, "letter"), MarkupView()
        for part in (self.sign, self.words):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self._row = row(self.sign, self.words)
        self.setLayout(self._row)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def restyle(self, theme: Theme) -> None:
        px = theme.px
        self._row.setContentsMargins(px(10), px(6), px(8), px(6))
        self.sign.setFixedWidth(px(17))
        self.words.theme = theme
        self.words.refresh()

    def show_option(self, text: str, readings: Mapping[str, str], verdict: str) -> None:
        self.words.show_words([Words(text)], readings)
        self.sign.setText({"right": "✓", "wrong": "✗"}.get(verdict, self._letter))
        self.setAccessibleName(f"{self.sign.text()} {plain(text, readings)}")
        if verdict != self.verdict:
            self.verdict = verdict
            for part in (self, self.sign):
                part.setProperty("verdict", verdict)
                part.style().unpolish(part)
                part.style().polish(part)

    def sizeHint(self) -> QSize:
        return QSize(100, self._row.sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Key.Key_Up, Key.Key_Down, Key.Key_Return, Key.Key_Enter):
            event.ignore()  # they are the list's
        else:
            super().keyPressEvent(event)


class Options(QWidget):
    picked = Signal(int)
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.buttons = [OptionButton(letter) for letter in LETTERS[:MOST_OPTIONS]]
        self._column = QVBoxLayout(self)
        fill(self._column, *self.buttons)
        for index, button in enumerate(self.buttons):
            button.clicked.connect(lambda _=False, index=index: self.picked.emit(index))

    def restyle(self, theme: Theme) -> None:
        self._column.setSpacing(theme.px(5))
        for button in self.buttons:
            button.restyle(theme)

    def show_options(
        self,
        texts: Sequence[str | None],
        readings: Mapping[str, str],
        picked: int | None,
        verdicts: Mapping[int, str],
    ) -> None:
        """An option whose text is None is left out."""
        for index, button in enumerate(self.buttons):
            text = texts[index] if index < len(texts) else None
            button.setVisible(text is not None)
            button.show_option(text or "", readings, verdicts.get(index, ""))
            button.setChecked(index == picked)
            button.setToolTip(tr("Pick this option."))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        shown = [it for it in self.buttons if it.isVisible()]
        now = next((it for it in shown if it.hasFocus()), None)
        if now and event.key() in (Key.Key_Up, Key.Key_Down):
            now = shown[
                (shown.index(now) + (1 if event.key() == Key.Key_Down else -1)) % len(shown)
            ]
            now.setFocus()
            now.click()
        elif now and event.key() in (Key.Key_Return, Key.Key_Enter):
            now.click()
            self.entered.emit()
        else:
            event.ignore()


class PlaceBoxes(QWidget):
    """A prediction's two coordinates, for those who would rather type than click."""

    typed = Signal(object)  # a pair of numbers, or None while either is missing
    entered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.boxes = QLineEdit(), QLineEdit()
        self._names = label(role="note"), label(role="note")
        self.setLayout(row(self._names[0], self.boxes[0], self._names[1], self.boxes[1]))
        for box in self.boxes:
            box.setMaxLength(40)
            box.textEdited.connect(lambda: self.typed.emit(self._place))
            box.returnPressed.connect(self.entered)

    @property
    def _place(self) -> tuple[float, float] | None:
        x, y = (typed_number(box.text()) for box in self.boxes)
        return None if x is None or y is None else (x, y)

    def show_place(self, place: tuple[float, float] | None, axes: Sequence[str]) -> None:
        tip = tr("Click the plot, or type the place here.")
        for name, box, axis, side in zip(
            self._names, self.boxes, axes, (tr("across"), tr("up")), strict=True
        ):
            name.setText(axis if 0 < len(axis) <= 9 else side)
            describe(box, axis or side, tip)
        if place != self._place:
            for box, value in zip(self.boxes, place or (None, None), strict=True):
                box.setText("" if value is None else number(value, 4))

    def clear(self) -> None:
        for box in self.boxes:
            box.clear()


class Sentences(QPlainTextEdit):
    typed = Signal(str)
    entered = Signal()

    def __init__(self) -> None:
        super().__init__(tabChangesFocus=True)
        self.textChanged.connect(self._changed)

    def show_text(self, text: str) -> None:
        if text != self.toPlainText():
            self.blockSignals(True)
            self.setPlainText(text)
            self.blockSignals(False)

    def _changed(self) -> None:
        self.typed.emit(self.toPlainText()[:MOST_CHARACTERS])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_enter = event.key() in (Key.Key_Return, Key.Key_Enter)
        if is_enter and event.modifiers() & Qt.KeyboardModifier.ControlModifier:
            self.entered.emit()
        else:
            super().keyPressEvent(event)
