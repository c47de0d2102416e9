"""Opening the lesson editor, which is loaded only when it is wanted."""

from typing import TYPE_CHECKING

from gui.language import tr
from gui.lessons.authoring import Authoring
from gui.window.glossary import terms

if TYPE_CHECKING:
    from gui.editor.context import EditorContext
    from gui.editor.dialog import Editor
    from gui.window.main_window import MainWindow


def edit_lesson(window: "MainWindow") -> "Editor":
    from gui.editor.dialog import Editor

    window.stage.play_bar.pause()
    window.answering.set_paused(True)
    editor = Editor(window, window.session, window.files, window.preferences, _context(window))
    editor.finished.connect(lambda: window.answering.set_paused(False))
    editor.open()
    return editor


def add_page(window: "MainWindow") -> None:
    edit_lesson(window).add_picture()


def add_move(window: "MainWindow") -> None:
    number = Authoring(window.session).add_move()
    window.toast.say(tr("Added as clicker move {number}", number=number))


def gather_lesson(window: "MainWindow") -> None:
    """A new lesson of pages from the course or from another lesson."""
    from gui.editor.picker import Picker

    Picker(
        window,
        _context(window),
        window.preferences,
        lambda pages: window.files.new(lambda: edit_lesson(window).add_pages(pages)),
    ).open()


def _context(window: "MainWindow") -> "EditorContext":
    from gui.editor.context import EditorContext

    names = {it.key: str(it.term) for it in terms()}
    return EditorContext(window.runner, window.stage.deck.theme, names)
