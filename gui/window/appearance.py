"""How the window looks: language, theme, size of text, and presenting."""

import math

from PySide6.QtCore import QLibraryInfo, QObject, Qt, QTimer, QTranslator, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gui.language import Language, set_language
from gui.preferences import LARGEST_TEXT, SMALLEST_TEXT, Preferences
from gui.theme import Theme

PRESENTING_ZOOM = 1.2
SMALLEST_ZOOM = 0.6
ROOM_FOR_PANEL = 960  # the width, before zooming, below which the panel folds away


class Appearance(QObject):
    changed = Signal()

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self._window, self._preferences = window, preferences
        self.theme: Theme | None = None
        self.presenting = False
        self.controls_shown = True
        self._is_narrow = False
        self._qt_words = QTranslator(self)
        self._resized = QTimer(self, singleShot=True, interval=120)
        self._resized.timeout.connect(self._fit)

    def apply(self) -> None:
        self._fold_panel()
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
        self.controls_shown = not (self.presenting or self._is_narrow)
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
        if self._fold_panel() or self._wanted_theme() != self.theme:
            self.apply()

    def _fold_panel(self) -> bool:
        """Only as the window becomes narrow or wide, so that the user's own choice stands."""
        is_narrow = self._window.width() / self._zoom() < ROOM_FOR_PANEL
        if is_narrow == self._is_narrow:
            return False
        self._is_narrow = is_narrow
        if not self.presenting:
            self.controls_shown = not is_narrow
        return True

    def _zoom(self) -> float:
        """Text grows with the window, if a little more slowly, and shrinks to fit a small one."""
        width, height = self._window.width() / 1280, self._window.height() / 720
        fit = (
            min(width, height) ** 0.85 if min(width, height) >= 1 else min(width, height * 1.15, 1)
        )
        fit = max(math.floor(10 * fit + 1e-6) / 10, SMALLEST_ZOOM)
        return fit * self._preferences.text_size / 100

    def _wanted_theme(self) -> Theme:
        zoom = self._zoom()
        if self.presenting and not self.controls_shown:
            zoom *= PRESENTING_ZOOM
        return Theme(self._preferences.dark, round(zoom, 2))
