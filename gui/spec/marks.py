"""What a plot can hold. Marks are plain values in data units; `gui.plots` stacks them in order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self, TypeAlias

from numpy.typing import ArrayLike

from gui.spec.colors import Color
from gui.spec.scene import Edit

Dash = Literal["solid", "dashed", "dotted", "dash-dot", "long-dash", "dash-dot-dot"]
Symbol = Literal["circle", "ring", "square", "diamond", "triangle", "star", "cross"]
Side = Literal["right", "left", "above", "below"]

HINT = "hint"  # the key of a mark that invites a drag, and so is left off paper


class Pointer(NamedTuple):
    """Where the mouse is, in data units."""

    x: float
    y: float
    item: int = 0  # which point, bar or cell (row by row) of the mark it took hold of
    dx: float = 0.0  # how far it has moved since then, in widths and heights of the plot
    dy: float = 0.0


# A drag keeps the gesture it began with, so "the angle then, plus dx" is all a rotation needs.
Gesture: TypeAlias = Callable[[Pointer], Edit]


@dataclass(frozen=True, eq=False, kw_only=True)
class Mark:
    key: str = ""  # its name in lessons, which hide or highlight all marks of a key together
    color: Color = "ink"
    opacity: float = 1.0
    name: str = ""  # shown on hover. The named marks are what CSV export writes.
    legend: bool = False  # list the name above the plot, where it cannot stand at the mark
    drag: Gesture | None = None
    click: Gesture | None = None
    right_click: Gesture | None = None

    def without_gestures(self) -> Self:
        return replace(self, drag=None, click=None, right_click=None)


@dataclass(frozen=True, eq=False)
class Line(Mark):
    """A curve. NaN breaks it, so one Line can hold many strokes."""

    x: ArrayLike
    y: ArrayLike
    width: float = 2.2
    dash: Dash = "solid"
    named_at: Literal["start", "end"] | None = None  # its name, in a margin left or right


@dataclass(frozen=True, eq=False)
class Area(Mark):
    """A filled polygon. `opacity` is the fill's; the edge is solid."""

    x: ArrayLike
    y: ArrayLike
    edge: float = 0.0  # the width of its outline, which is also what a drag takes hold of


@dataclass(frozen=True, eq=False)
class Band(Mark):
    x: ArrayLike
    low: ArrayLike
    high: ArrayLike


@dataclass(frozen=True, eq=False)
class Points(Mark):
    """One point or many. From size 9 up they get a rim that lifts them off what lies beneath."""

    x: ArrayLike
    y: ArrayLike
    size: float = 7.0
    symbol: Symbol = "circle"
    names: Sequence[str] = ()  # of each point, for hover and CSV


@dataclass(frozen=True, eq=False)
class Bars(Mark):
    positions: ArrayLike
    values: ArrayLike
    horizontal: bool = True
    thickness: float = 0.7  # in units of position
    colors: Sequence[Color] = ()  # of each bar, in place of `color`
    texts: Sequence[str] = ()  # printed at the ends of the bars, where they are thick enough
    names: Sequence[str] = ()  # of each bar, for hover and CSV
    hollow: bool = False


@dataclass(frozen=True, eq=False)
class Arrow(Mark):
    start: tuple[float, float]
    end: tuple[float, float]
    width: float = 2.4
    dash: Dash = "solid"


@dataclass(frozen=True, eq=False)
class Rule(Mark):
    """A line across the whole plot at `x` or at `y`. One that can be dragged shows a grip."""

    x: float | None = None
    y: float | None = None
    width: float = 1.5
    dash: Dash = "solid"
    text: str = ""


@dataclass(frozen=True, eq=False)
class Zone(Mark):
    """A shaded rectangle, endless along an axis that is left out."""

    x: tuple[float, float] | None = None
    y: tuple[float, float] | None = None


@dataclass(frozen=True, eq=False)
class Cells(Mark):
    """A grid with values[row, column] at (column, row), from 0 (blank) to 1 (`color`).

    Values down to -1 take the colour `negative`.
    """

    values: ArrayLike
    negative: Color = "vermilion"
    texts: Sequence[Sequence[str]] = ()  # printed in the cells, where they fit
    row_names: Sequence[str] = ()  # for hover and CSV
    column_names: Sequence[str] = ()


@dataclass(frozen=True, eq=False)
class Quads(Mark):
    """The facets of a surface, farthest first. `x` and `y` have a row of four corners for each."""

    x: ArrayLike
    y: ArrayLike
    shade: ArrayLike  # of each facet, from 0 (blank) to 1 (`color`)


@dataclass(frozen=True, eq=False)
class Label(Mark):
    """Text that finds a free place beside a point, trying `side` first. Earlier labels win."""

    text: str
    x: float
    y: float
    side: Side | Literal["center"] = "right"
    bold: bool = True
    optional: bool = False  # leave it out if there is no free place
    cell: bool = False  # it belongs to its place, so it stays there and shrinks to one unit of x
