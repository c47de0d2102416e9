"""Step, back, play, pause and scrub. It only ever asks for another `step`."""

import time

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtWidgets import QWidget

from gui.language import tr
from gui.spec.cards import Timeline
from gui.widgets.basics import ButtonRow, PushButton, describe, label, row
from gui.widgets.track import Track

SLOWEST = 3.0  # steps a second
LONGEST = 20.0  # seconds for a whole run
SHORTEST_TRACK = 7  # times the height of the text


class PlayBar(QWidget):
    edited = Signal(object)
    dragging = Signal(bool)

    def __init__(self) -> None:
        super().__init__()
        self.timeline: Timeline | None = None
        self._step = 0
        self._position, self._ticked = 0.0, 0.0  # in play: the step with its fraction, and when
        self._clock = QTimer(self, interval=16, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)

        self.restart_button, self.back_button = PushButton(), PushButton()
        self.step_button, self.play_button = PushButton("primary"), PushButton()
        self._jumps, self.track, self._count = ButtonRow(), Track(), label(role="note")
        self._count.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        buttons = self.restart_button, self.back_button, self.step_button, self.play_button
        layout = row(*buttons, self._jumps, self.track, self._count)
        layout.setStretchFactor(self.track, 1)
        self.setLayout(layout)
        for button, slot in zip(
            buttons, (self.restart, self.back, self.forward, self.toggle), strict=True
        ):
            button.clicked.connect(slot)
        self.back_button.setAutoRepeat(True)
        self.step_button.setAutoRepeat(True)
        self._jumps.edited.connect(self._jump)
        self.track.moved.connect(self.go_to)
        self.track.dragging.connect(self.dragging)

    @property
    def playing(self) -> bool:
        return self._clock.isActive()

    @property
    def step(self) -> int:
        return min(self._step, self.timeline.last if self.timeline else 0)

    def restyle(self) -> None:
        self.restart_button.say(tr("Restart"), tr("Go back to the start (Home)."))
        self.back_button.say(tr("‹ Back"), tr("Go back one step (←)."))
        self.step_button.say(tr("Step ›"), tr("Take one step (Space or →)."))
        describe(self.track, tr("Step"), tr("Drag to any step."))
        metrics = self.play_button.fontMetrics()
        widest = max(map(metrics.horizontalAdvance, (tr("Play"), tr("Pause"))))
        self.play_button.setFixedWidth(widest + 2 * self.font().pixelSize())
        self._say_play()

    def show_timeline(self, timeline: Timeline | None) -> None:
        self.timeline = timeline
        self.setVisible(timeline is not None)
        if not timeline:
            self.pause()
            return
        self._jumps.show_buttons(timeline.jumps)
        self.track.set_scale(0, timeline.last, whole=True)
        longest = tr("step {step:,} of {last:,}", step=timeline.last, last=timeline.last)
        widest = "".join("0" if it.isdigit() else it for it in longest)
        self._count.setFixedWidth(self._count.fontMetrics().horizontalAdvance(widest) + 6)
        self.show_step(self._step)
        self.resizeEvent()

    def resizeEvent(self, event: QEvent | None = None) -> None:
        """Where the track would be too short, buttons give way. The Run menu has them all."""
        kept = self.back_button, self.step_button, self.play_button, self._count
        room = self.width() - SHORTEST_TRACK * self.font().pixelSize()
        room -= sum(max(it.sizeHint().width(), it.minimumWidth()) + 6 for it in kept)
        for part in (self._jumps, self.restart_button):
            width = part.sizeHint().width() + 6
            part.setVisible(fits := width <= room)
            room -= width * fits

    def show_step(self, step: int) -> None:
        self._step = step
        if self.timeline:
            self.track.show_value(self.step)
            self._count.setText(
                tr("step {step:,} of {last:,}", step=self.step, last=self.timeline.last)
            )

    def go_to(self, step: float) -> None:
        self.pause()
        self._ask(step)

    def restart(self) -> None:
        self.go_to(0)

    def finish(self) -> None:
        self.go_to(self.timeline.last if self.timeline else 0)

    def back(self) -> None:
        self.go_to(self.step - 1)

    def forward(self) -> None:
        self.go_to(self.step + 1)

    def toggle(self) -> None:
        if self.playing or not self.timeline:
            self.pause()
            return
        self._position = 0 if self.step == self.timeline.last else self.step + 0.7
        self._ticked = time.perf_counter()
        self._clock.start()
        self._say_play()

    def pause(self) -> None:
        if self.playing:
            self._clock.stop()
            self._say_play()

    def _say_play(self) -> None:
        self.play_button.say(tr("Pause") if self.playing else tr("Play"), tr("Play or pause (P)."))

    def _jump(self, edit: object) -> None:
        self.pause()
        self.edited.emit(edit)

    def _tick(self) -> None:
        assert self.timeline
        last, now = self.timeline.last, time.perf_counter()
        rate = self.timeline.rate or max(SLOWEST, last / LONGEST)
        self._position += rate * min(now - self._ticked, 0.25)
        self._ticked = now
        self._ask(self._position)
        if self._position >= last:
            self.pause()

    def _ask(self, step: float) -> None:
        if self.timeline:
            self.edited.emit({"step": int(min(max(step, 0), self.timeline.last))})
