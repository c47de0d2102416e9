"""Drives the real window through its widgets, as a teacher would."""

import shiboken6
from PySide6.QtCore import QEventLoop, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QLineEdit, QMessageBox, QPushButton

from gui.language import set_language
from gui.preferences import Preferences
from gui.spec.picture import Picture
from gui.spec.scene import Data, Scene
from gui.tabs import VIEWS
from gui.widgets.dialogs import Waiting
from gui.widgets.markup_view import MarkupView
from gui.window.main_window import MainWindow

LEFT = Qt.MouseButton.LeftButton


def scene_of(view, source, **settings):
    return Scene(Data.of(source), view, VIEWS[view].settings()).edited(settings)


def wait_until(condition, seconds=40):
    """Qt's own waits would keep the worker from Python's lock."""
    alarm, pulse = QTimer(singleShot=True), QTimer()
    alarm.start(1000 * seconds)
    pulse.start(5)
    while not condition():
        assert alarm.isActive(), "it never happened"
        loop = QEventLoop()
        pulse.timeout.connect(loop.quit)
        loop.exec()
        pulse.timeout.disconnect(loop.quit)
    for _ in ("layout", "paint"):
        QApplication.processEvents()


class Lab:
    def __init__(self, lesson, language="en"):
        self.window = MainWindow(lesson, Preferences(language))
        self.session = self.window.session
        self.window.show()
        self.window.activateWindow()
        self.settle()

    def close(self):
        self.window.files.saved = self.session.lesson
        self.window.close()
        shiboken6.delete(self.window)
        set_language("en")

    def settle(self):
        def is_written():
            return all(it.is_complete for it in self.window.findChildren(MarkupView))

        parts = self.window.controller, self.window.answering
        wait_until(lambda: all(it.settled for it in parts) and is_written())
        assert not self.screen.failure, self.screen.failure

    def show(self, view, source, **settings):
        """The whole view, whatever the open page shows of it."""
        scene, state = scene_of(view, source, **settings), self.session.state
        self.session.change(state._replace(scene=scene, picture=Picture(), set_aside=Picture()))
        self.settle()

    @property
    def screen(self):
        return self.window.controller.screen

    @property
    def settings(self):
        return self.session.scene.settings

    @property
    def cards(self):
        return self.screen.board.cards

    @property
    def canvases(self):
        return self.window.stage.deck.cards

    @property
    def blemishes(self):
        """Text in the cards that is cut short or overlaps."""
        self.window.grab()
        return [blemish for canvas in self.canvases for blemish in canvas.blemishes]

    def control(self, key):
        """The widget of a setting, opening More if it is there."""
        panel = self.window.panel
        if not any(name == key for _, name in panel.widgets):
            QTest.mouseClick(panel.more, LEFT)
        QApplication.processEvents()
        return next(widget for (_, name), widget in panel.widgets.items() if name == key)

    def type(self, key, text):
        box = self.control(key).box
        box.selectAll()
        if hasattr(box, "insertPlainText"):
            box.insertPlainText(text)
        else:
            box.insert(text)
            QTest.keyClick(box, Qt.Key.Key_Return)
        self.settle()

    def slide(self, key, *fractions):
        track = self.control(key).track
        places = [track.value(), *(round(1000 * fraction) for fraction in fractions)]
        self._drag(track, [QPoint(round(track.pixel_of(it)), track.height() // 2) for it in places])

    def choose(self, key, text):
        self.pick(self.control(key).box, text)

    def pick(self, combo, text):
        assert combo.findText(text) >= 0, text
        combo.setCurrentText(text)
        combo.activated.emit(combo.currentIndex())
        self.settle()

    def tick(self, key):
        box = self.control(key).box
        QTest.mouseClick(box, LEFT, pos=QPoint(6, box.height() // 2))
        self.settle()

    def press(self, text, *, settle=True):
        """The visible button with this text: a tab, a view, a play button or a view's own."""
        buttons = self.window.findChildren(QPushButton)
        button = next(it for it in buttons if it.isVisible() and it.text() == text)
        QTest.mouseClick(button, LEFT)
        if settle:
            self.settle()

    def key(self, key, modifier=Qt.KeyboardModifier.NoModifier):
        QTest.keyClick(self.window.windowHandle(), key, modifier)
        self.settle()

    def keys(self, text):
        """A shortcut, as a menu shows it."""
        combination = QKeySequence(text)[0]
        self.key(combination.key(), combination.keyboardModifiers())

    def menu(self, text):
        actions = self.window.stage.deck.actions()
        action = next(it for it in actions if it.text() == text)
        assert action.isEnabled(), text
        action.trigger()
        self.settle()

    def dialog(self, kind):
        """The open dialog of this kind, once it is there."""

        def found():
            return [it for it in self.window.findChildren(kind) if it.isVisible()]

        wait_until(found)
        return found()[-1]

    def choose_file(self, path):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        self.finish_work()

    def finish_work(self):
        """Wait for opening, saving and exporting, and take the keyboard back from their dialogs."""
        wait_until(lambda: not self.window.findChildren(Waiting))
        self.window.activateWindow()
        self.settle()

    def complaint(self):
        """The text of the message that is on show, which is then closed."""
        box = self.dialog(QMessageBox)
        text = box.text()
        box.close()
        self.finish_work()
        return text

    def drag(self, card, *points):
        """Through points in the data units of card number `card`."""
        canvas = self.canvases[card]
        self._drag(canvas.viewport(), [canvas.point_of(*point).toPoint() for point in points])

    def click(self, card, x, y):
        self.drag(card, (x, y))

    def _drag(self, widget, points):
        QTest.mousePress(widget, LEFT, pos=points[0])
        for point in points[1:]:
            QTest.mouseMove(widget, point)
            self.settle()
        QTest.mouseRelease(widget, LEFT, pos=points[-1])
        self.settle()
