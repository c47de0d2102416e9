"""Page Down and Page Up. While presenting, they alone carry a teacher through a scene."""

from gui.controls.play_bar import PlayBar
from gui.session import Session
from gui.views.controls import START
from gui.window.director import Director


class Clicker:
    def __init__(self, session: Session, director: Director, play_bar: PlayBar) -> None:
        self._session, self._director, self._play_bar = session, director, play_bar
        self.presenting = False
        self._started: object = None  # the page whose Start was pressed

    def forward(self) -> None:
        """First start a search that waits, then take the page's steps, then show its answer."""
        page, step = self._session.page, self._session.step
        if self.presenting and page:
            end = _first_step(page.scene.settings) + page.clicks * page.stride
            if timeline := self._play_bar.timeline:
                end = min(end, timeline.last)
            elif self._director.settled:
                end = step  # this view has no play bar
            if self._started is not page and self._waits_for_start():
                self._started = page
                return self._director.edit(START)
            if page.clicks and step < end:
                return self._go_to(min(step + page.stride, end))
            if page.answer and self._director.answer is None:
                return self._director.toggle_answer()
        return self._turn(1)

    def back(self) -> None:
        page, step = self._session.page, self._session.step
        if self.presenting and page:
            if self._director.answer is not None:
                return self._director.toggle_answer()
            if page.clicks and step > (first := _first_step(page.scene.settings)):
                return self._go_to(max(step - page.stride, first))
        return self._turn(-1)

    def _go_to(self, step: int) -> None:
        if hasattr(self._session.scene.settings, "step"):
            self._play_bar.pause()
            self._session.edit({"step": step})
        else:
            self._turn(1)

    def _turn(self, by: int) -> None:
        self._started = None
        self._session.turn_to(self._session.state.page + by)

    def _waits_for_start(self) -> bool:
        screen = self._director.screen
        if not (screen and self._director.settled) or screen.stopped:
            return False
        return any(button.edit is START for button in self._director.buttons)


def _first_step(settings: object) -> int:
    return getattr(settings, "step", 0)
