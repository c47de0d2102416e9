"""Drives the real controls at random: `python -m tests.gui.monkey ACTIONS [SEED]`."""

import os
import random
import sys
import tempfile
import threading
import traceback
from pathlib import Path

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
from gui.language import tr
from gui.lessons.lesson import Bilingual, Lesson, Page
from gui.lessons.lesson_file import course, lesson_text, parsing
from gui.lessons.row_labels import own_tables
from gui.spec.scene import Data
from gui.widgets.dialogs import Waiting
from gui.window.editing import edit_lesson
from tests.gui.awkward import AWKWARD
from tests.gui.gestures import grips
from tests.gui.lab import LEFT, Lab, wait_until

TYPED = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "0.5",
    "1e-300",
    "1e300",
    "1e-9",
    "1e6",
    "999999999999",
    "∞",
    "nan",
    "",
    "あ",
]
KEYS = [
    *["Space", "Right", "Left", "Home", "End", "P", "Esc", "PgDown", "PgUp", "Ctrl+Z", "Ctrl+Tab"]
    * 3,
    *["Ctrl+Shift+Z", "Ctrl+R", "M", "A", "Tab", "Ctrl+1", "Ctrl+2", "Ctrl+3", "Ctrl+4", "Ctrl+5"],
]
COMMANDS = ["Ctrl+D", "Ctrl+=", "Ctrl+-", "F5", "C", "Ctrl+C", "Ctrl+T", "F1", "Ctrl+L"]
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
        if (button := self.one(QPushButton)) and button is not self.window.top_bar.present:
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
        canvas = self.dice.choice(self.lab.canvases).viewport()
        at, how = self.somewhere(canvas), self.dice.randrange(4)
        QTest.mouseMove(canvas, at)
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

    def export(self):
        if self.window.exports.possible():
            self.window.exports.open_dialog(0)
            dialog = self.lab.dialog(ExportDialog)
            dialog.format.setCurrentIndex(self.dice.randrange(dialog.format.count()))
            dialog.save_wanted.emit(
                dialog.subject, dialog.figure, ending := dialog.format.currentText().lower()
            )
            path = self.folder / f"{self.dice.random()}.{ending}"
            chooser = self.lab.dialog(QFileDialog)
            chooser.findChild(QLineEdit, "fileNameEdit").setText(str(path))
            chooser.accept()
            self.window.stage.play_bar.toggle()
            wait_until(lambda: not self.window.findChildren(Waiting))
            assert path.stat().st_size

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
        turns = iter(range(60))
        wait_until(lambda: controller.settled or next(turns, None) is None)
        controller.cancel()
        wait_until(lambda: controller.settled)
        assert controller.screen.scene == self.lab.session.scene
        assert window.stage.deck.board is controller.screen.board
        assert window.stage.deck.veil.isHidden()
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
