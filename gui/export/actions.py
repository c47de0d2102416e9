"""Exporting and copying what the window shows.

Each command imports what it needs, so that the window starts without the code for exports.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import replace
from itertools import chain, repeat
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import structs
from PySide6.QtCore import QObject, QSizeF, QTimer, Signal
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QWidget

from core.work import Work, relay
from gui.files import file_stem, saving
from gui.language import tr
from gui.lessons.row_labels import numbering_scene, own_tables
from gui.lessons.saving import LessonFiles
from gui.lessons.session import Session
from gui.lessons.withholding import is_prediction
from gui.preferences import Preferences
from gui.spec.controls import START
from gui.stage.controller import SceneController
from gui.stage.stage import Stage
from gui.tabs import VIEWS
from gui.widgets.dialogs import Waiting, ask_for_file
from gui.worker.jobs import Jobs
from gui.worker.runner import Runner
from gui.worker.screen import Screen, solve

if TYPE_CHECKING:
    from gui.export.dialog import ExportDialog
    from gui.export.figure import Figure
    from gui.export.subjects import Subject


class Exports(QObject):
    said = Signal(str)

    def __init__(
        self,
        window: QWidget,
        session: Session,
        runner: Runner,
        controller: SceneController,
        stage: Stage,
        files: LessonFiles,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._runner = window, session, runner
        self._controller, self._stage, self._preferences = controller, stage, preferences
        self._files = files

    def possible(self) -> bool:
        screen = self._controller.screen
        return bool(screen and screen.board) and self._stage.deck.veil.isHidden()

    def open_dialog(self, card: int | None = None) -> None:
        from gui.export.dialog import ExportDialog
        from gui.export.footer import footer_of
        from gui.export.subjects import lesson_subjects

        self._stage.play_bar.pause()
        state, screen, deck = self._session.state, self._controller.screen, self._stage.deck
        assert screen
        first = next(it for it in (card, deck.maximised, len(deck.cards)) if it is not None)

        def documents(*, labelled: bool) -> list[Subject]:
            own = tuple(map(state.page_at, range(len(state.lesson.pages))))
            lesson, name = structs.replace(state.lesson, pages=own), self._files.name
            return lesson_subjects(lesson, name, labelled=labelled) if lesson.pages else []

        def show(numbered: list[Subject], labelled: list[Subject]) -> None:
            dialog = ExportDialog(
                self._window,
                self._runner,
                numbered + documents(labelled=False),
                labelled + documents(labelled=True),
                first if numbered else 0,
                footer_of(screen),
                (state.page, len(state.lesson.pages)),
            )
            dialog.copy_wanted.connect(self._copy)
            dialog.save_wanted.connect(lambda *choice: self._save(dialog, *choice))
            dialog.copy_wanted.connect(dialog.accept)
            dialog.open()

        if state.text_alone:
            show([], [])
        else:
            self._with_subjects(show)

    def has_script(self) -> bool:
        state, page = self._session.state, self._session.page
        if page and self._controller.withholds and is_prediction(page):
            return False
        return self.possible() and not state.text_alone and bool(VIEWS[state.scene.view].script)

    def show_python(self) -> None:
        from gui.export.python import python_file
        from gui.export.python_dialog import PythonDialog

        scene, window = self._session.scene, self._window

        def show(script: str) -> None:
            stem = file_stem("lassolab", scene.view.replace(".", " ")).replace("-", "_")
            dialog = PythonDialog(window, self._runner, self._preferences, script, stem)
            dialog.said.connect(self.said)
            dialog.open()

        work = python_file(scene, Jobs(self._runner.cache))
        Waiting(window, self._runner, tr("Working…"), work, show)

    def copy_card(self, card: int) -> None:
        self._with_subjects(lambda numbered, _: self._copy(numbered[card].figure))

    def copy_view(self) -> None:
        deck = self._stage.deck
        if self._session.state.text_alone:
            return
        self.copy_card(len(deck.cards) if deck.maximised is None else deck.maximised)

    def _with_subjects(self, then: Callable[[list[Subject], list[Subject]], object]) -> None:
        """Give `then` the pictures of the scene on show, with numbered rows and with labels."""
        from gui.export.figure import Figure
        from gui.export.subjects import picture_subjects

        screen, deck, page = self._controller.screen, self._stage.deck, self._session.page
        assert screen
        title = (str(page.title) if page else tr(VIEWS[screen.scene.view].title)) or "Lasso Lab"
        stage = QSizeF(deck.size() / deck.theme.zoom)
        frames = [(QSizeF(it.sheet.size().toSize()), it.sight) for it in deck.cards]
        tables = own_tables([screen.scene])
        started = not any(button.edit is START for button in self._controller.buttons)

        def subjects(screen: Screen) -> list[Subject]:
            assert screen.board
            screen = replace(screen, board=deck.with_ghosts(screen.board))
            assert screen.board
            # Work that was unfinished on the stage may have more cards once it is finished.
            places = chain(frames, repeat((stage, None)))
            cards = [
                Figure(card, size, sight=sight)
                for card, (size, sight) in zip(screen.board.cards, places, strict=False)
            ]
            return picture_subjects(screen, title, cards, stage, tables)

        def numbering() -> Work[Screen]:
            scene = yield from relay(numbering_scene(screen.scene), 0, 0)
            jobs, picture = Jobs(self._runner.cache), screen.order.picture
            yield from solve(scene, jobs, started=started, picture=picture)

        shown = subjects(screen)
        if any(it.table.dataset.row_labels for it in tables):
            text = tr("Numbering the rows…")
            Waiting(
                self._window,
                self._runner,
                text,
                numbering(),
                lambda it: then(subjects(self._controller.dress(it)), shown),
            )
        else:
            then(shown, shown)

    def _copy(self, figure: Figure | None) -> None:
        from gui.export.pictures import PRINT_DPI, image_of
        from gui.export.window_thread import on_window_thread

        assert figure

        def copy(image: QImage) -> None:
            image.setDotsPerMeterX(round(PRINT_DPI / 0.0254))
            image.setDotsPerMeterY(round(PRINT_DPI / 0.0254))
            QApplication.clipboard().setImage(image)
            self.said.emit(tr("Copied as a picture"))

        Waiting(
            self._window, self._runner, tr("Copying…"), on_window_thread(image_of, figure), copy
        )

    def _save(self, dialog: ExportDialog, subject: Subject, chosen: object, ending: str) -> None:
        def writing(path: Path) -> Work[Path]:
            content = yield from relay(
                subject.encode(chosen, ending, Jobs(self._runner.cache)), 0, 0.97
            )
            yield (yield from relay(saving(path, content), 0.97))

        def saved(path: Path) -> None:
            self.said.emit(tr("Saved {name}", name=path))

        def save(path: Path) -> None:
            dialog.accept()
            # Two dialogs close at once, and a window manager may hand the keys to neither's owner.
            QTimer.singleShot(100, self._window, self._window.activateWindow)
            Waiting(
                self._window,
                self._runner,
                tr("Saving {name}…", name=path.name),
                writing(path),
                saved,
            )

        kinds = f"{ending.upper()} (*.{ending})"
        ask_for_file(
            dialog, self._preferences, tr("Export"), kinds, save, f"{subject.stem}.{ending}"
        )
