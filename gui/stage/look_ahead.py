"""Solves the lesson's next page while the window rests, so that it opens at once."""

from PySide6.QtCore import QObject, QTimer

from core.data.opened import Opened
from gui.lessons.session import Session
from gui.stage.controller import SceneController
from gui.worker.jobs import Jobs
from gui.worker.runner import Runner, Task
from gui.worker.screen import solve

PAUSE = 700  # milliseconds


class LookAhead(QObject):
    def __init__(self, session: Session, runner: Runner, controller: SceneController) -> None:
        super().__init__(controller)
        self._session, self._runner, self._controller = session, runner, controller
        self._task: Task | None = None
        self._quiet = QTimer(self, singleShot=True, interval=PAUSE)
        self._quiet.timeout.connect(self._begin)
        session.changed.connect(self._stand_back)
        controller.shown.connect(self._stand_back)

    def _stand_back(self) -> None:
        if self._task:
            self._task.cancel()
        self._quiet.start()

    def _begin(self) -> None:
        session = self._session
        if not self._controller.settled or session.dragging:
            return
        if (index := session.page_beside(1)) is not None:
            page = session.state.page_at(index)
            # A user's table may be large enough to push the page on show out of the cache.
            if page.scene and not isinstance(page.scene.data.source, Opened):
                jobs, readings = Jobs(self._runner.cache), page.slide().readings
                work = solve(page.scene, jobs, started=False, readings=readings)
                # Its results are wanted only in the cache, and a fault is told when the page opens.
                self._task = self._runner.start(work, on_done=bool, on_error=bool)
