"""Every slider, handle and play bar of the course, dragged in the real window.

Each page is dragged as it stands after its last click, with its question revealed. Then each view
is dragged once as a whole, with all its cards and controls, on the scene of its first page.

The mouse moves on as soon as a frame is painted, so a frame's time runs from the mouse event,
through the worker, to the end of painting. A drag's time is its median frame, and
a view's is its median drag.
Set VIEW to part of a view's key to list each drag of those views.
"""

import gc
import math
import os
import statistics
from collections import defaultdict

from PySide6.QtCore import QEventLoop, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.application import application
from gui.lessons.lesson_file import course
from gui.spec.picture import Picture
from tests.benchmarks.timing import Result, clock
from tests.gui.gestures import grips
from tests.gui.lab import LEFT, Lab

MOVES, LONGEST = 12, 0.5


def next_frame(lab):
    """Wait until the cards show the current scene, and have been painted."""
    controller = lab.window.controller
    while controller.screen.scene != lab.session.scene or not controller.screen.board:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def frame_times(lab, widget, start):
    times, began = [], clock()
    way = 1 if start.x() < widget.width() / 2 else -1
    QTest.mousePress(widget, LEFT, pos=start)
    for move in range(1, MOVES + 1):
        before, tick = lab.session.scene, clock()
        QTest.mouseMove(widget, start + QPoint(8 * way * move, round(20 * math.sin(move / 2))))
        if lab.session.scene != before:
            next_frame(lab)
            times.append(clock() - tick)
        if tick - began > LONGEST:
            break
    QTest.mouseRelease(widget, LEFT)
    return times


def pages(session, only):
    for number, page in enumerate(session.lesson.pages):
        if page.scene and only in page.scene.view:
            yield session.state.turned_to(number, page.clicks)._replace(revealed=True)


def whole_views(session, only):
    firsts = {it.scene.view: it for it in reversed(list(pages(session, only)))}
    return [it._replace(picture=Picture(), set_aside=it.picture) for it in firsts.values()][::-1]


def drags(lab, state):
    """The time and the name of each drag that this state offers."""

    def show():
        lab.session.show(state)
        lab.settle()
        return list(grips(lab.window))

    for index in range(len(show())):
        name, widget, start = show()[index]
        if len(times := frame_times(lab, widget, start)) > 1:
            yield statistics.median(times), f"page {state.page + 1}, {name}"


def summary(job, found):
    times, (slowest, name) = [seconds for seconds, _ in found], max(found)
    smooth, slow = sum(it <= 1 / 60 for it in times), sum(it > 1 / 30 for it in times)
    counts = f"{smooth} of {len(times)} at 60 frames/s, {slow} under 30"
    note = f"{counts}; slowest {1e3 * slowest:.0f} ms ({name})"
    return Result(job, statistics.median(times), note=note)


def measure():
    application()
    only, lab = os.environ.get("VIEW", ""), Lab(course())
    gc.freeze()
    for part, states in (("Pages", pages), ("Whole views", whole_views)):
        by_view = defaultdict(list)
        for state in states(lab.session, only):
            for seconds, name in drags(lab, state):
                by_view[state.scene.view].append((seconds, name))
                if only:
                    yield Result(f"{part}: {name}", seconds, note=state.scene.view)
        yield from (summary(f"{part}: {view}", found) for view, found in by_view.items())
        yield summary(f"{part}: all", [it for found in by_view.values() for it in found])
    lab.close()
