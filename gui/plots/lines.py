"""The items of marks that are lines: curves, outlines, arrows and rules."""

import math
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen

from core.arrays import Floats
from gui.plots.geometry import clipped, thinned
from gui.plots.mark_item import MarkItem, brush_of, pen_of
from gui.spec.marks import Area, Arrow, Band, Line, Rule, Zone

LONG_LINE = 3000  # pixels


def _length(x: Floats, y: Floats) -> float:
    return float(np.nansum(np.hypot(x[1:] - x[:-1], y[1:] - y[:-1])))


class CurveItem(MarkItem, pg.PlotCurveItem):
    """A Line, thinned to the pixels: pyqtgraph's downsampling needs evenly spaced x."""

    overhang, costly = 1.5, False

    def refresh(self) -> None:
        line: Line = self.mark
        self.pixels = self.frame.pixels(line.x, line.y)
        self.stroke(*self.pixels)
        self.named_end = None
        x, y = self.pixels
        if line.named_at and len(seen := np.flatnonzero(self.frame.in_sight(x, y))):
            end = seen[x[seen].argmin() if line.named_at == "start" else x[seen].argmax()]
            self.named_end = x.item(end), y.item(end)

    def stroke(self, x: Floats, y: Floats) -> None:
        mark, style = self.mark, self.style
        pen = pen_of(style, mark.color, mark.width, mark.dash, mark.opacity)
        x, y = thinned(x, y)
        if style.vector:
            x, y = clipped(x, y, self.frame.area, closed=False)
        plain = mark.dash == "solid" and mark.opacity == 1 and mark.width > 1
        # Qt strokes a thick path three times as slowly as its square-ended segments, and a long
        # zigzag far more slowly still.
        many = len(x) > (30 if style.draft else 500)
        segmented = plain and not style.vector and (many or _length(x, y) > LONG_LINE)
        if segmented:
            pen = QPen(pen_of(style, mark.color, max(mark.width - 0.25, 1.01)))  # soft edges add up
            pen.setCapStyle(Qt.PenCapStyle.SquareCap)
        mode = "on" if segmented else "off"
        self.set_curve(x, y, pen=pen, antialias=True, segmentedLineMode=mode)

    def set_curve(self, x: Floats, y: Floats, **options: Any) -> None:
        whole = math.isfinite(x @ y)
        self.costly, self._outline = len(x) > 8 and (whole or not np.isnan(x + y).all()), (x, y)
        # Its setters would copy the pen and the brush, and ask for a repaint, each in turn.
        self.opts.update(options, connect="all" if whole else "finite", skipFiniteCheck=whole)
        self.setData(*self.frame.to_view(x, y))

    def extent(self) -> QRectF:
        corners = (QPointF(*map(end.reduce, self._outline)) for end in (np.fmin, np.fmax))
        return QRectF(*corners).adjusted(-6, -6, 6, 6) & super().extent()

    def paint(self, qt: QPainter, *options: object) -> None:
        qt.setClipRect(self._clip)
        super().paint(qt, *options)


class PolygonItem(CurveItem):
    """An Area, a Band or a Zone, as a closed and filled curve."""

    overhang = 0.0

    def refresh(self) -> None:
        mark: Area | Band | Zone = self.mark
        frame, area, style = self.frame, self.frame.area, self.style
        if isinstance(mark, Area):
            x, y = frame.pixels(mark.x, mark.y)
        elif isinstance(mark, Band):
            x, low, high = frame.x.pixels(mark.x), *map(frame.y.pixels, (mark.low, mark.high))
            x, y = np.append(x, x[::-1]), np.append(low, high[::-1])
        else:
            x = frame.x.pixels(mark.x) if mark.x else np.array([area.left(), area.right()])
            y = frame.y.pixels(mark.y) if mark.y else np.array([area.top(), area.bottom()])
            x, y = x[[0, 1, 1, 0]], y[[0, 0, 1, 1]]
        if not math.isfinite(x @ y):
            known = np.isfinite(x + y)
            x, y = x[known], y[known]
        edge = mark.edge if isinstance(mark, Area) else 0
        x, y = np.concatenate([x, x[:1]]), np.concatenate([y, y[:1]])
        if isinstance(mark, Area):
            self.pixels = x, y
        if style.vector:  # far enough out for the cut to have no edge in sight
            x, y = clipped(x, y, area.adjusted(-edge, -edge, edge, edge), closed=True)
            x, y = np.concatenate([x, x[:1]]), np.concatenate([y, y[:1]])
        self.set_curve(
            x,
            y,
            pen=pen_of(style, mark.color, edge) if edge else None,
            brush=brush_of(style.theme, mark.color, mark.opacity) if mark.opacity else None,
            fillLevel="enclosed",
            segmentedLineMode="off",
            antialias=bool(edge) or not (style.draft and mark.opacity < 0.2),  # too pale to tell
        )


class ArrowItem(CurveItem):
    """A curve with a head, since the stock arrow has a fixed length and no dashes."""

    def refresh(self) -> None:
        arrow: Arrow = self.mark
        self.pixels = x, y = self.frame.pixels(*zip(arrow.start, arrow.end, strict=True))
        tail, tip = x + 1j * y
        self.setVisible(bool(abs(tip - tail) > 1))
        head = min((6 + 2.4 * arrow.width) / abs(tip - tail), 0.8) * (tip - tail)
        shaft = np.array([tail, tip - 0.8 * head])
        self.stroke(shaft.real, shaft.imag)
        self._head = QPainterPath()
        if self.frame.in_sight(x, y)[1]:
            corners = tip - head * np.array([0, 1 + 0.45j, 0.8, 1 - 0.45j])
            self._head = pg.arrayToQPath(*self.frame.to_view(corners.real, corners.imag))

    def paint(self, qt: QPainter, *options: object) -> None:
        super().paint(qt, *options)
        qt.fillPath(self._head, brush_of(self.style.theme, self.mark.color, self.mark.opacity))


class RuleItem(MarkItem, pg.InfiniteLine):
    """A rule that can be dragged stays in reach at the edge. Any other is hidden out of sight."""

    costly = False

    def refresh(self) -> None:
        rule: Rule = self.mark
        frame, area = self.frame, self.frame.area
        xs, ys = (area.left(), area.right()), (area.top(), area.bottom())
        scale, (low, high) = (frame.y, ys) if rule.x is None else (frame.x, xs)
        at = scale.pixel((rule.y or 0) if rule.x is None else rule.x)
        if rule.drag:
            at = min(max(at, low), high)
        self.setVisible(seen := low - 0.5 <= at <= high + 0.5)
        places = (at, at) if seen else (math.nan, math.nan)
        x, y = np.array((xs, places) if rule.x is None else (places, ys))
        self.pixels = x, y
        if seen:
            pen = QPen(pen_of(self.style, rule.color, rule.width, rule.dash, rule.opacity))
            if rule.dash == "solid":
                pen.setCapStyle(Qt.PenCapStyle.FlatCap)
            self.pen = self.currentPen = pen
            if (angle := 0 if rule.x is None else 90) != self.angle:
                self.setAngle(angle)
            self.setPos(scale.to_view(at))
            self.viewTransformChanged()

    def boundingRect(self) -> QRectF:
        # The stock item finds the line's ends here.
        bounds: QRectF = pg.InfiniteLine.boundingRect(self) if self.mark else QRectF()
        return bounds

    def pixelVectors(self, direction: object) -> tuple[None, QPointF]:
        """The stock item asks the view for this, and a file has no view."""
        across = self.frame.y if self.angle == 0 else self.frame.x
        return None, QPointF(0, 1 / abs(across.slope * across.unit))
