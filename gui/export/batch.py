"""Exporting the scenes of a lesson without a display."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from core.work import finish
from gui.export.figure import card_figures
from gui.export.formats import encoding
from gui.export.python import python_file
from gui.files import file_stem, saving
from gui.lessons.asking import showing_unanswered
from gui.lessons.lesson import Lesson
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs


def export_plots(
    lesson: Lesson, numbers: Sequence[int], folder: Path, ending: str
) -> Iterator[Path]:
    jobs = Jobs()
    for number in numbers:
        page = lesson.pages[number - 1]
        if page.scene is None:
            continue
        if ending == "py":
            if VIEWS[page.scene.view].script:
                path = folder / f"{file_stem(f'{number:02}', str(page.title))}.py"
                yield finish(saving(path, finish(python_file(page.scene, jobs)).encode()))
            continue
        screen = finish(showing_unanswered(page, 0, jobs)).screen
        assert screen and screen.board
        for place, figure in enumerate(card_figures(screen.board), 1):
            stem = file_stem(f"{number:02}", str(page.title), f"{place} {figure.name}")
            yield finish(saving(folder / f"{stem}.{ending}", finish(encoding(figure, ending))))
