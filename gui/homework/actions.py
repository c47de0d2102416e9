"""The window's homework commands, for students and for teachers."""

from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from msgspec import structs
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from core.messages import InputError
from core.work import Work, relay
from gui.files import file_stem, readable, saving
from gui.homework.dialogs import ReportDialog, StudentDialog
from gui.homework.keys import Report
from gui.homework.students_copy import students_copy
from gui.language import tr
from gui.lessons import lesson_file
from gui.lessons.own_data import student_number
from gui.lessons.row_labels import numbering_lesson
from gui.lessons.saving import LessonFiles
from gui.lessons.session import Session
from gui.preferences import Preferences
from gui.questions.answering import Answering
from gui.questions.answers import SUFFIX, encoded
from gui.widgets.dialogs import Waiting, ask_for_file, ask_for_folder, confirm
from gui.worker.runner import Runner

T = TypeVar("T")


class Homework(QObject):
    said = Signal(str)

    def __init__(
        self,
        window: QWidget,
        session: Session,
        runner: Runner,
        answering: Answering,
        files: LessonFiles,
        preferences: Preferences,
    ) -> None:
        super().__init__(window)
        self._window, self._session, self._runner = window, session, runner
        self._answering, self._files, self._preferences = answering, files, preferences
        answering.pane.hand_in.clicked.connect(self.hand_in)

    def has_questions(self) -> bool:
        return bool(self._session.lesson.questions)

    def has_keys(self) -> bool:
        return self.has_questions() and not self._session.lesson.students_copy

    def hand_in(self) -> None:
        self._answering.keep_draft()
        progress = self._answering.progress
        if self._session.lesson.homework and progress.student:
            self._hand_in_as(progress.student)
        else:
            StudentDialog(self._window, progress.student, self._hand_in_as).open()

    def change_student(self) -> None:
        self._answering.keep_draft()
        progress = self._answering.progress
        StudentDialog(self._window, progress.student, progress.set_student).open()

    def clear_answers(self) -> None:
        question = tr(
            "Clear the student number, and the answers and progress in every lesson on this "
            "computer? Files that were handed in stay."
        )
        confirm(self._window, question, tr("Clear"), self._answering.clear)

    def save_students_copy(self) -> None:
        lesson, own = students_copy(self._session.lesson), self._files.path
        keep = [digest for digest, is_kept in self._files.labelled.items() if is_kept]

        def writing(path: Path) -> Work[Path]:
            if own and path.resolve() == own.resolve():
                raise InputError("That would replace the lesson itself. Choose another name.")
            copy = yield from relay(numbering_lesson(lesson, keep), 0, 0)
            pieces = yield from relay(lesson_file.lesson_text(copy), 0, 0.9)
            yield (yield from relay(saving(path, *pieces), 0.9))

        name = file_stem(self._files.name, tr("students")) + lesson_file.SUFFIX
        self._save(tr("Save a students' copy"), name, writing, self._say_saved)

    def make_worksheets(self) -> None:
        from gui.homework.worksheets import making_worksheets

        window, lesson, title = self._window, self._session.lesson, self._files.name

        def make(class_file: Path, folder: Path) -> None:
            work = making_worksheets(lesson, title, class_file, folder)
            Waiting(window, self._runner, tr("Making the worksheets…"), work, report)

        def report(made: Report) -> None:
            text = tr(
                "Worksheets made: {count}. They are in “{name}”, with the key.",
                count=made.students,
                name=readable(made.files[-1].parent),
            )
            ReportDialog(window, text, made).open()

        def ask_where(class_file: Path) -> None:
            text = tr("Choose a folder for the worksheets")
            ask_for_folder(window, self._preferences, text, lambda it: make(class_file, it))

        kinds = f"{tr('All files')} (*)"
        ask_for_file(window, self._preferences, tr("Open the class list"), kinds, ask_where)

    def mark(self) -> None:
        from gui.homework.marking import marking

        lesson, name = self._session.lesson, file_stem(self._files.name, tr("marks")) + ".csv"

        def report(made: Report) -> None:
            text = tr("That folder has no answers to this lesson.")
            if made.files:
                text = tr(
                    "Students marked: {count}. The marks are in “{name}”.",
                    count=made.students,
                    name=readable(made.files[0]),
                )
            ReportDialog(self._window, text, made).open()

        def ask_where(folder: Path) -> None:
            self._save(tr("Save the marks"), name, lambda it: marking(lesson, folder, it), report)

        text = tr("Choose the folder of answers")
        ask_for_folder(self._window, self._preferences, text, ask_where)

    def _hand_in_as(self, student: str) -> None:
        progress, lesson = self._answering.progress, self._session.lesson
        progress.set_student(student)
        done = sum(bool(progress.answer(page).given) for page in lesson.pages)

        def writing(path: Path) -> Work[Path]:
            now = datetime.now(UTC).isoformat(timespec="milliseconds")
            record = structs.replace(
                progress.record, student=student, handed_in=now, seen=(), bookmark=None
            )
            return saving(path, encoded(record))

        def saved(path: Path) -> None:
            text = tr(
                "Answered: {done} of {count}. Give {name} to your teacher.",
                done=done,
                count=len(lesson.questions),
                name=readable(path.name),
            )
            self.said.emit(text)

        name = file_stem(self._files.name, student_number(student)) + SUFFIX
        self._save(tr("Hand in"), name, writing, saved)

    def _save(
        self, title: str, name: str, writing: Callable[[Path], Work[T]], then: Callable[[T], object]
    ) -> None:
        def save(path: Path) -> None:
            text = tr("Saving {name}…", name=readable(path.name))
            Waiting(self._window, self._runner, text, writing(path), then)

        kinds = f"{title} (*{Path(name).suffix})"
        ask_for_file(self._window, self._preferences, title, kinds, save, name)

    def _say_saved(self, path: Path) -> None:
        self.said.emit(tr("Saved {name}", name=readable(path)))
