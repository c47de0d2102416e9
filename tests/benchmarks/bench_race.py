"""The optimizers, beside the loop that a student would write in a notebook."""

import time
import tracemalloc
from statistics import median

import numpy as np

from core.data.generated import Generated
from core.data.shipped import Reviews, Wine
from core.data.split import split
from core.optimizers import METHODS, optimize
from core.optimizers.inspection import inspecting
from core.optimizers.plan import Plan
from core.optimizers.running import running
from core.work import finish
from gui.application import application
from gui.lessons.lesson_file import course
from gui.tabs.race.entrant import Entrant
from tests.benchmarks.bench_drags import next_frame
from tests.benchmarks.timing import Result, best_time
from tests.gui.lab import Lab


def plain_loop(X, y, eta, steps, batch):
    """It records the error at each step, as `optimize` does."""
    w, b, errors = np.zeros(X.shape[1]), 0.0, []
    drawn = np.random.RandomState(0).randint(len(y), size=(steps, batch or 1))
    r = -y
    for rows in drawn[:, 0] if batch == 1 and isinstance(X, np.ndarray) else drawn:
        if batch is None:
            w, b = w - eta * 2 / len(y) * (r @ X), b - eta * 2 * r.mean()
        elif rows.ndim:
            chosen = X[rows]
            r = 2 * eta / batch * (chosen @ w + b - y[rows])
            w, b = w - r @ chosen, b - r.sum()
        else:
            r = 2 * eta * (X[rows] @ w + b - y[rows])
            w, b = w - r * X[rows], b - r
        r = X @ w + b - y
        errors.append(r @ r / len(y))
    return errors


def against_loop(label, data, method, eta, steps, batch):
    return Result(
        f"{steps:,} recorded {method} steps, {label}",
        best_time(lambda: optimize(data.X, data.y, method, eta, steps)),
        "numpy loop",
        best_time(lambda: plain_loop(data.X, data.y, eta, steps, batch)),
    )


def million_steps(data):
    problem = optimize(data.X, data.y, "sgd", 0.002, 0).problem
    run = finish(
        running(problem, Plan(METHODS["sgd"], 0.002, 10**6, 1), np.zeros(12), watch=(11, 2))
    )
    steps = [*np.random.RandomState(0).randint(10**6, size=30), 10**6 - 1]
    slowest = max(best_time(lambda k=k: finish(inspecting(run, k)), repeats=2) for k in steps)

    tracemalloc.start()
    finish(running(problem, Plan(METHODS["sgd"], 0.002, 10**6, 1), np.zeros(12), watch=(11, 2)))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    note = f"the run's peak memory is {peak / 1e6:.0f} MB"
    return Result("Reach any step of 1,000,000, wine (slowest of 31)", slowest, note=note)


def frames(lab, edits):
    """The time from each edit to the painted frame that shows it."""
    times = []
    for edit in edits:
        start = time.perf_counter()
        lab.session.edit(edit)
        next_frame(lab)
        times.append(time.perf_counter() - start)
    return times


def six_entrants():
    application()
    lab = Lab(course())
    six = tuple(map(Entrant, ("gd", "sgd", "minibatch", "momentum", "adam", "fista")))
    starts = [{"start": (-0.3 + 0.01 * i, 0.3)} for i in range(20)]
    for steps in 200, 100_000:
        lab.show("race.race", Wine(), entrants=six, steps=steps)
        played = frames(lab, [{"step": steps * i // 50} for i in range(1, 50)])
        moved = frames(lab, starts)
        for job, times in ("Play", played), ("First frame after moving the start of", moved):
            note = f"median; slowest {1e3 * max(times):.0f} ms"
            yield Result(f"{job} six entrants, {steps:,} steps, wine", median(times), note=note)
    lab.close()


def measure():
    wine = split(Wine().load(), 0, 0, True)
    tall = split(Generated(rows=10_000, features=100).load(), 0, 0, True)
    reviews = split(Reviews().load(), 0, 0, False)
    yield against_loop("wine", wine, "sgd", 0.002, 100_000, 1)
    yield against_loop("wine", wine, "minibatch", 0.02, 10_000, 32)
    yield against_loop("wine", wine, "gd", 0.1, 10_000, None)
    yield against_loop("10,000 x 100", tall, "sgd", 0.001, 5000, 1)
    yield against_loop("reviews", reviews, "sgd", 0.001, 1000, 1)
    yield against_loop("reviews", reviews, "gd", 0.04, 1000, None)
    yield million_steps(wine)
    yield from six_entrants()
