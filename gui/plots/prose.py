"""Painting paragraphs of styled text."""

import re
from collections.abc import Iterator, Sequence

from PySide6.QtCore import QRectF

from gui.plots.painter import Font, Painter
from gui.spec.cards import Paragraph, Span, Text

# A line may break after a space or between Japanese characters, but not before their punctuation.
_JAPANESE = "\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef"
_PIECE = re.compile(
    rf"[「（]?(?:[{_JAPANESE}]|[^ {_JAPANESE}]{{1,40}})[、。）」ーっゃゅょ？：]* *| +"
)

LEADING = 1.36

Run = tuple[Span, str]


def as_span(part: Span | str) -> Span:
    return Span(part) if isinstance(part, str) else part


def wrapped(paragraph: Paragraph, size: int, width: float) -> Iterator[list[Run]]:
    line: list[Run] = []
    used = 0.0
    for span in map(as_span, [paragraph] if isinstance(paragraph, str) else paragraph):
        font = Font(size, span.bold)
        for piece in _PIECE.findall(re.sub(r"[\n\r\t]", " ", span.text)):
            if line and used + font.width(piece.rstrip()) > width:
                yield line
                line, used = [], 0.0
            if line and line[-1][0] is span:
                line[-1] = span, line[-1][1] + piece
            else:
                line.append((span, piece))
            used += font.width(piece)
    yield line


def paint_line(painter: Painter, line: Sequence[Run], x: float, y: float, size: int) -> None:
    for span, text in line:
        font = Font(size, span.bold)
        if span.fill:
            behind = QRectF(x - 1.5, y - 0.65 * size, font.width(text.rstrip()) + 3, 1.3 * size)
            painter.fill(behind, span.fill, 0.2, radius=3)
        x += painter.text(text, x, y, font, span.color)


def height_of(text: Text, width: float, size: int = 14) -> float:
    return LEADING * size * sum(len(list(wrapped(it, size, width))) for it in text.paragraphs)


def paint_text(painter: Painter, text: Text, rect: QRectF, largest: int = 14) -> None:
    """As large as will fit. Past the smallest size, the end is cut off."""
    for size in range(largest, largest - 4, -1):
        indent = max((Font(size).width(term) + 14 for term in text.terms), default=0.0)
        paragraphs = [list(wrapped(it, size, rect.width() - indent)) for it in text.paragraphs]
        leading = LEADING * size
        spare = rect.height() - leading * sum(map(len, paragraphs))
        if spare >= 0:
            break
    gap = min(max(spare, 0) / max(len(paragraphs), 1), 0.5 * size)
    y = rect.top() + leading / 2 + gap / 2
    for index, lines in enumerate(paragraphs):
        if index < len(text.terms) and y + leading / 2 <= rect.bottom() + 1:
            painter.text(text.terms[index], rect.left(), y, Font(size), "muted")
        for line in lines:
            if y + leading / 2 > rect.bottom() + 1:
                painter.text("…", rect.right() - 4, y - leading, Font(size), "muted")
                painter.blemishes.append(f"text runs out of room: {line[:1]}")
                return
            paint_line(painter, line, rect.left() + indent, y, size)
            y += leading
        y += gap
