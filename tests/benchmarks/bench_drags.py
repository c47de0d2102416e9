"""Every slider, handle and play bar of every scene of the course, dragged in the real window.

The mouse moves on as soon as a frame is painted, so a frame's time runs from the mouse event,
through the worker, to the end of painting. A drag's time is its median frame, and
a view's is its median drag.
Set VIEW to part of a view's key to list each drag of those views.
"""

import gc
import math
import os
import statistics
import time
from collections import defaultdict

from PySide6.QtCore import QEventLoop, QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from gui.application import application
from gui.lessons.lesson_file import course
from tests.benchmarks.timing import Result
from tests.gui.gestures import grips
from tests.gui.lab import LEFT, Lab

MOVES, LONGEST = 24, 1.0


def next_frame(lab):
    """Wait until the cards show the current scene, and have been painted."""
    controller = lab.window.controller
    while controller.screen.scene != lab.session.scene or not controller.screen.board:
        QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
    QApplication.processEvents()


def frame_times(lab, widget, start):
    times, began = [], time.perf_counter()
    way = 1 if start.x() < widget.width() / 2 else -1
    QTest.mousePress(widget, LEFT, pos=start)
    for move in range(1, MOVES + 1):
        before, tick = lab.session.scene, time.perf_counter()
        QTest.mouseMove(widget, start + QPoint(4 * way * move, round(20 * math.sin(move / 4))))
        if lab.session.scene != before:
            next_frame(lab)
            times.append(time.perf_counter() - tick)
        if tick - began > LONGEST:
            break
    QTest.mouseRelease(widget, LEFT)
    return times


def drags(lab, only=""):
    for number, page in enumerate(lab.session.lesson.pages):
        if not page.scene or only not in page.scene.view:
            continue
        lab.session.turn_to(number)
        lab.settle()
        for index in range(len(list(grips(lab.window)))):
            lab.session.turn_to(number)
            lab.settle()
            name, widget, start = list(grips(lab.window))[index]
            if len(times := frame_times(lab, widget, start)) > 1:
                yield page, f"scene {number + 1}, {name}", statistics.median(times)


def measure():
    application()
    only, lab, found = os.environ.get("VIEW", ""), Lab(course()), defaultdict(list)
    gc.freeze()
    for page, name, seconds in drags(lab, only):
        found[name if only else page.scene.view].append((seconds, name))
    lab.close()
    for job, times in found.items():
        slowest, name = max(times)
        smooth = sum(seconds <= 1 / 60 for seconds, _ in times)
        note = f"{smooth} of {len(times)} at 60 frames/s; slowest {1e3 * slowest:.0f} ms ({name})"
        yield Result(job, statistics.median(seconds for seconds, _ in times), note=note)
