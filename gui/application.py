"""The Qt application, and what the whole process needs from it."""

import ctypes
import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QtMsgType,
    Signal,
    qInstallMessageHandler,
)
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication

from assets import ROOT
from gui.language import Language
from gui.theme import load_fonts, text_font


class Application(QApplication):
    file_opened = Signal(object)  # a Path

    def event(self, event: QEvent) -> bool:
        """The Finder hands over a file by an event, and not on the command line."""
        if isinstance(event, QFileOpenEvent) and event.file():
            self.file_opened.emit(Path(event.file()))
            return True
        return super().event(event)


def application() -> Application:
    if not isinstance(app := QApplication.instance(), Application):
        qInstallMessageHandler(_explain_failure)
        # macOS also sends an event for a file on the command line, unless Qt has seen its name.
        app = Application(sys.argv if sys.platform == "darwin" else ["lassolab"])
        if app.platformName() != "offscreen":  # which warns of every window hint that it lacks
            qInstallMessageHandler(None)
    app.setOrganizationName("lassolab")
    app.setApplicationName("lassolab")
    app.setDesktopFileName("lassolab")  # Wayland's app id
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(ROOT / "icons" / "lassolab.svg")))
    load_fonts()
    app.setFont(text_font())
    # A collection on the worker could free a widget there and crash, so the window collects.
    gc.disable()
    # The worker hands Python back within a fraction of a frame. Windows waits whole milliseconds,
    # and would spin on anything less.
    sys.setswitchinterval(0.001 if sys.platform == "win32" else 0.0002)
    return app


def system_language() -> Language:
    return "ja" if QLocale.system().uiLanguages()[0].startswith("ja") else "en"


def _explain_failure(kind: QtMsgType, _: QMessageLogContext, message: str) -> None:
    """Qt aborts when it cannot reach a display. Say why in plain words instead."""
    if kind == QtMsgType.QtFatalMsg:
        print(
            f"Lasso Lab cannot open its window: {_cause() or message}", file=sys.stderr, flush=True
        )
        os._exit(1)


def _cause() -> str | None:
    if sys.platform != "linux":
        return None
    if not (display := os.environ.get("DISPLAY") or os.environ.get("WAYLAND_DISPLAY")):
        return "there is no display. `lassolab export --out DIR` works without one."
    plugins = Path(QLibraryInfo.path(QLibraryInfo.LibraryPath.PluginsPath))
    try:
        ctypes.CDLL(str(plugins / "platforms" / "libqxcb.so"))
    except OSError as error:
        return f"a library is missing ({error}). On Debian and Ubuntu, ./setup.sh installs it."
    return f"the display {display} does not answer."
