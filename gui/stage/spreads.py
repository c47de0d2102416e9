"""How cards give way where there is too little room for them all.

They first shrink a little, and then those that stood side by side go one above another. If that is
not enough, they are shown a few at a time, in spreads, with buttons to turn from one to another.
"""

from collections.abc import Collection
from dataclasses import replace
from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSizeF, Qt, Signal
from PySide6.QtWidgets import QApplication, QWidget

from gui.language import tr
from gui.plots.card import SUBTITLE, TITLE, arrange, body_rect
from gui.plots.painter import Font
from gui.plots.prose import height_of
from gui.spec.cards import Board, Card, Column, Layout, Plot, Text
from gui.theme import Theme
from gui.widgets.switch import Switch

DESIGNED = QRectF(0, 0, 1000, 480)  # views are made for at least this room, as at 1280x720
SCALES = 1.0, 0.95, 0.9, 0.85
SQUEEZE = 0.7  # of the width or height that a card was designed for
WIDE_ENOUGH, TALL_ENOUGH = 420, 220  # for any card, whatever it was designed for
AXIS = 60  # the room that the other axis takes from an axis's label
STRIP = 34  # the height of the buttons


class Spread(NamedTuple):
    numbers: range  # of its cards, in the order of the whole layout
    scale: float
    stacked: bool = False  # all in one column


class Spreads(Switch):
    """Places the cards of the widget that it is in, and is hidden while they all fit."""

    turned = Signal()

    def __init__(self, deck: QWidget) -> None:
        super().__init__()
        self.setParent(deck)
        self.hide()
        self.theme = Theme()  # of the cards on show
        self._deck = deck
        self._spreads: list[Spread] = []
        self._planned_for: object = None
        self._wanted = 0  # a card of the spread on show
        self.picked.connect(self._turn)

    def start_afresh(self) -> None:
        self._planned_for, self._wanted = None, 0

    def place(self, layout: Layout, theme: Theme) -> dict[Card, QRect]:
        """Where each card on show goes. A plan is kept while it works, so that cards keep still."""
        cards, room = Board(layout).cards, QSizeF(self._deck.size()) / theme.zoom
        is_dragging = QApplication.mouseButtons() != Qt.MouseButton.NoButton
        if self._planned_for != (room, len(cards)) or not (
            is_dragging or all(_fits(layout, it, self._less_strip(room)) for it in self._spreads)
        ):
            self._planned_for, self._spreads = (room, len(cards)), plan(layout, room)
        shown = next((it for it in self._spreads if self._wanted in it.numbers), self._spreads[0])
        self._show_buttons(cards, shown, theme)
        self.theme = replace(theme, zoom=theme.zoom * shown.scale)
        zoom = self.theme.zoom
        return {
            card: QRectF(rect.topLeft() * zoom, rect.size() * zoom).toRect()
            for card, rect in _arranged(layout, shown, self._less_strip(room))
            if not rect.isEmpty()
        }

    def _less_strip(self, room: QSizeF) -> QSizeF:
        return room - QSizeF(0, STRIP * (len(self._spreads) > 1))

    def _show_buttons(self, cards: list[Card], shown: Spread, theme: Theme) -> None:
        self.setVisible(len(self._spreads) > 1)
        if len(self._spreads) > 1:
            tip = tr("There is no room for all the cards at once.")
            options = [
                (str(it.numbers[0]), " · ".join(cards[n].title for n in it.numbers), tip)
                for it in self._spreads
            ]
            self.show_options(options, str(shown.numbers[0]))
            self.fit_into(self._deck.width())
            size = self.sizeHint().boundedTo(self._deck.size())
            self.setGeometry(0, self._deck.height() - size.height(), size.width(), size.height())

    def _turn(self, first: str) -> None:
        self._wanted = int(first)
        self.turned.emit()


def plan(layout: Layout, room: QSizeF) -> list[Spread]:
    """The cards in order, as many at a time as will fit."""
    count = len(Board(layout).cards)
    whole = _first_spread(layout, range(count), room)
    if len(whole.numbers) == count:
        return [whole]
    for stacked in (Spread(range(count), scale, stacked=True) for scale in SCALES):
        if _fits(layout, stacked, room):
            return [stacked]
    spreads, start = [], 0
    while start < count:
        spreads.append(_first_spread(layout, range(start, count), room - QSizeF(0, STRIP)))
        start = spreads[-1].numbers.stop
    return spreads


def _first_spread(layout: Layout, numbers: range, room: QSizeF) -> Spread:
    tries = [Spread(numbers[:n], scale) for n in range(len(numbers), 0, -1) for scale in SCALES]
    return next((it for it in tries if _fits(layout, it, room)), tries[-1])


def _fits(layout: Layout, spread: Spread, room: QSizeF) -> bool:
    if room.width() >= DESIGNED.width() and room.height() >= DESIGNED.height():
        return True
    designed = dict(arrange(layout, DESIGNED))
    return all(
        _is_wide_enough(card, rect, designed[card]) and _is_tall_enough(card, rect, designed[card])
        for card, rect in _arranged(layout, spread, room)
    )


def _is_wide_enough(card: Card, rect: QRectF, designed: QRectF) -> bool:
    small = Font(SUBTITLE.size - 1)
    heading = TITLE.width(card.title) + small.width(card.subtitle) + 50
    needed = max(heading, small.width(card.note or "") + 24)
    needed = max(needed, min(SQUEEZE * designed.width(), WIDE_ENOUGH))
    if isinstance(card.body, Plot):
        needed = max(needed, Font().width(card.body.x.label) + 24 + 2 * AXIS)
    return rect.width() >= min(needed, designed.width())


def _is_tall_enough(card: Card, rect: QRectF, designed: QRectF) -> bool:
    if isinstance(text := card.body, Text):
        inner, size = body_rect(card, rect), 12
        indent = max((Font(size).width(term) + 14 for term in text.terms), default=0.0)
        if height_of(text, inner.width() - indent, size) <= inner.height():
            return True
        return rect.height() >= designed.height() and rect.width() >= designed.width()
    needed = min(SQUEEZE * designed.height(), TALL_ENOUGH)
    if isinstance(card.body, Plot):
        heading = rect.height() - body_rect(card, rect).height()
        needed = max(needed, heading + Font().width(card.body.y.label) + AXIS / 2)
    return rect.height() >= min(needed, designed.height())


def _arranged(layout: Layout, spread: Spread, room: QSizeF) -> list[tuple[Card, QRectF]]:
    cards = Board(layout).cards
    shown = [cards[number] for number in spread.numbers]
    kept = Column(*shown) if spread.stacked else _only(layout, shown)
    assert kept
    return list(arrange(kept, QRectF(0, 0, *(room / spread.scale).toTuple())))


def _only(layout: Layout, cards: Collection[Card]) -> Layout | None:
    """The layout, closed up where the other cards were."""
    if isinstance(layout, Card):
        return layout if layout in cards else None
    parts = [_only(part, cards) for part in layout.parts]
    shares = [share for part, share in zip(parts, layout.shares, strict=True) if part]
    return type(layout)(*filter(None, parts), shares=shares) if shares else None
