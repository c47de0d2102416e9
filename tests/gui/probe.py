"""A view made for testing the machinery round views, with work that a test can hold up."""

import threading
import time
from typing import Annotated

import numpy as np
from msgspec import Meta

from core.messages import Message
from core.work import Progress
from gui.spec.cards import Axis, Board, Card, Column, Plot, Row, Span, Table, Timeline
from gui.spec.controls import START, Button, Buttons, Choice, Slider
from gui.spec.marks import Line, Points
from gui.spec.scene import Settings
from gui.spec.view import View

gate = threading.Event()
calls = []


class Probe(Settings, frozen=True):
    lam: Annotated[float, Meta(ge=0.01, le=1000)] = 1.0
    count: Annotated[int, Meta(ge=1, le=5)] = 2
    spot: tuple[Annotated[float, Meta(ge=0, le=8)], Annotated[float, Meta(ge=0, le=8)]] = (2.0, 2.0)
    mode: str = "plain"
    step: Annotated[int, Meta(ge=0, le=100)] = 0


def doubling(lam):
    calls.append((lam, threading.current_thread().name))
    yield "partial"
    while not gate.is_set():
        time.sleep(0.001)
        yield Progress(0.5)
    yield str(2 * lam)


def controls(context):
    return [
        Slider("lam", "λ", "strength", log=True, snaps=[(10.0, "ten")]),
        Slider("count", "Count", "how many"),
        Choice("mode", "Mode", "what to do", [(it, it) for it in ("plain", "broken")]),
        Buttons(Button("Start", "start", START)),
    ]


def board(context):
    settings, subtitle = context.settings, ""
    if settings.mode == "broken":
        raise ZeroDivisionError("on purpose")
    if settings.mode == "watch":
        subtitle = context.watch(doubling, settings.lam).value
    if settings.mode == "get":
        subtitle = context.get(doubling, settings.lam)
    if settings.mode == "start":
        live = context.watch_once_started(doubling, settings.lam)
        subtitle = live.value if live else "waiting"
    x = np.linspace(0, 10, len(context.split.y) + 10)
    marks = [
        Line(x, x / 3 + settings.step, name="=a third", color="blue"),
        Points(*settings.spot, 12, drag=lambda at: {"spot": (at.x, at.y)}),
    ]
    plot = Plot(marks, Axis("x", (0, 10)), Axis("y", (0, 5 * settings.spot[1] + 1)))
    rows = [[f"row {i}", Span(f"{i / 7:.2f}", value=i / 7)] for i in range(500)]
    table = Table(["name", "value"], rows, click=lambda row, _: {"count": row})
    layout = Row(Card("Plot", subtitle, plot), Column(Card("Table", "", table)))
    return Board(layout, r"\lambda", Timeline(10, rate=50))


VIEW = View(
    "probe", Message("Probe"), Message("Why?"), Probe, controls, board, {"sum": lambda _: "42"}
)
