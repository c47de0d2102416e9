import gc
import threading
from pathlib import Path

import pytest
from msgspec import structs

from core.data.generated import Line
from core.work import finish
from gui.application import Application, application
from gui.lessons.lesson_file import course as built_in_course
from gui.lessons.lesson_file import opening
from gui.tabs import TABS, VIEWS
from gui.worker.jobs import Jobs
from gui.worker.screen import solve
from tests.gui import probe
from tests.gui.lab import Lab


@pytest.fixture(scope="session")
def qapp_cls():
    return Application


@pytest.fixture(scope="session", autouse=True)
def app(qapp):
    application()
    gc.freeze()  # the libraries are loaded, and need not be searched for garbage after each test
    return qapp


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Each test has preferences and recovery copies of its own, and none leaves a thread behind."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("LASSOLAB_HOME", str(home))
    yield home
    gc.collect()
    assert "solver" not in [thread.name for thread in threading.enumerate()]


@pytest.fixture(scope="session")
def course():
    return built_in_course()


@pytest.fixture
def lab(qtbot, course):
    lab = Lab(course)
    yield lab
    lab.close()


@pytest.fixture(scope="session")
def solved():
    """The finished screen of a scene, without a window: `solved(scene, answer="").board.cards`."""
    jobs = Jobs()
    return lambda scene, answer="": finish(solve(scene, jobs, answer))


@pytest.fixture(scope="session")
def page(course):
    """A page of the course, by its English title."""
    return {page.title.en: page for page in course.pages}.__getitem__


@pytest.fixture
def probed(qtbot, course, monkeypatch):
    """The window, showing the view of tests/gui/probe.py."""
    monkeypatch.setitem(VIEWS, "probe", probe.VIEW)
    TABS[0].views.append(probe.VIEW)
    probe.gate.clear()
    probe.calls.clear()
    lab = Lab(course)
    lab.show("probe", Line())
    yield lab
    lab.close()
    TABS[0].views.remove(probe.VIEW)


@pytest.fixture(scope="session")
def quiz():
    """The sample's pages that have a question: choice, number, place, goal, sentences, number."""
    lesson = finish(opening(Path(__file__).parent / "scenes" / "format-2.lesson"))
    pages = tuple(page for page in lesson.pages if page.question)
    return structs.replace(lesson, pages=pages, routes=(), homework=False, students_copy=False)
