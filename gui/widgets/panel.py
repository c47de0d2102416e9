"""The side panel. It keeps its widgets in step with the controls that the view describes."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QScrollArea, QVBoxLayout, QWidget

from gui.language import tr
from gui.spec.controls import Control, Field, More
from gui.theme import Theme
from gui.widgets.basics import PushButton, fill
from gui.widgets.fields import WIDGETS, ControlWidget, NumberWidget

WIDTH = 250
LEAST_HEIGHT = 130  # below a question


class Panel(QFrame):
    edited = Signal(object)
    dragging = Signal(bool)
    done_typing = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("panel")
        self.widgets: dict[object, ControlWidget[Any]] = {}
        self._spare: dict[type, list[ControlWidget[Any]]] = defaultdict(list)  # slow to make anew
        self._controls: Sequence[Control] = ()
        self._order: list[QWidget] = []
        self._theme, self._width = Theme(), WIDTH
        self._sheet = QWidget()
        self._column = QVBoxLayout(self._sheet)
        self._column.addStretch(1)
        self.more, self.reset = PushButton("quiet", checkable=True), PushButton()
        self.more.setParent(self._sheet)
        self.more.toggled.connect(self._fold)
        self.reset.clicked.connect(self.drop_errors)

        self._scroller = QScrollArea(widgetResizable=True)
        self._scroller.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._scroller.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroller.setWidget(self._sheet)
        self._foot = QVBoxLayout()
        self._foot.addWidget(self.reset)
        fill(QVBoxLayout(self), self._scroller, self._foot)
        self.setContentsMargins(0, 0, 1, 0)  # its border

    def restyle(self, theme: Theme) -> None:
        """After a change of theme, size or language."""
        px = theme.px
        self._theme = theme
        self.set_width(self._width)
        self._column.setContentsMargins(px(16), px(8), px(7), px(4))
        self._column.setSpacing(px(8))
        self._foot.setContentsMargins(px(16), 0, px(15), px(10))
        self.reset.say(tr("Reset"), tr("Put this view back as it began."))
        self._fold()
        for widget in self.widgets.values():
            widget.show_control(widget.control, again=True)

    def set_width(self, width: int) -> None:
        px, self._width = self._theme.px, width
        self.setFixedWidth(px(width))
        self.setMinimumHeight(px(LEAST_HEIGHT))
        self._sheet.setFixedWidth(px(width - 9))  # a scroll bar must not move the controls

    def show_controls(self, controls: Sequence[Control]) -> None:
        self._controls = controls
        old, self.widgets = self.widgets, {}
        order: list[QWidget] = []
        counts: Counter[type] = Counter()
        for control in controls:
            if isinstance(control, More):
                order.append(self.more)
                if self.more.isChecked():
                    continue
                break
            counts[type(control)] += 1
            key = (
                type(control),
                control.key if isinstance(control, Field) else counts[type(control)],
            )
            if widget := old.pop(key, None):
                widget.show_control(control)
            else:
                widget = self._widget_for(control)
            self.widgets[key] = widget
            order.append(widget)
        for widget in old.values():
            widget.hide()
            self._spare[type(widget.control)].append(widget)
        if order != self._order:
            self._arrange(order)

    def start_afresh(self, *, folded: bool) -> None:
        """For another page or view: the top control is in sight again."""
        if folded:
            self.more.setChecked(False)
        self._scroller.verticalScrollBar().setValue(0)

    def drop_errors(self) -> None:
        for widget in self.widgets.values():
            if isinstance(widget, NumberWidget):
                widget.drop_error()

    def _widget_for(self, control: Control) -> ControlWidget[Any]:
        if spare := self._spare[type(control)]:
            widget = spare.pop()
            widget.show_control(control, again=True)
            return widget
        widget = WIDGETS[type(control)](control, self._sheet)
        widget.edited.connect(self.edited)
        widget.dragging.connect(self.dragging)
        widget.done_typing.connect(self.done_typing)
        return widget

    def _arrange(self, order: list[QWidget]) -> None:
        # Not `takeAt`: its item would live on, and the widget's next item keep a stale height.
        for widget in self._order:
            self._column.removeWidget(widget)
        self._order = order
        self.more.setVisible(self.more in order)
        for place, widget in enumerate(order):
            flush = Qt.AlignmentFlag.AlignLeft if widget is self.more else Qt.AlignmentFlag(0)
            self._column.insertWidget(place, widget, alignment=flush)
            widget.show()
        parts = [part for it in order for part in (it, *it.findChildren(QWidget))]
        stops = [
            it
            for it in parts
            if it.focusPolicy() & Qt.FocusPolicy.TabFocus and it.window() is self.window()
        ]
        for first, second in pairwise([self._scroller, *stops, self.reset]):
            self.setTabOrder(first, second)

    def _fold(self) -> None:
        text = "− " + tr("Fewer") if self.more.isChecked() else "+ " + tr("More")
        self.more.say(text, tr("Show or hide the rest of this view's controls."))
        self.show_controls(self._controls)
