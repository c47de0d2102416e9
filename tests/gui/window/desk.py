"""Windows that share one user's folders, and the accidents that can befall them."""

import shutil
import socket

from msgspec import structs
from PySide6.QtWidgets import QMessageBox

from core.data.generated import Line
from core.work import finish
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.lesson_file import opening
from gui.widgets.dialogs import Waiting
from tests.gui.lab import Lab, scene_of, wait_until

LOCKS = {
    "dead process": f"99999999\npython\n{socket.gethostname()}\n".encode(),
    "empty": b"",
    "other host": b"1\npython\nthe-old-name\n",
}


def titles(lesson):
    return tuple(page.title.en for page in lesson.pages)


def titles_in(path):
    return titles(finish(opening(path)))


class Teacher(Lab):
    """A window that keeps a recovery copy, as the app's own does."""

    def __init__(self, home):
        super().__init__(Lesson())
        self.home, self.files, self.is_open = home, self.window.files, True
        self.window.recovery.begin()

    @property
    def titles(self):
        return titles(self.session.lesson)

    @property
    def question(self):
        boxes = [it for it in self.window.findChildren(QMessageBox) if it.isVisible()]
        return boxes[-1].text() if boxes else ""

    def add(self, title, source=None):
        state, scene = self.session.state, scene_of("dataset.table", source or Line())
        pages = (*state.lesson.pages, Page(scene, Bilingual(title)))
        self.session.change(state._replace(lesson=structs.replace(state.lesson, pages=pages)))

    def answer(self, text):
        next(it for it in self.dialog(QMessageBox).buttons() if it.text() == text).click()
        self.wait()

    def wait(self):
        """Until its files are read and written, but not for the recovery copy."""
        wait_until(lambda: not self.window.findChildren(Waiting))

    def rest(self):
        """Until the recovery copy is up to date too."""
        self.wait()
        recovery = self.window.recovery
        wait_until(lambda: not (recovery._busy or recovery._timer.isActive()))

    def save_as(self, path):
        self.files.save_as()
        self.choose_file(path)

    def close(self):
        if self.is_open:
            self.is_open = False
            super().close()

    def kill(self, lock="dead process"):
        """Close, and then put its folder back as a kill would have left it."""
        self.window.runner.close()
        before = self.home.with_name(f"{self.home.name}-before")
        shutil.copytree(self.home, before)
        self.close()
        for record in list(before.rglob("state.json")):
            folder = self.home / record.parent.relative_to(before)
            if not folder.exists():
                record.parent.rename(folder)
                (folder / "lock").write_bytes(LOCKS[lock])
        shutil.rmtree(before)
