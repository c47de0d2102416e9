"""What tests need from the system, in ways that work on Windows too."""

import errno
import os
import tempfile
from contextlib import contextmanager
from pathlib import Path
from unittest import mock

import pytest

try:
    import resource
except ImportError:
    resource = None

unix_only = pytest.mark.skipif(os.name != "posix", reason="Windows has no such permissions")
windows_only = pytest.mark.skipif(os.name != "nt", reason="only Windows locks an open file")


@contextmanager
def full_disk(room=0):
    """No file can grow past `room` bytes. Windows has no such limit, so there flushing fails."""
    if resource is None:
        with mock.patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
            yield
        return
    limit = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limit[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limit)


@contextmanager
def ordinary_user():
    """A folder of a user who is not root, since nothing is read-only for root."""
    is_root = os.name == "posix" and os.geteuid() == 0
    if is_root:
        os.seteuid(65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        if is_root:
            os.seteuid(0)
