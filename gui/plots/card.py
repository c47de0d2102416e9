"""Painting a whole card, and a board of them."""

from collections.abc import Iterator

from PySide6.QtCore import QRectF

from gui.plots.axes import paint_axes, paint_legend
from gui.plots.frame import Frame, Ranges, frame_of
from gui.plots.labels import Lettering
from gui.plots.marks import paint_mark
from gui.plots.paper import CENTER, Paper, Type
from gui.plots.prose import paint_text, wrapped
from gui.plots.table import Scroll, grid_of, paint_table
from gui.views.cards import Card, Layout, Notice, Plot, Row, Table, Text

GAP = 8.0
TITLE, SUBTITLE = Type(14, bold=True), Type(13)


def arrange(layout: Layout, rect: QRectF) -> Iterator[tuple[Card, QRectF]]:
    if isinstance(layout, Card):
        yield layout, rect
        return
    across = isinstance(layout, Row)
    room = (rect.width() if across else rect.height()) - GAP * (len(layout.parts) - 1)
    offset = 0.0
    for part, share in zip(layout.parts, layout.shares, strict=True):
        size = room * share / sum(layout.shares)
        if across:
            yield from arrange(part, QRectF(rect.x() + offset, rect.y(), size, rect.height()))
        else:
            yield from arrange(part, QRectF(rect.x(), rect.y() + offset, rect.width(), size))
        offset += size + GAP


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
