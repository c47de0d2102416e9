"""Finding the row of names, from a count of what each row holds."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass, replace
from itertools import compress, pairwise

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.messages import InputError, Message
from core.tables.cell_grid import Grid
from core.tables.cells import UNIT, Kind, shape_of
from core.tables.options import Fix, Options

SEARCHED = 100  # rows above the data that may be the header
UNIT_LIKE = re.compile(rf"[(\[（].*[)\]）]|:?-+:?|units?:?|単位|{UNIT.pattern}")
CODE = re.compile(r"[#A-Za-z_]{1,3}\d{3}\S*")  # such as A1101
YEAR_LABEL = re.compile(r"(?i)year|jahr|.*(年[度次]?|時点)")


@dataclass(frozen=True, eq=False)
class Census:
    numeric: Bools  # per column: it holds mostly numbers
    filled: Ints  # per row: cells that are not empty
    numbers: Ints  # per row: numbers in the numeric columns
    words: Ints  # per row: text in the numeric columns
    first: Ints  # per row: its first filled column
    reach: Ints  # per row: one past its last filled column
    lead: NDArray[np.uint8]  # per row: the kind of its first filled cell
    usual: int  # filled cells in a usual row of data
    length: int  # all cells in a usual row of data
    start: int  # the first row that looks like data


def take_census(grid: Grid) -> Census:
    kinds = grid.kinds
    is_filled = kinds != Kind.EMPTY
    is_number = (kinds == Kind.NUMBER) | (kinds == Kind.INFINITE)
    is_text = kinds >= Kind.DATE
    filled, first = is_filled.sum(axis=1), is_filled.argmax(axis=1)
    lead = kinds[np.arange(grid.height), first]

    # The rows with numbers say what a row of data is like. Comments have a say only if alone.
    has_number = is_number.any(axis=1)
    voters = next(
        rows
        for rows in (has_number & (lead != Kind.COMMENT), has_number, np.ones_like(has_number))
        if rows.any()
    )
    voters &= 2 * filled > np.quantile(filled[voters], 0.75, method="higher") - 0.5
    in_column = is_number[voters].sum(axis=0)
    numeric = (3 * in_column > in_column.max()) & (in_column >= is_text[voters].sum(axis=0))
    numbers, words = (is_number & numeric).sum(axis=1), (is_text & numeric).sum(axis=1)
    usual = int(np.quantile(filled[voters], 0.5, method="higher"))
    lengths = np.bincount(grid.lengths[voters])
    whole = voters & (filled >= usual) & ((numbers > words) | ~numeric.any())
    start = int(np.argmax(whole if whole.any() else voters))
    with_gaps = (numbers > 0) & (words == 0) & (lead != Kind.COMMENT) & (2 * filled >= usual)
    start = int(np.flatnonzero(~with_gaps[:start]).max(initial=-1)) + 1
    return Census(
        numeric,
        filled,
        numbers,
        words,
        first,
        reach=grid.width - is_filled[:, ::-1].argmax(axis=1),
        lead=lead,
        usual=usual,
        length=int(len(lengths) - 1 - lengths[::-1].argmax()),
        start=start,
    )


def find_header(grid: Grid, census: Census, options: Options) -> int | None:
    if options.header == 0:
        return None
    if options.header is not None:
        if options.header not in grid.lines:
            raise InputError("Line {line} holds no column names.", line=options.header)
        return int(np.searchsorted(grid.lines, options.header))
    if not census.numeric.any():
        return census.start

    spaced = grid.format.separator == " "

    def merit(row: int) -> tuple[bool | int, ...]:
        names = {cell for cell in grid.row(row) if cell not in ("", "#")}
        # Between spaces, a title has as many cells as words, so only the right count will do.
        fits = census.length - 1 <= len(names) <= census.length
        is_plain = not mostly_units(grid, row), bool(census.lead[row] != Kind.COMMENT)
        if spaced:
            return fits, *is_plain, row
        # Of two full rows the lower describes the upper; of two with gaps the upper groups.
        place = -row if len(names) >= census.usual else row
        return len(names) >= census.usual - 1, *is_plain, len(names), not census.numbers[row], place

    wordy = np.flatnonzero((census.words >= np.maximum(1, census.numbers))[: census.start])
    rows: list[int] = [
        row
        for row in wordy[-SEARCHED:].tolist()
        if _is_broad(census, row)
        and (census.lead[row] != Kind.COMMENT or _is_commented_header(grid, census, row))
    ]
    best = max(rows, key=merit, default=None)
    if best is None or census.filled[best] < census.usual - 1:
        top = [census.start - 1, census.start] if census.start else [0]
        return next((row for row in top if _is_series(grid, census, row)), best)
    return best


def header_fix(options: Options, line: int) -> Fix:
    label = Message("Use line {line} as the header", line=line) if line else Message("No header")
    return Fix(label, replace(options, header=line))


def _is_broad(census: Census, row: int) -> bool:
    """Wider than a title. A lone name will do above a lone column of numbers."""
    alone = census.numeric.sum() == 1
    return bool(2 * census.filled[row] >= census.usual and (census.filled[row] > 1 or alone))


def _is_commented_header(grid: Grid, census: Census, row: int) -> bool:
    """numpy writes the header as a comment, with one name for each column."""
    hash_is_a_cell = grid.format.separator == " " and len(grid.row(row)[0].strip("#%/")) == 0
    fits = census.length in (grid.lengths[row], grid.lengths[row] - hash_is_a_cell)
    return bool(fits and not census.numbers[row])


def _is_series(grid: Grid, census: Census, row: int) -> bool:
    """Names that are numbers, in order and unlike those below: years, wavelengths or 0, 1, 2."""
    numbered = census.numeric & (grid.kinds[row] == Kind.NUMBER)
    names, below = grid.values[row, numbered], grid.values[row + 1 : row + SEARCHED, numbered]
    if len(names) < 2 or not len(below) or not _is_broad(census, row):
        return False
    with np.errstate(all="ignore"):
        steps, low, high = np.diff(names), np.fmin.reduce(below), np.fmax.reduce(below)
        if not ((steps > 0).all() or (steps < 0).all()):
            return is_subheading(grid, census, row)
        if _are_years(names).all():
            return not _are_years(below[0]).all()
        if np.allclose(steps, steps[0], atol=0) and not np.allclose(np.diff(below[0]), steps):
            has_names = census.words[row] > 0 or census.first[row] > census.first[row + 1]
            if len(names) >= 5 or (steps[0] == 1 and names[0] in (0, int(has_names))):
                return bool(len(names) >= 3 or has_names)
        far = np.maximum(low - names, names - high) > 3 * (high - low)
        return bool(min(below.shape) >= 3 and far.all() and not (names % 1).any())


def _are_years(values: Floats) -> Bools:
    return np.asarray((values >= 1800) & (values <= 2100) & (values == values.round()))


def is_subheading(grid: Grid, census: Census, row: int) -> bool:
    """Numbers that say more about the names above: each column's year, or (1), (2), (3)."""
    numbered = census.numeric & (grid.kinds[row] == Kind.NUMBER)
    if not 0 < row < grid.height - 1 or numbered.sum() < 2:
        return False
    cells = grid.row(row)
    values, below = grid.values[row, numbered], grid.values[row + 1 : row + SEARCHED, numbered]
    if (values == -np.arange(1, len(values) + 1)).all():  # brackets read as a minus sign
        return cells[numbered.argmax()].startswith(("(", "（")) and not (below < 0).any()
    if not _are_years(values).all() or 2 * _are_years(below).sum() >= np.isfinite(below).sum():
        return False
    # Data may look like years by chance, so the labels or the names must speak for it too.
    labels, above = cells[: numbered.argmax()], list(compress(grid.row(row - 1), numbered))
    has_labels = grid.kinds[row + 1 : row + SEARCHED, : len(labels)].any(axis=1).mean() > 0.5
    unlabelled = has_labels and all(YEAR_LABEL.fullmatch(label) for label in labels if label)
    return bool(unlabelled or (census.words[row - 1] and not are_distinct(above)))


def are_distinct(names: list[str]) -> bool:
    return len(set(names) - {""}) == len(names)


def joined_names(tiers: list[list[str]]) -> list[str]:
    """A name per column from the rows of a header. A group's name spans the gaps to its right."""
    columns = [list(words) for words in zip(*tiers, strict=True)]
    for left, words in pairwise(columns):
        if any(words):
            gaps = next(tier for tier, word in enumerate(words) if word)
            words[:gaps] = left[:gaps]
    return [" ".join(dict.fromkeys(filter(None, words))) for words in columns]


def mostly_units(grid: Grid, row: int) -> bool:
    cells = [shape_of(cell.lower()).decode() for cell in grid.row(row) if cell]
    return 2 * sum(UNIT_LIKE.fullmatch(cell) is not None for cell in cells) >= len(cells)


def is_units_row(grid: Grid, census: Census, row: int) -> bool:
    """For a row between the header and the data. A lone word, or words by numbers, are slips."""
    if census.numbers[row] >= max(1, census.words[row]):
        return False
    has_data = ((grid.kinds[row] == Kind.NUMBER) & (grid.values[row] != 1)).any()  # 1 is a unit
    return bool(census.words[row] > 1 and not has_data) or mostly_units(grid, row)


def column_names(typed: list[str]) -> tuple[str, ...]:
    """A different name for each column."""
    names = [unicodedata.normalize("NFC", name) or f"V{j}" for j, name in enumerate(typed, 1)]
    taken, seen = set(names), Counter[str]()
    for column in sorted(range(len(names)), key=lambda j: not typed[j]):  # typed names go first
        name = names[column]
        seen[name] += 1
        if seen[name] > 1:
            while f"{name} ({seen[name]})" in taken:
                seen[name] += 1
            names[column] = f"{name} ({seen[name]})"
    return tuple(names)
