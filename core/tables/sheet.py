"""Rows of cells, whether they come from text or from a workbook, and the limits on them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import TypeAlias

from core import limits
from core.messages import InputError

Row: TypeAlias = tuple[int, list[str]]  # the line on which it starts, and its cells

MARGIN = 100  # rows and columns beyond the data, for titles, labels and notes


@dataclass(frozen=True, eq=False)
class Format:
    """How the cells were got out of the file."""

    separator: str | None = None  # None in a workbook
    code_page: str | None = None  # None unless it was needed
    sheet: str | None = None
    sheets: tuple[str, ...] = ()
    left_out: int = 0  # rows that were lost before these cells were stored
    hidden_lines: frozenset[int] = frozenset()
    hidden_columns: frozenset[int] = frozenset()


@dataclass(frozen=True, eq=False)
class Sheet:
    rows: Callable[[], Iterator[Row]]  # starts from the top at each call
    reaches: Callable[[], Iterator[int]]  # each row's cells up to its last filled one
    lines: int  # roughly how many, for showing progress
    format: Format


def check_bytes(size: int) -> None:
    if size > limits.FILE_BYTES:
        raise InputError(
            "The file holds more than {limit:,} MB, which is the limit, also after unpacking.",
            limit=limits.FILE_BYTES // 10**6,
        )


def check_size(rows: int, columns: int, margin: int = MARGIN) -> None:
    if rows - margin > limits.ROWS:
        raise InputError("The table has more than {limit:,} rows, the limit.", limit=limits.ROWS)
    if columns - margin > limits.COLUMNS:
        raise InputError(
            "The table has more than {limit:,} columns, the limit.", limit=limits.COLUMNS
        )
    if (rows - margin) * (columns - (2 if margin else 0)) > limits.CELLS:  # 2: labels and target
        raise InputError("The table has more than {limit:,} cells, the limit.", limit=limits.CELLS)
