"""A painter that knows the theme. The screen and every export are drawn through it."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import Literal, NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPainterPath, QPen

from gui.spec.marks import Dash
from gui.theme import Theme, text_font

# On the screen, painters may take short cuts that would not survive being scaled. An SVG gets its
# text as outlines, because it cannot carry our fonts.
Medium = Literal["screen", "print", "svg"]

LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0

_DASHES = {"dashed": [4.0, 2.0], "dotted": [0.1, 2.2], "dash-dot": [4.0, 2.2, 0.1, 2.2]}


class Type(NamedTuple):
    """A size and weight of text."""

    size: int = 13
    bold: bool = False

    @property
    def font(self) -> QFont:
        return _font(self, threading.get_ident())[0]

    def width(self, text: str) -> float:
        return _width(self, text)

    def fitted(self, text: str, room: float) -> str:
        """`text`, cut short with an ellipsis if it is wider than `room`."""
        if self.width(text) <= room + 0.01:
            return text
        metrics = _font(self, threading.get_ident())[1]
        return metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)


@lru_cache(maxsize=128)
def _font(kind: Type, thread: int) -> tuple[QFont, QFontMetricsF]:
    """Qt's fonts belong to the thread that made them."""
    font = text_font()
    font.setPixelSize(kind.size)
    font.setWeight(QFont.Weight.DemiBold if kind.bold else QFont.Weight.Normal)
    return font, QFontMetricsF(font)


@lru_cache(maxsize=4096)
def _width(kind: Type, text: str) -> float:
    return _font(kind, threading.get_ident())[1].horizontalAdvance(text)


class Paper:
    def __init__(self, painter: QPainter, theme: Theme, medium: Medium) -> None:
        painter.setRenderHints(
            QPainter.RenderHint.Antialiasing | QPainter.RenderHint.TextAntialiasing
        )
        self.painter = painter
        self.theme = theme
        self.medium = medium
        self.hurried = False  # while things move, a slightly rougher line will do
        self.places: dict[str, int] = {}  # which of its places each label took; kept while hurried
        self.blemishes: list[str] = []  # text that was cut short or found no free place

    def pen(self, color: str, width: float, dash: Dash = "solid", opacity: float = 1.0) -> QPen:
        pen = QPen(self.theme.color(color, opacity), width)
        square = dash == "dashed"  # round ends would treble the cost of each dash
        pen.setCapStyle(Qt.PenCapStyle.FlatCap if square else Qt.PenCapStyle.RoundCap)
        pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin if square else Qt.PenJoinStyle.RoundJoin)
        if dash != "solid":
            pen.setDashPattern([length * max(1.0, 1.6 / width) for length in _DASHES[dash]])
        return pen

    def use(self, pen: QPen | None = None, fill: QColor | None = None) -> QPainter:
        self.painter.setPen(Qt.PenStyle.NoPen if pen is None else pen)
        self.painter.setBrush(Qt.BrushStyle.NoBrush if fill is None else fill)
        return self.painter

    def line(self, pen: QPen, x0: float, y0: float, x1: float, y1: float) -> None:
        self.use(pen).drawLine(QPointF(x0, y0), QPointF(x1, y1))

    def wash(self, rect: QRectF, color: str, opacity: float = 1.0, radius: float = 0.0) -> None:
        self.use(fill=self.theme.color(color, opacity)).drawRoundedRect(rect, radius, radius)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        kind: Type,
        color: str = "ink",
        align: float = LEFT,
        room: float | None = None,
    ) -> float:
        """One line with its middle at height `y`. Gives its width."""
        shown = text if room is None else kind.fitted(text, room)
        if shown != text:
            self.blemishes.append(f"cut short: {text}")
        width = kind.width(shown)
        baseline = QPointF(x - align * width, y + 0.36 * kind.size)
        if self.medium == "svg":
            outline = QPainterPath()
            outline.setFillRule(Qt.FillRule.WindingFill)
            outline.addText(baseline, kind.font, shown)
            self.use(fill=self.theme.text_color(color)).drawPath(outline)
        else:
            self.painter.setFont(kind.font)
            self.painter.setPen(self.theme.text_color(color))
            self.painter.drawText(baseline, shown)
        return width

    @contextmanager
    def saved(self, clip: QRectF | None = None) -> Iterator[QPainter]:
        self.painter.save()
        if clip is not None:
            self.painter.setClipRect(clip, Qt.ClipOperation.IntersectClip)
        try:
            yield self.painter
        finally:
            self.painter.restore()
