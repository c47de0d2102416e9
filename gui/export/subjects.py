"""What can be exported from the window: a card, the view, an animation or the hand-out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSizeF

from core.data.opened import Opened
from core.work import Work, relay
from gui.export.animation import Film, filming, films_of
from gui.export.deck import SLIDE, deck
from gui.export.figure import Figure, view_figure
from gui.export.footer import footer_of
from gui.export.formats import encoding
from gui.export.handout import handout
from gui.export.printed_page import PrintChoices
from gui.export.sheets import A4, Sheets, printing
from gui.files import file_stem
from gui.language import tr
from gui.lessons.lesson import Lesson
from gui.lessons.row_labels import numbering_lesson, own_tables
from gui.spec.picture import Picture
from gui.worker.jobs import Jobs
from gui.worker.screen import Screen

PICTURES = ("png", "svg", "pdf")


@dataclass(frozen=True)
class Subject:
    """A picture, which has a `figure`, or a document, which has `sheets`."""

    name: str
    stem: str  # of its file
    endings: Sequence[str]
    figure: Figure | None
    encode: Callable[
        [Any, str, Jobs], Work[bytes]
    ]  # given the figure or the choices, and an ending
    tables: Sequence[Opened]  # the user's own that it is about, with any row labels
    sheets: Callable[[PrintChoices, Jobs], Work[Sheets]] | None = None


def picture_subjects(
    screen: Screen, title: str, cards: Sequence[Figure], stage: QSizeF, tables: Sequence[Opened]
) -> list[Subject]:
    """`cards` and `stage` have the sizes that they have in the window."""
    assert screen.board
    whole = view_figure(screen.board, title, stage)
    return [
        *(
            Subject(it.name, file_stem(title, it.name), (*PICTURES, "csv"), it, _still, tables)
            for it in cards
        ),
        Subject(tr("The whole view"), file_stem(title), PICTURES, whole, _still, tables),
        *(
            Subject(
                it.name,
                file_stem(title),
                ("gif",),
                whole,
                partial(_moving, it, screen.order.picture),
                tables,
            )
            for it in films_of(screen)
        ),
    ]


def lesson_subjects(lesson: Lesson, title: str, *, labelled: bool) -> list[Subject]:
    tables = own_tables(lesson.scenes)
    keep = [it.table.digest for it in tables if labelled]

    def subject(name: str, stem: str, paper: QSizeF, make: Callable[..., Work[Sheets]]) -> Subject:
        def sheets(choices: PrintChoices, jobs: Jobs) -> Work[Sheets]:
            printed = yield from relay(numbering_lesson(lesson, keep), 0, 0)
            yield from make(printed, choices=choices, jobs=jobs)

        def encode(choices: PrintChoices, _: str, jobs: Jobs) -> Work[bytes]:
            made = yield from relay(sheets(choices, jobs), 0, 0.8)
            yield (yield from relay(printing(made, paper, title), 0.8, 0.8))

        return Subject(name, file_stem(title, stem), ("pdf",), None, encode, tables, sheets)

    may_answer, on_a4 = not lesson.students_copy, partial(handout, title=title)
    subjects = [
        subject(tr("Slides"), tr("slides"), SLIDE, partial(deck, answers=may_answer)),
        subject(tr("Hand-out of the lesson"), "", A4, partial(on_a4, answers=False)),
    ]
    if may_answer and any(page.answer or page.question for page in lesson.pages):
        name = tr("Hand-out with answers")
        subjects.append(subject(name, tr("answers"), A4, partial(on_a4, answers=True)))
    return subjects


def _still(figure: Figure, ending: str, _: Jobs) -> Work[bytes]:
    return encoding(figure, ending)


def _moving(film: Film, picture: Picture, figure: Figure, _: str, jobs: Jobs) -> Work[bytes]:
    def frame(screen: Screen) -> Figure:
        assert screen.board
        footer = figure.footer and footer_of(screen)
        return replace(
            figure, layout=screen.board.layout, formula=screen.board.formula, footer=footer
        )

    return filming(film, picture, jobs, frame)
