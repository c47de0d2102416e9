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
    if not file.open(QIODevice.OpenModeFlag.WriteOnly):
        raise InputError(
            "“{name}” could not be written: {cause}. Choose another folder.",
            name=path,
            cause=file.errorString(),
        )
    whole = True  # QSaveFile would commit a file that was cut short
    for index, piece in enumerate(pieces):
        for start in range(0, len(piece), _CHUNK):
            chunk = piece[start : start + _CHUNK]
            whole = whole and file.write(chunk) == len(chunk)
            yield Progress((index + start / len(piece)) / len(pieces))
    if not (whole and file.flush() and file.commit()):
        file.cancelWriting()
        file.commit()  # removes what was written
        raise InputError(
            "“{name}” could not be written to the end. The disk may be full.", name=path
        )
    yield path


def file_stem(*titles: str) -> str:
    """The letters and digits of some titles, in any script."""
    parts = (re.sub(r"[\W_]+", "-", title.lower()).strip("-")[:32].strip("-") for title in titles)
    return "_".join(filter(None, parts)) or "lassolab"
