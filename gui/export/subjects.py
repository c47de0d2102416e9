"""What can be exported from the window: a card, the view, an animation or the hand-out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QSizeF

from core.work import Work
from gui.export.animation import Film, filming, films_of
from gui.export.figure import Figure, view_figure
from gui.export.footer import footer_of
from gui.export.formats import encoding
from gui.export.handout import handout, page_figure
from gui.files import file_stem
from gui.language import tr
from gui.scenes.lesson import Lesson, Page
from gui.solving.jobs import Jobs
from gui.solving.screen import Screen

PICTURES = ("png", "svg", "pdf")


@dataclass(frozen=True)
class Subject:
    name: str
    stem: str  # of its file
    endings: Sequence[str]
    figure: Figure  # as the preview shows it
    encode: Callable[[Figure, str, Jobs], Work[bytes]]  # given the figure as chosen, and an ending
    adjustable: bool = True  # in size and footer


def picture_subjects(
    screen: Screen, title: str, cards: Sequence[Figure], stage: QSizeF
) -> list[Subject]:
    """`cards` and `stage` have the sizes that they have in the window."""
    assert screen.board
    whole = view_figure(screen.board, title, stage)
    return [
        *(
            Subject(it.name, file_stem(title, it.name), (*PICTURES, "csv"), it, _still)
            for it in cards
        ),
        Subject(tr("The whole view"), file_stem(title), PICTURES, whole, _still),
        *(
            Subject(it.name, file_stem(title), ("gif",), whole, partial(_moving, it))
            for it in films_of(screen)
        ),
    ]


def handout_subjects(
    lesson: Lesson, title: str, number: int, page: Page, screen: Screen
) -> list[Subject]:
    """The scene on show stands for the hand-out in the preview."""

    def subject(name: str, *, answers: bool) -> Subject:
        stem = file_stem(title, tr("answers") if answers else "")
        return Subject(
            name,
            stem,
            ("pdf",),
            page_figure(number, page, screen),
            lambda _, __, jobs: handout(lesson, title, jobs, answers=answers),
            adjustable=False,
        )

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
