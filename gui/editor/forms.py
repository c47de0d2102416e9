"""The inputs that the editor's forms are made of.

Each shows a value and says when the user has made another. A form does the same for a frozen
struct, so forms nest, and every edit reaches the session as a whole new page.
"""

import math
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import partial
from typing import Any

from msgspec import structs
from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import (
    QCheckBox,
    QFrame,
    QLineEdit,
    QListWidget,
    QListWidgetItem,
    QVBoxLayout,
)

from gui.editor.context import EditorContext
from gui.language import tr
from gui.numbers import parse
from gui.widgets.basics import ComboBox, PushButton, describe, discard, fill, label, row


def button(text: str, tip: str, slot: Callable[[], object], role: str = "") -> PushButton:
    made = PushButton(role)
    made.say(text, tip)
    made.clicked.connect(lambda: slot())
    return made


class Input(QFrame):
    edited = Signal(object)

    def __init__(self, context: EditorContext, name: str = "") -> None:
        super().__init__()
        self.context, self.name = context, name
        self.value: Any = None
        self.column = QVBoxLayout(self)
        self.column.setSpacing(context.theme.px(3))
        self.heading = label(name, "heading")
        fill(self.column, self.heading)
        self.heading.setVisible(bool(name))

    def show_value(self, value: Any) -> None:
        self.value = value


class Form(Input):
    def __init__(self, context: EditorContext) -> None:
        super().__init__(context)
        self.inputs: dict[str, Input] = {}

    def bind(self, field: str, part: Input) -> Input:
        self.inputs[field] = part
        part.edited.connect(partial(self.change, field))
        return part

    def change(self, field: str, value: object) -> None:
        self.edited.emit(structs.replace(self.value, **{field: value}))

    def show_value(self, value: Any) -> None:
        self.value = value
        for field, part in self.inputs.items():
            part.show_value(getattr(value, field))


class Tick(Input):
    def __init__(self, context: EditorContext, text: str, tip: str) -> None:
        super().__init__(context)
        self.box = QCheckBox(text)
        describe(self.box, text, tip)
        self.box.clicked.connect(lambda: self.edited.emit(self.box.isChecked()))
        fill(self.column, self.box)

    def show_value(self, value: bool) -> None:
        self.box.setChecked(value)


class Pick(Input):
    """One of some options, which are asked for afresh whenever a value is shown."""

    def __init__(
        self, context: EditorContext, name: str, tip: str, options: Callable[[], Mapping[Any, str]]
    ) -> None:
        super().__init__(context, name)
        self._options = options
        self._listed: dict[Any, str] = {}
        self.box = ComboBox()
        describe(self.box, name or tip, tip)
        self.box.activated.connect(lambda at: self.edited.emit(list(self._listed)[at]))
        fill(self.column, self.box)

    def show_value(self, value: Any) -> None:
        options = dict(self._options())
        options.setdefault(value, tr("{name} (not on this page)", name=value) if value else "–")
        if options != self._listed:
            self._listed = options
            self.box.clear()
            self.box.addItems(list(options.values()))
        self.box.setCurrentIndex(list(options).index(value))


class Ticks(Input):
    """Its value is the tuple of the ticked keys. The options come with the page's preview."""

    toggled = Signal(str, bool)

    def __init__(
        self,
        context: EditorContext,
        name: str,
        tip: str,
        options: Callable[[], Mapping[str, str]],
        most: float = math.inf,
    ) -> None:
        super().__init__(context, name)
        self._options, self._most = options, most
        self._listed: dict[str, str] = {}
        self.value, self.list = (), QListWidget()
        self.list.setFixedHeight(context.theme.px(132))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        describe(self.list, name, tip)
        self.list.itemChanged.connect(self._toggle)
        context.solved.connect(self._refresh)
        fill(self.column, self.list)

    def show_value(self, value: Collection[str]) -> None:
        self.value = tuple(value)
        self._refresh()

    def _refresh(self) -> None:
        options, flag = dict(self._options()), Qt.ItemFlag
        if self.context.screen:
            options |= {it: it for it in self.value if it not in options}
        self.list.blockSignals(True)
        if options != self._listed:
            self._listed = options
            self.list.clear()
            self.list.addItems(list(options.values()))
        for place, key in enumerate(options):
            item, is_ticked = self.list.item(place), key in self.value
            item.setCheckState(Qt.CheckState.Checked if is_ticked else Qt.CheckState.Unchecked)
            is_free = is_ticked or len(self.value) < self._most
            item.setFlags(
                flag.ItemIsUserCheckable | flag.ItemIsEnabled if is_free else flag.NoItemFlags
            )
        self.list.blockSignals(False)

    def _toggle(self, item: QListWidgetItem) -> None:
        key = list(self._listed)[self.list.row(item)]
        others = tuple(it for it in self.value if it != key)
        is_ticked = item.checkState() == Qt.CheckState.Checked
        self.edited.emit((*others, key) if is_ticked else others)
        self.toggled.emit(key, is_ticked)


class Line(Input):
    """A short plain text. A subclass reads it as something else, and may refuse it."""

    def __init__(self, context: EditorContext, name: str, tip: str) -> None:
        super().__init__(context, name)
        self.box, self.problem = QLineEdit(maxLength=200), label(role="error", wrap=True)
        describe(self.box, name or tip, tip)
        self.box.textEdited.connect(self._typed)
        fill(self.column, self.box, self.problem, None)
        self.problem.hide()

    def read(self, text: str) -> object:
        """Raises ValueError with what is wanted instead."""
        return text

    def written(self, value: Any) -> str:
        return str(value)

    def show_value(self, value: Any) -> None:
        if self.context.typed_in is not self:
            self.box.setText("" if value is None else self.written(value))
            self.problem.hide()

    def _typed(self, text: str) -> None:
        try:
            value = self.read(text)
        except ValueError as error:
            self.problem.setText(str(error))
            self.problem.show()
            return
        self.problem.hide()
        with self.context.typing(self):
            self.edited.emit(value)


class Number(Line):
    def __init__(
        self, context: EditorContext, name: str, tip: str, least: float = -math.inf
    ) -> None:
        super().__init__(context, name, tip)
        self._least = least
        self.percent = False  # whether a share is typed in hundredths

    def read(self, text: str) -> float:
        if (number := parse(text.rstrip("%％") if self.percent else text)) is None:
            raise ValueError(tr("Type a number."))
        if not (math.isfinite(number) and number >= self._least):
            raise ValueError(tr("This number is out of range."))
        return number / 100 if self.percent else number

    def written(self, value: float) -> str:
        return f"{100 * value if self.percent else value:.12g}"


class Rows(Input):
    """A tuple, with a form for each item, and buttons that add and remove them."""

    def __init__(
        self,
        context: EditorContext,
        form: Callable[[], Input],
        fresh: Callable[[], object],
        adding: str,
        most: int,
    ) -> None:
        super().__init__(context)
        self._form, self._most = form, most
        self.forms: list[Input] = []
        self._frames: list[QFrame] = []
        self.add = button(adding, adding, lambda: self.edited.emit((*self.value, fresh())))
        self.buttons = row(self.add, None)
        fill(self.column, self.buttons)

    def show_value(self, value: Sequence[object]) -> None:
        self.value = tuple(value)
        while len(self.forms) > len(value):
            self.forms.pop()
            self.column.removeWidget(self._frames[-1])
            discard(self._frames.pop())
        while len(self.forms) < len(value):
            self._add_form(len(self.forms))
        for form, item in zip(self.forms, value, strict=True):
            form.show_value(item)
        self.add.setEnabled(len(value) < self._most)

    def _add_form(self, place: int) -> None:
        form, frame, px = self._form(), QFrame(), self.context.theme.px
        form.edited.connect(partial(self._put, place))
        remove = button("×", tr("Remove"), partial(self._put, place), "quiet")
        remove.setAccessibleName(tr("Remove"))
        frame.setObjectName("sheet")
        frame.setLayout(line := row(form, remove))
        line.setContentsMargins(px(8), px(4), px(4), px(6))
        line.setStretch(0, 1)
        line.setAlignment(remove, Qt.AlignmentFlag.AlignTop)
        self.column.insertWidget(self.column.count() - 1, frame)
        self.forms.append(form)
        self._frames.append(frame)

    def _put(self, place: int, *items: object) -> None:
        self.edited.emit((*self.value[:place], *items, *self.value[place + 1 :]))
