"""Writing a file whole or not at all, under a name that is safe anywhere."""

import re
from pathlib import Path

from PySide6.QtCore import QIODevice, QSaveFile

from core.messages import InputError
from core.work import Progress, Work

_CHUNK = 4_000_000


def saving(path: Path, *pieces: bytes) -> Work[Path]:
    """If it fails or is dropped, a file that was there stays as it was."""
    file = QSaveFile(str(path))
    if file.open(QIODevice.OpenModeFlag.WriteOnly):
        for index, piece in enumerate(pieces):
            for start in range(0, len(piece), _CHUNK):
                file.write(piece[start : start + _CHUNK])
                yield Progress((index + start / len(piece)) / len(pieces))
        if file.commit():
            yield path
            return
    raise InputError(
        "“{name}” could not be written: {cause}. Choose another folder, or make room in this one.",
        name=path,
        cause=file.errorString(),
    )


def file_stem(*titles: str) -> str:
    """The letters and digits of some titles, in any script."""
    parts = (re.sub(r"[\W_]+", "-", title.lower()).strip("-")[:32].strip("-") for title in titles)
    return "_".join(filter(None, parts)) or "lassolab"
