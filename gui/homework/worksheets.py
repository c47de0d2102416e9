"""Worksheets for students without the app: a PDF each on their own data, and a key."""

import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QSizeF

from core.work import Work, relay
from gui.export.figure import Figure
from gui.export.sheets import A4, NewSheet, Part, Prose, Together, flowed, printing
from gui.files import file_stem, saving
from gui.homework.class_list import reading_class
from gui.homework.keys import Report, question_pages, right_cell, saving_table
from gui.language import tr
from gui.lessons.asking import Posed, posing
from gui.lessons.lesson import Lesson, Page
from gui.lessons.own_data import own_page, student_number
from gui.lessons.question import (
    ChoiceQuestion,
    GoalQuestion,
    NumberQuestion,
    PlaceQuestion,
    Question,
)
from gui.lessons.row_labels import numbering_lesson
from gui.lessons.showing import Shown
from gui.lessons.withholding import concealed, plot_key, revealing_click, withholding
from gui.numbers import number
from gui.spec.controls import Number
from gui.spec.markup import Words, escaped
from gui.spec.picture import Picture
from gui.spec.picturing import pictured
from gui.worker.jobs import Jobs

KEY = "key.csv"
PICTURE = QSizeF(880, 370)  # two questions fit a sheet
BLANK = "_" * 28


def making_worksheets(lesson: Lesson, title: str, class_file: Path, folder: Path) -> Work[Report]:
    pages = question_pages((yield from relay(numbering_lesson(lesson), 0, 0)))
    students, notes = yield from relay(reading_class(class_file), 0, 0)
    folder.mkdir(parents=True, exist_ok=True)
    jobs, files, rows = Jobs(), [], []
    for index, student in enumerate(students):
        done, posed = index / len(students), []
        own = [own_page(page, student_number(student)) for page in pages]
        for page in own:
            alone = yield from relay(posing(page, jobs), done, done)
            posed.append(_among(alone, plot_key(page), own))
        sheets = flowed(_parts(title, student, pages, posed))
        content = yield from relay(printing(sheets, A4, f"{title} {student}"), done, done)
        place = f"{index + 1:0{len(str(len(students)))}}"
        path = folder / f"{file_stem(place, unicodedata.normalize('NFKC', student))}.pdf"
        files.append((yield from relay(saving(path, content), done, done)))
        rows.append([student, path.name, *(right_cell(it.key) for it in posed)])
    header = [tr("student"), tr("file")]
    header += [_key_heading(n, it) for n, it in enumerate(lesson.questions, 1)]
    files.append((yield from relay(saving_table(folder / KEY, header, rows), 1, 1)))
    yield Report(len(students), files, [tr(it) for it in notes])


def _among(posed: Posed, own_plot: str, pages: Sequence[Page]) -> Posed:
    """A picture also withholds the answers to the sheet's other questions about its scene."""
    slide, screen = posed.shown
    for page in pages:
        if screen and screen.board and page.slide(revealing_click(page)).scene == slide.scene:
            picture = withholding(page, Picture(zooms=slide.picture.zooms))
            board = pictured(screen.board, picture.revealing([own_plot]))
            screen = replace(screen, board=board, readings=concealed(page, screen).readings)
    return posed._replace(shown=Shown(slide, screen))


def _key_heading(n: int, question: Question) -> str:
    """With how near an answer has to be."""
    name = tr("Q{n}", n=n)
    if isinstance(question, PlaceQuestion):
        return tr(
            "{name} (± {share}% of the plot)", name=name, share=number(100 * question.tolerance)
        )
    if isinstance(question, NumberQuestion) and (gap := question.tolerance):
        return f"{name} (± {number(100 * gap) + '%' if question.relative else number(gap)})"
    return name


def _parts(
    title: str, student: str, pages: Sequence[Page], posed: Sequence[Posed]
) -> Iterator[Part]:
    whose = tr("Student number: {student}", student=student)
    yield NewSheet(f"{title} · {whose}")
    yield Prose([Words(escaped(title), bold=True)], size=18)
    yield Prose([Words(escaped(f"{whose}\u2003\u2003{tr('Name:')} {BLANK}"))])
    yield 12.0
    for n, (page, it) in enumerate(zip(pages, posed, strict=True), 1):
        yield Together(list(_question_parts(n, page, it)))
        yield 14.0


def _question_parts(n: int, page: Page, posed: Posed) -> Iterator[Prose | Figure | float]:
    slide, screen, given = posed.shown.slide, posed.shown.screen, posed.key.given
    heading = escaped(f"{tr('Q{n}', n=n)}\u2003{page.title}")
    yield Prose([Words(heading, "blue", bold=True)], size=14)
    for text in (slide.caption, "" if screen else slide.notes):
        yield Prose([Words(text)], posed.shown.readings)
    if screen and screen.board and screen.board.cards[0].key:  # not if all its cards are withheld
        settings = (
            f"{it.label} = {number(it.value, 4)}"
            for it in screen.controls or ()
            if isinstance(it, Number) and it.key in page.controls
        )
        yield 4.0
        yield Figure(screen.board.layout, PICTURE, footer=" · ".join(settings))
    yield 4.0
    yield Prose([Words(posed.prompt)], given, 13)
    for option in posed.options:
        yield Prose([Words(option)], given)
    if posed.hint:
        yield Prose([Words(tr("Hint:"), "muted"), Words(posed.hint, "muted")], given, 11)
    yield 8.0
    if isinstance(page.question, PlaceQuestion):
        yield Prose([Words(tr("Mark the place on the plot."))])
    elif isinstance(page.question, ChoiceQuestion | NumberQuestion):
        yield Prose([Words(f"{tr('Answer:')} {BLANK}")])
    elif isinstance(page.question, GoalQuestion):
        yield Prose([Words(f"{tr('The settings that you would try:')} {BLANK}")])
    else:
        yield Prose([Words(tr("Answer:"))])
        yield 70.0
