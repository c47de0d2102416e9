"""Missing numbers. Leaving out many rows for them would bias the data, so then the user decides."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from core.arrays import Ints
from core.messages import Message
from core.tables.cell_grid import Grid
from core.tables.cells import Kind
from core.tables.columns import Column
from core.tables.options import Fix, Level, Note, Options, Role
from core.tables.wording import at_lines, listed, short
from core.work import Progress, Work

TOLERATED = 0.1  # the share of the rows that is left out without asking


def incomplete_rows(
    grid: Grid, rows: Ints, columns: Sequence[Column], target: Column, options: Options
) -> Work[tuple[Ints, list[Note]]]:
    """The rows to leave out. `features` fills the gaps in those that stay."""
    notes = []
    if target.numbers:
        unknown = np.isnan(target.numbers.values[rows])
    else:  # beside two other values, a blank or "NA" is no outcome
        has_third = bool(target.categories and len(target.categories.levels) > 2)
        unknown = (grid.kinds[rows, target.index] <= Kind.MISSING) & has_third
    if unknown.any():
        level = Level.DOUBT if unknown.mean() > TOLERATED else Level.LEFT_OUT
        notes.append(Note(_left_out(grid, rows[unknown], len(rows), short(target.name)), level))

    lacking, counts = np.zeros(len(rows), bool), {}
    for column in columns:
        if column.numbers and (gaps := np.isnan(column.numbers.values[rows]) & ~unknown).any():
            lacking |= gaps
            counts[column] = int(gaps.sum())
        if column.numbers and column.numbers.codes:
            codes = listed([f"{code:.10g}" for code in column.numbers.codes])
            said = Message(
                "{name}: {codes} was taken to mean a missing value.",
                name=short(column.name),
                codes=codes,
            )
            literal = replace(options, literal=options.literal | {column.index})
            notes.append(Note(said, Level.DOUBT, Fix(Message("It is a real number"), literal)))
        yield Progress(0)
    gappy = sorted(counts, key=counts.__getitem__, reverse=True)
    names = listed([column.name for column in gappy])
    fill = Fix(Message("Fill with medians"), replace(options, fill=True))
    drop = Fix(Message("Leave out the rows"), replace(options, fill=False))
    without = options.with_role((column.index for column in gappy), Role.UNUSED)
    cut = Fix(Message("Leave out the columns ({count:,})", count=len(gappy)), without)

    brought_back = np.isin(grid.lines[rows], list(options.lines))
    filled = lacking & (brought_back | bool(options.fill))
    if filled.any():
        said = Message(
            "Filled the missing numbers of {count:,} rows with their column's median: {columns}.",
            count=int(filled.sum()),
            columns=names,
        )
        notes.append(Note(said, Level.DOUBT, *[drop] * bool(options.fill), cut))
    if (lost := lacking & ~filled).any():
        said = _left_out(grid, rows[lost], len(rows), names)
        if options.fill is None and lost.sum() > TOLERATED * (~unknown).sum():
            notes.append(Note(said, Level.QUESTION, fill, cut, drop))
        else:
            notes.append(Note(said, Level.DOUBT, fill, cut))
    yield rows[unknown | lost], notes


def _left_out(grid: Grid, rows: Ints, total: int, columns: Message | str) -> Message:
    return Message(
        "Missing values in {columns} leave out {count:,} of {rows:,} rows: {lines}.",
        columns=columns,
        count=len(rows),
        rows=total,
        lines=at_lines(grid.lines[rows]),
    )
