"""The Qt application, and what the whole process needs from it."""

import ctypes
import gc
import os
import sys
from pathlib import Path

from PySide6.QtCore import (
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QtMsgType,
    qInstallMessageHandler,
)
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from assets import ROOT
from gui.language import Language
from gui.theme import load_fonts, text_font


def application() -> QApplication:
    if not isinstance(app := QApplication.instance(), QApplication):
        qInstallMessageHandler(_explain_failure)
        app = QApplication(["lassolab"])
        if app.platformName() != "offscreen":  # which warns of every window hint that it lacks
            qInstallMessageHandler(None)
    app.setOrganizationName("lassolab")
    app.setApplicationName("lassolab")
    app.setStyle("Fusion")
    app.setWindowIcon(QIcon(str(ROOT / "icons" / "lassolab.svg")))
    load_fonts()
    app.setFont(text_font())
    # A collection on the worker could free a widget there and crash, so the window collects.
    gc.disable()
    sys.setswitchinterval(0.0002)  # the worker hands Python back within a fraction of a frame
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
