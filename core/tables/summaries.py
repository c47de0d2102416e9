"""Rows that sum up the others: totals, averages and full marks. A label or arithmetic tells."""

from enum import Enum, auto

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.tables.cell_grid import Grid
from core.tables.cells import Kind
from core.tables.header import Census
from core.work import Progress, Work

HEAD, FOOT = 2, 8  # rows at the two ends of a table that are compared with the rest
SAMPLE = 1_000  # rows that show a column's range
ALSO_VALUES = {"total", "全国"}  # as of an eclipse, or of a sales area
ALSO_NAMES = {"max", "min", "sd"}


class Verdict(Enum):
    DATA = auto()
    SUSPECT = auto()  # kept, since an example could have these numbers too
    FULL_MARKS = auto()  # near the foot, this may be a pupil named Max, with others below
    SUMMARY = auto()  # which ends the data, so the rows beyond it go too


def labelled_summaries(grid: Grid, census: Census, rows: Ints) -> Ints:
    """A word such as "average" may be a plain value, so it counts only at the ends of the table."""
    rows = rows[census.numbers[rows] > 0]
    found = np.zeros(len(rows), bool)
    for column in np.flatnonzero((grid.kinds >= Kind.TOTAL).any(axis=0)):
        kinds, leads = grid.kinds[rows, column], census.first[rows] == column
        says = (kinds == Kind.TOTAL) | ((kinds == Kind.STATISTIC) & leads)
        labels = {at: grid.row(rows[at])[column].casefold() for at in np.flatnonzero(says)[:20]}
        recurring = {it for it in labels.values() if list(labels.values()).count(it) > 1}
        if census.numeric[column]:
            found |= says & leads
        elif not recurring:
            at_ends = np.minimum.accumulate(says) | np.minimum.accumulate(says[::-1])[::-1]
            at_ends[[at for at, label in labels.items() if label in ALSO_NAMES]] = False
            found |= at_ends
        if not recurring & ALSO_VALUES:
            found |= (kinds == Kind.TOTAL) & leads
    return rows[:0] if found.all() else rows[found]


def computed_summaries(
    values: Floats, kinds: NDArray[np.uint8], is_labelled: Bools
) -> Work[tuple[Bools, Bools]]:
    """Which rows are summaries, and which are suspects. Those in `is_labelled` are known."""
    found, is_suspect, rest = is_labelled.copy(), np.zeros_like(is_labelled), ~is_labelled
    for column in kinds[rest].T[(kinds >= Kind.TOTAL).any(axis=0)]:
        says = column >= Kind.TOTAL
        found[rest] |= says & (says.any() and _are_subtotals(values[rest], column))
        yield Progress(0)

    count = len(values)
    head, foot = min(HEAD, count // 4), max(count - FOOT, count // 2, min(4, count - 1))
    # A row needs less proof if it is labelled "mean" or not at all, unlike those in the middle.
    is_text = kinds[head] >= Kind.WORD
    labels = kinds[:, is_text.argmax()]
    is_hinted = np.isin(labels, (Kind.EMPTY, Kind.TOTAL, Kind.STATISTIC))
    is_hinted &= ~np.isin(labels, labels[head:foot][rest[head:foot]])
    is_given = ~np.isnan(values)
    sums, counts = values.sum(axis=0, where=is_given), is_given.sum(axis=0)
    for row in (*range(foot, count), *range(head)):
        outer = np.arange(count) <= row if row < head else np.arange(count) >= row
        apart = outer | found
        others = np.flatnonzero(~apart)
        verdict = _judge(
            values[row],
            values[others[:: 1 + len(others) // SAMPLE]],
            sums - np.nansum(values[apart], axis=0),
            counts - is_given[apart].sum(axis=0),
            is_hinted[row],
        )
        if verdict == Verdict.SUMMARY or (verdict == Verdict.FULL_MARKS and row < head):
            found |= outer
        found[row] |= verdict == Verdict.FULL_MARKS
        is_suspect[row] = verdict == Verdict.SUSPECT or (is_hinted[row] and is_text.any())
        yield Progress(0)
    found &= not found.all()
    yield found, is_suspect & ~found


def _are_subtotals(values: Floats, labels: NDArray[np.uint8]) -> bool:
    """Whether most labelled rows sum or average the run of rows above them, or those below."""
    labelled = labels >= Kind.TOTAL
    run = np.cumsum(labelled)  # the first run is above the first label
    plain, stated = np.where(labelled[:, None], np.nan, values), values[labelled]
    sums, terms, counts = (
        np.column_stack([np.bincount(run, column) for column in it.T])
        for it in (np.nan_to_num(plain), np.nan_to_num(plain) != 0, ~np.isnan(plain))
    )
    for side in (slice(-1), slice(1, None)):
        is_sum = np.isclose(sums[side], stated, rtol=1e-3) & (terms[side] > 1)
        is_sum &= (labels[labelled] == Kind.TOTAL)[:, None]
        means = sums[side] / np.maximum(1, counts[side])
        is_mean = (abs(means - stated) <= _rounding(stated)) & (terms[side] > 2)
        if is_sum.mean(axis=0).max() > 0.5 or (is_mean.mean() > 0.9 and (stated % 1 > 0).any()):
            return True
    return False


def _rounding(values: Floats) -> Floats:
    """How far each may be from the number that it was rounded from."""
    return np.asarray(0.51 * 10.0 ** -sum(np.round(values, n) != values for n in range(6)))


def _judge(row: Floats, sample: Floats, sums: Floats, counts: Ints, is_hinted: bool) -> Verdict:
    """Whether `row` agrees too closely for chance with a statistic of the other rows."""
    known = ~np.isnan(row) & ((np.nan_to_num(sample) != 0).sum(axis=0) > 2)
    if known.sum() < (1 if is_hinted else 2):
        return Verdict.DATA
    row, sample, sums, counts = row[known], sample[:, known], sums[known], counts[known]
    low, high = np.fmin.reduce(sample), np.fmax.reduce(sample)
    summed = np.count_nonzero((row != 0) & np.isclose(row, sums, rtol=1e-4, atol=0))
    is_total = summed >= max(2 if len(sample) > 3 else 3, len(row) / 2)
    is_count = len(sample) > 10 and (row == counts).all() and ((row < low) | (row > high)).any()
    if is_total or is_count:
        return Verdict.SUMMARY

    # How often would an example come this close to given numbers, in every column?
    rounding = _rounding(row)
    by_range = 6 * rounding / np.maximum(high - low, 6 * rounding)
    chance = np.prod(np.maximum(by_range, (sample == row).mean(axis=0)))
    moments = [sums / counts, *(np.nanstd(sample, axis=0, ddof=ddof) for ddof in (0, 1))]
    is_moment = (abs(row - moments) <= rounding).all(axis=1).any()
    is_rank = (abs(row - [low, np.nanmedian(sample, axis=0), high]) <= rounding).all(axis=1).any()
    is_full_marks = len(row) > 1 and (row >= high).all() and not (row % 5).any()
    has_twin = (sample == row).all(axis=1).any()  # an example has the very same numbers
    if is_hinted and (is_moment or (is_rank and not has_twin)) and chance < 0.2:
        return Verdict.SUMMARY
    if is_hinted and is_full_marks:
        return Verdict.FULL_MARKS
    has_fraction = row % 1 > 0
    is_finer = (has_fraction & ~(sample % 1 > 0).any(axis=0)).any()  # 68.6 among whole marks
    if is_moment and has_fraction.any() and chance < (0.01 if is_finer else 1e-4):
        return Verdict.SUMMARY
    if len(sample) <= 10 or has_twin:
        return Verdict.DATA
    is_oddly_round = is_full_marks and np.prod((sample % 5 == 0).mean(axis=0)) < 0.05
    is_close = (is_moment or is_rank) and chance < 1e-3
    return Verdict.SUSPECT if is_close or (is_oddly_round and (row > high).any()) else Verdict.DATA
