"""Painting the name of what lies under the mouse."""

from dataclasses import replace

from PySide6.QtCore import QPointF, QRectF

from gui.plots.frame import Frame
from gui.plots.hits import Hit
from gui.plots.marks import paint_mark
from gui.plots.paper import Paper, Type
from gui.plots.prose import paint_line, wrapped
from gui.spec.cards import Span
from gui.spec.marks import Line


def paint_hover(
    paper: Paper, sheet: QRectF, place: object, at: QPointF, text: str, hit: Hit | None
) -> None:
    if hit and isinstance(hit.mark, Line) and isinstance(place, Frame):
        color = "ink" if hit.mark.color == "faint" else hit.mark.color
        paint_mark(
            paper, replace(hit.mark, color=color, width=hit.mark.width + 1, opacity=1), place
        )
    lines = list(wrapped([Span(text, "paper")], 13, sheet.width() - 32))
    width = max(sum(Type(13).width(run) for _, run in line) for line in lines) + 14
    height = 18 * len(lines) + 6
    left = max(min(at.x() + 12, sheet.right() - width - 4), 4)
    top = at.y() - height - 8 if at.y() > height + 12 else at.y() + 18
    paper.wash(QRectF(left, top, width, height), "ink", 0.92, radius=5)
    for i, line in enumerate(lines):
        paint_line(paper, line, left + 7, top + 12 + 18 * i, 13)
