"""Reading the geometry tab's plots."""

from gui.spec.context import Context
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from tests.gui.tabs.reading import mark


class PatientJobs(Jobs):
    def request(self, function, args, kwargs, seconds, *, begin):
        return super().request(function, args, kwargs, 60, begin=begin)


def read(scene):
    """Every reading of a scene, by name."""
    context = Context(scene, PatientJobs())
    return {name: it.value(context) for name, it in VIEWS[scene.view].readings.items()}


def read_page(page, click=0, **edit):
    return read(page.slide(click).scene.edited(edit))


def place(card, name="solution"):
    return float(mark(card, name).x), float(mark(card, name).y)


def area(outline):
    x, y = outline.x, outline.y
    return abs(x[:-1] @ y[1:] - x[1:] @ y[:-1]) / 2
