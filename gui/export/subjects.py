"""What can be exported from the window: a card, the view, an animation or the hand-out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from PySide6.QtCore import QSizeF

from core.data.opened import Opened
from core.work import Work, relay
from gui.export.animation import Film, filming, films_of
from gui.export.figure import Figure, view_figure
from gui.export.footer import footer_of
from gui.export.formats import encoding
from gui.export.handout import handout, page_drawing
from gui.files import file_stem
from gui.language import tr
from gui.lessons.lesson import Lesson
from gui.lessons.row_labels import numbering_lesson, own_tables
from gui.worker.jobs import Jobs
from gui.worker.screen import Screen

PICTURES = ("png", "svg", "pdf")


@dataclass(frozen=True)
class Subject:
    name: str
    stem: str  # of its file
    endings: Sequence[str]
    figure: Figure | None  # as the preview shows it, unless `drawing` has to make it
    encode: Callable[[Any, str, Jobs], Work[bytes]]  # given its figure as chosen, and an ending
    tables: Sequence[Opened]  # the user's own that it is about, with any row labels
    drawing: Callable[[Jobs], Work[Figure]] | None = None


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
            Subject(it.name, file_stem(title), ("gif",), whole, partial(_moving, it), tables)
            for it in films_of(screen)
        ),
    ]


def handout_subjects(lesson: Lesson, title: str, index: int, *, labelled: bool) -> list[Subject]:
    """The lesson's page at `index` stands for the hand-out in the preview."""
    tables = own_tables(lesson.scenes)
    keep = [it.table.digest for it in tables if labelled]

    def drawing(jobs: Jobs) -> Work[Figure]:
        printed = yield from relay(numbering_lesson(lesson, keep))
        figure, _ = yield from relay(page_drawing(printed, index, jobs, answers=False))
        yield figure

    def subject(name: str, *, answers: bool) -> Subject:
        def encode(_: Figure | None, __: str, jobs: Jobs) -> Work[bytes]:
            printed = yield from relay(numbering_lesson(lesson, keep), 0, 0)
            yield from handout(printed, title, jobs, answers=answers)

        stem = file_stem(title, tr("answers") if answers else "")
        return Subject(name, stem, ("pdf",), None, encode, tables, drawing)

    subjects = [subject(tr("Hand-out of the lesson"), answers=False)]
    if any(page.answer for page in lesson.pages):
        subjects.append(subject(tr("Hand-out with answers"), answers=True))
    return subjects


def _still(figure: Figure, ending: str, _: Jobs) -> Work[bytes]:
    return encoding(figure, ending)


def _moving(film: Film, figure: Figure, _: str, jobs: Jobs) -> Work[bytes]:
    def frame(screen: Screen) -> Figure:
        assert screen.board
        footer = figure.footer and footer_of(screen)
        return replace(
            figure, layout=screen.board.layout, formula=screen.board.formula, footer=footer
        )

    return filming(film, jobs, frame)
