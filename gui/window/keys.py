"""The keys of commands, as each system has them.

Keys are written as on Windows and Linux. On macOS Qt reads Ctrl as Command, which gives the
standard keys, and Meta as Control.
"""

import sys
from collections.abc import Sequence

from PySide6.QtGui import QKeySequence

IS_MAC = sys.platform == "darwin"

_TAKEN_BY_MACOS = {"Ctrl+Tab": "Meta+Tab", "Ctrl+Shift+Tab": "Meta+Shift+Tab"}
# A Mac's function row sets the brightness and the volume unless Fn is held.
_WITHOUT_FUNCTION_ROW = {"F1": "Ctrl+/", "F2": "Ctrl+I", "F5": "Ctrl+Shift+P"}


def shortcuts(keys: Sequence[str]) -> list[QKeySequence]:
    """A menu shows the first."""
    if IS_MAC:
        keys = [
            *(_WITHOUT_FUNCTION_ROW[key] for key in keys if key in _WITHOUT_FUNCTION_ROW),
            *(_TAKEN_BY_MACOS.get(key, key) for key in keys),
        ]
    return [QKeySequence(key) for key in keys]


def key_name(key: str) -> str:
    """What to call a key in a tip."""
    return shortcuts([key])[0].toString(QKeySequence.SequenceFormat.NativeText)
