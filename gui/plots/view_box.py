"""The ViewBox that holds a plot's marks, and zooms and pans them."""

import math
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtWidgets import QGraphicsItem, QGraphicsSceneWheelEvent

from gui.plots.frame import Frame
from gui.plots.scales import Ranges

PER_NOTCH = 0.8
DEEPEST = 1e-4  # of the whole plot


class ViewBox(pg.ViewBox):
    """Stays within the whole plot, and takes the mouse over the axes and margins too."""

    _bounds = QRectF()

    def __init__(self, parent: QGraphicsItem) -> None:
        super().__init__(parent, enableMenu=False, defaultPadding=0)
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemClipsChildrenToShape, False)  # they do
        self.setFlag(QGraphicsItem.GraphicsItemFlag.ItemHasNoContents)
        self.state["wheelScaleFactor"] = math.log(PER_NOTCH, 1.02) / 120
        self.zoom: Ranges | None = None
        self.sigRangeChangedManually.connect(self._keep_zoom)

    def set_frame(self, frame: Frame, whole: Ranges) -> None:
        self.prepareGeometryChange()
        self._frame, self._bounds = frame, frame.rect.adjusted(-12, -30, 12, 7)
        x, y = frame.x, frame.y
        self.setGeometry(QRectF(QPointF(x.start, y.end), QPointF(x.end, y.start)))
        self.invertX(x.first > x.last)
        self.invertY(y.first > y.last)
        limits, ranges = {}, {}
        for name, scale, ends in ("x", x, whole.x), ("y", y, whole.y):
            shown = sorted([scale.first / scale.unit, scale.last / scale.unit])
            low, *_, high = sorted([*shown, *(end / scale.unit for end in ends)])
            least = max(DEEPEST * (high - low), 1e-13 * abs(low))
            limits[f"{name}Min"], limits[f"{name}Max"] = low, high
            limits[f"min{name.upper()}Range"] = min(least, shown[1] - shown[0])
            ranges[f"{name}Range"] = shown
        self.setLimits(**limits)
        self.setRange(**ranges, padding=0)
        self.updateMatrix()

    def pinch(self, at: QPointF, growth: float) -> None:
        if all(self.mouseEnabled()):
            self.scaleBy([1 / max(1 + growth, 0.1)] * 2, self.mapSceneToView(at))
            self.sigRangeChangedManually.emit([True, True])

    def scaleBy(self, s: Any, center: QPointF) -> None:
        """Stops at the deepest zoom, where the stock box would drift sideways."""
        least = self.state["limits"]["xRange"][0] / self.viewRect().width()
        super().scaleBy([max(s[0], least)] * 2, center)

    def wheelEvent(self, event: QGraphicsSceneWheelEvent, axis: None = None) -> None:
        if event.orientation() == Qt.Orientation.Vertical:
            super().wheelEvent(event)

    def boundingRect(self) -> QRectF:
        return self._bounds.translated(-self.pos())

    def _keep_zoom(self) -> None:
        low, high = self.state["limits"]["xLimits"]
        x, y = (
            (a * scale.unit, b * scale.unit)[:: 1 if scale.first < scale.last else -1]
            for scale, (a, b) in zip((self._frame.x, self._frame.y), self.viewRange(), strict=True)
        )
        self.zoom = Ranges(x, y) if self.viewRect().width() < 0.9999 * (high - low) else None
