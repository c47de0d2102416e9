"""A slider's track, in the units of its value."""

import math

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QSlider, QWidget

from gui.widgets.basics import keyboard_only

POSITIONS = 1000
_SNAP = 18  # positions


class Track(QSlider):
    moved = Signal(float)
    dragging = Signal(bool)

    def __init__(self) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        keyboard_only(self)
        self.setRange(0, POSITIONS)
        self.setSingleStep(10)
        self._low, self._high, self._log, self._whole = 0.0, 1.0, False, False
        self._snaps: tuple[float, ...] = ()
        self._value = 0.0
        self.valueChanged.connect(self._position_changed)

    def set_scale(
        self,
        low: float,
        high: float,
        *,
        log: bool = False,
        whole: bool = False,
        snaps: tuple[float, ...] = (),
    ) -> None:
        if not self.isSliderDown():  # the scale keeps still under the mouse
            if log and not whole and low <= 0:
                low = high * 1e-9
            self._low, self._high, self._log, self._whole = low, max(high, low), log, whole
            self._snaps = snaps

    def show_value(self, value: float) -> None:
        if not self.isSliderDown():
            self._value = value
            self._place(self.position_of(value))

    def position_of(self, value: float) -> int:
        low, high = self._along(self._low), self._along(self._high)
        along = self._along(min(max(value, self._low), self._high))
        return round(POSITIONS * (along - low) / (high - low)) if high > low else 0

    def pixel_of(self, position: int) -> float:
        knob = self.height() * 0.9
        return knob / 2 + (self.width() - knob) * position / POSITIONS

    def _along(self, value: float) -> float:
        return math.log(value + self._whole) if self._log else value

    def _value_at(self, position: int) -> float:
        """A round number, as someone would type it."""
        if self.isSliderDown() and self._snaps:
            snap = min(self._snaps, key=lambda it: abs(self.position_of(it) - position))
            if abs(self.position_of(snap) - position) <= _SNAP:
                return snap
        if position in (0, POSITIONS) or self._low == self._high:
            return self._high if position else self._low
        low, high = self._along(self._low), self._along(self._high)
        value = low + (high - low) * position / POSITIONS
        value = math.exp(value) - self._whole if self._log else value
        if self._whole:
            return round(value)
        return (
            float(f"{value:.3g}")
            if self._log
            else round(value, -math.floor(math.log10((high - low) / 80)))
        )

    def _place(self, position: int) -> None:
        self.blockSignals(True)
        self.setValue(position)
        self.blockSignals(False)

    def _position_changed(self, position: int) -> None:
        value = self._value_at(position)
        if self._whole or value in self._snaps:
            self._place(self.position_of(value))
        if value != self._value:
            self._value = value
            self.moved.emit(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.setSliderDown(True)
            self.dragging.emit(True)
            if abs(event.position().x() - self.pixel_of(self.value())) > self.height() * 0.45:
                self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self.isSliderDown():
            start, end = self.pixel_of(0), self.pixel_of(POSITIONS)
            self.setValue(round(POSITIONS * (event.position().x() - start) / (end - start)))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.let_go()

    def let_go(self) -> None:
        if self.isSliderDown():
            self.setSliderDown(False)
            self.dragging.emit(False)

    def hideEvent(self, event: QEvent) -> None:
        self.let_go()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """An arrow key goes on until the value changes, however coarse the values are."""
        way = {Qt.Key.Key_Right: 1, Qt.Key.Key_Up: 1, Qt.Key.Key_Left: -1, Qt.Key.Key_Down: -1}
        if (sign := way.get(Qt.Key(event.key()))) is None:
            super().keyPressEvent(event)
            return
        stride = sign * (1 if self._whole else self.singleStep())
        position = self.value() + stride
        while 0 < position < POSITIONS and self._value_at(position) == self._value:
            position += stride
        self.setValue(position)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the panel must not change what passes under the mouse


class SnapLabels(QWidget):
    """Named values under a track. A click goes to one."""

    picked = Signal(float)

    def __init__(self, track: Track) -> None:
        super().__init__()
        self._track = track
        self._snaps: list[tuple[float, str]] = []
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_snaps(self, snaps: list[tuple[float, str]]) -> None:
        self._snaps = sorted(snaps)
        self.setVisible(bool(snaps))
        self.setFixedHeight(self.fontMetrics().height() + 2)
        self.update()

    def _places(self) -> list[tuple[float, float, float]]:
        """Each one's tick, and the left edge and width of its text, moved apart where they meet."""
        places: list[tuple[float, float, float]] = []
        for value, text in self._snaps:
            x = self._track.pixel_of(self._track.position_of(value))
            width = self.fontMetrics().horizontalAdvance(text)
            left = min(max(x - width / 2, 0), self.width() - width)
            if places and (lap := sum(places[-1][1:]) + 5 - left) > 0:
                back = max(lap / 2, left + lap + width - self.width())
                places[-1] = places[-1][0], places[-1][1] - back, places[-1][2]
                left += lap - back
            places.append((x, left, width))
        return places

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(self.palette().link().color())
            for (x, left, _), (_, text) in zip(self._places(), self._snaps, strict=True):
                painter.drawLine(round(x), 0, round(x), 1)
                painter.drawText(round(left), self.height() - 2, text)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        distances = [
            abs(left + width / 2 - event.position().x()) for _, left, width in self._places()
        ]
        if min(distances) < 1.5 * self.height():
            self.picked.emit(self._snaps[distances.index(min(distances))][0])
