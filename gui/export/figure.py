"""A figure: a card or a whole view, ready for paper."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, QSizeF

from gui.plots.card import arrange, paint_border, paint_card
from gui.plots.formula import paint_formula
from gui.plots.frame import Ranges
from gui.plots.paper import Paper, Type
from gui.plots.prose import height_of, paint_text
from gui.plots.table import Scroll
from gui.views.cards import Board, Card, Layout, Span, Text

STAGE = QSizeF(1006, 540)  # the room for cards in a 1280x720 window
HEAD, MARGIN = 40.0, 8.0


@dataclass(frozen=True)
class Figure:
    layout: Layout
    size: QSizeF  # in pixels of 1/96 inch
    title: str = ""  # above the cards, for a whole view
    formula: str = ""
    footer: str = ""
    sight: Ranges | Scroll | None = None  # of a single card that is zoomed or scrolled

    @property
    def name(self) -> str:
        return self.layout.title if isinstance(self.layout, Card) and not self.title else self.title


def card_figures(board: Board) -> list[Figure]:
    """Each card at the size that it has in the window."""
    stage = QRectF(0, 0, *STAGE.toTuple())
    return [Figure(card, rect.size()) for card, rect in arrange(board.layout, stage)]


def view_figure(board: Board, title: str, cards: QSizeF = STAGE) -> Figure:
    return Figure(board.layout, cards + QSizeF(2 * MARGIN, HEAD + MARGIN), title, board.formula)


def paint_figure(paper: Paper, figure: Figure) -> None:
    rect = QRectF(0, 0, *figure.size.toTuple())
    paper.painter.fillRect(rect, paper.theme.color("paper"))
    if figure.footer:
        footer, foot = Text([[Span(figure.footer, "muted")]]), rect.adjusted(12, 0, -12, -4)
        foot.setTop(foot.bottom() - height_of(footer, foot.width(), 11) - 1)
        paint_text(paper, footer, foot, 11)
        rect.setBottom(foot.top())
    if figure.title:
        room = rect.width() * (0.5 if figure.formula else 0.95)
        after = 24 + paper.text(figure.title, 12, HEAD / 2, Type(17, bold=True), room=room)
        paint_formula(paper, figure.formula, QRectF(after, 3, rect.width() - after - 12, HEAD - 6))
        rect.adjust(MARGIN, HEAD, -MARGIN, -MARGIN)
    for card, place in arrange(figure.layout, rect):
        if place.isEmpty():
            continue
        if figure.title:
            paint_border(paper, place)
        paint_card(paper, card, place, figure.sight)
