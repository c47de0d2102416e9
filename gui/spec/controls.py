"""What the side panel can hold. Controls are plain values; `gui.widgets` makes the widgets."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, TypeAlias

from gui.spec.scene import Edit

# The edit of a button that starts the work which `Context.watch_once_started` holds back.
START: Edit = {"": "start"}


@dataclass(frozen=True)
class Field:
    """A control for the setting at the path `key`, which supplies its value and range.

    Pass `value` to show another: the automatic one while the setting is None, or the setting in
    other units. Pass `change` when a new value means more than `{key: value}`. Pass `kept`, an
    edit that pins the value on show, if switching standardising on or off must not move it.
    """

    key: str
    label: str
    tip: str
    _: KW_ONLY
    value: Any = None
    change: Callable[[Any], Edit] | None = None
    enabled: bool = True
    kept: Edit = field(default_factory=dict)

    def edit(self, value: Any) -> Edit:
        return self.change(value) if self.change else {self.key: value}


@dataclass(frozen=True, kw_only=True)
class Number(Field):
    """A typed value alone."""

    limits: tuple[float, float] | None = None  # what may be typed, if not the declared range
    whole: bool = False  # true of any int setting


@dataclass(frozen=True, kw_only=True)
class Slider(Number):
    span: tuple[float, float] | None = None  # the ends of the track, if narrower than the limits
    log: bool = False
    snaps: Sequence[tuple[float, str]] = ()  # values named under the track, to click or snap to


@dataclass(frozen=True)
class Choice(Field):
    options: Sequence[tuple[Any, str]]  # each value and its words


@dataclass(frozen=True)
class Checklist(Field):
    """Its setting is the tuple of the ticked values."""

    options: Sequence[tuple[Any, str]]


@dataclass(frozen=True)
class Check(Field):
    pass


@dataclass(frozen=True)
class Entry(Field):
    """A few lines of free text."""


@dataclass(frozen=True)
class Button:
    label: str
    tip: str
    edit: Edit | None  # None greys it out
    primary: bool = False


class Buttons:
    """A row of buttons."""

    def __init__(self, *buttons: Button) -> None:
        self.buttons = buttons


@dataclass(frozen=True)
class Heading:
    text: str


@dataclass(frozen=True)
class Note:
    text: str


@dataclass(frozen=True)
class More:
    """The controls after this one are folded away until asked for."""


Control: TypeAlias = Field | Buttons | Heading | Note | More
