"""What the user can choose about a table, and the notes and errors that offer such a choice."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, IntEnum, auto
from typing import NamedTuple

from core.messages import InputError, Message


class Role(Enum):
    NUMBER = auto()  # a feature as it stands
    CATEGORY = auto()  # a 0/1 feature for each value but the commonest
    WORDS = auto()  # a 0/1 feature for each word
    LABEL = auto()  # names the rows
    TEST = auto()  # marks the test rows
    FOLDS = auto()  # gives each row's fold
    UNUSED = auto()


@dataclass(frozen=True)
class Options:
    """How to read a table. `None` leaves a choice to the reader. Columns count from 0."""

    code_page: str = "cp1252"  # for text that is not Unicode
    sheet: str | None = None
    separator: str | None = None
    decimal: str | None = None
    header: int | None = None  # the line that holds the names, or 0 for none
    target: int | str | None = None
    roles: Mapping[int, Role] = field(default_factory=dict)
    lines: Mapping[int, bool] = field(default_factory=dict)  # whether the row there is data
    fill: bool | None = None  # whether to fill missing numbers, or else leave out their rows
    lenient: frozenset[int] = frozenset()  # columns where what is no number counts as missing
    literal: frozenset[int] = frozenset()  # columns where a code such as -999 is a number

    def with_role(self, columns: Iterable[int], role: Role) -> "Options":
        roles = dict.fromkeys(columns, role)
        target = None if self.target in roles else self.target
        return replace(self, target=target, roles={**self.roles, **roles})

    def with_lines(self, lines: Iterable[int], *, used: bool) -> "Options":
        return replace(self, lines={**self.lines, **dict.fromkeys(map(int, lines), used)})


class Fix(NamedTuple):
    """A way past a problem or a doubt: read the table again with these options."""

    label: Message
    options: Options


class Level(IntEnum):
    ROUTINE = 0
    LEFT_OUT = 1  # `read_table` warns from here up
    DOUBT = 2  # the preview shows it with its fixes
    QUESTION = 3  # the preview waits for an answer


class Note(Message):
    """Something that was skipped, changed or guessed."""

    def __init__(self, message: Message, level: Level = Level.ROUTINE, *fixes: Fix) -> None:
        super().__init__(message.template, **message.fields)
        self.level, self.fixes = level, fixes


class TableWarning(UserWarning):
    """`read_table` left something out, or had to guess."""


class TableError(InputError):
    """A table that cannot be used as it stands. `row` and `column` point into its grid."""

    def __init__(
        self, message: Message, *fixes: Fix, row: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message.template, **message.fields)
        self.fixes, self.row, self.column = fixes, row, column
