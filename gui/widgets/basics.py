"""Small widgets that the rest are made of. None of them reads text as markup."""

import html
from collections.abc import Sequence

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QHBoxLayout,
    QLabel,
    QLayout,
    QPushButton,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionComboBox,
    QStylePainter,
    QWidget,
)

from gui.spec.controls import Button


def describe(widget: QWidget, name: str, tip: str) -> None:
    widget.setAccessibleName(name)
    widget.setToolTip(f"<qt>{html.escape(tip)}</qt>")


def label(text: str = "", role: str = "", *, wrap: bool = False) -> QLabel:
    widget = QLabel(text)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setProperty("role", role)
    widget.setWordWrap(wrap)
    widget.setIndent(0)
    return widget


def literal(text: str) -> str:
    """For a button or a menu, where & would mark a shortcut."""
    return text.replace("&", "&&")


def fill(layout: QBoxLayout, *parts: QWidget | QLayout | None, margin: int = 0) -> None:
    """None stands for a stretch."""
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is None:
            layout.addStretch()
        elif isinstance(part, QWidget):
            layout.addWidget(part)
        else:
            layout.addLayout(part)


def row(*parts: QWidget | QLayout | None) -> QHBoxLayout:
    layout = QHBoxLayout()
    layout.setSpacing(6)
    fill(layout, *parts)
    return layout


def keyboard_only(widget: QWidget) -> None:
    """A click leaves the keys with the play bar; a control reached by Tab gets them itself."""
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)


class PushButton(QPushButton):
    def __init__(self, role: str = "", *, checkable: bool = False) -> None:
        super().__init__()
        self.setProperty("role", role)
        self.setCheckable(checkable)
        self.setAutoDefault(False)
        keyboard_only(self)

    def say(self, text: str, tip: str) -> None:
        self.setText(literal(text))
        describe(self, text, tip)

    def sizeHint(self) -> QSize:
        """Wide enough for the bold of a checked button, so that its neighbours keep still."""
        if not self.isCheckable():
            return super().sizeHint()
        bold = QFont(self.font())
        bold.setWeight(QFont.Weight.DemiBold)
        text = self.text()
        extra = QFontMetrics(bold).horizontalAdvance(text) - self.fontMetrics().horizontalAdvance(
            text
        )
        return super().sizeHint() + QSize(extra, 0)


class ButtonRow(QWidget):
    """The buttons that a view describes."""

    edited = Signal(object)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._buttons: list[Button] = []
        self._widgets: list[PushButton] = []
        self._row = row()
        self.setLayout(self._row)

    def show_buttons(self, buttons: Sequence[Button]) -> None:
        if [it.primary for it in buttons] != [it.primary for it in self._buttons]:
            for widget in self._widgets:
                discard(widget)
            self._widgets = [PushButton("primary" if it.primary else "") for it in buttons]
            for widget in self._widgets:
                widget.clicked.connect(self._clicked)
                self._row.addWidget(widget)
                widget.show()
        self._buttons = list(buttons)
        for widget, button in zip(self._widgets, buttons, strict=True):
            widget.say(button.label, button.tip)
            widget.setEnabled(button.edit is not None)

    def _clicked(self) -> None:
        index = next(i for i, widget in enumerate(self._widgets) if widget is self.sender())
        self.edited.emit(self._buttons[index].edit)


def discard(widget: QWidget) -> None:
    widget.hide()
    widget.deleteLater()


class ComboBox(QComboBox):
    def __init__(self) -> None:
        super().__init__()
        keyboard_only(self)
        self.setMaxVisibleItems(18)
        self.setItemDelegate(QStyledItemDelegate(self))
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)

    def wanted_width(self) -> int:
        metrics = self.fontMetrics()
        texts = map(self.itemText, range(min(self.count(), 40)))
        return max(map(metrics.horizontalAdvance, texts), default=0) + 3 * self.font().pixelSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        """A choice that is too long ends in an ellipsis, where Qt would cut through a letter."""
        self.initStyleOption(option := QStyleOptionComboBox())
        box, field = QStyle.ComplexControl.CC_ComboBox, QStyle.SubControl.SC_ComboBoxEditField
        room = self.style().subControlRect(box, option, field, self).width()
        text = self.currentText() or self.placeholderText()
        option.currentText = self.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)
        if option.currentText == text:
            super().paintEvent(event)
            return
        painter = QStylePainter(self)
        with painter:
            painter.drawComplexControl(box, option)
            painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.wanted_width(), 600))
        super().showPopup()

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change what passes under the mouse
