"""A page's few controls: first in the panel, or side by side while the panel is tucked away."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame

from gui.spec.controls import Buttons, Choice, Control, Field, Heading, More, Slider
from gui.theme import Theme
from gui.widgets.basics import discard, row
from gui.widgets.fields import WIDGETS, ControlWidget

BUTTONS = "buttons"  # the key of a view's rows of buttons
WIDEST: dict[type, int] = {Slider: 440, Choice: 240}


def chosen(controls: Sequence[Control], keys: Sequence[str]) -> list[Control]:
    return [it for key in dict.fromkeys(keys) for it in controls if _key_of(it) == key]


def led_by(controls: Sequence[Control], keys: Sequence[str]) -> Sequence[Control]:
    """The chosen controls, with all others folded away behind them."""
    if not (first := chosen(controls, keys)):
        return controls
    rest = [it for it in controls if _key_of(it) not in keys and not isinstance(it, More)]
    if not any(map(_key_of, rest)):
        return [*first, *rest]
    followers = zip(rest, [*rest[1:], Heading("")], strict=False)
    rest = [a for a, b in followers if not (isinstance(a, Heading) and isinstance(b, Heading))]
    return [*first, More(), *rest]


def _key_of(control: Control) -> str | None:
    if isinstance(control, Buttons):
        return BUTTONS
    return control.key if isinstance(control, Field) else None


class ControlStrip(QFrame):
    edited = Signal(object)
    dragging = Signal(bool)
    done_typing = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("sheet")
        self.widgets: list[ControlWidget[Any]] = []
        self._theme = Theme()
        self._row = row(None, None)
        self.setLayout(self._row)

    def restyle(self, theme: Theme) -> None:
        self._theme, px = theme, theme.px
        self._row.setContentsMargins(px(14), px(4), px(14), px(4))
        self._row.setSpacing(px(28))
        controls = [it.control for it in self.widgets]
        self.show_controls([])
        self.show_controls(controls)

    def show_controls(self, controls: Sequence[Control]) -> None:
        def kind(control: Control) -> object:
            return type(control), _key_of(control)

        if list(map(kind, controls)) == [kind(it.control) for it in self.widgets]:
            for widget, control in zip(self.widgets, controls, strict=True):
                widget.show_control(control)
            return
        for widget in self.widgets:
            self._row.removeWidget(widget)
            discard(widget)
        self.widgets = [WIDGETS[type(it)](it, self) for it in controls]
        for place, widget in enumerate(self.widgets, 1):
            widget.edited.connect(self.edited)
            widget.dragging.connect(self.dragging)
            widget.done_typing.connect(self.done_typing)
            widget.setMaximumWidth(self._theme.px(WIDEST.get(type(widget.control), 340)))
            self._row.insertWidget(place, widget, 100, Qt.AlignmentFlag.AlignVCenter)
            widget.show()
