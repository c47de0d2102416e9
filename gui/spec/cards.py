"""Cards, what they hold (a plot, a table, text or a notice), and the board that arranges them."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self, TypeAlias

from gui.spec.colors import Color
from gui.spec.controls import Button
from gui.spec.marks import Gesture, Mark
from gui.spec.picture import Zoom
from gui.spec.scene import Edit


@dataclass(frozen=True)
class Axis:
    label: str = ""
    # First and last value, so high to low reverses it. By default it fits the marks, which makes
    # it move during a drag: give a range that does not depend on what is dragged.
    range: tuple[float, float] | None = None
    log: bool = False
    whole: bool = False  # ticks only at whole numbers
    ticks: Sequence[tuple[float, str]] | None = None  # in place of the automatic ones
    hidden: bool = False
    name: str = ""  # for export, where the label is left to a plot below

    @classmethod
    def of_names(cls, names: Sequence[str], label: str = "", *, downward: bool = True) -> Self:
        """Names at 0, 1, 2 and so on: from the top for a y axis; `downward=False` for an x axis."""
        first, last = -0.6, len(names) - 0.4
        ends = (last, first) if downward else (first, last)
        return cls(label, ends, ticks=tuple(enumerate(names)))


@dataclass(frozen=True, eq=False)
class Plot:
    marks: Sequence[Mark]
    x: Axis
    y: Axis
    equal: bool = False  # one scale for both axes, by widening one range
    room_for: Sequence[str] = ()  # names to size the margin for, so that stacked plots line up
    drag: Gesture | None = None  # anywhere that no mark takes it
    click: Gesture | None = None
    # A page sets these, and a view does not.
    zoom: Zoom | None = None
    unseen: Sequence[Mark] = ()  # hidden marks: the axes leave room for them to be revealed


@dataclass(frozen=True)
class Span:
    """Styled text: part of a paragraph, or a cell of a table. It is never read as markup."""

    text: str
    color: Color = "ink"
    bold: bool = False
    fill: Color | None = None  # a light wash behind it
    value: float | None = None  # the number that `text` rounds, for CSV export


@dataclass(frozen=True, eq=False)
class Table:
    """Only the cells in sight are asked for, so `rows` and each row may be lazy sequences."""

    header: Sequence[Span | str]
    rows: Sequence[Sequence[Span | str]]
    text_columns: int = 1  # how many columns are set flush left; the first never scrolls away
    current: int | None = None  # a row to highlight and keep in sight
    click: Callable[[int, int], Edit] | None = None  # given the row and column


Paragraph: TypeAlias = str | Sequence[Span | str]


@dataclass(frozen=True, eq=False)
class Text:
    paragraphs: Sequence[Paragraph]
    terms: Sequence[str] = ()  # a word for each paragraph, in a column to its left


@dataclass(frozen=True, eq=False)
class Notice:
    """Why there is nothing to draw, and ways forward."""

    text: str
    buttons: Sequence[Button] = ()


@dataclass(frozen=True, eq=False)
class Card:
    title: str
    subtitle: str  # what the current numbers mean, in a few words
    body: Plot | Table | Text | Notice
    note: str | None = None  # a further line below the title; "" keeps the room for it
    # Columns by heading for CSV export, where the named marks or the cells are not the results.
    columns: Callable[[], Mapping[str, Any]] | None = None
    key: str = ""  # its name in lessons: the same in every language, and unique in its view
    hint: str = ""  # an invitation to click or drag: it follows the subtitle, on screen only


class Stack:
    """Cards, or further stacks, that share a space in proportion to `shares`."""

    def __init__(self, *parts: "Layout", shares: Sequence[float] = ()) -> None:
        self.parts = parts
        self.shares = shares or [1.0] * len(parts)


class Row(Stack):
    """Side by side."""


class Column(Stack):
    """One above another."""


Layout: TypeAlias = Card | Stack


@dataclass(frozen=True)
class Timeline:
    """Asks for a play bar, which moves the `step` setting from 0 to `last`."""

    last: int
    rate: float | None = None  # steps a second in play; by default 3, or all of them in 20 s
    jumps: Sequence[Button] = ()


@dataclass(frozen=True, eq=False)
class Board:
    layout: Layout
    formula: str = ""  # LaTeX, without words
    timeline: Timeline | None = None

    @property
    def cards(self) -> list[Card]:
        return list(_cards(self.layout))

    def with_cards(self, change: Callable[[Card], Card]) -> Self:
        """The same arrangement, with each card changed."""

        def changed(layout: Layout) -> Layout:
            if isinstance(layout, Card):
                return change(layout)
            return type(layout)(*map(changed, layout.parts), shares=layout.shares)

        return replace(self, layout=changed(self.layout))


def _cards(layout: Layout) -> Iterator[Card]:
    if isinstance(layout, Card):
        yield layout
    else:
        for part in layout.parts:
            yield from _cards(part)
