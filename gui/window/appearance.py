"""How the window looks: language, theme, size of text, and presenting."""

import math

from PySide6.QtCore import QLibraryInfo, QObject, Qt, QTimer, QTranslator, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gui.language import Language, set_language
from gui.preferences import LARGEST_TEXT, SMALLEST_TEXT, Preferences
from gui.theme import Theme

PRESENTING_ZOOM = 1.2


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._preferences = window, preferences
        self.theme: Theme | None = None
        self.presenting = False
        self.controls_shown = True
        self._qt_words = QTranslator(self)
        self._resized = QTimer(self, singleShot=True, interval=120)
        self._resized.timeout.connect(self._fit)

    def apply(self) -> None:
        code = self._preferences.language
        set_language(code)
        self._qt_words.load(
            f"qtbase_{code}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
        )
        QApplication.installTranslator(self._qt_words)
        if (theme := self._wanted_theme()) != self.theme:
            self.theme = theme
            QApplication.setPalette(theme.palette())
            self._window.setStyleSheet(theme.style_sheet())
        self.changed.emit()

    def window_resized(self) -> None:
        self._resized.start()

    def set_language(self, code: Language) -> None:
        self._preferences.language = code
        self._keep()

    def toggle_dark(self) -> None:
        self._preferences.dark ^= True
        self._keep()

    def resize_text(self, by: int) -> None:
        size = self._preferences.text_size + by
        self._preferences.text_size = min(max(size, SMALLEST_TEXT), LARGEST_TEXT)
        self._keep()

    def toggle_presenting(self) -> None:
        self.presenting ^= True
        self.controls_shown = not self.presenting
        others = self._window.windowState() & ~Qt.WindowState.WindowFullScreen
        self._window.setWindowState(
            others | Qt.WindowState.WindowFullScreen if self.presenting else others
        )
        self.apply()

    def state_changed(self, before: Qt.WindowState) -> None:
        """Leaving full screen by the system's own control ends the presentation too."""
        was_full = before & Qt.WindowState.WindowFullScreen
        if self.presenting and was_full and not self._window.isFullScreen():
            self.toggle_presenting()

    def toggle_controls(self) -> None:
        self.controls_shown ^= True
        self.apply()

    def _keep(self) -> None:
        self._preferences.store()
        self.apply()

    def _fit(self) -> None:
        if self._wanted_theme() != self.theme:
            self.apply()

    def _wanted_theme(self) -> Theme:
        """Text grows with the window, if a little more slowly, and shrinks to fit a small one."""
        width, height = self._window.width() / 1280, self._window.height() / 720
        fit = min(width, height) ** 0.85 if min(width, height) >= 1 else min(width, height * 1.1, 1)
        zoom = max(math.floor(10 * fit + 1e-6) / 10, 0.7) * self._preferences.text_size / 100
        if self.presenting and not self.controls_shown:
            zoom *= PRESENTING_ZOOM
        return Theme(self._preferences.dark, round(zoom, 2))
