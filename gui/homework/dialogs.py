"""Asking for a student's number, and telling a teacher what was done for the class."""

from collections.abc import Callable

from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from gui.homework.keys import Report
from gui.language import tr
from gui.lessons.own_data import LONGEST_NUMBER, student_number
from gui.widgets.basics import describe, fill, label, row
from gui.widgets.dialogs import Dialog


class StudentDialog(Dialog):
    def __init__(self, parent: QWidget, student: str, then: Callable[[str], object]) -> None:
        super().__init__(parent, tr("Student number"))
        self.box = QLineEdit(student, maxLength=LONGEST_NUMBER)
        self.box.selectAll()
        describe(
            self.box, tr("Student number"), tr("It tells your teacher whose answers these are.")
        )
        ok = self.button(tr("Continue"), self.accept, default=True)
        ok.setEnabled(bool(student))
        self.box.textChanged.connect(lambda text: ok.setEnabled(bool(student_number(text))))
        self.accepted.connect(lambda: then(self.box.text().strip()))
        buttons = row(None, self.button(tr("Cancel"), self.reject), ok)
        fill(self.column, label(tr("Student number")), self.box, buttons, margin=16)
        self.box.setFocus()


class ReportDialog(Dialog):
    def __init__(self, parent: QWidget, text: str, report: Report) -> None:
        super().__init__(parent, tr("Homework"))
        self.summary = label(text, wrap=True)
        self.notes = QPlainTextEdit("\n".join(report.notes), readOnly=True, tabChangesFocus=True)
        heading = tr("Passed over: {count}", count=len(report.notes))
        describe(self.notes, heading, heading)
        passed_over = (label(heading), self.notes) if report.notes else ()
        close = self.button(tr("Close"), self.accept, default=True)
        fill(self.column, self.summary, *passed_over, row(None, close), margin=16)
        self.resize(min(640, parent.width() - 40), 300 if report.notes else 0)
