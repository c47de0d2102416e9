"""The table of contents, which is also where a lesson is put in order."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QListWidget, QListWidgetItem, QWidget

from gui.language import tr
from gui.lessons.authoring import Authoring
from gui.lessons.lesson import Lesson
from gui.lessons.name_boxes import NameBoxes, languages
from gui.lessons.session import Session
from gui.widgets.basics import describe, fill, label, row
from gui.widgets.dialogs import Dialog

_PAGE = Qt.ItemDataRole.UserRole


class Contents(Dialog):
    def __init__(self, parent: QWidget, session: Session) -> None:
        super().__init__(parent, tr("Contents"))
        self._session, self._listed = session, Lesson(pages=())
        authoring = Authoring(session)
        self.title, self.list = NameBoxes(self, session.lesson.title), QListWidget()
        describe(self.list, tr("Contents"), tr("Pick a scene to show it."))

        def rename() -> None:
            authoring.rename(self.title.name)

        titles = QGridLayout()
        titles.addWidget(label(tr("Lesson title")), 1, 0)
        for place, (code, tongue) in enumerate(languages().items(), 1):
            box = self.title.boxes[code]
            describe(box, f"{tr('Lesson title')}, {tongue}", tr("The name of this lesson."))
            box.editingFinished.connect(rename)
            titles.addWidget(label(tongue, "heading"), 0, place)
            titles.addWidget(box, 1, place)
        self.finished.connect(rename)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentItemChanged.connect(self._picked)
        self.list.itemDoubleClicked.connect(self.accept)
        self._tools = [
            self.button(tr("Edit…"), lambda: authoring.edit(self)),
            self.button(tr("Move up"), lambda: authoring.move(-1)),
            self.button(tr("Move down"), lambda: authoring.move(1)),
            self.button(tr("Delete"), authoring.delete),
        ]
        for tool in self._tools:
            tool.pressed.connect(rename)  # a click leaves the keyboard in the title's box
        buttons = row(*self._tools, None, self.button(tr("Close"), self.accept, default=True))
        fill(self.column, titles, self.list, buttons, margin=16)
        self.resize(520, min(620, parent.height() - 60))
        session.changed.connect(self._refresh)
        self._refresh()
        self.list.setFocus()

    def _refresh(self) -> None:
        lesson, index = self._session.lesson, self._session.state.page
        self.list.blockSignals(True)
        if lesson is not self._listed:
            self._listed = lesson
            self._fill(lesson)
        for item in map(self.list.item, range(self.list.count())):
            if item.data(_PAGE) == index:
                self.list.setCurrentItem(item)
        self.list.blockSignals(False)
        count = len(lesson.pages)
        for tool, possible in zip(
            self._tools, (count, index, index < count - 1, count), strict=True
        ):
            tool.setEnabled(bool(possible))

    def _fill(self, lesson: Lesson) -> None:
        if lesson.title != self.title.name:
            self.title.show(lesson.title)
        self.list.clear()
        chapter = ""
        for index, page in enumerate(lesson.pages):
            if str(page.chapter) not in (chapter, ""):
                chapter = str(page.chapter)
                heading, font = QListWidgetItem(chapter, self.list), self.list.font()
                font.setBold(True)
                heading.setFont(font)
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setForeground(self.palette().link())
            QListWidgetItem(f"    {index + 1}   {page.title}", self.list).setData(_PAGE, index)

    def _picked(self, item: QListWidgetItem | None) -> None:
        if item and item.data(_PAGE) not in (None, self._session.state.page):
            self._session.turn_to(item.data(_PAGE))
