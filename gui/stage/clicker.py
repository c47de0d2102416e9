"""Page Down and Page Up. While presenting, they alone carry a teacher through a scene."""

from gui.lessons.lesson import Page
from gui.lessons.moves import followed
from gui.lessons.session import Session
from gui.spec.controls import START
from gui.stage.controller import SceneController
from gui.widgets.play_bar import PlayBar


class Clicker:
    def __init__(self, session: Session, controller: SceneController, play_bar: PlayBar) -> None:
        self._session, self._controller, self._play_bar = session, controller, play_bar
        self.presenting = False
        self._page: Page | None = None
        self._started = False
        session.changed.connect(self._follow)

    def forward(self) -> None:
        """Start a search that waits, take the page's steps, make its moves, show its answer."""
        page, click = self._session.page, self._session.state.click
        if not (self.presenting and page):
            self._turn(1)
        elif not self._started and self._waits_for_start():
            self._started = True
            self._controller.edit(START)
        elif click < page.clicks:
            self._move(page, 1)
        elif page.answer and self._controller.answer is None:
            self._controller.toggle_answer()
        else:
            self._turn(1)

    def back(self) -> None:
        page, click = self._session.page, self._session.state.click
        if not (self.presenting and page):
            self._turn(-1)
        elif self._controller.answer is not None:
            self._controller.toggle_answer()
        elif click:
            self._move(page, -1)
        else:
            self._turn(-1)

    def _follow(self) -> None:
        if self._session.page is not self._page:
            self._page, self._started = self._session.page, False

    def _move(self, page: Page, by: int) -> None:
        state = self._session.state
        after = state.turned_to(state.page, state.click + by)
        if page.scene:
            scenes = [state.turned_to(state.page, state.click).scene, after.scene]
            if not state.scene.data.source.is_like(page.scene.data.source):
                scenes = [it.with_data(state.scene.data) for it in scenes]  # an exercise's
            after = after._replace(scene=followed(state.scene, *scenes))
        self._play_bar.pause()
        self._session.change(after)

    def _turn(self, by: int) -> None:
        self._session.turn_to(self._session.state.page + by)

    def _waits_for_start(self) -> bool:
        screen = self._controller.screen
        if not (screen and self._controller.settled) or screen.stopped:
            return False
        return any(button.edit is START for button in self._controller.buttons)
