"""What the commands do."""

import gc
import signal
import sys
from argparse import Namespace
from pathlib import Path
from typing import TYPE_CHECKING

import shiboken6
from PySide6.QtCore import Qt

from core.messages import InputError
from core.work import Progress, Work, finish
from gui.application import Application, application, system_language
from gui.errors import explain
from gui.files import readable
from gui.language import set_language
from gui.lessons.lesson import Lesson
from gui.lessons.lesson_file import course, opening
from gui.lessons.row_labels import numbering_lesson
from gui.preferences import Preferences, data_folder
from gui.window.main_window import MainWindow

if TYPE_CHECKING:
    from gui.homework.keys import Report


def open_window(file: Path | None) -> int:
    app = application()
    window = MainWindow(course(), Preferences.stored())
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl+C ends it; recovery keeps the work
    sys.excepthook = window.report_fault
    window.bookmarks.keep_in(data_folder() / "answers")
    take_files(app, window, file)
    room = window.screen().availableGeometry()
    if room.width() < window.width() + 20 or room.height() < window.height() + 60:
        window.resize(window.size().boundedTo(room.size()))
        window.setWindowState(Qt.WindowState.WindowMaximized)  # its frame needs room too
    window.show()
    window.recovery.begin()
    gc.freeze()
    status = app.exec()
    shiboken6.delete(window)  # plots that outlive the application crash it
    return status


def take_files(app: Application, window: MainWindow, file: Path | None) -> None:
    """Open what the command line or the Finder names, but only once a crash's work is back."""
    early = [file] if file else []
    app.file_opened.connect(lambda path: early.append(path))

    def begin() -> None:
        app.file_opened.disconnect()
        app.file_opened.connect(window.opener.open)
        if early:
            window.opener.open(early[-1])
        else:
            window.bookmarks.reopen()

    window.recovery.ready.connect(begin)


def without_window(command: str, options: Namespace) -> int:
    application()
    set_language(options.lang or system_language())
    try:
        lesson = finish(opening(options.lesson)) if options.lesson else course()
        return {"export": _export, "worksheets": _worksheets, "mark": _mark}[command](
            lesson, options
        )
    except (InputError, OSError) as error:
        print(f"lassolab: {explain(error)}", file=sys.stderr)
        return 1


def _export(lesson: Lesson, options: Namespace) -> int:
    from gui.export.batch import export_plots
    from gui.window.screenshots import export_windows

    if not options.row_labels:
        lesson = finish(numbering_lesson(lesson))
    numbers = options.scene or range(1, len(lesson.pages) + 1)
    if not all(1 <= number <= len(lesson.pages) for number in numbers):
        raise InputError("The lesson has scenes 1 to {count}.", count=len(lesson.pages))
    options.out.mkdir(parents=True, exist_ok=True)
    if options.window:
        files = export_windows(lesson, numbers, options.out)
    else:
        files = export_plots(lesson, numbers, options.out, options.format)
    for file in files:
        print(file)
    return 0


def _worksheets(lesson: Lesson, options: Namespace) -> int:
    from gui.homework.worksheets import making_worksheets

    title = str(lesson.title) or readable(options.lesson.stem)
    return _report(making_worksheets(lesson, title, options.class_list, options.out))


def _mark(lesson: Lesson, options: Namespace) -> int:
    from gui.homework.marking import marking

    options.out.parent.mkdir(parents=True, exist_ok=True)
    return _report(marking(lesson, options.answers, options.out))


def _report(work: Work["Report"]) -> int:
    """Progress and what was passed over go to stderr, and the files' names to stdout."""
    shown = 0
    for report in work:
        if isinstance(report, Progress) and (percent := int(100 * report.done)) >= shown + 5:
            shown = percent
            print(f"{percent}%", end="\r" if sys.stderr.isatty() else "\n", file=sys.stderr)
    assert not isinstance(report, Progress)
    for note in report.notes:
        print(f"lassolab: {note}", file=sys.stderr)
    if not report.files:
        raise InputError("That folder has no answers to this lesson.")
    print(*report.files, sep="\n")
    return 0
