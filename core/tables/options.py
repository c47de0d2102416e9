"""What the user can choose about a table, and the error that offers such a choice."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import Enum, auto
from typing import NamedTuple

from core.messages import InputError, Message


class Role(Enum):
    NUMBER = auto()  # a feature as it stands
    CATEGORY = auto()  # a 0/1 feature for each value but the first
    WORDS = auto()  # a 0/1 feature for each word
    LABEL = auto()  # names the rows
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
    lenient: frozenset[int] = frozenset()  # columns where what is no number counts as missing
    skip_ragged: bool = False
    skip_totals: bool = True

    def with_role(self, column: int, role: Role) -> "Options":
        target = None if self.target == column else self.target
        return replace(self, target=target, roles={**self.roles, column: role})


class Fix(NamedTuple):
    """A way past a problem: read the table again with these options."""

    label: Message
    options: Options


class TableError(InputError):
    """A table that cannot be used as it stands. `row` and `column` point into its grid."""

    def __init__(
        self, message: Message, *fixes: Fix, row: int | None = None, column: int | None = None
    ) -> None:
        super().__init__(message.template, **message.fields)
        self.fixes, self.row, self.column = fixes, row, column
