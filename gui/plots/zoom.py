"""Zooming a plot with the wheel, and panning it once zoomed."""

from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QGraphicsScene

from gui.plots.frame import Frame, Ranges, Scale

PER_NOTCH = 0.8
DEEPEST = 1e-4  # of the whole plot


class Zoom:
    """A ViewBox keeps the part in sight, as a rectangle within the unit square of the whole."""

    def __init__(self, scene: QGraphicsScene, changed: Callable[[], None]) -> None:
        self._box = pg.ViewBox(enableMenu=False, enableMouse=False, defaultPadding=0)
        self._box.setLimits(xMin=0, xMax=1, yMin=0, yMax=1, minXRange=DEEPEST, minYRange=DEEPEST)
        scene.addItem(self._box)
        self._changed = changed
        self._whole: Ranges | None = None

    @property
    def ranges(self) -> Ranges | None:
        if self._whole is None:
            return None
        x, y = (
            (first + low * (last - first), first + high * (last - first))
            for (first, last), (low, high) in zip(self._whole, self._box.viewRange(), strict=True)
        )
        return Ranges(x, y)

    def reset(self) -> None:
        self._whole = None

    def turn(self, frame: Frame, at: QPointF, notches: float) -> None:
        if self._whole is None:
            self._whole = frame.ranges
            self._box.setRange(xRange=(0, 1), yRange=(0, 1))
        self._box.scaleBy([PER_NOTCH**notches] * 2, center=self._within(frame, at))
        if self._box.viewRect().width() > 0.999:
            self.reset()
        self._changed()

    def panner(self, frame: Frame, start: QPointF) -> Callable[[QPointF], None]:
        held = self._within(frame, start)

        def follow(at: QPointF) -> None:
            self._box.translateBy(held - self._within(frame, at))
            self._changed()

        return follow

    def _within(self, frame: Frame, at: QPointF) -> QPointF:
        def along(scale: Scale, pixel: float, low: float, high: float) -> float:
            return low + (high - low) * (pixel - scale.start) / (scale.end - scale.start)

        xs, ys = self._box.viewRange()
        return QPointF(along(frame.x, at.x(), *xs), along(frame.y, at.y(), *ys))
