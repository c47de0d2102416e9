"""The window as a whole: start-up, stalls, rest, memory, exports and the command line."""

import gc
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
from PySide6.QtCore import QEventLoop, Qt, QTimer

from core.work import finish
from gui.application import application
from gui.export.animation import filming, films_of
from gui.export.figure import view_figure
from gui.export.formats import encoding
from gui.export.handout import handout
from gui.export.printed_page import PrintChoices
from gui.export.sheets import A4, printing
from gui.language import language
from gui.lessons.lesson_file import course
from gui.spec.picture import Picture
from gui.spec.scene import Data
from gui.tabs import VIEWS
from gui.worker.jobs import Jobs
from gui.worker.screen import solve
from tests.benchmarks.timing import Result, best_time, clock
from tests.gui.awkward import source_of
from tests.gui.lab import Lab
from tests.gui.templates import ROOT

BARE = """
import os, pyqtgraph as pg
class Plot(pg.PlotWidget):
    def paintEvent(self, event):
        super().paintEvent(event)
        os._exit(0)
app = pg.mkQApp()
window = Plot()
window.plot([1, 3, 2])
window.resize(1280, 720)
window.show()
app.exec()
"""
OURS = """
import os, main
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
from gui.{module} import {widget} as Widget
paint = Widget.paintEvent
Widget.paintEvent = lambda *arguments: (paint(*arguments), os._exit(0))
main.main([])
"""


def python(*arguments):
    with tempfile.TemporaryDirectory() as home:
        # As for a user, whose Python compiles our modules only the first time.
        places = {"LASSOLAB_HOME": home, "PYTHONDONTWRITEBYTECODE": ""}
        command = [sys.executable, *arguments]
        subprocess.run(command, cwd=ROOT, env=os.environ | places, check=True, capture_output=True)


def start_up():
    bare = best_time(lambda: python("-c", BARE), 7, 10)
    for job, module, widget in (
        ("Start to the first paint", "widgets.markup_view", "MarkupView"),
        ("Start to the first solved plot", "plots.canvas", "Canvas"),
    ):
        ours = best_time(lambda: python("-c", OURS.format(module=module, widget=widget)), 7, 10)  # noqa: B023
        yield Result(job, ours, "bare pyqtgraph window", bare)


def spin(seconds, until=lambda: False):
    """Run the event loop, and give the longest time for which it did not turn."""
    loop, pulse = QEventLoop(), QTimer(interval=2, timerType=Qt.TimerType.PreciseTimer)
    ticks, end = [clock()], time.perf_counter() + seconds

    def tick():
        ticks.append(clock())
        if time.perf_counter() > end or (len(ticks) > 5 and until()):
            loop.quit()

    pulse.timeout.connect(tick)
    pulse.start()
    loop.exec()
    return max(np.diff(ticks))


def stall(lab, change, seconds=3):
    QTimer.singleShot(0, change)
    return spin(seconds, lambda: lab.window.controller.settled)


def stalls(lab):
    session = lab.session
    found = [
        (stall(lab, lambda n=n: session.turn_to(n)), n + 1)
        for n in range(len(session.lesson.pages))
    ]
    yield Result(
        "Longest stall, paging through the course", max(found)[0], note=f"scene {max(found)[1]}"
    )
    look = lab.window.appearance
    changes = {
        "theme": look.toggle_dark,
        "presenting": look.toggle_presenting,
        "language": lambda: look.set_language("ja" if language() == "en" else "en"),
    }
    found = [(stall(lab, change), name) for name, change in changes.items() for _ in range(2)]
    yield Result("Longest stall, restyling the window", max(found)[0], note=max(found)[1])
    for shape in ((16_000, 110), (1_000_000, 24), (1_200, 20_000)):
        random = np.random.RandomState(0)
        X = random.normal(size=shape)
        data = Data.of(source_of(X, X[:, :5].sum(axis=1) + random.normal(size=len(X))))
        found = [
            (stall(lab, lambda it=it, data=data: session.edit({"view": it, "data": data}), 8), it)
            for it in VIEWS
        ]
        job = f"Longest stall, every view on {shape[0]:,} x {shape[1]:,}"
        yield Result(job, max(found)[0], note=max(found)[1])


def rest(lab):
    spin(2.5)
    loop, before = QEventLoop(), time.process_time()
    QTimer.singleShot(5000, loop.quit)
    loop.exec()
    yield Result("Processor time in 5 s at rest", time.process_time() - before)


def memory(lab):
    sizes, began = [], time.perf_counter()
    for _ in range(20):
        for number in range(len(lab.session.lesson.pages)):
            lab.session.turn_to(number)
            lab.settle()
        gc.collect()
        sizes.append(
            int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6
        )
    note = f"{sizes[1]:.0f} MB after pass 2, {sizes[9]:.0f} after 10, {sizes[-1]:.0f} after 20"
    yield Result("One pass through the course", (time.perf_counter() - began) / 20, note=note)


def exports(lesson):
    jobs = Jobs()
    scene = next(scene for scene in lesson.scenes if scene.view == "race.step")
    screen = finish(solve(scene, jobs))
    figure = view_figure(screen.board, "Step")
    for ending in ("png", "svg", "pdf"):
        seconds = best_time(lambda ending=ending: finish(encoding(figure, ending)))
        yield Result(f"A whole view as {ending.upper()}", seconds)
    film = films_of(screen)[0]
    seconds = best_time(
        lambda: finish(filming(film, Picture(), jobs, lambda it: view_figure(it.board, "Step")))
    )
    yield Result(f"A GIF of {len(film.scenes)} frames", seconds)
    sheets = partial(
        handout, lesson, "Course", PrintChoices(range(len(lesson.pages))), answers=True
    )
    seconds = best_time(lambda: finish(printing(finish(sheets(Jobs())), A4, "Course")))
    yield Result("The course as a hand-out, solving included", seconds)
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("png", "csv"):
            seconds = best_time(
                lambda it=ending: python("main.py", "export", "--out", folder, "--format", it)
            )
            files = len(list(Path(folder).glob(f"*.{ending}")))
            yield Result(
                f"`lassolab export`, the course as {ending.upper()}", seconds, note=f"{files} files"
            )


def measure():
    yield from start_up()
    application()
    for part in (memory, rest, stalls):
        lab = Lab(course())
        gc.freeze()
        yield from part(lab)
        lab.close()
    yield from exports(course())
