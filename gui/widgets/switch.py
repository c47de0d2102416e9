"""A row of buttons of which one is on: the tabs, or a tab's views."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.widgets.basics import PushButton, row

Option = tuple[str, str, str]  # key, words and tip


class Switch(QWidget):
    picked = Signal(str)

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.buttons: list[PushButton] = []
        self._role = role
        self._options: list[Option] = []
        self._current = ""
        self._row = row()
        self._row.setSpacing(4)
        self.setLayout(self._row)

    def show_options(self, options: list[Option], current: str) -> None:
        if (options, current) == (self._options, self._current):
            return
        self._options, self._current = options, current
        while len(self.buttons) < len(options):
            self.buttons.append(PushButton(self._role, checkable=True))
            self.buttons[-1].clicked.connect(self._clicked)
            self._row.addWidget(self.buttons[-1])
        for index, button in enumerate(self.buttons):
            button.setVisible(index < len(options))
        for button, (key, words, tip) in zip(self.buttons, options, strict=False):
            button.say(words, tip)
            button.setChecked(key == current)

    def _clicked(self) -> None:
        index = next(i for i, button in enumerate(self.buttons) if button is self.sender())
        self.buttons[index].setChecked(True)
        self.picked.emit(self._options[index][0])
