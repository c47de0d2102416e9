"""A pinned picture, drawn faintly under the present one."""

from dataclasses import replace

import numpy as np

from gui.spec.cards import Axis, Board, Card, Plot
from gui.spec.equality import looks_same
from gui.spec.marks import Area, Arrow, Band, Bars, Cells, Line, Mark, Points, Quads, Rule, Zone

FAINT = 0.32


def with_ghosts(board: Board, pinned: Board) -> Board:
    """Each plot gets the marks that have changed since it was pinned."""
    earlier = {card.key or card.title: card.body for card in pinned.cards}

    def haunted(card: Card) -> Card:
        now, then = card.body, earlier.get(card.key or card.title)
        if not (isinstance(now, Plot) and isinstance(then, Plot) and _comparable(now, then)):
            return card
        ghosts = [ghost for mark in then.marks if (ghost := _ghost(mark, now))]
        # Lines lie under the present ones, but bars and cells would hide whatever lay under them.
        covers = any(isinstance(mark, Bars | Cells | Quads) for mark in now.marks)
        marks = [*now.marks, *ghosts] if covers else [*ghosts, *now.marks]
        x, y = _holding(now.x, then.x), _holding(now.y, then.y)
        return replace(card, body=replace(now, marks=marks, x=x, y=y))

    return board.with_cards(haunted)


def _comparable(now: Plot, then: Plot) -> bool:
    """Whether a place in one plot means the same in the other."""
    return all(
        (a.label, a.name, a.log) == (b.label, b.name, b.log) and _names(a) == _names(b)
        for a, b in ((now.x, then.x), (now.y, then.y))
    )


def _names(axis: Axis) -> set[str]:
    return {name for _, name in axis.ticks or ()}


def _holding(now: Axis, then: Axis) -> Axis:
    if not (now.range and then.range):
        return now
    ends = min(*now.range, *then.range), max(*now.range, *then.range)
    return replace(now, range=ends if now.range[0] < now.range[1] else ends[::-1])


def _ghost(mark: Mark, now: Plot) -> Mark | None:
    if any(looks_same(mark, it) for it in now.marks if it.key == mark.key):
        return None
    plain = replace(mark.without_gestures(), key="", name="", legend=False)
    match plain:
        case Line():
            return replace(plain, opacity=FAINT * plain.opacity, named_at=None)
        case Points():
            return replace(plain, opacity=FAINT * plain.opacity, names=())
        case Rule():
            return replace(plain, opacity=FAINT * plain.opacity, text="")
        case Arrow() | Band() | Zone():
            return replace(plain, opacity=FAINT * plain.opacity)
        case Area() if plain.edge > 1:  # a thinner edge belongs to the contours behind
            x, y = (np.append(it, np.ravel(it)[:1]) for it in (plain.x, plain.y))
            return Line(x, y, plain.edge, color=plain.color, opacity=FAINT)
        case Bars():
            return replace(plain, hollow=True, color="grey", colors=(), texts=(), names=())
        case Quads():
            x, y = (np.asarray(it)[:, [0, 1, 2, 2]].astype(float) for it in (plain.x, plain.y))
            x[:, 3] = np.nan  # two sides of each facet make the whole mesh
            return Line(x.ravel(), y.ravel(), 0.8, color="muted", opacity=FAINT)
        case Cells():
            return _cells_that_changed(plain, now)
    return None


def _cells_that_changed(then: Cells, now: Plot) -> Points:
    """A ring in each cell that was filled, and now is no longer the same."""
    before = np.nan_to_num(np.asarray(then.values, float))
    changed = before != 0
    for cells in now.marks:
        if isinstance(cells, Cells) and np.shape(cells.values) == before.shape:
            changed &= ~np.isclose(before, np.asarray(cells.values, float), atol=0.05)
    rows, columns = changed.nonzero()
    return Points(columns, rows, 7, "ring", color="muted")
