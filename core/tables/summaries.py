"""Rows that sum up the others: totals, averages and full marks. A label or arithmetic tells."""

from collections.abc import Sequence

import numpy as np

from core.arrays import Bools, Floats, Ints
from core.tables.cell_grid import Grid
from core.tables.cells import Kind
from core.tables.header import Census
from core.work import Progress, Work

FOOT = 6  # rows at the end of a table that may be summaries without saying so
ALSO_VALUES = {"total", "全国"}  # as of an eclipse, or of a sales area
ALSO_NAMES = {"Max", "Min", "SD"}


def labelled_summaries(grid: Grid, census: Census, rows: Ints) -> Ints:
    """A word such as "average" may be a plain value, so it counts only at the ends of the table."""
    rows = rows[census.numbers[rows] > 0]
    found = np.zeros(len(rows), bool)
    for column in np.flatnonzero((grid.kinds >= Kind.TOTAL).any(axis=0)):
        kinds, leads = grid.kinds[rows, column], census.first[rows] == column
        says = (kinds == Kind.TOTAL) | ((kinds == Kind.STATISTIC) & leads)
        labels = [grid.row(row)[column] for row in rows[says][:20]]
        recurs = {label.casefold() for label in labels if labels.count(label) > 1}
        at_ends = np.minimum.accumulate(says) | np.minimum.accumulate(says[::-1])[::-1]
        if census.numeric[column]:
            found |= says & leads
        elif not recurs and not (len(labels) == 1 and labels[0] in ALSO_NAMES):
            found |= at_ends & ((kinds == Kind.TOTAL) | (says == at_ends).all())
        if not recurs & ALSO_VALUES:
            found |= (kinds == Kind.TOTAL) & leads
    return rows[:0] if found.all() else rows[found]


def computed_summaries(grid: Grid, columns: Sequence[Floats], rows: Ints) -> Work[Ints]:
    """Subtotals, and a row at either end that is the sum or mean of the rest, with all below it."""
    found = np.zeros(len(rows), bool)
    values = np.column_stack([column[rows] for column in columns[-30:]])
    kinds = grid.kinds[rows]
    for says in (kinds[:, j] == Kind.TOTAL for j in np.flatnonzero((kinds == Kind.TOTAL).any(0))):
        found |= says & any(_are_subtotals(np.nan_to_num(column), says) for column in values.T)
        yield Progress(0)
    # A row with no label, where the others have one, needs less proof.
    is_empty = kinds[:, (kinds[len(rows) // 2] >= Kind.WORD).argmax()] == Kind.EMPTY
    is_bare = is_empty & (is_empty[1:-FOOT].sum() == 0) & (2 * is_empty.sum() < len(rows))
    found[0] |= _sums_up(values[0], values[1:], is_bare[0])
    for row in range(max(len(rows) - FOOT, 3 * len(rows) // 4), len(rows)):
        found[row:] |= _sums_up(values[row], values[int(found[0]) : row], is_bare[row])
        yield Progress(0)
    yield rows[:0] if found.all() else rows[found]


def _are_subtotals(values: Floats, labelled: Bools) -> bool:
    """Whether most labelled values sum the run of rows above them, or below, but for rounding."""
    run = np.cumsum(labelled)  # the first run is above the first label
    plain = np.where(labelled, 0, values)
    sums, terms = np.bincount(run, plain), np.bincount(run, plain != 0)
    return any(
        np.mean(np.isclose(sums[side], values[labelled], rtol=1e-3) & (terms[side] > 1)) > 0.5
        for side in (slice(-1), slice(1, None))
    )


def _sums_up(row: Floats, others: Floats, is_bare: bool) -> bool:
    """Whether `row` agrees with the sums, counts or means of `others` too closely for chance."""
    sample = others[:: 1 + len(others) // 1_000]
    known = ~np.isnan(row) & ((np.nan_to_num(sample) != 0).sum(axis=0) > 2)
    if not known.any():
        return False
    low, high = np.fmin.reduce(sample), np.fmax.reduce(sample)
    sums, counts = others.sum(axis=0), np.full(len(row), len(others))
    if np.isnan(sums).any():
        sums, counts = np.nansum(others, axis=0), (~np.isnan(others)).sum(axis=0)
    row, low, high, sums, counts = (it[known] for it in (row, low, high, sums, counts))
    summed = np.count_nonzero((row != 0) & np.isclose(row, sums, rtol=1e-4, atol=0))
    if summed >= max(2 if len(others) > 3 else 3, len(row) / 2):
        return True
    if (
        len(row) > 1
        and len(others) > 10
        and (row == counts).all()
        and ((row < low) | (row > high)).any()
    ):
        return True
    decimals = sum(np.round(row, places) != row for places in range(6))
    rounding = 0.51 * 10.0**-decimals
    chance = np.prod(6 * rounding / np.maximum(high - low, 6 * rounding))
    if (abs(row - sums / counts) <= rounding).all():
        return bool(chance < (0.2 if is_bare else 1e-4 * (len(row) > 1)))
    return bool(
        is_bare and len(row) > 1 and (row >= high).all() and not (row % 5).any()
    )  # full marks
