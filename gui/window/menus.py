"""Everything that the window can do, as its menus."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from gui.files import readable
from gui.language import Language, tr
from gui.lessons.authoring import Authoring
from gui.tabs import TABS, tab_of
from gui.window.about import About
from gui.window.commands import Command, Entry, ShortcutSheet, Submenu
from gui.window.editing import add_move, add_page, edit_lesson, gather_lesson
from gui.window.manual import Manual
from gui.window.picture_menu import card_entries, hidden_cards

if TYPE_CHECKING:
    from gui.window.main_window import MainWindow


def menus(window: "MainWindow") -> dict[str, list[Entry]]:
    return {
        tr("&File"): _file(window),
        tr("&Edit"): _edit(window),
        tr("&View"): _view(window),
        tr("&Lesson"): _lesson(window),
        tr("&Run"): _run(window),
        tr("&Help"): _help(window),
    }


def card_menu(window: "MainWindow", index: int) -> list[Entry]:
    exports, pictures, card = window.exports, window.pictures, window.stage.deck.cards[index].card
    key = card.key if card else ""
    return [
        Command(tr("Show all cards"), pictures.go_back)
        if window.session.state.maximised
        else Command(tr("Maximise"), partial(pictures.maximise, key)),
        *card_entries(pictures, key),
        *hidden_cards(pictures),
        None,
        Command(
            tr("Copy as a picture"), partial(exports.copy_card, index), possible=exports.possible
        ),
        Command(tr("Export…"), partial(exports.open_dialog, index), possible=exports.possible),
    ]


def _file(window: "MainWindow") -> list[Entry]:
    files, opener, exports = window.files, window.opener, window.exports

    def recent() -> list[Entry]:
        paths = map(Path, window.preferences.recent)
        entries: list[Entry] = [Command(readable(it), partial(opener.open, it)) for it in paths]
        return entries or [Command(tr("None"), bool, possible=bool)]

    return [
        Command(tr("Open a table…"), opener.choose, ["Ctrl+O"]),
        Command(tr("Open a lesson…"), files.choose, ["Ctrl+Shift+O"]),
        Submenu(tr("Recent files"), recent),
        None,
        Command(tr("New lesson"), files.new, ["Ctrl+N"]),
        Command(tr("New lesson from existing pages…"), partial(gather_lesson, window)),
        Command(tr("Save the lesson"), files.save, ["Ctrl+S"]),
        Command(tr("Save the lesson as…"), files.save_as, ["Ctrl+Shift+S"]),
        None,
        Command(tr("Export…"), exports.open_dialog, ["Ctrl+E"], exports.possible),
        Command(tr("Show as Python…"), exports.show_python, possible=exports.has_script),
        None,
        Command(tr("Quit"), window.close, ["Ctrl+Q"], role="Quit"),
    ]


def _edit(window: "MainWindow") -> list[Entry]:
    history, top_bar, exports = window.session.history, window.top_bar, window.exports
    opener = window.opener

    def sources() -> list[Entry]:
        current = window.session.scene.data.source
        return [
            Command(tr(it.label), partial(top_bar.choose, it), checked=partial(it.is_like, current))
            for it in top_bar.sources
        ]

    return [
        Command(tr("Undo"), history.undo, ["Ctrl+Z"], history.canUndo),
        Command(tr("Redo"), history.redo, ["Ctrl+Shift+Z", "Ctrl+Y"], history.canRedo),
        Command(tr("Reset"), window.panel.reset.click, ["Ctrl+R"]),
        None,
        Command(
            tr("Copy the view as a picture"),
            exports.copy_view,
            ["Ctrl+C"],
            exports.possible,
            role="Copy",
        ),
        Command(tr("Paste a table…"), opener.paste, ["Ctrl+V"], role="Paste"),
        Command(tr("Change the target or columns…"), opener.change, possible=opener.can_change),
        Submenu(tr("Data set"), sources),
    ]


def _view(window: "MainWindow") -> list[Entry]:
    session, look, deck = window.session, window.appearance, window.stage.deck

    def turn_view(by: int) -> None:
        keys = [view.key for view in tab_of(session.scene.view).views]
        session.edit({"view": keys[(keys.index(session.scene.view) + by) % len(keys)]})

    def cards() -> list[Entry]:
        titles = [card.title or card.key for card in deck.board.cards] if deck.board else []
        return [Submenu(it, partial(card_menu, window, index)) for index, it in enumerate(titles)]

    def speak(name: str, code: Language) -> Command:
        return Command(
            name,
            partial(look.set_language, code),
            checked=lambda: window.preferences.language == code,
        )

    return [
        *(
            Command(tr(tab.title), partial(window.top_bar.open_tab, tab), [f"Ctrl+{n}"])
            for n, tab in enumerate(TABS, 1)
        ),
        Command(tr("Next view"), partial(turn_view, 1), ["Ctrl+Tab"]),
        Command(tr("Previous view"), partial(turn_view, -1), ["Ctrl+Shift+Tab"]),
        None,
        Submenu(tr("Cards"), cards),
        Command(tr("Maximise each card in turn"), window.pictures.maximise_next, ["M"]),
        Command(
            tr("Whole view"),
            window.stage.whole.click,
            ["W"],
            lambda: not window.stage.whole.isHidden(),
        ),
        Command(
            tr("Show the formula"),
            window.pictures.toggle_formula,
            checked=lambda: session.state.picture.formula,
        ),
        None,
        *_marker(window),
        None,
        Command(
            tr("Present"),
            look.toggle_presenting,
            ["F5", "F11", "Shift+F5"],
            checked=lambda: look.presenting,
        ),
        Command(
            tr("Blank the screen"), window.clicker.toggle_blank, ["B", "."], lambda: look.presenting
        ),
        Command(
            tr("Show the controls"),
            look.toggle_controls,
            ["C"],
            checked=lambda: look.controls_shown,
        ),
        Command(tr("Larger text"), partial(look.resize_text, 10), ["Ctrl++", "Ctrl+="]),
        Command(tr("Smaller text"), partial(look.resize_text, -10), ["Ctrl+-"]),
        Command(
            tr("Dark theme"), look.toggle_dark, ["Ctrl+D"], checked=lambda: window.preferences.dark
        ),
        None,
        speak("English", "en"),
        speak("日本語", "ja"),
    ]


def _marker(window: "MainWindow") -> list[Entry]:
    marker, deck, ink = window.marker, window.stage.deck, window.marker.ink
    return [
        Command(
            tr("Pin this picture"), marker.toggle_pin, ["G"], checked=lambda: bool(deck.pinned)
        ),
        Command(tr("Pointer"), marker.toggle_pointer, ["L"], checked=lambda: marker.pointing),
        Command(tr("Pen"), marker.toggle_pen, ["D"], checked=lambda: ink.has_the_mouse),
        Command(tr("Erase the pen's strokes"), ink.erase, ["E"]),
    ]


def _lesson(window: "MainWindow") -> list[Entry]:
    session, authoring = window.session, Authoring(window.session)
    notes, pane = window.caption_bar.notes, window.answering.pane

    def is_editable() -> bool:
        return not session.lesson.students_copy

    return [
        Command(tr("Next click"), window.clicker.forward, ["PgDown"]),
        Command(tr("Previous click"), window.clicker.back, ["PgUp"]),
        Command(tr("Next page"), partial(session.turn, 1), ["Ctrl+PgDown"]),
        Command(tr("Previous page"), partial(session.turn, -1), ["Ctrl+PgUp"]),
        Command(tr("Notes"), notes.click, ["N"], lambda: not notes.isHidden(), notes.isChecked),
        Command(tr("Contents…"), window.show_contents, ["Ctrl+T"]),
        Command(tr("Answer the question"), pane.take_the_keyboard, ["Q"], pane.isVisible),
        Command(
            tr("Show or hide the answer"),
            window.controller.toggle_answer,
            ["A"],
            lambda: not window.caption_bar.reveal.isHidden(),
        ),
        None,
        Command(tr("Edit the lesson…"), partial(edit_lesson, window), ["F2"], is_editable),
        Command(
            tr("Add this as a page…"),
            partial(add_page, window),
            ["Ctrl+L"],
            lambda: session.state.is_the_teachers and not session.state.text_alone,
        ),
        Command(
            tr("Add this as a clicker move"),
            partial(add_move, window),
            ["Ctrl+Shift+L"],
            lambda: authoring.can_add_move() and not session.state.student,
        ),
        None,
        Submenu(tr("Homework"), partial(_homework, window)),
        Command(tr("Clear the answers…"), window.homework.clear_answers),
        None,
        Command(tr("Open the built-in course"), window.files.open_course),
    ]


def _homework(window: "MainWindow") -> list[Entry]:
    work, lesson = window.homework, window.session.lesson
    return [
        Command(tr("Student number…"), work.change_student, possible=lambda: lesson.homework),
        Command(tr("Hand in…"), work.hand_in, possible=work.has_questions),
        None,
        Command(
            tr("Save a students' copy…"),
            work.save_students_copy,
            possible=lambda: lesson.pages and not lesson.students_copy,
        ),
        Command(tr("Make worksheets…"), work.make_worksheets, possible=work.has_keys),
        Command(tr("Mark answers…"), work.mark, possible=work.has_keys),
    ]


def _run(window: "MainWindow") -> list[Entry]:
    bar = window.stage.play_bar

    def playable() -> bool:
        return bar.timeline is not None

    def jumps() -> list[Entry]:
        return [
            Command(
                it.label,
                partial(window.controller.edit, it.edit or {}),
                possible=partial(bool, it.edit),
            )
            for it in window.controller.buttons
        ] or [Command(tr("None"), bool, possible=bool)]

    return [
        Command(tr("Step forward"), bar.forward, ["Space", "Right"], playable),
        Command(tr("Step back"), bar.back, ["Left"], playable),
        Command(tr("Play or pause"), bar.toggle, ["P"], playable),
        Command(tr("Restart"), bar.restart, ["Home"], playable),
        Command(tr("Go to the last step"), bar.finish, ["End"], playable),
        Submenu(tr("This view's buttons"), jumps),
        None,
        Command(tr("Stop or leave"), window.escape, ["Esc"]),
    ]


def _help(window: "MainWindow") -> list[Entry]:
    return [
        Command(tr("Glossary and symbols"), window.look_up, ["Ctrl+G"]),
        Command(tr("Manual"), lambda: Manual(window).open()),
        Command(
            tr("Keys and mouse"), lambda: ShortcutSheet(window, window.commands).open(), ["F1"]
        ),
        Command(tr("About Lasso Lab"), lambda: About(window).open(), role="About"),
    ]
