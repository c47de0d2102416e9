"""A row of buttons of which one is on: the tabs, or a tab's views.

Where the buttons have no room, a drop-down list takes their place.
"""

import math

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from gui.widgets.basics import ComboBox, PushButton, describe, row

Option = tuple[str, str, str]  # key, words and tip


class Switch(QWidget):
    picked = Signal(str)

    def __init__(self, role: str = "") -> None:
        super().__init__()
        self.buttons: list[PushButton] = []
        self._role = role
        self._options: list[Option] = []
        self._current = ""
        self._room = math.inf
        self.list = ComboBox()
        self.list.activated.connect(lambda index: self.picked.emit(self._options[index][0]))
        self._row = row(self.list)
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
        self.list.clear()
        for button, (key, words, tip) in zip(self.buttons, options, strict=False):
            button.say(words, tip)
            button.setChecked(key == current)
            self.list.addItem(words)
            if key == current:
                self.list.setCurrentIndex(self.list.count() - 1)
                describe(self.list, words, tip)
        self.fit_into(self._room)

    def fit_into(self, room: float) -> None:
        self._room, used = room, self.buttons[: len(self._options)]
        folded = sum(it.sizeHint().width() + self._row.spacing() for it in used) > room
        self.list.setVisible(folded)
        if folded:
            self.list.setFixedWidth(round(max(min(self.list.wanted_width(), room), 60)))
        for button in self.buttons:
            button.setVisible(button in used and not folded)
        self._row.activate()

    def _clicked(self) -> None:
        index = next(i for i, button in enumerate(self.buttons) if button is self.sender())
        self.buttons[index].setChecked(True)
        self.picked.emit(self._options[index][0])
