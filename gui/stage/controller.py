"""Sends the session's scene to the worker, and puts what comes back on the stage."""

import sys
import time
from collections.abc import Callable, Mapping

from PySide6.QtCore import QObject, QTimer, Signal

from gui.lessons.session import Session
from gui.spec.cards import Notice
from gui.spec.controls import START, Button, Buttons
from gui.spec.scene import Edit, Scene
from gui.stage.stage import Stage
from gui.widgets.control_strip import chosen, led_by
from gui.widgets.panel import Panel
from gui.worker.runner import Runner
from gui.worker.screen import Request, Screen

PATIENCE = 0.15  # seconds before the window says that it is working
GUESS = "guess"  # the key of an edit that places a prediction, and leaves the scene alone


class SceneController(QObject):
    shown = Signal()
    guessed = Signal(object)  # a Place

    def __init__(self, session: Session, runner: Runner, panel: Panel, stage: Stage) -> None:
        super().__init__(stage)
        self._session, self._runner, self._panel, self._stage = session, runner, panel, stage
        self.screen: Screen | None = None  # the latest that belongs to the scene
        self._drawn: Scene | None = None  # the scene of the cards
        self._controlled: Scene | None = None  # and of the controls
        self._order: Request | None = None
        self._ordered_at = 0.0
        self.readings: Mapping[str, str] = {}  # as the page's words print them, true of the cards
        self.amend: Callable[[Request], Request] = lambda it: it  # what the worker is asked for
        self.dress: Callable[[Screen], Screen] = lambda it: it  # what is shown of its reply
        self.withholds = False  # a question is open, so nothing may give its answer away
        self._place: object = None  # the page and the view that the panel was set for
        self._late = QTimer(self, singleShot=True)
        self._late.timeout.connect(self._wait)
        self._painted = QTimer(self, singleShot=True, interval=0)
        self._painted.timeout.connect(self._release_worker)
        session.changed.connect(self._scene_changed)
        runner.solved.connect(self._arrived)
        stage.status.cancelled.connect(self.cancel)
        stage.views.picked.connect(self._open_view)
        for part in (panel, stage):
            part.edited.connect(self.edit)
            part.dragging.connect(session.set_dragging)

    @property
    def settled(self) -> bool:
        """Whether the cards show the scene, and nothing more is coming."""
        screen = self.screen
        return bool(screen and screen.order is self._order and not screen.running)

    @property
    def answer(self) -> str | None:
        if not self._asked_answer:
            return None
        return (self.screen and self.screen.answer) or "…"

    @property
    def _asked_answer(self) -> str:
        page = self._session.page
        return page.answer if page and self._session.state.answer_shown else ""

    @property
    def buttons(self) -> list[Button]:
        """All that the view offers: in the panel, on the play bar and in notices."""
        controls, board = (self.screen.controls, self.screen.board) if self.screen else (None, None)
        holders = [*(controls or ()), *(card.body for card in (board.cards if board else ()))]
        buttons = [b for it in holders if isinstance(it, Buttons | Notice) for b in it.buttons]
        return [*buttons, *(board.timeline.jumps if board and board.timeline else ())]

    def edit(self, edit: Edit) -> None:
        """An edit from a control or card of a view that has just been left means nothing."""
        if edit is START:
            self.refresh(started=True)
        elif GUESS in edit:
            self.guessed.emit(edit[GUESS])
        elif self._same_subject(self._drawn if self.sender() is self._stage else self._controlled):
            self._session.edit(edit)

    def cancel(self) -> None:
        self._runner.cancel()

    def toggle_answer(self) -> None:
        state = self._session.state
        self._session.show(state._replace(answer_shown=not state.answer_shown))

    def refresh(self, *, started: bool = False) -> None:
        state, slide, dragging = self._session.state, self._session.slide, self._session.dragging
        readings = slide.readings if slide and slide.scene else ()
        self._order = self.amend(
            Request(state.scene, started, self._asked_answer, dragging, state.picture, readings)
        )
        self._ordered_at = time.perf_counter()
        self._runner.show(self._order)
        if not self._late.isActive():
            self._late.start(round(1000 * PATIENCE * (3 if self._session.dragging else 1)))

    def _open_view(self, key: str) -> None:
        self._session.edit({"view": key})

    def _scene_changed(self) -> None:
        scene, stage = self._session.scene, self._stage
        if (place := (id(self._session.page), scene.view)) != self._place:
            self._place, self.readings = place, {}
            self._panel.start_afresh(folded=bool(self._page_controls))
        if not self._same_subject(self._drawn):
            stage.play_bar.pause()
            stage.play_bar.timeline = None
        stage.show_view(scene.view)
        stage.show_page(self._session, self.readings)
        stage.play_bar.show_step(self._session.scene.step)
        self.refresh()

    @property
    def _page_controls(self) -> tuple[str, ...]:
        """The whole view has all its controls, in their own order."""
        page, state = self._session.page, self._session.state
        return page.controls if page and (state.maximised or not state.set_aside) else ()

    def _same_subject(self, other: Scene | None) -> bool:
        scene = self._session.scene
        return other is not None and other.view == scene.view and other.data.is_like(scene.data)

    def _arrived(self, screen: Screen) -> None:
        """In a drag or in play, a frame that is one move behind is better than none."""
        self._painted.start()
        moving = self._session.dragging or self._stage.play_bar.playing
        pictured = self._order is not None and screen.order.picture == self._order.picture
        usable = moving and pictured and self._same_subject(screen.scene)
        if screen.order is not self._order and not usable:
            return
        self.screen = screen = self.dress(screen)
        if screen.failure:
            print(screen.failure, file=sys.stderr)
        if screen.controls is not None:
            page = self._session.page
            self._panel.show_controls(led_by(screen.controls, self._page_controls))
            self._stage.show_controls(chosen(screen.controls, page.controls if page else ()))
            self._controlled = screen.scene
        if screen.board:
            self.readings = screen.reading_texts
            self._stage.show_page(self._session, self.readings)
            afresh, self._drawn = not self._same_subject(self._drawn), screen.scene
            self._stage.show_board(screen.board, afresh=afresh)
            self._late.stop()
            if screen.order is not self._order:
                self._late.start()
        is_long = (
            time.perf_counter() - self._ordered_at > PATIENCE or self._stage.status.isVisible()
        )
        if is_long or not screen.working:
            self._stage.show_status(screen)
        self.shown.emit()

    def _release_worker(self) -> None:
        self._runner.drawn()

    def _wait(self) -> None:
        if self._drawn == self._session.scene and self.screen and self.screen.board:
            return
        self.readings = {}
        self._stage.show_page(self._session, self.readings)
        self._stage.show_waiting(elsewhere=not self._same_subject(self._drawn))
        self._stage.status.show_progress(self.screen.progress if self.screen else None)
        if not self._same_subject(self._controlled):
            self._panel.show_controls([])
            self._stage.show_controls([])
        self.shown.emit()
