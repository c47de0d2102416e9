"""Orders of opening, saving, quitting and crashing that could lose work."""

import os
import subprocess
import sys
import time
from contextlib import nullcontext, suppress

import numpy as np
import pytest

from core.work import finish
from gui.files import saving
from gui.preferences import Preferences
from gui.table_import.preview import TablePreview
from gui.widgets.dialogs import Waiting
from tests.gui.awkward import AWKWARD, source_of
from tests.gui.lab import wait_until
from tests.gui.systems import full_disk
from tests.gui.templates import ROOT
from tests.gui.window.desk import LOCKS, titles_in
from tests.gui.window.test_lessons import accept_preview

TABLE = "a,t\n1,3\n2,5\n4,4\n0,1\n"


@pytest.fixture
def week4(tmp_path):
    return tmp_path / "week4.lesson"


@pytest.fixture
def edited(start, week4):
    """A window with one scene saved in week4.lesson, and a second not yet saved."""
    teacher = start()
    teacher.add("saved")
    teacher.save_as(week4)
    teacher.add("edit")
    teacher.rest()
    return teacher


def restarted(start):
    teacher = start()
    teacher.wait()
    return teacher


@pytest.mark.parametrize("crash", [False, True])
def test_opening_the_same_file_and_answering_save_keeps_the_edit(start, edited, week4, crash):
    if crash:
        edited.kill()
        edited = start()
        wait_until(lambda: edited.titles)
    edited.window.opener.open(week4)
    edited.answer("Save")
    assert edited.titles == titles_in(week4) == ("saved", "edit")


@pytest.mark.parametrize("act", ["quit", "cancel", "work"])
def test_an_interrupted_restore_keeps_the_copy(start, edited, act):
    edited.kill()
    hasty = start()
    if act == "cancel":
        hasty.window.findChild(Waiting).reject()
    elif act == "work":
        hasty.add("new")
        hasty.rest()
        assert hasty.titles == ("new",)
    hasty.close()
    assert restarted(start).titles == ("saved", "edit")


@pytest.mark.parametrize(
    ("lock", "disk"), [*((it, nullcontext) for it in LOCKS), ("dead process", full_disk)]
)
def test_work_comes_back_whatever_became_of_the_lock(start, edited, lock, disk):
    edited.kill(lock)
    with disk():
        teacher = restarted(start)
    assert teacher.titles == ("saved", "edit")


def test_a_table_with_a_negative_zero_comes_back(start):
    teacher, source = start(), source_of(np.array([[1.0], [-0.0], [2.0]]), np.arange(3.0))
    teacher.add("rounded", source)
    teacher.rest()
    teacher.kill()
    teacher = start()
    wait_until(lambda: teacher.titles)
    assert teacher.session.lesson.pages[0].scene.data.source == source


def test_a_second_window_leaves_the_first_its_copy(start, edited, private_home):
    with suppress(PermissionError):  # Windows lets nobody else write to a lock that is held
        next(private_home.rglob("lock")).write_bytes(b"")
    second = restarted(start)
    assert second.titles == ()
    second.close()
    edited.kill()
    assert restarted(start).titles == ("saved", "edit")


def test_a_damaged_copy_is_kept_and_told_of(start, edited, private_home):
    edited.kill()
    next(private_home.rglob("state.json")).write_text('{"lesson": ')
    teacher = restarted(start)
    assert "is kept in" in teacher.complaint()
    teacher.close()
    restarted(start).close()
    assert next(private_home.rglob("unreadable.json")).read_text() == '{"lesson": '


def test_restored_work_is_not_bound_to_a_newer_file(start, edited, week4):
    other = start()
    other.files.open(week4)
    other.wait()
    edited.kill()
    other.add("newer")
    other.files.save()
    other.wait()
    teacher = restarted(start)
    assert "has been saved since" in teacher.complaint()
    assert (teacher.titles, teacher.files.path) == (("saved", "edit"), None)


def test_a_save_under_way_does_not_give_its_file_to_the_next_lesson(edited, week4):
    edited.files.save()
    edited.files.new()
    assert not edited.question
    wait_until(lambda: not edited.titles)
    assert (edited.files.path, titles_in(week4)) == (None, ("saved", "edit"))


def test_of_two_quick_saves_the_later_stays(edited, week4):
    edited.files.save()
    edited.add("later")
    edited.files.save()
    wait_until(lambda: not edited.files.unsaved)
    edited.wait()
    assert titles_in(week4) == ("saved", "edit", "later")


KILLED_SAVE = """
import os, pathlib, sys
from gui.files import saving
work = saving(pathlib.Path(sys.argv[1]), b"half", b"whole")
next(work)
os._exit(9)
"""


def test_what_a_killed_save_left_goes_with_a_later_save(tmp_path):
    for name in ("same", "old", "recent"):
        subprocess.run([sys.executable, "-c", KILLED_SAVE, tmp_path / name], cwd=ROOT)
        if name == "old":
            os.utime(max(tmp_path.iterdir(), key=os.path.getmtime), (0, time.time() - 7200))
    recent = max(tmp_path.iterdir(), key=os.path.getmtime)  # another window may be writing it
    finish(saving(tmp_path / "same", b"whole"))
    assert set(tmp_path.iterdir()) == {tmp_path / "same", recent}


@pytest.mark.skipif(sys.platform != "linux", reason="other systems have no such names")
def test_files_whose_names_are_not_utf8_open_save_and_come_back(start, tmp_path):
    table, lesson = (tmp_path / os.fsdecode(b"caf\xe9" + it) for it in (b".csv", b".lesson"))
    table.write_text(TABLE)
    lesson.write_text('{"format": 1, "pages": []}')
    teacher = start()
    teacher.window.opener.open(table)
    accept_preview(teacher)
    source = teacher.session.scene.data.source
    teacher.window.opener.open(lesson)
    teacher.wait()
    assert Preferences.stored().recent == [str(lesson), str(table)]
    teacher.add("mine", source)
    teacher.rest()
    teacher.kill()
    teacher = restarted(start)
    teacher.files.save()
    teacher.press("Save")
    teacher.wait()
    assert titles_in(lesson) == ("mine",)
    assert not teacher.window.findChildren(TablePreview)


def test_every_opened_table_stays_in_the_list(lab):
    for source in AWKWARD.values():
        lab.show("dataset.table", source)
    assert len(AWKWARD) > 8
    assert set(AWKWARD.values()) <= set(lab.window.top_bar.sources)
