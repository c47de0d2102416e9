"""A picture: which parts of a view are on show, and how.

A part is named by keys: "paths" is a card, "paths/feature-7" its marks of that key, and
"paths/title" and "paths/subtitle" its words. A name that the view lacks has no effect.
"""

from collections.abc import Iterable
from typing import Self

from msgspec import Struct, structs

TITLE, SUBTITLE = "title", "subtitle"


class Zoom(Struct, frozen=True, forbid_unknown_fields=True):
    """The ends of each axis, in its own units. None leaves an axis whole."""

    x: tuple[float, float] | None = None
    y: tuple[float, float] | None = None


class Picture(Struct, frozen=True):
    cards: frozenset[str] = frozenset()  # the only ones to show; empty for all
    hidden: frozenset[str] = frozenset()  # parts
    highlighted: frozenset[str] = frozenset()  # marks, as "card/mark"
    zooms: frozenset[tuple[str, Zoom]] = frozenset()  # by card
    formula: bool = True  # the one above the cards
    subtitles: bool = True  # False hides those of all cards

    @property
    def is_whole(self) -> bool:
        """Whether it leaves nothing out."""
        return self.formula and self.subtitles and not (self.cards or self.hidden)

    def hiding(self, parts: Iterable[str]) -> Self:
        return structs.replace(self, hidden=self.hidden.union(parts))

    def revealing(self, parts: Iterable[str]) -> Self:
        shown = frozenset(parts)
        cards = self.cards and self.cards.union(it for it in shown if "/" not in it)
        return structs.replace(self, cards=cards, hidden=self.hidden - shown)

    def zoomed(self, card: str, zoom: Zoom | None) -> Self:
        zooms = {it for it in self.zooms if it[0] != card}
        return structs.replace(self, zooms=frozenset(zooms | {(card, zoom)} if zoom else zooms))
