from contextlib import suppress

import pytest

from core.messages import InputError
from core.work import finish
from gui.files import file_stem, saving
from tests.gui.systems import ordinary_user, unix_only, windows_only


@pytest.mark.parametrize("locked", [pytest.param(".", marks=unix_only), "old.txt"])
def test_what_is_read_only_is_left_as_it_was(locked):
    with ordinary_user() as folder:
        old = folder / "old.txt"
        old.write_text("yesterday")
        (folder / locked).chmod(0o555)
        with suppress(PermissionError), (old if locked != "." else folder / "new").open("ab"):
            pytest.skip("nothing is read-only under a Wine that root runs")
        with pytest.raises(InputError, match="read-only"):
            finish(saving(old, b"today"))
        assert (list(folder.iterdir()), old.read_text()) == ([old], "yesterday")


@windows_only
@pytest.mark.parametrize("sharing", [0, 1, 3], ids=["nothing", "reading, as Excel", "writing"])
def test_a_file_that_another_program_holds_is_not_called_read_only(tmp_path, sharing):
    import _winapi

    old = tmp_path / "old.csv"
    old.write_bytes(b"yesterday")
    held = _winapi.CreateFile(
        str(old), _winapi.GENERIC_READ, sharing, 0, _winapi.OPEN_EXISTING, 0, 0
    )
    try:
        with pytest.raises(InputError, match="another program"):
            finish(saving(old, b"today"))
    finally:
        _winapi.CloseHandle(held)
    assert (list(tmp_path.iterdir()), old.read_bytes()) == ([old], b"yesterday")


def test_a_dropped_save_leaves_nothing(tmp_path):
    work = saving(tmp_path / "new.txt", b"one", b"two")
    next(work)
    work.close()
    assert list(tmp_path.iterdir()) == []


@unix_only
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
