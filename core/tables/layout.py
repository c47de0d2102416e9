"""Which row holds the names, which rows are data, and what the others are."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Ints
from core.messages import InputError, Message
from core.tables.cell_grid import Grid
from core.tables.cells import Kind
from core.tables.header import (
    CODE,
    Census,
    are_distinct,
    column_names,
    find_header,
    header_fix,
    is_subheading,
    is_units_row,
    joined_names,
    mostly_units,
    take_census,
)
from core.tables.options import Fix, Level, Note, Options, TableError
from core.tables.summaries import labelled_summaries
from core.tables.wording import at_lines
from core.work import Progress, Work


class Part(IntEnum):
    DATA = 0
    HEADER = 1
    TITLE = 2
    UNITS = 3
    NOTE = 4
    TOTAL = 5  # or another summary, such as a mean or the full marks
    REPEAT = 6  # the header again
    BLANK = 7
    INCOMPLETE = 8
    HIDDEN = 9
    STRUCK = 10  # by the user


@dataclass(frozen=True, eq=False)
class Layout:
    parts: NDArray[np.uint8]  # what each row of the grid is
    header: int | None
    names: tuple[str, ...]
    typed: tuple[str, ...]  # the names as the header has them, "" where it has none

    @property
    def rows(self) -> Ints:
        return np.flatnonzero(self.parts == Part.DATA)

    def marking(self, rows: Ints, part: Part) -> "Layout":
        parts = self.parts.copy()
        parts[rows] = part
        return replace(self, parts=parts)


def find_layout(grid: Grid, options: Options) -> Work[Layout]:
    """Yields the layout so far before it raises, so that the preview can show the place."""
    census = take_census(grid)
    yield Progress(0.4)
    header = find_header(grid, census, options)
    first = census.start if header is None else header + 1
    if options.header == 0:
        first = int(np.argmax(2 * census.filled > census.usual))  # a row of names is data too

    parts = np.full(grid.height, Part.DATA, np.uint8)
    _mark_notes(grid, census, parts)
    parts[:first] = Part.TITLE
    if header is not None:
        parts[header] = Part.HEADER
        _mark_units(grid, census, first, parts)
        _mark_repeats(grid, header, parts)
    parts[census.filled == 0] = Part.BLANK
    rows = np.flatnonzero(parts == Part.DATA)
    parts[labelled_summaries(grid, census, rows)] = Part.TOTAL
    parts[rows[np.isin(grid.lines[rows], list(grid.format.hidden_lines))]] = Part.HIDDEN
    typed, length = _header_cells(grid, census, header, parts)
    for used, part in ((True, Part.DATA), (False, Part.STRUCK)):
        chosen = np.isin(grid.lines, [line for line, it in options.lines.items() if it == used])
        parts[chosen & (parts != Part.HEADER)] = part
    yield Progress(0.8)

    layout = Layout(parts, header, column_names(typed), tuple(typed))
    yield layout
    if Part.DATA.value not in parts:
        raise InputError("The file has no data rows.")
    if grid.format.separator and census.numeric.any():
        _check_lengths(grid, census, layout, length, options)


def _mark_units(grid: Grid, census: Census, first: int, parts: NDArray[np.uint8]) -> None:
    """The rest of the header: units, and subheadings such as years."""
    start = census.start
    for row in range(first, min(grid.height, first + 5)):
        if parts[row] != Part.DATA or row > start:
            continue
        if is_subheading(grid, census, row):
            parts[row] = Part.UNITS
            start = max(start, row + 1 + int(census.numbers[row + 1] == 0))
        elif row < start and is_units_row(grid, census, row):
            parts[row] = Part.UNITS


def _mark_notes(grid: Grid, census: Census, parts: NDArray[np.uint8]) -> None:
    lead = census.lead
    odd = census.filled != census.usual
    numberless = census.numbers == 0
    # A label such as "#12" starts a whole row of data, and a comment does not.
    starts_numeric = census.numeric[census.first]
    marked = ((lead == Kind.COMMENT) & (census.first == 0)) | (lead == Kind.NOTE)
    parts[marked & (starts_numeric | numberless | (grid.lengths != census.length))] = Part.NOTE
    if census.usual > 1:
        parts[(census.filled == 1) & (lead >= Kind.WORD) & (census.first == 0)] = Part.NOTE
    wordy = (lead >= Kind.WORD) & odd & (census.numbers <= census.words)
    if census.usual > 2:  # a stray number far below the table is a note too
        wordy |= (census.filled == 1) & (grid.blanks > grid.blanks[census.start])
    wordy |= (census.filled == 1) & ~starts_numeric
    last = np.flatnonzero(~wordy & (parts == Part.DATA) & (census.filled > 0))
    if len(last):
        parts[last[-1] + 1 :] = Part.NOTE


def _mark_repeats(grid: Grid, header: int, parts: NDArray[np.uint8]) -> None:
    """Files that were joined end to end have the header more than once."""
    alike = np.flatnonzero((grid.kinds[header + 1 :] == grid.kinds[header]).all(axis=1))
    names = grid.row(header)
    for row in (alike + header + 1).tolist():
        if grid.row(row) != names:
            break
        parts[row] = Part.REPEAT


def _header_cells(
    grid: Grid, census: Census, header: int | None, parts: NDArray[np.uint8]
) -> tuple[list[str], int]:
    """The typed name of each column, and how many cells the header has."""
    if header is None:
        return [""] * grid.width, census.length
    rows = np.flatnonzero(parts == Part.DATA)
    cells, length = grid.row(header), int(grid.lengths[header])
    if grid.format.separator == " " and cells[0] in ("#", "%", "//") and length > census.length:
        return [*cells[1:], ""], length - 1
    # R writes no name above the row names. With commas, the extra cell may be half a number.
    if len(rows) and length == census.length - 1 < grid.width:
        last_is_used = (grid.kinds[rows, length] != Kind.EMPTY).any()
        distinct = len(np.unique(grid.values[rows, 0])) == len(rows)
        if last_is_used and (not census.numeric[0] or (distinct and grid.format.separator != ",")):
            return ["", *cells[:-1]], length + 1
    lower = np.flatnonzero(parts == Part.UNITS).tolist()
    tiers = [[cells, *map(grid.row, lower)]]
    # Official statistics put a code above each name.
    worded = [row for row in lower if not census.numbers[row] and not mostly_units(grid, row)]
    if worded and 2 * sum(bool(CODE.fullmatch(it)) for it in cells) >= census.numeric.sum():
        cells = [name or code for name, code in zip(grid.row(worded[0]), cells, strict=True)]
        parts[worded[0]] = Part.HEADER
        tiers = [[cells, *(grid.row(row) for row in lower if row != worded[0])], [cells, *tiers[0]]]
    # In a header of two rows, a name may stand in the upper row alone.
    if header and census.filled[header - 1] > 1 and census.lead[header - 1] == Kind.WORD:
        above = grid.row(header - 1)
        touching = grid.blanks[header] == grid.blanks[header - 1]
        if touching and grid.lengths[header - 1] == length and not census.numbers[header - 1]:
            cells = [name or upper for name, upper in zip(cells, above, strict=True)]
            tiers.append([above, *tiers[0]])
    cells = _told_apart(cells, tiers, census.numeric)
    return [re.sub(r"\s*\n\s*", " ", name) for name in cells], length


def _told_apart(names: list[str], choices: list[list[list[str]]], numeric: Bools) -> list[str]:
    """Where numbers have missing or repeated names, join as many header rows as mend that."""
    named = numeric & (np.cumsum([bool(name) for name in names]) > 0)  # an index has no name
    for tiers in choices:
        tiers = [tier for tier in tiers if re.search(r"\w", "".join(tier))]  # not a rule of dashes
        for joined in (names, *(joined_names(tiers[: n + 1]) for n in range(1, len(tiers)))):
            if are_distinct(list(compress(joined, named))):
                return [joined[j] if named[j] else name for j, name in enumerate(names)]
    return names


def _check_lengths(
    grid: Grid, census: Census, layout: Layout, length: int, options: Options
) -> None:
    """A row with a cell too many or too few would put its numbers under the wrong names."""
    named = max((j for j, name in enumerate(layout.typed, 1) if name), default=0)
    lengths, reach = grid.lengths, census.reach
    needed = min(length, int(np.flatnonzero(census.numeric)[-1]) + 1)  # a last remark is optional
    if grid.format.separator == " " or lengths[layout.rows].max() < named:
        needed = length
    long: Bools = (reach > length) | ((lengths > census.length) & (reach > named))
    ragged = np.flatnonzero((layout.parts == Part.DATA) & (long | (lengths < needed)))
    if not len(ragged):
        return
    row = int(ragged[0])
    message = Message(
        "Line {line} has the wrong number of cells: {found}, where the table has {expected}. "
        "Check the separator and the header row.",
        line=grid.lines[row],
        found=lengths[row],
        expected=length,
    )
    skip = Message("Leave out such rows ({count:,})", count=len(ragged))
    fix = Fix(skip, options.with_lines(grid.lines[ragged], used=False))
    raise TableError(message, *[fix] * (len(ragged) < len(layout.rows)), row=row)


SKIPPED = {
    Part.TITLE: (Message("titles"), Level.ROUTINE),
    Part.UNITS: (Message("units"), Level.ROUTINE),
    Part.REPEAT: (Message("repeats of the header"), Level.ROUTINE),
    Part.STRUCK: (Message("rows that you struck out"), Level.ROUTINE),
    Part.NOTE: (Message("comments or notes"), Level.LEFT_OUT),
    Part.TOTAL: (Message("totals, averages or full marks"), Level.DOUBT),
    Part.HIDDEN: (Message("rows that are hidden or filtered out"), Level.DOUBT),
}


def layout_notes(grid: Grid, layout: Layout, options: Options) -> Iterator[Note]:
    header, guess = layout.header, Level.DOUBT if options.header is None else Level.ROUTINE
    if header is None:
        said = Message("The first row is data, so the columns were named V1, V2 and so on.")
        yield Note(
            said, guess, *(header_fix(options, it) for it in grid.lines[layout.rows[:1]].tolist())
        )
    elif 2 * (grid.kinds[header] == Kind.NUMBER).sum() > grid.width:
        said = Message(
            "Line {line} holds numbers, but was taken as the header.", line=grid.lines[header]
        )
        yield Note(said, guess, header_fix(options, 0))
    if any(typed and typed != name for typed, name in zip(layout.typed, layout.names, strict=True)):
        yield Note(Message("Columns with the same name were numbered."))
    for part, (what, level) in SKIPPED.items():
        if len(rows := np.flatnonzero(layout.parts == part)):
            lines = grid.lines[rows]
            fix = Fix(Message("Use as data"), options.with_lines(lines, used=True))
            if part == Part.UNITS and not mostly_units(grid, rows[-1]) and all(grid.row(rows[-1])):
                what, level, fix = Message("more names"), guess, header_fix(options, int(lines[-1]))
            said = Message("Skipped as {what}: {lines}.", what=what, lines=at_lines(lines))
            yield Note(said, level, fix)
    if len(rows := layout.rows) and (blank := grid.blanks[rows[-1]] - grid.blanks[rows[0]]):
        yield Note(Message("Blank rows skipped: {count:,}.", count=int(blank)))
