"""What belongs to the user rather than to a scene."""

import json
import os
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct
from PySide6.QtCore import QSettings, QStandardPaths

from gui.application import system_language
from gui.language import Language

SMALLEST_TEXT, LARGEST_TEXT = 80, 150  # per cent
MOST_RECENT = 8
HOME = "LASSOLAB_HOME"  # a variable that names one folder for all that the app keeps


def data_folder() -> Path:
    """Where the app keeps files of its own, such as recovery copies."""
    place = QStandardPaths.StandardLocation.AppLocalDataLocation
    return Path(os.environ.get(HOME) or QStandardPaths.writableLocation(place))


def _settings() -> QSettings:
    if os.environ.get(HOME):
        return QSettings(str(data_folder() / "preferences.ini"), QSettings.Format.IniFormat)
    return QSettings()


class Preferences(Struct):
    language: Language
    dark: bool = False
    text_size: Annotated[int, Meta(ge=SMALLEST_TEXT, le=LARGEST_TEXT)] = 100
    recent: list[str] = msgspec.field(default_factory=list)
    folder: str = msgspec.field(default_factory=lambda: str(Path.home()))

    @classmethod
    def stored(cls) -> Self:
        try:
            return msgspec.convert(json.loads(str(_settings().value("preferences"))), cls)
        except (ValueError, msgspec.MsgspecError):
            return cls(system_language())

    def add_recent(self, path: Path) -> None:
        self.recent = list(dict.fromkeys([str(path.absolute()), *self.recent]))[:MOST_RECENT]
        self.store()

    def store(self) -> None:
        # Unlike msgspec, json can write a file name that is not UTF-8.
        _settings().setValue("preferences", json.dumps(msgspec.structs.asdict(self)))
