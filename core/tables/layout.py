"""Which row holds the names, which rows are data, and what the others are."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from enum import IntEnum
from itertools import compress

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Ints
from core.messages import InputError, Message
from core.tables.cells import Kind
from core.tables.grid import Grid
from core.tables.header import (
    Census,
    are_distinct,
    column_names,
    find_header,
    is_subheading,
    is_units_row,
    joined_names,
    take_census,
)
from core.tables.options import Fix, Options, TableError
from core.tables.wording import at_lines
from core.work import Progress, Work


class Part(IntEnum):
    DATA = 0
    HEADER = 1
    TITLE = 2
    UNITS = 3
    NOTE = 4
    TOTAL = 5
    REPEAT = 6  # the header again
    BLANK = 7
    RAGGED = 8
    INCOMPLETE = 9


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
    if options.skip_totals:
        _mark_totals(grid, census, parts)
    parts[:first] = Part.TITLE
    if header is not None:
        parts[header] = Part.HEADER
        _mark_units(grid, census, first, parts)
        _mark_repeats(grid, header, parts)
    parts[census.filled == 0] = Part.BLANK
    rows = np.flatnonzero(parts == Part.DATA)
    yield Progress(0.8)

    typed, length = _header_cells(grid, census, header, parts)
    layout = Layout(parts, header, column_names(typed), tuple(typed))
    yield layout
    if not len(rows):
        raise InputError("The file has no data rows.")
    if grid.format.separator and census.numeric.any():
        yield _without_ragged(grid, census, layout, length, options)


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
    last = np.flatnonzero(~wordy & (parts == Part.DATA) & (census.filled > 0))
    if len(last):
        parts[last[-1] + 1 :] = Part.NOTE


def _mark_totals(grid: Grid, census: Census, parts: NDArray[np.uint8]) -> None:
    def labels_of(rows: Ints) -> Counter[str]:
        return Counter(grid.row(row)[census.first[row]] for row in rows.tolist())

    totals = (census.lead == Kind.TOTAL) & (census.numbers > 0)
    # "Total" may be a value, as of an eclipse. Where it recurs, `subtotal_rows` checks the sums.
    labels = labels_of(np.flatnonzero(totals)[:20])
    recurs = any(count > 1 and it.casefold() in ("total", "全国") for it, count in labels.items())
    if not recurs and 2 * totals.sum() <= (census.numbers > 0).sum():
        parts[totals] = Part.TOTAL
    statistics = (census.lead == Kind.STATISTIC) & (census.numbers > 0)
    parts[statistics & census.numeric[census.first]] = Part.TOTAL
    # Among labels, "average" ends the table only if it is not also a value further up.
    plain = np.flatnonzero(~statistics & (parts == Part.DATA) & (census.numbers > 0))
    if len(plain) and not statistics[: plain[-1]].any():
        labels = labels_of(foot := np.flatnonzero(statistics)[:20])
        is_a_name = len(foot) == 1 and labels.keys() & {"Max", "Min", "SD"}
        if max(labels.values(), default=0) == 1 and not is_a_name:
            parts[foot] = Part.TOTAL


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
    tiers = [header, *np.flatnonzero(parts == Part.UNITS).tolist()]
    # In a header of two rows, a name may stand in the upper row alone.
    if header and census.filled[header - 1] > 1 and census.lead[header - 1] == Kind.WORD:
        above = grid.row(header - 1)
        touching = grid.blanks[header] == grid.blanks[header - 1]
        if touching and grid.lengths[header - 1] == length and not census.numbers[header - 1]:
            cells = [name or upper for name, upper in zip(cells, above, strict=True)]
            tiers.insert(0, header - 1)
    cells = _told_apart(cells, [grid.row(row) for row in tiers], census.numeric)
    return [re.sub(r"\s*\n\s*", " ", name) for name in cells], length


def _told_apart(names: list[str], tiers: list[list[str]], numeric: Bools) -> list[str]:
    """Where numbers have missing or repeated names, join as many header rows as mend that."""
    named = numeric & (np.cumsum([bool(name) for name in names]) > 0)  # an index has no name
    tiers = [tier for tier in tiers if re.search(r"\w", "".join(tier))]  # not a rule of dashes
    for joined in (names, *(joined_names(tiers[: n + 1]) for n in range(1, len(tiers)))):
        if are_distinct(list(compress(joined, named))):
            return [joined[j] if named[j] else name for j, name in enumerate(names)]
    return names


def _without_ragged(
    grid: Grid, census: Census, layout: Layout, length: int, options: Options
) -> Layout:
    """A row with a cell too many or too few would put its numbers under the wrong names."""
    named = max((j for j, name in enumerate(layout.typed, 1) if name), default=0)
    lengths, reach = grid.lengths, census.reach
    needed = min(length, int(np.flatnonzero(census.numeric)[-1]) + 1)  # a last remark is optional
    if grid.format.separator == " " or lengths[layout.rows].max() < named:
        needed = length
    long: Bools = (reach > length) | ((lengths > census.length) & (reach > named))
    ragged = np.flatnonzero((layout.parts == Part.DATA) & (long | (lengths < needed)))
    if not len(ragged):
        return layout
    some_remain = len(ragged) < len(layout.rows)
    if options.skip_ragged and some_remain:
        return layout.marking(ragged, Part.RAGGED)
    row = int(ragged[0])
    message = Message(
        "Line {line} has the wrong number of cells: {found}, where the table has {expected}. "
        "Check the separator and the header row.",
        line=grid.lines[row],
        found=lengths[row],
        expected=length,
    )
    skip = Message("Leave out such rows ({count:,})", count=len(ragged))
    fixes = [Fix(skip, replace(options, skip_ragged=True))] if some_remain else []
    raise TableError(message, *fixes, row=row)


def layout_notes(grid: Grid, layout: Layout) -> list[Message]:
    notes = []
    if layout.header is None:
        notes.append(Message("The first row is data, so the columns were named V1, V2 and so on."))
    elif any(t and t != name for t, name in zip(layout.typed, layout.names, strict=True)):
        notes.append(Message("Columns with the same name were numbered."))
    if (
        layout.header is not None
        and 2 * (grid.kinds[layout.header] == Kind.NUMBER).sum() > grid.width
    ):
        notes.append(
            Message(
                "Line {line} holds numbers, but was taken as the header. Check it is not data.",
                line=grid.lines[layout.header],
            )
        )
    for part, what in (
        (Part.TITLE, Message("titles")),
        (Part.UNITS, Message("units")),
        (Part.NOTE, Message("comments or notes")),
        (Part.TOTAL, Message("totals")),
        (Part.REPEAT, Message("repeats of the header")),
        (Part.RAGGED, Message("rows of the wrong length")),
    ):
        if len(lines := grid.lines[layout.parts == part]):
            notes.append(Message("Skipped as {what}: {lines}.", what=what, lines=at_lines(lines)))
    if len(rows := layout.rows):
        blank = grid.blanks[rows[-1]] - grid.blanks[rows[0]]
        blank += (layout.parts[rows[0] : rows[-1]] == Part.BLANK).sum()
        if blank:
            notes.append(Message("Blank rows skipped: {count:,}.", count=int(blank)))
    return notes
