"""Page Down and Page Up, which alone carry a teacher through a lesson, and a clicker's keys."""

from collections import deque
from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QWidget

from gui.lessons.lesson import Page
from gui.lessons.moves import difference, followed
from gui.lessons.session import Session, State
from gui.lessons.withholding import asked_click, revealing_click
from gui.spec.controls import START
from gui.stage.controller import SceneController
from gui.stage.stage import Stage

Key = Qt.Key

# While presenting, and while no control has the keyboard.
KEYS: dict[int, int] = {
    **dict.fromkeys((Key.Key_Right, Key.Key_Down, Key.Key_Return, Key.Key_Enter, Key.Key_Space), 1),
    **dict.fromkeys((Key.Key_Left, Key.Key_Up, Key.Key_Backspace), -1),
}


class Press(NamedTuple):
    by: int
    before: State
    after: State


class Blank(QWidget):
    """Blacks the window out, so that the room looks at the teacher."""

    def paintEvent(self, event: QEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.black)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.hide()


class Clicker(QObject):
    def __init__(self, session: Session, controller: SceneController, stage: Stage) -> None:
        super().__init__(stage)
        self._session, self._controller, self._stage = session, controller, stage
        self.is_answered: Callable[[Page], bool] = lambda _: True  # of a page with a question
        self.blank = Blank(stage)
        self.blank.hide()
        self.presenting = False
        self._started: Page | None = None  # the page whose search a press has started
        self._trail: deque[Press] = deque(maxlen=500)
        stage.deck.installEventFilter(self)

    def set_presenting(self, presenting: bool) -> None:
        self.presenting = presenting
        if not presenting:
            self.blank.hide()

    def forward(self) -> None:
        """Start a search that waits, make the page's moves, show its answer, turn the page."""
        self._press(1)

    def back(self) -> None:
        self._press(-1)

    def last_click(self, page: Page) -> int:
        """A student who moves on without answering skips the moves that show the answer."""
        state = self._session.state
        if page.question and not state.lesson.students_copy:
            has_seen = page is self._session.page and self._is_revealed(page)
            if self.presenting or has_seen or self.is_answered(page):
                return page.clicks
        return asked_click(page) if page.question else page.clicks

    def toggle_blank(self) -> None:
        shown, window = self.blank.isVisible(), self._stage.window()
        self.blank.setParent(window)
        self.blank.setGeometry(0, 0, 16_000, 16_000)  # however the window grows
        self.blank.setVisible(not shown)
        self.blank.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and self.presenting and event.key() in KEYS):
            return False
        steps = event.key() == Key.Key_Space and self._stage.play_bar.timeline
        modified = event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        if (steps and self.blank.isHidden()) or modified or not self._stage.deck.hasFocus():
            return False
        if event.type() == QEvent.Type.KeyPress:
            self._press(KEYS[event.key()])
        event.accept()  # which also keeps it from the play bar's shortcuts
        return True

    def _press(self, by: int) -> None:
        session, state = self._session, self._session.state
        if self.blank.isVisible():
            self.blank.hide()
            return
        if by > 0 and self._start():
            return
        if self._trail and self._trail[-1].by == -by and self._trail[-1].after == state:
            after = self._trail.pop().before  # with whatever the teacher had changed there
        elif (after := self._within_page(by) or self._beyond_page(by)) != state:
            self._trail.append(Press(by, state, after))
        self._stage.play_bar.pause()
        session.change(after)
        if after.page != state.page:
            self._started = None
            if after.click or after.answer_shown:  # its search has to have run
                self._controller.edit(START)

    def _start(self) -> bool:
        page, controller = self._session.page, self._controller
        if not (page and page.scene) or page is self._started:
            return False
        if not (self.presenting or self._session.state.click < self.last_click(page)):
            return False
        if controller.withholds and self._session.state.click >= asked_click(page):
            return False
        if not (controller.screen and controller.settled) or controller.screen.stopped:
            return False
        if waits := any(button.edit is START for button in controller.buttons):
            self._started = page
            controller.edit(START)
        return waits

    def _within_page(self, by: int) -> State | None:
        page, state = self._session.page, self._session.state
        if page is None:
            return None
        if by < 0 and state.answer_shown and self._ends_in_answer(page):
            return state._replace(answer_shown=False)
        click = min(state.click, page.clicks)
        if self._asks_the_room(page):
            asked, shown = asked_click(page), revealing_click(page)
            if by > 0 and click == asked and not state.revealed:
                return self._moved(page, click, shown - click)._replace(revealed=True)
            if by < 0 and click <= shown and self._is_revealed(page):
                return self._moved(page, click, asked - click)._replace(revealed=False)
        while 0 <= click + by <= self.last_click(page):
            if not self._is_idle(page, click, by):
                return self._moved(page, click, by)
            click += by
        if by > 0 and self._ends_in_answer(page) and not state.answer_shown:
            return state._replace(click=click, answer_shown=True)
        return None

    def _beyond_page(self, by: int) -> State:
        """The start of the next page, or the end of the one before."""
        state, pages = self._session.state, self._session.lesson.pages
        if (index := self._session.page_beside(by)) is None:
            return state
        if by > 0:
            return state.turned_to(index)
        page = pages[index]
        end = state.turned_to(index, self.last_click(page))
        return end._replace(
            answer_shown=self._ends_in_answer(page), revealed=self._asks_the_room(page)
        )

    def _asks_the_room(self, page: Page) -> bool:
        return bool(self.presenting and page.question and not self._session.lesson.students_copy)

    def _is_revealed(self, page: Page) -> bool:
        return self._session.state.revealed or self._session.state.click > asked_click(page)

    def _ends_in_answer(self, page: Page) -> bool:
        return bool(self.presenting and page.answer and not self._session.lesson.students_copy)

    def _is_idle(self, page: Page, click: int, by: int) -> bool:
        """Whether it would only move the play bar to where it has already got, or past its end."""
        if page.question and click + by in (asked_click(page), revealing_click(page)):
            return False
        old, new = page.slide(click), page.slide(click + by)
        if not (old.scene and new.scene and self._controller.settled):
            return False
        if set(difference(old.scene, new.scene)) != {"step"}:
            return False
        if old._replace(scene=new.scene, moves=new.moves) != new:
            return False
        last = timeline.last if (timeline := self._stage.play_bar.timeline) else 0
        way = min(new.scene.step, last) - min(self._session.scene.step, last)
        return way * (new.scene.step - old.scene.step) <= 0

    def _moved(self, page: Page, click: int, by: int) -> State:
        """A move changes what it is about, and leaves the teacher's other changes alone."""
        state, old, new = self._session.state, page.slide(click), page.slide(click + by)
        if old.scene and new.scene and by:
            scenes = [old.scene, new.scene]
            if not state.scene.data.source.is_like(old.scene.data.source):
                scenes = [it.with_data(state.scene.data) for it in scenes]  # an exercise's
            scene, now = followed(state.scene, *scenes), state.scene.step
            walks = page.moves[max(old.moves, new.moves) - 1].clicks > 1
            if walks and (now - scene.step) * (new.scene.step - old.scene.step) > 0:
                scene = scene.edited({"step": now})  # the teacher has stepped further by hand
            state = state._replace(scene=scene)
        if old.picture != new.picture:
            state = state._replace(picture=new.picture, set_aside=None)
        return state._replace(click=click + by)
