from pathlib import Path

import pytest
from msgspec import structs

from core.work import finish
from gui.lessons.lesson_file import opening


@pytest.fixture(scope="session")
def quiz():
    """The sample's pages that have a question: choice, number, place, goal, sentences, number."""
    lesson = finish(opening(Path(__file__).parents[1] / "scenes" / "format-2.lesson"))
    pages = tuple(page for page in lesson.pages if page.question)
    return structs.replace(lesson, pages=pages, routes=(), homework=False, students_copy=False)
