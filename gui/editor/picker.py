"""Choosing pages to copy, from the course or from a lesson file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from core.work import Work
from gui.editor.context import EditorContext
from gui.editor.sorter import Sorter
from gui.files import readable
from gui.language import tr
from gui.lessons.authoring import lifted
from gui.lessons.lesson import Lesson, Page
from gui.lessons.lesson_file import SUFFIX, course, opening
from gui.preferences import Preferences
from gui.widgets.basics import describe, fill, label, row
from gui.widgets.dialogs import Dialog, Waiting, ask_for_file


class Picker(Dialog):
    def __init__(
        self,
        parent: QWidget,
        context: EditorContext,
        preferences: Preferences,
        then: Callable[[list[Page]], object],
    ) -> None:
        super().__init__(parent, tr("Copy pages"))
        self._context, self._preferences, self._then = context, preferences, then
        context.setParent(self)
        self.lesson, self.sorter, self._name = Lesson(), Sorter(context), label(role="title")
        self._name.setMaximumWidth(context.theme.px(420))
        self.sorter.setSelectionMode(Sorter.SelectionMode.MultiSelection)
        describe(self.sorter, tr("Pages"), tr("Click each page that you want."))
        self.sorter.chosen_changed.connect(self._count)
        self.copy = self.button(tr("Copy pages"), self.accept, default=True)
        other = self.button(tr("From another lesson…"), self._choose_file)
        top = row(self._name, None, self.sorter.search, other)
        hint = label(tr("Click each page that you want."), "note")
        foot = row(hint, None, self.button(tr("Cancel"), self.reject), self.copy)
        fill(self.column, top, self.sorter, foot, margin=context.theme.px(12))
        self.resize(parent.size() * 0.96)
        self.sorter.search.setFocus()
        self._count()
        context.start("reading", _reading_course(), self._show, self._name.setText)

    def accept(self) -> None:
        pages = list(lifted(self.lesson.pages, self.sorter.chosen))
        super().accept()
        self._then(pages)

    def done(self, result: int) -> None:
        self._context.close()
        for waiting in self.findChildren(Waiting):
            waiting.reject()
        super().done(result)

    def _choose_file(self) -> None:
        kinds = f"{tr('Lessons')} (*{SUFFIX})"
        ask_for_file(self, self._preferences, tr("Open a lesson"), kinds, self._read)

    def _read(self, path: Path) -> None:
        text = tr("Opening {name}…", name=readable(path.name))
        name = readable(path.stem)
        Waiting(self, self._context.runner, text, opening(path), lambda it: self._show(it, name))

    def _show(self, lesson: Lesson, name: str = "") -> None:
        self._context.cancel("reading")
        self.lesson = lesson
        self._name.setText(str(lesson.title) or name)
        self.sorter.show_pages(lesson.pages, ())
        self._count()

    def _count(self) -> None:
        count = len(self.sorter.chosen)
        self.copy.setText(tr("Copy pages ({count})", count=count))
        self.copy.setEnabled(count > 0)


def _reading_course() -> Work[Lesson]:
    yield course()
