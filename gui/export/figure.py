"""A figure: a card or a whole view, ready to print."""

from copy import copy
from dataclasses import dataclass, replace
from functools import partial
from typing import Self

from PySide6.QtCore import QRectF, QSizeF

from gui.export.print_style import for_print
from gui.plots.card import arrange, paint_border
from gui.plots.formula import paint_formula
from gui.plots.painter import Font, Painter
from gui.plots.printing import print_card
from gui.plots.prose import height_of, paint_text
from gui.plots.scales import Ranges
from gui.plots.table import Scroll
from gui.spec.cards import Board, Card, Layout, Plot, Span, Text
from gui.theme import Theme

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
    zoom: float = 1.0  # of its text and lines
    titles: bool = True  # whether the view and its cards have their titles and subtitles
    colour: bool = True
    indent: float = 0.0  # room left of the formula, for a title that the sheet writes itself

    def resized(self, size: QSizeF) -> Self:
        """Text keeps its size while the plots can take up the change, and then shrinks too."""
        least = self.size * (0.85 if self.title else 0.6)
        zoom = min(1.0, size.width() / least.width(), size.height() / least.height())
        return replace(self, size=size, zoom=zoom)

    @property
    def name(self) -> str:
        return self.layout.title if isinstance(self.layout, Card) and not self.title else self.title


def card_figures(board: Board) -> list[Figure]:
    """Each card at the size that it has in the window."""
    stage = QRectF(0, 0, *STAGE.toTuple())
    return [Figure(card, rect.size()) for card, rect in arrange(board.layout, stage)]


def view_figure(board: Board, title: str, cards: QSizeF = STAGE) -> Figure:
    return Figure(board.layout, cards + QSizeF(2 * MARGIN, HEAD + MARGIN), title, board.formula)


def paint_figure(painter: Painter, figure: Figure) -> None:
    change = partial(for_print, titles=figure.titles, colour=figure.colour)
    figure = replace(figure, layout=Board(figure.layout).with_cards(change).layout)
    painter = copy(painter)
    painter.theme = Theme(colour=figure.colour)
    with painter.saved() as qt:
        qt.scale(figure.zoom, figure.zoom)
        _paint(painter, figure, QRectF(0, 0, *(figure.size / figure.zoom).toTuple()))


def _paint(painter: Painter, figure: Figure, rect: QRectF) -> None:
    painter.qt.fillRect(rect, painter.theme.color("paper"))
    if figure.footer:
        footer, foot = Text([[Span(figure.footer, "muted")]]), rect.adjusted(12, 0, -12, -4)
        foot.setTop(foot.bottom() - height_of(footer, foot.width(), 11) - 1)
        paint_text(painter, footer, foot, 11)
        rect.setBottom(foot.top())
    whole = bool(figure.title) or not isinstance(figure.layout, Card)
    if (figure.title or figure.formula) and figure.titles:
        room = rect.width() * (0.5 if figure.formula else 0.95)
        after = (
            24
            + figure.indent
            + painter.text(figure.title, 12, HEAD / 2, Font(17, bold=True), room=room)
        )
        paint_formula(
            painter, figure.formula, QRectF(after, 3, rect.width() - after - 12, HEAD - 6)
        )
        rect.adjust(MARGIN, HEAD, -MARGIN, -MARGIN)
    for card, place in arrange(figure.layout if whole else _alone(figure.layout), rect):
        if place.isEmpty():
            continue
        if whole:
            paint_border(painter, place)
        print_card(painter, card, place, figure.sight)


def _alone(layout: Layout) -> Layout:
    """A plot that left its axis label to the one below needs it back."""
    if not (isinstance(layout, Card) and isinstance(plot := layout.body, Plot) and plot.x.name):
        return layout
    return replace(layout, body=replace(plot, x=replace(plot.x, label=plot.x.name)))
