"""Pens, text and simple shapes in the theme's colours, measured in pixels."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import (
    QBrush,
    QColor,
    QFont,
    QFontMetricsF,
    QPainter,
    QPainterPath,
    QPen,
    QTextLayout,
    QTextOption,
)

from gui.spec.marks import Dash
from gui.theme import Theme, text_font

LEFT, CENTER, RIGHT = 0.0, 0.5, 1.0
NO_PEN, NO_BRUSH = QPen(Qt.PenStyle.NoPen), QBrush()

_ONE_LINE = QTextOption()
_ONE_LINE.setFlags(QTextOption.Flag.IncludeTrailingSpaces)
_DASHES = {
    "dashed": [4.0, 2.0],
    "dotted": [0.1, 2.2],
    "dash-dot": [4.0, 2.2, 0.1, 2.2],
    "long-dash": [9.0, 3.0],
    "dash-dot-dot": [4.0, 2.2, 0.1, 2.2, 0.1, 2.2],
}


class Font(NamedTuple):
    size: int = 13
    bold: bool = False
    italic: bool = False

    def width(self, text: str) -> float:
        return _typeset(self, text)[1]

    def fitted(self, text: str, room: float, among: Iterable[str] = ()) -> str:
        """`text`, cut short with an ellipsis if it is wider than `room`.

        It keeps its end instead of its start if it would look like another text `among` these.
        """
        if self.width(text) <= room + 0.01:
            return text
        elided = QFontMetricsF(_qt_font(self)).elidedText
        start = elided(text, Qt.TextElideMode.ElideRight, room)
        alike = any(it != text and it.startswith(start[:-1]) for it in among)
        return elided(text, Qt.TextElideMode.ElideLeft, room) if alike else start


@lru_cache(maxsize=128)
def _qt_font(font: Font) -> QFont:
    qt_font = text_font()
    qt_font.setPixelSize(font.size)
    qt_font.setWeight(QFont.Weight.DemiBold if font.bold else QFont.Weight.Normal)
    qt_font.setItalic(font.italic)
    return qt_font


@lru_cache(maxsize=2048)
def _typeset(font: Font, text: str) -> tuple[QTextLayout, float, float]:
    """A line of plain text, its width and its ascent. Shaping it takes as long as drawing it."""
    layout = QTextLayout(text.replace("\u2028", " "), _qt_font(font))
    layout.setTextOption(_ONE_LINE)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    line = layout.createLine()
    layout.endLayout()
    return layout, line.horizontalAdvance(), line.ascent()


_color, _text_color = lru_cache(Theme.color), lru_cache(Theme.text_color)


def make_pen(color: QColor, width: float, dash: Dash = "solid") -> QPen:
    pen = QPen(color, width)
    square = dash == "dashed"  # round ends would treble the cost of each dash
    pen.setCapStyle(Qt.PenCapStyle.FlatCap if square else Qt.PenCapStyle.RoundCap)
    pen.setJoinStyle(Qt.PenJoinStyle.BevelJoin if square else Qt.PenJoinStyle.RoundJoin)
    if dash != "solid":
        pen.setDashPattern([length * max(1.0, 1.6 / width) for length in _DASHES[dash]])
    return pen


class Painter:
    """Its text is never read as markup. `outlines` is for SVG, which cannot carry our fonts."""

    def __init__(self, qt: QPainter, theme: Theme, *, outlines: bool = False) -> None:
        qt.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.qt, self.theme, self._outlines = qt, theme, outlines
        self.blemishes: list[str] = []  # text that was cut short or found no free place

    def pen(self, color: str, width: float, dash: Dash = "solid") -> QPen:
        return make_pen(self.theme.color(color), width, dash)

    def use(self, pen: QPen | None = None, fill: QColor | None = None) -> QPainter:
        self.qt.setPen(NO_PEN if pen is None else pen)
        self.qt.setBrush(NO_BRUSH if fill is None else fill)
        return self.qt

    def line(self, pen: QPen, x0: float, y0: float, x1: float, y1: float) -> None:
        self.use(pen).drawLine(QPointF(x0, y0), QPointF(x1, y1))

    def fill(self, rect: QRectF, color: str, opacity: float = 1.0, radius: float = 0.0) -> None:
        self.use(fill=_color(self.theme, color, opacity)).drawRoundedRect(rect, radius, radius)

    def text(
        self,
        text: str,
        x: float,
        y: float,
        font: Font,
        color: str = "ink",
        align: float = LEFT,
        room: float | None = None,
    ) -> float:
        """One line with its middle at height `y`. Gives its width."""
        shown = text if room is None else font.fitted(text, room)
        if shown != text:
            self.blemishes.append(f"cut short: {text}")
        layout, width, ascent = _typeset(font, shown)
        left, baseline = x - align * width, y + 0.36 * font.size
        if self._outlines:
            outline = QPainterPath()
            outline.setFillRule(Qt.FillRule.WindingFill)
            outline.addText(left, baseline, _qt_font(font), shown)
            self.use(fill=_text_color(self.theme, color)).drawPath(outline)
        else:
            self.qt.setPen(_text_color(self.theme, color))
            layout.lineAt(0).draw(self.qt, QPointF(left, baseline - ascent))
        return width

    @contextmanager
    def saved(self) -> Iterator[QPainter]:
        self.qt.save()
        try:
            yield self.qt
        finally:
            self.qt.restore()
