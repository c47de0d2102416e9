"""Applying a picture to a view's board: leaving out, hiding, highlighting and zooming."""

from collections.abc import Collection
from dataclasses import replace
from itertools import count

from gui.spec.cards import Board, Card, Column, Layout, Plot, Text
from gui.spec.marks import Area, Arrow, Band, Label, Line, Mark, Points
from gui.spec.picture import SUBTITLE, TITLE, Picture

FADED = 0.35  # the opacity that is left to marks beside a highlighted one


def with_keys(board: Board) -> Board:
    """A card without a key, such as a notice, is known by its place."""
    places = count(1)

    def keyed(layout: Layout) -> Layout:
        if isinstance(layout, Card):
            place = next(places)
            return layout if layout.key else replace(layout, key=str(place))
        return type(layout)(*map(keyed, layout.parts), shares=layout.shares)

    return replace(board, layout=keyed(board.layout))


def pictured(board: Board, picture: Picture) -> Board:
    """If it has none of the picture's cards, as on other data, it shows all that are not hidden."""
    if picture == Picture():
        return board
    allowed = [card.key for card in board.cards if card.key not in picture.hidden]
    shown = picture.cards.intersection(allowed) or allowed
    layout = _pruned(board.layout, shown, picture) or Card("", "", Text([]))
    return replace(board, layout=layout, formula=board.formula if picture.formula else "")


def mark_names(card: Card) -> dict[str, str]:
    """A name to show for each key among the card's marks."""
    marks = [it for it in card.body.marks if it.key] if isinstance(card.body, Plot) else []
    names = {it.key: it.key.replace("-", " ") for it in marks}
    names |= {it.key: it.text for it in marks if isinstance(it, Label) and it.text}
    names |= {it.key: it.name for it in reversed(marks) if it.name}
    return {key: name[:60] for key, name in names.items()}


def _pruned(layout: Layout, shown: Collection[str], picture: Picture) -> Layout | None:
    if isinstance(layout, Card):
        return _card(layout, picture) if layout.key in shown else None
    pruned = [_pruned(part, shown, picture) for part in layout.parts]
    parts = [it for it in pruned if it]
    if parts and isinstance(layout, Column) and pruned[-1] is None:
        parts[-1] = _with_x_label(parts[-1])
    if len(parts) < 2:
        return parts[0] if parts else None
    shares = [share for it, share in zip(pruned, layout.shares, strict=True) if it]
    return type(layout)(*parts, shares=shares)


def _with_x_label(layout: Layout) -> Layout:
    """A plot that left its axis label to the one below needs it back."""
    if not isinstance(layout, Card):
        parts = list(layout.parts)
        lowest = -1 if isinstance(layout, Column) else 0
        parts[lowest:] = map(_with_x_label, parts[lowest:])
        return type(layout)(*parts, shares=layout.shares)
    if isinstance(plot := layout.body, Plot) and plot.x.name:
        return replace(layout, body=replace(plot, x=replace(plot.x, label=plot.x.name)))
    return layout


def _card(card: Card, picture: Picture) -> Card:
    hidden, lit = _within(card, picture.hidden), _within(card, picture.highlighted)
    if TITLE in hidden:
        card = replace(card, title="")
    if SUBTITLE in hidden or not picture.subtitles:
        card = replace(card, subtitle="", note=card.note and "", hint="")
    if not isinstance(plot := card.body, Plot):
        return card
    marks = [mark for mark in plot.marks if mark.key not in hidden]
    if any(mark.key in lit for mark in marks):
        marks = [_lit(mark) if mark.key in lit else _faded(mark) for mark in marks]
        marks.sort(key=lambda mark: mark.key in lit and isinstance(mark, Line | Points | Arrow))
    unseen = [*plot.unseen, *(mark for mark in plot.marks if mark.key in hidden)]
    zoom = dict(picture.zooms).get(card.key)
    return replace(card, body=replace(plot, marks=marks, unseen=unseen, zoom=zoom))


def _within(card: Card, parts: frozenset[str]) -> set[str]:
    names = (part.partition("/") for part in parts)
    return {name for owner, _, name in names if owner == card.key and name}


def _lit(mark: Mark) -> Mark:
    if isinstance(mark, Line | Arrow):
        color = "ink" if mark.color == "faint" else mark.color
        return replace(mark, color=color, width=mark.width + 1.4, opacity=1.0)
    return replace(mark, size=1.3 * mark.size) if isinstance(mark, Points) else mark


def _faded(mark: Mark) -> Mark:
    """Marks without a key are the plot's furniture, and stay as they are."""
    if not mark.key:
        return mark
    if isinstance(mark, Label):
        return replace(mark, color="grey", bold=False)
    fades = isinstance(mark, Line | Arrow | Points | Band | Area)
    return replace(mark, opacity=FADED * mark.opacity) if fades else mark
