"""Painting a whole card, and a board of them."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF

from core.arrays import Floats
from gui.plots.axes import paint_axes, paint_legend
from gui.plots.frame import Frame, Ranges, frame_of
from gui.plots.labels import Lettering
from gui.plots.marks import paint_mark
from gui.plots.paper import CENTER, Paper, Type
from gui.plots.prose import paint_text, wrapped
from gui.plots.table import BAR, Scroll, grid_of, paint_table
from gui.spec.cards import Board, Card, Column, Layout, Notice, Plot, Row, Table, Text

GAP = 8.0
SHORT_TABLE = 8  # rows
TITLE, SUBTITLE = Type(14, bold=True), Type(13)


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
    sizes = room * np.divide(layout.shares, sum(layout.shares))
    if not across:
        sizes = _with_room_for(np.array([*map(_least_height, layout.parts)]), sizes)
    offset = 0.0
    for part, size in zip(layout.parts, sizes.tolist(), strict=True):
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


def _with_room_for(least: Floats, sizes: Floats) -> Floats:
    """The same total, with what some parts lack taken from what the others can spare."""
    lack, spare = np.maximum(least - sizes, 0), np.maximum(sizes - least, 0)
    if not (moved := min(lack.sum(), spare.sum())):
        return sizes
    return np.asarray(sizes + moved * (lack / lack.sum() - spare / spare.sum()))


def body_rect(card: Card, rect: QRectF) -> QRectF:
    return rect.adjusted(12, 30 if card.note is None else 48, -12, -7)


def paint_card(
    paper: Paper, card: Card, rect: QRectF, sight: Ranges | Scroll | None = None
) -> None:
    """`sight` is the part of the body to show, if it has been zoomed or scrolled."""
    body, inner = card.body, body_rect(card, rect)
    paint_heading(paper, card, rect)
    match body:
        case Plot():
            frame = frame_of(body, inner, sight if isinstance(sight, Ranges) else None)
            paint_axes(paper, body, frame)
            paint_legend(paper, body, frame)
            finish_plot(paper, body, frame, 0)
        case Table():
            scroll = sight if isinstance(sight, Scroll) else None
            paint_table(paper, body, grid_of(body, inner, scroll))
        case Text():
            paint_text(paper, body, inner)
        case Notice():
            lines = list(wrapped(body.text, 15, min(inner.width(), 560)))
            for i, line in enumerate(lines):
                text = "".join(text for _, text in line).strip()
                y = rect.center().y() - 22 * (len(lines) - i)
                paper.text(text, rect.center().x(), y, Type(15), "ink", CENTER)


def finish_plot(paper: Paper, plot: Plot, frame: Frame, first: int) -> None:
    """The marks from number `first` on, and all the text."""
    for mark in plot.marks[first:]:
        paint_mark(paper, mark, frame)
    Lettering(paper, plot, frame).paint()


def paint_heading(paper: Paper, card: Card, rect: QRectF) -> None:
    x, y, right = rect.left() + 12, rect.top() + 16, rect.right() - 28
    share = 0.6 if card.subtitle else 1.0
    after = x + paper.text(card.title, x, y, TITLE, room=share * (right - x)) + 9
    _paint_remark(paper, card.subtitle, after, y, right - after)
    _paint_remark(paper, card.note or "", x, y + 19, rect.width() - 24)


def _paint_remark(paper: Paper, text: str, x: float, y: float, room: float) -> None:
    kind = SUBTITLE if SUBTITLE.width(text) <= room else Type(12)
    paper.text(text, x, y, kind, "muted", room=room)


def paint_border(paper: Paper, rect: QRectF) -> None:
    painter = paper.use(paper.pen("edge", 1), paper.theme.color("paper"))
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)
