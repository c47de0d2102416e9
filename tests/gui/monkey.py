"""Drives the real controls at random: `python -m tests.gui.monkey ACTIONS [SEED]`."""

import os
import random
import sys
import tempfile
import threading
import traceback
from pathlib import Path

from msgspec import structs
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QAction, QContextMenuEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QListView,
    QListWidget,
    QMenu,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
)

from core.work import finish
from gui.application import application
from gui.export.dialog import ExportDialog
from gui.export.python_dialog import PythonDialog
from gui.language import tr
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.lesson_file import course, lesson_text, parsing
from gui.lessons.row_labels import own_tables
from gui.lessons.withholding import asked_click
from gui.spec.scene import Data
from gui.tabs import VIEWS
from gui.widgets.dialogs import Waiting
from gui.window.editing import edit_lesson
from tests.gui.awkward import AWKWARD, TWO_CLASSES
from tests.gui.gestures import grips
from tests.gui.lab import LEFT, Lab, wait_until
from tests.gui.mutations import random_rule

TYPED = ["0", "1", "2", "3", "-1", "0.5", "1e-300", "1e300", "1e-9", "1e6", "999999999999"]
TYPED += ["∞", "nan", "", "あ", "-0", "1/3", "８５％"]
KEYS = [
    *["Space", "Right", "Left", "Home", "End", "P", "Esc", "PgDown", "PgUp", "Ctrl+Z", "Ctrl+Tab"]
    * 3,
    *["Ctrl+Shift+Z", "Ctrl+R", "M", "A", "Tab", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5"],
    *["G", "G", "N", "N", "W", "L", "Q", "Ctrl+PgDown", "Ctrl+PgUp"],
]
COMMANDS = ["Ctrl+D", "Ctrl+=", "Ctrl+-", "F5", "C", "Ctrl+C", "Ctrl+T", "F1", "Ctrl+L"]
COMMANDS += ["F5", "Ctrl+G", "Ctrl+Shift+L"]
WORDS = [
    "$w_1^2$",
    "$\\frac{",
    "{lam}",
    "{nothing}",
    "\n- 😀 **",
    "[a](#b)",
    "x" * 12_000,
    "日本語",
]
HELD = [Qt.KeyboardModifier.NoModifier] * 3 + [Qt.KeyboardModifier.ControlModifier]


class Monkey:
    def __init__(self, seed, folder):
        self.dice, self.folder = random.Random(seed), folder
        self.lab = Lab(course())
        self.window = self.lab.window
        self.window.bookmarks.keep_in(folder / "answers")
        self.faults = []
        self.window.runner.solved.connect(
            lambda it: it.failure and self.faults.append(f"{it.scene}\n{it.failure}")
        )
        self.weights = {
            self.drag: 16,
            self.type: 16,
            self.choose: 12,
            self.press: 16,
            self.tick: 5,
            self.key: 16,
            self.poke: 6,
            self.turn_page: 4,
            self.awkward_data: 3,
            self.check: 6,
            self.command: 1,
            self.language: 0.6,
            self.export: 0.4,
            self.edit_lesson: 0.6,
            self.answer: 5,
            self.draw: 1,
            self.type_rule: 2,
            self.change_view: 3,
            self.classify: 2,
            self.print_pages: 0.4,
            self.show_python: 1,
            self.set_homework: 0.2,
        }

    def run(self, actions):
        try:
            for count in range(actions):
                action = self.dice.choices(list(self.weights), list(self.weights.values()))[0]
                action()
                self.breathe()
                assert not self.faults, f"action {count}, {action.__name__}: {self.faults[0]}"
        finally:
            self.lab.close()  # whatever is still running
        assert "solver" not in [thread.name for thread in threading.enumerate()]

    def breathe(self):
        """Often act again before the answer is there."""
        turns = iter(range(self.dice.choice([0, 1, 8])))
        wait_until(lambda: self.window.controller.settled or next(turns, None) is None)
        for box in self.window.findChildren(QMessageBox):
            if not box.text().startswith(tr("No script: {cause}", cause="")):
                self.faults.append(box.text())
        for popup in (*self.window.findChildren(QDialog), *self.window.findChildren(QMenu)):
            if popup.isVisible():
                popup.grab()
                popup.done(0) if isinstance(popup, QDialog) else popup.close()
        if not self.window.isActiveWindow():
            self.window.activateWindow()

    def one(self, *kinds, within=None):
        widgets = [it for kind in kinds for it in (within or self.window).findChildren(kind)]
        usable = [it for it in widgets if it.isVisible() and it.isEnabled()]
        return self.dice.choice(usable) if usable else None

    def somewhere(self, widget):
        return QPoint(
            self.dice.randint(-30, widget.width() + 30),
            self.dice.randint(-30, widget.height() + 30),
        )

    def drag(self):
        if found := list(grips(self.window)):
            _, widget, start = self.dice.choice(found)
            QTest.mousePress(widget, LEFT, pos=start)
            for _ in range(3):
                QTest.mouseMove(widget, self.somewhere(widget))
            QTest.mouseRelease(widget, LEFT)

    def type(self):
        box = self.one(QLineEdit, QPlainTextEdit)
        if isinstance(box, QPlainTextEdit):
            box.insertPlainText(self.dice.choice(["not great ", "<b>", "美味しい\n", "x" * 3000]))
        elif box:
            limits = box.parent().control.limits if hasattr(box.parent(), "control") else ()
            box.selectAll()
            box.insert(self.dice.choice([*TYPED, *map(repr, limits * 4)]))
            QTest.keyClick(box, Qt.Key.Key_Return)

    def choose(self):
        if box := self.one(QComboBox):
            box.activated.emit(
                self.dice.randrange(max(box.count() - (box is self.window.top_bar.chooser), 1))
            )

    def press(self):
        button = self.one(QPushButton)
        if button not in (None, self.window.top_bar.present, self.window.answering.pane.hand_in):
            QTest.mouseClick(button, LEFT)

    def tick(self):
        box = self.one(QCheckBox, QListWidget)
        if box:
            QTest.mouseClick(
                box.viewport() if isinstance(box, QListWidget) else box, LEFT, pos=QPoint(11, 10)
            )

    def key(self, keys=KEYS):
        combination = QKeySequence(self.dice.choice(keys))[0]
        QTest.keyClick(
            self.window.windowHandle(), combination.key(), combination.keyboardModifiers()
        )

    def command(self):
        self.key(["F5"] if self.window.appearance.presenting else COMMANDS)
        if not self.window.panel.isVisible() and not self.window.appearance.presenting:
            self.window.appearance.toggle_controls()

    def poke(self):
        if not self.lab.canvases:
            return
        canvas = self.dice.choice(self.lab.canvases).viewport()
        at, how = self.somewhere(canvas), self.dice.randrange(4)
        QTest.mouseMove(canvas, at)
        if not canvas.isVisible():  # a new board came meanwhile, and no mouse could reach it
            return
        if how == 0:
            turn = QPoint(0, self.dice.choice([-120, 120, 1200]))
            nothing = (
                Qt.MouseButton.NoButton,
                Qt.KeyboardModifier.NoModifier,
                Qt.ScrollPhase.NoScrollPhase,
            )
            QApplication.sendEvent(
                canvas, QWheelEvent(QPointF(at), QPointF(at), QPoint(), turn, *nothing, False)
            )
        elif how == 1:
            QApplication.sendEvent(
                canvas, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at)
            )
        else:
            QTest.mouseClick(canvas, LEFT, pos=at)

    def turn_page(self):
        self.lab.session.turn_to(self.dice.randrange(len(self.lab.session.lesson.pages)))

    def awkward_data(self):
        self.lab.session.edit({"data": Data.of(self.dice.choice(list(AWKWARD.values())))})

    def language(self):
        self.window.appearance.set_language(self.dice.choice(["en", "ja"]))

    def change_view(self):
        self.lab.session.edit({"view": self.dice.choice(list(VIEWS))})

    def classify(self):
        self.lab.session.edit({"data": Data.of(self.dice.choice(TWO_CLASSES))})

    def answer(self):
        """Go to a question, unless one is being asked, and respond in any way."""
        session, pane = self.lab.session, self.window.answering.pane
        asking = [n for n, page in enumerate(session.lesson.pages) if page.question]
        if asking and not pane.isVisible():
            page = self.dice.choice(asking)
            session.turn_to(page, asked_click(session.lesson.pages[page]))
            self.rest()
        for _ in range(3):
            part = self.one(QPushButton, QLineEdit, QPlainTextEdit, within=pane)
            if isinstance(part, QLineEdit):
                part.selectAll()
                part.insert(self.dice.choice(TYPED))
                QTest.keyClick(part, Qt.Key.Key_Return)
            elif isinstance(part, QPlainTextEdit):
                part.insertPlainText(self.dice.choice(WORDS))
            elif part not in (None, pane.hand_in):
                QTest.mouseClick(part, LEFT)

    def set_homework(self):
        state = self.lab.session.state
        lesson = structs.replace(state.lesson, homework=not state.lesson.homework)
        self.lab.session.change(state._replace(lesson=lesson))

    def draw(self):
        ink = self.window.marker.ink
        self.key(["D"])
        if ink.has_the_mouse:
            QTest.mousePress(ink, LEFT, pos=self.somewhere(ink))
            for _ in range(self.dice.randrange(4)):
                QTest.mouseMove(ink, self.somewhere(ink))
                self.key(["G", "E", "M", "Space", "PgDown", "D"])
            QTest.mouseRelease(ink, LEFT)

    def type_rule(self):
        session = self.lab.session
        session.edit({"view": self.dice.choice(["race.step", "race.step-size"])})
        session.edit({"method": "typed"})
        self.rest()
        if box := self.one(QPlainTextEdit, within=self.window.panel):
            box.setPlainText(random_rule(self.dice))

    def show_python(self):
        if self.window.exports.has_script():
            self.window.exports.show_python()
            self.finish_work()
            for dialog in self.window.findChildren(PythonDialog):
                compile(dialog.code.toPlainText(), "script", "exec")

    def export(self):
        if dialog := self.export_dialog():
            dialog.format.setCurrentIndex(self.dice.randrange(dialog.format.count()))
            dialog.black_and_white.setChecked(self.dice.random() < 0.3)
            self.save_from(dialog)

    def print_pages(self):
        """One page, as slides or as a hand-out."""
        if (pages := len(self.lab.session.lesson.pages)) and (dialog := self.export_dialog()):
            dialog.pages.setText(str(self.dice.randint(1, pages)))
            dialog.what.setCurrentIndex(dialog.what.count() - self.dice.randint(1, 3))
            self.save_from(dialog)

    def export_dialog(self):
        if self.window.exports.possible() and not self.lab.session.state.text_alone:
            self.window.exports.open_dialog(0)
            return self.lab.dialog(ExportDialog)
        return None

    def save_from(self, dialog):
        path = self.folder / f"{self.dice.random()}.{dialog.format.currentText().lower()}"
        next(it for it in dialog.findChildren(QPushButton) if it.text() == tr("Save…")).click()
        chooser = self.lab.dialog(QFileDialog)
        chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        chooser.accept()
        self.window.stage.play_bar.toggle()
        if self.finish_work() and not self.window.findChildren(QMessageBox):
            assert path.stat().st_size

    def finish_work(self):
        """Whether it finished. What takes long is cancelled, as a user would."""
        turns = iter(range(800))
        wait_until(lambda: not self.window.findChildren(Waiting) or next(turns, None) is None)
        unfinished = self.window.findChildren(Waiting)
        for dialog in unfinished:
            dialog.reject()
        return not unfinished

    def rest(self):
        turns = iter(range(60))
        wait_until(lambda: self.window.controller.settled or next(turns, None) is None)

    def edit_lesson(self, actions=25):
        """Whatever is done in the editor, the lesson can be saved and comes back the same."""
        editor, dice, session = edit_lesson(self.window), self.dice, self.lab.session
        for _ in range(actions):
            widget = self.one(
                QPushButton,
                QCheckBox,
                QComboBox,
                QLineEdit,
                QPlainTextEdit,
                QListView,
                within=editor,
            )
            if isinstance(widget, QComboBox):
                widget.activated.emit(dice.randrange(widget.count()))
            elif isinstance(widget, QLineEdit):
                widget.selectAll()
                widget.insert(dice.choice(TYPED))
            elif isinstance(widget, QPlainTextEdit):
                widget.insertPlainText(dice.choice(WORDS))
            elif isinstance(widget, QListView):
                at, held = QPoint(11, dice.randrange(widget.height())), dice.choice(HELD)
                QTest.mouseClick(widget.viewport(), LEFT, held, pos=at)
                if widget is editor.sorter:
                    dice.choice(widget.actions()).trigger()
            elif widget.text() not in (tr("Done"), tr("Save"), tr("+ Copies…")):
                widget.click()
            for menu in (it for it in editor.findChildren(QMenu) if it.isVisible()):
                dice.choice(menu.findChildren(QAction)).trigger()
                menu.close()
            wait_until(lambda: dice.random() < 0.5)
        editor.accept()
        tables = {it.table.digest: it.table for it in own_tables(session.lesson.scenes)}
        text = b"".join(finish(lesson_text(session.lesson, with_tables=False)))
        assert finish(parsing(text, tables)) == session.lesson

    def check(self):
        """Left alone or cancelled, the window comes to rest on its scene, which can be saved."""
        window, controller = self.window, self.window.controller
        window.stage.play_bar.pause()
        self.rest()
        controller.cancel()
        wait_until(lambda: controller.settled)
        assert controller.screen.scene == self.lab.session.scene
        assert window.stage.deck.board is controller.screen.board
        assert window.stage.deck.veil.isHidden()
        if self.lab.session.state.student:  # a student's own data is never saved
            return
        lesson = Lesson(pages=(Page(self.lab.session.scene, Bilingual()),))
        text = b"".join(finish(lesson_text(lesson, with_tables=False)))
        assert (
            finish(parsing(text, {it.table.digest: it.table for it in own_tables(lesson.scenes)}))
            == lesson
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.environ["LASSOLAB_HOME"] = folder  # the user's own preferences are left alone
        application()
        monkey = Monkey(int(sys.argv[2]) if sys.argv[2:] else 0, Path(folder))
        sys.excepthook = lambda _, error, __: monkey.faults.append(
            "".join(traceback.format_exception(error))
        )
        try:
            monkey.run(int(sys.argv[1]))
        finally:
            sys.excepthook = sys.__excepthook__
        print(f"{sys.argv[1]} actions, no fault")
