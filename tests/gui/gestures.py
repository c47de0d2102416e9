"""Finding what can be dragged in whatever the window shows."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF

from gui.plots.frame import Frame
from gui.plots.marks import in_sight, rule_ends
from gui.spec.marks import Bars, Rule
from gui.widgets.track import Track


def grips(window):
    """Each slider, handle and draggable plot in sight: its name, its widget and a point on it."""
    for track in window.findChildren(Track):
        if track.isVisible() and track.isEnabled():
            knob = QPoint(round(track.pixel_of(track.value())), track.height() // 2)
            yield track.accessibleName(), track, knob
    for canvas in window.stage.deck.cards:
        frame = canvas.place
        if not (canvas.isVisible() and isinstance(frame, Frame)):
            continue
        plot, zoom = canvas.card.body, canvas.theme.zoom
        for mark in (it for it in plot.marks if it.drag):
            if isinstance(mark, Rule):
                x, y = (np.full(1, it.mean()) for it in rule_ends(mark, frame))
            elif isinstance(mark, Bars):
                x, y = frame.pixels(*(mark.values, mark.positions)[:: 1 if mark.horizontal else -1])
            else:
                x, y = frame.pixels(*(mark.end if hasattr(mark, "end") else (mark.x, mark.y)))
            for i in np.flatnonzero(in_sight(x, y, frame.area))[:1]:
                name = f"{type(mark).__name__.lower()} in {canvas.card.title}"
                yield name, canvas.viewport(), (QPointF(x[i], y[i]) * zoom).toPoint()
        if plot.drag:
            yield canvas.card.title, canvas.viewport(), (frame.area.center() * zoom).toPoint()
