"""A widget for each kind of control that a view can describe."""

from typing import Any, Generic, TypeVar

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from gui.language import tr
from gui.numbers import number, parse
from gui.spec.controls import (
    Buttons,
    Check,
    Checklist,
    Choice,
    Entry,
    Field,
    Heading,
    Note,
    Number,
    Slider,
)
from gui.spec.equality import looks_same
from gui.widgets.basics import (
    ButtonRow,
    ComboBox,
    describe,
    fill,
    keyboard_only,
    label,
    literal,
    row,
)
from gui.widgets.track import SnapLabels, Track

C = TypeVar("C")


class ControlWidget(QWidget, Generic[C]):
    edited = Signal(object)
    dragging = Signal(bool)
    done_typing = Signal()

    def __init__(self, control: C, parent: QWidget) -> None:
        super().__init__(parent)
        self.control = control
        self.column = QVBoxLayout(self)
        self.column.setSpacing(2)
        self.build()
        self.ensurePolished()
        self.show_control(control, again=True)

    def show_control(self, control: C, *, again: bool = False) -> None:
        before, self.control = self.control, control
        if again or not looks_same(before, control):
            if isinstance(control, Field):
                self.setEnabled(control.enabled)
                for part in self.findChildren(
                    QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly
                ):
                    describe(part, control.label, control.tip)
            self.refresh()

    def build(self) -> None:
        raise NotImplementedError

    def refresh(self) -> None:
        raise NotImplementedError

    def choose(self, value: Any) -> None:
        assert isinstance(self.control, Field)
        self.edited.emit(self.control.edit(value))


class TextWidget(ControlWidget[Heading | Note]):
    def build(self) -> None:
        self._label = label(
            role="heading" if isinstance(self.control, Heading) else "note", wrap=True
        )
        fill(self.column, self._label)

    def refresh(self) -> None:
        text = self.control.text
        if isinstance(self.control, Heading):  # λ must not become Λ
            text = "".join(it.upper() if it.isascii() else it for it in text)
        self._label.setText(text)


class ButtonsWidget(ControlWidget[Buttons]):
    def build(self) -> None:
        self._row = ButtonRow()
        self._row.edited.connect(self.edited)
        fill(self.column, self._row)

    def refresh(self) -> None:
        self._row.show_buttons(self.control.buttons)


class NumberWidget(ControlWidget[Number]):
    def build(self) -> None:
        self._label, self._error = label(wrap=True), label(role="error", wrap=True)
        self.box = QLineEdit()
        self.box.setAlignment(Qt.AlignmentFlag.AlignRight)
        self.box.editingFinished.connect(self._typed)
        self.box.returnPressed.connect(self._entered)
        head = row(self._label, self.box)
        head.setStretch(0, 1)
        fill(self.column, head, self._error)
        self.drop_error()

    def refresh(self) -> None:
        self._label.setText(self.control.label)
        self.box.setFixedWidth(6 * self.font().pixelSize())
        self.drop_error()
        if not self.box.isModified():
            self._show_value()

    def drop_error(self) -> None:
        self._error.hide()

    def _show_value(self) -> None:
        value = self.control.value
        self.box.setText(str(value).replace("-", "−") if self.control.whole else number(value, 4))
        if self.fontMetrics().horizontalAdvance(self.box.text()) > 0.8 * self.box.width():
            self.box.setText(number(value, 3))
        self.box.setCursorPosition(0)

    def _entered(self) -> None:
        self._typed()
        if self._error.isHidden():
            self.done_typing.emit()

    def _typed(self) -> None:
        if not self.box.isModified():
            self._show_value()
            return
        assert self.control.limits
        (low, high), whole = self.control.limits, self.control.whole
        text, value = self.box.text(), parse(self.box.text())
        self._show_value()
        if value is not None and low <= value <= high and not (whole and value % 1):
            self.drop_error()
            self.choose(round(value) if whole else value)
            return
        words = {"text": text[:20], "low": number(low, 7), "high": number(high, 7)}
        self._error.setText(
            tr("“{text}” is not a whole number from {low} to {high}.", **words)
            if whole
            else tr("“{text}” is not a number from {low} to {high}.", **words)
        )
        self._error.show()

    def hideEvent(self, event: QEvent) -> None:
        self.box.setModified(False)  # half-typed text must not land on the next view's setting


class SliderWidget(NumberWidget):
    def build(self) -> None:
        super().build()
        self.track = Track()
        self._snaps = SnapLabels(self.track)
        self.track.moved.connect(self._moved)
        self._snaps.picked.connect(self._moved)
        self.track.dragging.connect(self.dragging)
        fill(self.column, self.track, self._snaps)

    def refresh(self) -> None:
        super().refresh()
        slider = self.control
        assert isinstance(slider, Slider) and slider.limits
        snaps = tuple(value for value, _ in slider.snaps)
        self.track.set_scale(
            *slider.span or slider.limits, log=slider.log, whole=slider.whole, snaps=snaps
        )
        self.track.show_value(slider.value)
        self._snaps.show_snaps(list(slider.snaps))

    def _moved(self, value: float) -> None:
        self.choose(round(value) if self.control.whole else value)


class ChoiceWidget(ControlWidget[Choice]):
    def build(self) -> None:
        self._label, self.box = label(), ComboBox()
        self._texts: list[str] = []
        self.box.activated.connect(self._activated)
        self._head = row(self._label, self.box)
        self._head.setSpacing(3)
        fill(self.column, self._head)

    def refresh(self) -> None:
        choice = self.control
        self._label.setText(choice.label)
        if (texts := [text for _, text in choice.options]) != self._texts:
            self._texts = texts
            self.box.clear()
            self.box.addItems(texts)
        values = [value for value, _ in choice.options]
        self.box.setCurrentIndex(values.index(choice.value) if choice.value in values else -1)
        self.resizeEvent()

    def resizeEvent(self, event: QEvent | None = None) -> None:
        """The label goes above the box where both do not fit on a line."""
        wanted = self.box.wanted_width()
        beside = self._label.sizeHint().width() + wanted + 4 <= self.width()
        direction = QBoxLayout.Direction
        self._head.setDirection(direction.LeftToRight if beside else direction.TopToBottom)
        self._head.setStretch(0, beside)
        self.box.setMinimumWidth(wanted if beside else 1)

    def _activated(self, index: int) -> None:
        self.choose(self.control.options[index][0])


class CheckWidget(ControlWidget[Check]):
    def build(self) -> None:
        self.box = QCheckBox()
        keyboard_only(self.box)
        self.box.clicked.connect(self._clicked)
        fill(self.column, self.box)

    def refresh(self) -> None:
        self.box.setText(literal(self.control.label))
        self.box.setChecked(self.control.value)

    def _clicked(self) -> None:
        self.choose(self.box.isChecked())


class ChecklistWidget(ControlWidget[Checklist]):
    def build(self) -> None:
        self._label, self.box = label(wrap=True), QListWidget()
        keyboard_only(self.box)
        self.box.setUniformItemSizes(True)
        self.box.setSelectionMode(QListWidget.SelectionMode.NoSelection)
        self.box.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.box.itemChanged.connect(self._ticked)
        fill(self.column, self._label, self.box)

    def refresh(self) -> None:
        options, ticked = self.control.options, set(self.control.value)
        self._label.setText(self.control.label)
        self.box.blockSignals(True)
        if self.box.count() != len(options):
            self.box.clear()
            self.box.addItems([""] * len(options))
        for index, (value, text) in enumerate(options):
            item = self.box.item(index)
            item.setText(text)
            item.setCheckState(
                Qt.CheckState.Checked if value in ticked else Qt.CheckState.Unchecked
            )
        self.box.blockSignals(False)
        self.box.setFixedHeight(round(self.box.sizeHintForRow(0) * min(len(options), 6.5)) + 6)

    def _ticked(self) -> None:
        states = (self.box.item(index).checkState() for index in range(self.box.count()))
        pairs = zip(self.control.options, states, strict=True)
        self.choose(tuple(value for (value, _), it in pairs if it == Qt.CheckState.Checked))


class EntryWidget(ControlWidget[Entry]):
    def build(self) -> None:
        self._label, self.box = label(wrap=True), QPlainTextEdit()
        self.box.setTabChangesFocus(True)
        self.box.textChanged.connect(self._typed)
        self._pause = QTimer(self, singleShot=True, interval=700)  # typing on is one undo entry
        self._pause.timeout.connect(self._paused)
        fill(self.column, self._label, self.box)

    def refresh(self) -> None:
        self._label.setText(self.control.label)
        self.box.setFixedHeight(7 * self.font().pixelSize())
        if not self._pause.isActive() and self.box.toPlainText() != self.control.value:
            self.box.blockSignals(True)
            self.box.setPlainText(self.control.value)
            self.box.blockSignals(False)

    def _typed(self) -> None:
        if not self._pause.isActive():
            self.dragging.emit(True)
        self._pause.start()
        self.choose(self.box.toPlainText())

    def _paused(self) -> None:
        self._pause.stop()
        self.dragging.emit(False)

    def hideEvent(self, event: QEvent) -> None:
        if self._pause.isActive():
            self._paused()


WIDGETS: dict[type, type[ControlWidget[Any]]] = {
    Heading: TextWidget,
    Note: TextWidget,
    Buttons: ButtonsWidget,
    Number: NumberWidget,
    Slider: SliderWidget,
    Choice: ChoiceWidget,
    Check: CheckWidget,
    Checklist: ChecklistWidget,
    Entry: EntryWidget,
}
