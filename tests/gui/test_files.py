import os
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

from core.messages import InputError
from core.work import finish
from gui.files import file_stem, saving


@contextmanager
def ordinary_user():
    """Nothing is read-only for root."""
    before = os.geteuid()
    os.seteuid(before or 65534)
    try:
        with tempfile.TemporaryDirectory() as folder:
            yield Path(folder)
    finally:
        os.seteuid(before)


@pytest.mark.parametrize("locked", [".", "old.txt"])
def test_what_is_read_only_is_left_as_it_was(locked):
    with ordinary_user() as folder:
        old = folder / "old.txt"
        old.write_text("yesterday")
        (folder / locked).chmod(0o555)
        with pytest.raises(InputError, match="read-only"):
            finish(saving(old, b"today"))
        assert (list(folder.iterdir()), old.read_text()) == ([old], "yesterday")


def test_a_dropped_save_leaves_nothing(tmp_path):
    work = saving(tmp_path / "new.txt", b"one", b"two")
    next(work)
    work.close()
    assert list(tmp_path.iterdir()) == []


def test_a_save_keeps_a_link_and_the_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(0o600)
    link.symlink_to(real)
    finish(saving(link, b"one", b"two"))
    assert (link.is_symlink(), real.read_bytes(), real.stat().st_mode & 0o777) == (
        True,
        b"onetwo",
        0o600,
    )


def test_any_title_gives_a_plain_file_name():
    assert file_stem("01", "../../λ: a/b?", "重み") == "01_λ-a-b_重み"
    assert file_stem("***") == "lassolab"
