"""A card as paper needs it: with nothing to drag, and if asked without titles or colour."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, cycle
from typing import TypeVar, get_args

from gui.spec.cards import Card, Plot
from gui.spec.colors import Color
from gui.spec.marks import HINT, Arrow, Dash, Line, Mark, Points, Symbol

T = TypeVar("T")


def for_print(card: Card, *, titles: bool, colour: bool) -> Card:
    card = replace(card, hint="")
    if not titles:
        card = replace(card, title="", subtitle="", note=None)
    if not isinstance(card.body, Plot):
        return card
    marks = [mark.without_gestures() for mark in card.body.marks if mark.key != HINT]
    return replace(card, body=replace(card.body, marks=marks if colour else _without_colour(marks)))


def _without_colour(marks: Sequence[Mark]) -> list[Mark]:
    """Curves and points that differed only in colour get dashes and symbols of their own."""
    curves = [it for it in marks if isinstance(it, Line | Arrow) and _stands_out(it)]
    points = [it for it in marks if isinstance(it, Points) and _stands_out(it)]
    dashes = _told_apart([(it.color, it.dash) for it in curves], get_args(Dash))
    symbols = _told_apart([(it.color, it.symbol) for it in points], get_args(Symbol))

    def restyled(mark: Mark) -> Mark:
        if isinstance(mark, Line | Arrow) and _stands_out(mark):
            return replace(mark, dash=dashes[mark.color, mark.dash])
        if isinstance(mark, Points) and _stands_out(mark):
            return replace(mark, symbol=symbols[mark.color, mark.symbol])
        return mark

    return list(map(restyled, marks))


def _stands_out(mark: Mark) -> bool:
    """Greys stay as they are, and so does what is too pale to be taken for a result."""
    return mark.color not in ("muted", "grey", "faint", "paper") and mark.opacity > 0.5


def _told_apart(looks: Iterable[tuple[Color, T]], styles: Sequence[T]) -> dict[tuple[Color, T], T]:
    """The first colour with each style keeps it. The others take the styles that are left."""
    distinct = list(dict.fromkeys(looks))
    owners = {style: color for color, style in reversed(distinct)}
    spare = chain((it for it in styles if it not in owners), cycle(styles))
    return {
        (color, style): style if owners[style] == color else next(spare)
        for color, style in distinct
    }
