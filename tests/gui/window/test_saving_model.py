"""Real windows do random things, beside a model of what each window and file must then hold.

Every edit adds a scene with a title of its own, so a lesson is known by its titles.
"""

import random
from contextlib import nullcontext
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path

import pytest

from tests.gui.lab import wait_until
from tests.gui.systems import full_disk
from tests.gui.window.desk import LOCKS, titles_in

STEPS = 60


@dataclass
class Work:
    titles: tuple = ()
    unsaved: bool = False
    path: Path | None = None
    version: int = 0  # of the file, as this window last saw it


class Machine:
    def __init__(self, start, folder, seed):
        self._start, self.folder, self.dice = start, folder, random.Random(seed)
        self.numbers = count(1)
        self.windows = {}  # the Work of each
        self.files = {}  # the titles and version of each
        self.crashed = []  # unsaved Work that has to come back

    def step(self):
        if not self.windows or (len(self.windows) == 1 and self.dice.random() < 0.25):
            self.start()
        else:
            acts = [self.edit] * 4 + [self.save, self.open, self.kill] * 2 + [self.new, self.quit]
            self.dice.choice(acts)(self.dice.choice(list(self.windows)))
        for window, work in self.windows.items():
            window.rest()
            assert not window.question
            shown = window.titles, window.files.unsaved, window.files.path
            assert shown == (work.titles, work.unsaved, work.path)
        on_disk = {path: titles_in(path) for path in self.folder.iterdir()}
        assert on_disk == {path: titles for path, (titles, _) in self.files.items()}

    def disk(self):
        return full_disk if self.dice.random() < 0.2 else nullcontext

    def start(self):
        if self.dice.random() < 0.3:  # and leave again before anything is restored
            self.dice.choice([lambda it: it.close(), lambda it: it.kill()])(self._start())
        with self.disk()():
            window = self._start()
            window.wait()
        if self.crashed:
            work = next((it for it in self.crashed if it.titles == window.titles), None)
            assert work, "unsaved work did not come back"
            self.crashed.remove(work)
            if work.path and self.files[work.path][1] != work.version:
                assert "saved since" in window.complaint()
                work.path = None
        elif path := window.files.path:  # what was saved comes back as its file is now
            work = self.read(path)
        else:
            work = Work()
        self.windows[window] = work
        window.session.changed.emit()

    def read(self, path):
        titles, version = self.files[path]
        return Work(titles, False, path, version)

    def edit(self, window):
        title, work = str(next(self.numbers)), self.windows[window]
        window.add(title)
        work.titles, work.unsaved = (*work.titles, title), True

    def save(self, window):
        with (disk := self.disk())():
            window.files.save()
            self.saving(window, fails=disk is full_disk)

    def saving(self, window, *, fails=False):
        """Answer what a save asks, and say whether it is done."""
        work = self.windows[window]
        path = work.path or self.folder / f"{next(self.numbers)}.lesson"
        if not work.path:
            window.choose_file(path)
        elif self.files[path][1] != work.version:
            assert "changed elsewhere" in window.question
            window.answer(answer := self.dice.choice(["Replace", "Cancel"]))
            if answer == "Cancel":
                return False
        window.wait()
        if fails:
            assert "disk is full" in window.complaint()
            return False
        work.unsaved, work.path, work.version = False, path, next(self.numbers)
        self.files[path] = work.titles, work.version
        return True

    def goes_ahead(self, window):
        """Answer the question that unsaved work must raise."""
        if self.windows[window].unsaved:
            answer = self.dice.choice(["Save", "Save", "Don't save", "Cancel"])
            window.answer(answer)
            return self.saving(window) if answer == "Save" else answer != "Cancel"
        return True

    def open(self, window):
        if self.files:
            window.window.opener.open(path := self.dice.choice(list(self.files)))
            if self.goes_ahead(window):
                self.windows[window] = self.read(path)

    def new(self, window):
        window.files.new()
        if self.goes_ahead(window):
            self.windows[window] = Work()

    def quit(self, window):
        window.settle = lambda: None  # its worker may have stopped
        window.window.close()
        if self.goes_ahead(window):
            wait_until(lambda: not window.window.isVisible())
            window.close()
            del self.windows[window]

    def kill(self, window):
        work = replace(self.windows.pop(window))
        if self.disk() is full_disk:  # a copy that cannot be written must leave the last one whole
            with full_disk():
                window.add("never recorded")
                wait_until(lambda: window.window.recovery._warned)
                window.window.runner.close()
        window.kill(self.dice.choice(list(LOCKS)))
        self.crashed += [work] * work.unsaved


@pytest.mark.parametrize("seed", range(3))
def test_no_order_of_events_loses_work(start, tmp_path, seed):
    machine = Machine(start, tmp_path, seed)
    for _ in range(STEPS):
        machine.step()
    while machine.crashed:
        machine.start()
