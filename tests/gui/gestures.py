"""Finding what can be dragged in whatever the window shows."""

import numpy as np
from PySide6.QtCore import QPoint, QPointF

from gui.spec.marks import Bars, Rule
from gui.widgets.track import Track


def grips(window):
    """Each slider, handle and draggable plot in sight: its name, its widget and a point on it."""
    for track in window.findChildren(Track):
        if track.isVisible() and track.isEnabled():
            knob = QPoint(round(track.pixel_of(track.value())), track.height() // 2)
            yield track.accessibleName(), track, knob
    for canvas in window.stage.deck.cards:
        if not (canvas.isVisible() and canvas.body is canvas.plot):
            continue
        plot, frame, zoom = canvas.card.body, canvas.plot.frame, canvas.theme.zoom
        for item in (it for it in canvas.plot.items if it.mark.drag):
            mark = item.mark
            if isinstance(mark, Rule):
                x, y = (np.full(1, it.mean()) for it in item.pixels)
            elif isinstance(mark, Bars):
                x, y = frame.pixels(*(mark.values, mark.positions)[:: 1 if mark.horizontal else -1])
            else:
                x, y = frame.pixels(*(mark.end if hasattr(mark, "end") else (mark.x, mark.y)))
            for i in np.flatnonzero(frame.in_sight(x, y))[:1]:
                name = f"{type(mark).__name__.lower()} in {canvas.card.title}"
                yield name, canvas.viewport(), (QPointF(x[i], y[i]) * zoom).toPoint()
        if plot.drag:
            yield canvas.card.title, canvas.viewport(), (frame.area.center() * zoom).toPoint()
