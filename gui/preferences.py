"""What belongs to the user rather than to a scene."""

import json
from pathlib import Path
from typing import Annotated, Self

import msgspec
from msgspec import Meta, Struct
from PySide6.QtCore import QSettings

from gui.application import system_language
from gui.language import Language

SMALLEST_TEXT, LARGEST_TEXT = 80, 150  # per cent
MOST_RECENT = 8


class Preferences(Struct):
    language: Language
    dark: bool = False
    text_size: Annotated[int, Meta(ge=SMALLEST_TEXT, le=LARGEST_TEXT)] = 100
    recent: list[str] = msgspec.field(default_factory=list)
    folder: str = msgspec.field(default_factory=lambda: str(Path.home()))

    @classmethod
    def stored(cls) -> Self:
        try:
            return msgspec.convert(json.loads(str(QSettings().value("preferences"))), cls)
        except (ValueError, msgspec.MsgspecError):
            return cls(system_language())

    def add_recent(self, path: Path) -> None:
        self.recent = list(dict.fromkeys([str(path.absolute()), *self.recent]))[:MOST_RECENT]
        self.store()

    def store(self) -> None:
        # Unlike msgspec, json can write a file name that is not UTF-8.
        QSettings().setValue("preferences", json.dumps(msgspec.structs.asdict(self)))
