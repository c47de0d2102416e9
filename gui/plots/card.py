"""Arranging cards, and painting the parts of a card that are not plots."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from gui.plots.painter import CENTER, Font, Painter
from gui.plots.prose import paint_text, wrapped
from gui.plots.table import BAR
from gui.spec.cards import Board, Card, Column, Layout, Notice, Row, Table, Text

GAP = 8.0
SHORT_TABLE = 8  # rows
TITLE, SUBTITLE = Font(14, bold=True), Font(13)


def arrange(layout: Layout, rect: QRectF) -> Iterator[tuple[Card, QRectF]]:
    """Each card's place. One that had to give way to text above it gets an empty rectangle."""
    if isinstance(layout, Card):
        yield layout, rect
        return
    across = isinstance(layout, Row)
    *others, last = layout.parts
    if not across and len(others) > 1 and _least_height(layout) > rect.height():
        yield from arrange(Column(*others, shares=layout.shares[:-1]), rect)
        yield from ((card, QRectF()) for card in Board(last).cards)
        return
    room = (rect.width() if across else rect.height()) - GAP * (len(layout.parts) - 1)
    sizes = [room * (share / sum(layout.shares)) for share in layout.shares]
    if not across:
        sizes = _with_room_for([*map(_least_height, layout.parts)], sizes)
    offset = 0.0
    for part, size in zip(layout.parts, sizes, strict=True):
        if across:
            yield from arrange(part, QRectF(rect.x() + offset, rect.y(), size, rect.height()))
        else:
            yield from arrange(part, QRectF(rect.x(), rect.y() + offset, rect.width(), size))
        offset += size + GAP


def _least_height(layout: Layout) -> float:
    """A plot can be squeezed, whereas text or a short table would lose lines."""
    if not isinstance(layout, Card):
        heights = list(map(_least_height, layout.parts))
        return max(heights) if isinstance(layout, Row) else sum(heights) + GAP * (len(heights) - 1)
    heading = -body_rect(layout, QRectF()).height()
    match layout.body:
        case Text(paragraphs=paragraphs):
            return heading + 16 * (len(paragraphs) + 1)  # one may wrap
        case Table(rows=rows) if len(rows) <= SHORT_TABLE:
            return heading + BAR + 16.5 * (len(rows) + 1)
    return heading + 50


def _with_room_for(least: list[float], sizes: list[float]) -> list[float]:
    """The same total, with what some parts lack taken from what the others can spare."""
    lacks = [need - size for need, size in zip(least, sizes, strict=True)]
    lack, spare = sum(it for it in lacks if it > 0), -sum(it for it in lacks if it < 0)
    if not (moved := min(lack, spare)):
        return sizes
    return [
        size + moved * it / (lack if it > 0 else spare)
        for size, it in zip(sizes, lacks, strict=True)
    ]


def body_rect(card: Card, rect: QRectF) -> QRectF:
    heading = 48 if card.note is not None else 30 if card.title or card.subtitle else 12
    return rect.adjusted(12, heading, -12, -7)


def paint_prose(painter: Painter, card: Card, rect: QRectF) -> None:
    """The body, if it is text or a notice."""
    body, inner = card.body, body_rect(card, rect)
    if isinstance(body, Text):
        paint_text(painter, body, inner)
    elif isinstance(body, Notice):
        lines = list(wrapped(body.text, 15, min(inner.width(), 560)))
        for i, line in enumerate(lines):
            text = "".join(text for _, text in line).strip()
            y = rect.center().y() - 22 * (len(lines) - i)
            painter.text(text, rect.center().x(), y, Font(15), "ink", CENTER)


def paint_heading(painter: Painter, card: Card, rect: QRectF) -> None:
    x, y, right = rect.left() + 12, rect.top() + 16, rect.right() - 28
    share = 0.6 if card.subtitle or card.hint else 1.0
    after = x + painter.text(card.title, x, y, TITLE, room=share * (right - x)) + 9
    _paint_remark(
        painter, " · ".join(filter(None, (card.subtitle, card.hint))), after, y, right - after
    )
    _paint_remark(painter, card.note or "", x, y + 19, rect.width() - 24)


def _paint_remark(painter: Painter, text: str, x: float, y: float, room: float) -> None:
    font = SUBTITLE if SUBTITLE.width(text) <= room else Font(12)
    painter.text(text, x, y, font, "muted", room=room)


def paint_border(painter: Painter, rect: QRectF) -> None:
    qt = painter.use(painter.pen("edge", 1), painter.theme.color("paper"))
    qt.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
