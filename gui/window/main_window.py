"""The window: its parts, how they are joined, and how they look."""

import traceback
from types import TracebackType

from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QVBoxLayout, QWidget

from gui.controls.basics import fill, row
from gui.controls.panel import Panel
from gui.language import set_language
from gui.scenes.lesson import Lesson
from gui.session import Session
from gui.solving.runner import Runner
from gui.theme import Theme
from gui.window.caption_bar import CaptionBar
from gui.window.director import Director
from gui.window.preferences import Preferences
from gui.window.stage import Stage
from gui.window.top_bar import TopBar


class MainWindow(QMainWindow):
    def __init__(self, lesson: Lesson, preferences: Preferences) -> None:
        super().__init__()
        self.preferences = preferences
        self.theme = Theme()
        self.session, self.runner = Session(lesson, self), Runner(self)
        self.top_bar, self.panel, self.stage = TopBar(), Panel(), Stage()
        self.caption_bar = CaptionBar()
        self.director = Director(self.session, self.runner, self.panel, self.stage)

        middle = row(self.panel, self.stage)
        middle.setSpacing(0)
        self.setCentralWidget(centre := QWidget())
        column = QVBoxLayout(centre)
        column.setSpacing(0)
        fill(column, self.top_bar, middle, self.caption_bar)
        column.setStretchFactor(middle, 1)

        self.top_bar.edited.connect(self.session.edit)
        self.panel.reset.clicked.connect(self.session.reset)
        self.caption_bar.reveal.clicked.connect(self.director.toggle_answer)
        self.session.changed.connect(self._show_session)
        self.director.shown.connect(self._show_screen)
        self.menuBar().addMenu("File")
        self.resize(1280, 720)
        self.restyle()
        self.stage.deck.setFocus()

    def restyle(self) -> None:
        set_language(self.preferences.language)
        QApplication.setPalette(self.theme.palette())
        self.setStyleSheet(self.theme.style_sheet())
        self.ensurePolished()
        for part in (self.top_bar, self.panel, self.stage):
            part.restyle(self.theme)
        self.caption_bar.restyle(self.theme, presenting=False)
        self.session.changed.emit()

    def report_fault(
        self, kind: type[BaseException], error: BaseException, trace: TracebackType | None
    ) -> None:
        traceback.print_exception(error)

    def _show_session(self) -> None:
        self.top_bar.show_scene(self.session.scene)
        self.caption_bar.show_session(self.session, self.director.answer)

    def _show_screen(self) -> None:
        if (screen := self.director.screen) and screen.shape:
            self.top_bar.show_shape(screen.shape)
        self.caption_bar.show_session(self.session, self.director.answer)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.stage.play_bar.pause()
        self.runner.close()
