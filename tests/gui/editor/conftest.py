import pytest
from PySide6.QtTest import QTest

from core.data.shipped import Wine
from gui.editor.dialog import Editor
from gui.lessons.lesson import Bilingual, Lesson, Page
from tests.gui.lab import Lab, scene_of, wait_until

CORNER = scene_of("geometry.constraint", Wine(), bound=1.3)


def plain_lesson(*names):
    """A page for each name, such as "A1", in the chapter of its first letter."""
    pages = (Page(CORNER, Bilingual(it), chapter=Bilingual(it[0])) for it in names)
    return Lesson(Bilingual("Week 3", "第3週"), tuple(pages))


class Author(Lab):
    def edit(self, lesson=None):
        if lesson:
            self.session.load(lesson)
        self.window.activateWindow()
        self.settle()
        self.keys("F2")
        self.editor = self.dialog(Editor)
        self.editor.activateWindow()
        wait_until(self.editor.isActiveWindow)

    @property
    def form(self):
        return self.editor.panel.form

    @property
    def preview(self):
        return self.editor.panel.preview

    @property
    def page(self):
        return self.session.lesson.pages[self.editor.sorter.current]

    @property
    def outline(self):
        return [f"{it.chapter}:{it.title}" for it in self.session.lesson.pages]

    def hit(self, keys):
        QTest.keySequence(self.editor, keys)

    def retype(self, box, text):
        box.setFocus()
        box.selectAll()
        QTest.keyClicks(box, text)

    def reads(self, view, text):
        wait_until(lambda: text in view.accessibleName(), seconds=10)


@pytest.fixture
def author(qtbot, private_home):
    made = Author(plain_lesson("A1", "A2", "B1", "B2"))
    yield made
    made.close()
