"""Exporting the scenes of a lesson without a display."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import shiboken6
from PySide6.QtCore import QBuffer, QEventLoop
from PySide6.QtWidgets import QApplication

from core.work import finish
from gui.export.figure import card_figures
from gui.export.formats import encoding
from gui.files import file_stem, saving
from gui.language import language
from gui.scenes.lesson import Lesson
from gui.solving.jobs import Jobs
from gui.solving.screen import solve
from gui.window.main_window import MainWindow
from gui.window.preferences import Preferences


def export_plots(
    lesson: Lesson, numbers: Sequence[int], folder: Path, ending: str
) -> Iterator[Path]:
    jobs = Jobs()
    for number in numbers:
        page = lesson.pages[number - 1]
        board = finish(solve(page.scene, jobs)).board
        assert board
        for place, figure in enumerate(card_figures(board), 1):
            stem = file_stem(f"{number:02}", str(page.title), f"{place} {figure.name}")
            yield finish(saving(folder / f"{stem}.{ending}", finish(encoding(figure, ending))))


def export_windows(lesson: Lesson, numbers: Sequence[int], folder: Path) -> Iterator[Path]:
    window = MainWindow(lesson, Preferences(language()))
    window.resize(1280, 720)
    window.show()
    try:
        for number in numbers:
            window.session.turn_to(number - 1)
            window.director.refresh(started=True)
            while not window.director.settled:
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            QApplication.processEvents()
            buffer = QBuffer()
            window.grab().save(buffer, "png")
            stem = file_stem(f"{number:02}", str(lesson.pages[number - 1].title))
            yield finish(saving(folder / f"{stem}.png", bytes(buffer.data().data())))
    finally:
        window.close()
        shiboken6.delete(window)
