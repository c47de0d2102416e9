"""A picture of the whole window for each scene of a lesson."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import shiboken6
from PySide6.QtCore import QBuffer, QEventLoop
from PySide6.QtWidgets import QApplication

from core.work import finish
from gui.files import file_stem, saving
from gui.language import language
from gui.lessons.lesson import Lesson
from gui.preferences import Preferences
from gui.widgets.markup_view import MarkupView
from gui.window.main_window import MainWindow


def export_windows(lesson: Lesson, numbers: Sequence[int], folder: Path) -> Iterator[Path]:
    window = MainWindow(lesson, Preferences(language()))
    window.resize(1280, 720)
    window.show()
    try:
        for number in numbers:
            window.session.turn_to(number - 1)
            window.controller.refresh(started=True)
            views = window.findChildren(MarkupView)
            parts = window.controller, window.answering
            while not (all(it.settled for it in parts) and all(it.is_complete for it in views)):
                QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
            for _ in ("words", "pane", "panel"):  # each is laid out after the one before
                QApplication.processEvents()
            buffer = QBuffer()
            window.grab().save(buffer, "png")
            stem = file_stem(f"{number:02}", str(lesson.pages[number - 1].title))
            yield finish(saving(folder / f"{stem}.png", bytes(buffer.data().data())))
    finally:
        window.close()
        shiboken6.delete(window)
