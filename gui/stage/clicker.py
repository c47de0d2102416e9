"""Page Down and Page Up. While presenting, they alone carry a teacher through a scene."""

from gui.lessons.lesson import Page
from gui.lessons.moves import followed
from gui.lessons.session import Session
from gui.spec.controls import START
from gui.spec.scene import Scene
from gui.stage.controller import SceneController
from gui.widgets.play_bar import PlayBar


class Clicker:
    def __init__(self, session: Session, controller: SceneController, play_bar: PlayBar) -> None:
        self._session, self._controller, self._play_bar = session, controller, play_bar
        self.presenting = False
        self._page: Page | None = None
        self._moves = 0  # how many of the page's have been made
        self._reached: list[tuple[Scene, int]] = []
        self._started = False
        session.changed.connect(self._follow)

    def forward(self) -> None:
        """Start a search that waits, take the page's steps, make its moves, show its answer."""
        page, step = self._session.page, self._session.scene.step
        if not (self.presenting and page):
            self._turn(1)
        elif not self._started and self._waits_for_start():
            self._started = True
            self._controller.edit(START)
        elif not self._moves and step < (end := self._last_click(page)):
            self._go_to(min(step + page.stride, end))
        elif self._moves < len(page.moves):
            self._move(page, 1)
        elif page.answer and self._controller.answer is None:
            self._controller.toggle_answer()
        else:
            self._turn(1)

    def back(self) -> None:
        page, step = self._session.page, self._session.scene.step
        if not (self.presenting and page):
            self._turn(-1)
        elif self._controller.answer is not None:
            self._controller.toggle_answer()
        elif self._moves:
            self._move(page, -1)
        elif page.clicks and step > page.scene.step:
            self._go_to(max(step - page.stride, page.scene.step))
        else:
            self._turn(-1)

    def _follow(self) -> None:
        page = self._session.page
        if page is not self._page:
            self._page, self._moves, self._started, self._reached = page, 0, False, []
        elif page:  # undo and reset go back to the very scenes that were shown
            earlier = (count for it, count in self._reached[::-1] if it is self._session.scene)
            self._moves = next(earlier, 0 if self._session.scene is page.scene else self._moves)

    def _last_click(self, page: Page) -> int:
        end = page.clicked_through.step if page.clicks else 0
        if timeline := self._play_bar.timeline:
            return min(end, timeline.last)
        return 0 if self._controller.settled else end

    def _move(self, page: Page, by: int) -> None:
        scenes = page.scene, *page.moves
        if not self._session.scene.data.source.is_like(page.scene.data.source):
            scenes = tuple(it.with_data(self._session.scene.data) for it in scenes)  # an exercise's
        after = followed(self._session.scene, scenes[self._moves], scenes[self._moves + by])
        self._moves += by
        self._reached += [(self._session.scene, self._moves - by), (after, self._moves)]
        self._play_bar.pause()
        self._session.change(self._session.state._replace(scene=after))

    def _go_to(self, step: int) -> None:
        self._play_bar.pause()
        self._session.edit({"step": step})

    def _turn(self, by: int) -> None:
        self._session.turn_to(self._session.state.page + by)

    def _waits_for_start(self) -> bool:
        screen = self._controller.screen
        if not (screen and self._controller.settled) or screen.stopped:
            return False
        return any(button.edit is START for button in self._controller.buttons)
