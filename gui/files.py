"""Writing a file whole or not at all, under a name that is safe anywhere."""

import errno
import os
import re
import shutil
import sys
import time
import uuid
import zlib
from contextlib import suppress
from pathlib import Path

from core.messages import InputError
from core.work import Progress, Work

_DRAFTS = f".{'[0-9a-f]' * 32}.part"
_LONGEST_SAVE = 3600  # seconds


def saving(path: Path, *pieces: bytes) -> Work[Path]:
    """If it fails or is dropped, a file that was there stays as it was.

    QSaveFile would hold Python's lock while the disk works, and commits a short write.
    """
    target = path.resolve()
    draft = target.with_name(f"{_draft_prefix(target)}{uuid.uuid4().hex[:24]}.part")
    remove_drafts(target)
    try:
        if target.exists():
            target.open("ab").close()  # renaming would replace even a read-only file
        with draft.open("xb") as file:
            for index, piece in enumerate(pieces):
                file.write(piece)
                yield Progress(index / len(pieces))
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise _refusal(path, error) from error
    finally:
        if os.path.lexists(draft):
            draft.unlink()
    yield path


def remove_drafts(path: Path) -> None:
    """Remove what killed saves left: this file's drafts, and old drafts of any file beside it."""
    target = path.resolve()
    with suppress(OSError):
        for draft in target.parent.glob(_DRAFTS):
            is_old = draft.stat().st_mtime < time.time() - _LONGEST_SAVE
            if is_old or draft.name.startswith(_draft_prefix(target)):
                draft.unlink()


def _draft_prefix(target: Path) -> str:
    return f".{zlib.crc32(os.fsencode(target.name)):08x}"


def readable(name: str | Path) -> str:
    """A file's name as text that can be shown and saved, even if its bytes are not UTF-8."""
    return os.fsencode(name).decode(errors="replace")


def _refusal(path: Path, error: OSError) -> InputError:
    if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        return InputError("“{name}” could not be written: the disk is full.", name=path)
    if _may_be_held(path, error):
        return InputError(
            "“{name}” could not be written: another program may have it open. "
            "Close it there, or choose another name.",
            name=path,
        )
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return InputError(
            "“{name}” could not be written: it or its folder is read-only. Choose another place.",
            name=path,
        )
    return InputError("“{name}” could not be written: {cause}", name=path, cause=error.strerror)


def _may_be_held(path: Path, error: OSError) -> bool:
    """Windows refuses a file that another program holds with the same error as a read-only one."""
    refused = Path(error.filename2 or error.filename or "")
    is_denied = error.errno == errno.EACCES and refused == path.resolve() and path.is_file()
    return sys.platform == "win32" and is_denied and os.access(path, os.W_OK)


def file_stem(*titles: str) -> str:
    """The letters and digits of some titles, in any script."""
    parts = (re.sub(r"[\W_]+", "-", title.lower()).strip("-")[:32].strip("-") for title in titles)
    return "_".join(filter(None, parts)) or "lassolab"
