"""Reading a table from start to end, with an account of what was understood."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from stat import S_ISREG

import numpy as np

from core.data.dataset import Dataset
from core.messages import InputError, Message
from core.tables.columns import (
    Column,
    default_target,
    named_target,
    read_columns,
    with_a_feature,
)
from core.tables.features import Remarks, build_dataset
from core.tables.grid import Grid, read_grid
from core.tables.layout import Layout, Part, find_layout, layout_notes
from core.tables.numbers import check_numbers, subtotal_rows, sum_rows
from core.tables.options import Options
from core.tables.sheet import Format, check_bytes
from core.tables.text import text_sheet
from core.tables.wording import about_columns, at_lines, listed
from core.tables.workbook import is_workbook, workbook_sheet
from core.work import Progress, Work, finish, relay


@dataclass(frozen=True, eq=False)
class Reading:
    """As much as could be understood. It has either a `dataset` or a `problem`."""

    options: Options
    format: Format | None = None
    grid: Grid | None = None
    layout: Layout | None = None
    columns: tuple[Column, ...] = ()
    target: int | None = None
    notes: tuple[Message, ...] = ()  # what was skipped or changed
    dataset: Dataset | None = None
    problem: InputError | None = None


def read_table(
    path: str | PathLike[str],
    target: str | int | None = None,
    code_page: str = "cp1252",
    *,
    sheet: str | None = None,
    separator: str | None = None,
    decimal: str | None = None,
    header: int | None = None,
) -> Dataset:
    """The data set in a CSV, TSV, space-separated, xlsx, xls or ods file.

    `target` is a column's name or number, by default the last column of numbers. `code_page` is
    used where the file is not Unicode. `header` is the line with the names, or 0 for none.
    Raises `InputError`, a `ValueError`, that names the cause and the place.
    """
    options = Options(code_page, sheet, separator, decimal, header, target)
    reading = finish(read(Path(path), options))
    if reading.dataset is None:
        raise reading.problem or AssertionError()
    return reading.dataset


def read(origin: Path | str, options: Options, earlier: Reading | None = None) -> Work[Reading]:
    """Read a file, or a `str` of pasted cells. An `earlier` reading of it may save time."""
    reading = Reading(options)
    try:
        _check_options(options)
        for item in _stages(origin, reading, earlier):
            if isinstance(item, Progress):
                yield item
            else:
                reading = item
    except InputError as problem:
        reading = replace(reading, problem=problem)
    if reading.grid and reading.layout:
        notes = (*_format_notes(reading.grid.format), *layout_notes(reading.grid, reading.layout))
        reading = replace(reading, notes=(*notes, *reading.notes))
    yield reading


def _check_options(options: Options) -> None:
    if options.decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    if options.separator and (len(options.separator) > 1 or options.separator in '"\r\n'):
        raise InputError("The separator must be one character, and no quotation mark or line end.")


def _stages(origin: Path | str, reading: Reading, earlier: Reading | None) -> Work[Reading]:
    """Yields the reading after each stage, so that an error leaves what came before it."""
    options = reading.options
    if earlier and earlier.grid and _same_cells(earlier.options, options):
        grid = earlier.grid
    else:
        data = _bytes_of(origin)
        if is_workbook(data):
            sheet = yield from relay(workbook_sheet(data, options), 0, 0.1)
        else:
            sheet = text_sheet(data, options)
        yield replace(reading, format=sheet.format)
        grid = yield from relay(read_grid(sheet), 0.1, 0.8)
        del data, sheet  # the file's bytes would double the memory in use
    yield (reading := replace(reading, format=grid.format, grid=grid))

    for item in find_layout(grid, options):
        if isinstance(item, Layout):
            yield (reading := replace(reading, layout=item))
        yield Progress(0.8)
    assert reading.layout is not None
    yield from _interpret(grid, reading.layout, reading)


def _same_cells(old: Options, new: Options) -> bool:
    return (old.code_page, old.sheet, old.separator) == (new.code_page, new.sheet, new.separator)


def _bytes_of(origin: Path | str) -> bytes:
    if isinstance(origin, str):
        check_bytes(len(origin))
        data = origin.encode("utf-8-sig", errors="replace")
    else:
        try:
            status = origin.stat()
            if not S_ISREG(status.st_mode):
                raise InputError("{name} is not a file.", name=origin.name)
            check_bytes(status.st_size)
            data = origin.read_bytes()
        except FileNotFoundError as error:
            raise InputError("There is no file {path}.", path=origin) from error
        except OSError as error:
            raise InputError(
                "{name} cannot be read: {cause}.", name=origin.name, cause=error.strerror
            ) from error
    if not data:
        raise InputError("The file is empty.")
    return data


def _interpret(grid: Grid, layout: Layout, reading: Reading) -> Iterator[Reading | Progress]:
    options = reading.options
    columns = yield from relay(read_columns(grid, layout, options), 0.8, 0.9)
    target = named_target(layout, options)
    if target is None:
        target = default_target(columns, options)
    if target is None:
        yield replace(reading, columns=columns)
        raise InputError("No column holds numbers to predict. Check the separator and the header.")
    columns = with_a_feature(columns, target)
    if options.skip_totals:
        numeric = [column.numbers.values for column in columns if column.numbers]
        totals = yield from relay(subtotal_rows(grid, numeric, layout.rows), 0.9, 0.9)
        layout = layout.marking(totals, Part.TOTAL)
        totals = yield from relay(sum_rows(numeric, layout.rows), 0.9, 0.9)
        layout = layout.marking(totals, Part.TOTAL)
    remarks = _column_remarks(columns, options)
    notes = tuple(about_columns(remarks))
    yield (reading := replace(reading, layout=layout, columns=columns, target=target, notes=notes))

    layout, gap_notes = yield from _complete_rows(grid, layout, columns, options)
    yield (reading := replace(reading, layout=layout, notes=(*gap_notes, *notes)))
    dataset, more = yield from relay(build_dataset(columns, target, layout.rows), 0.92, 1)
    yield replace(reading, dataset=dataset, notes=(*reading.notes, *about_columns(more)))


def _complete_rows(
    grid: Grid, layout: Layout, columns: tuple[Column, ...], options: Options
) -> Generator[Progress, None, tuple[Layout, list[Message]]]:
    rows = layout.rows
    incomplete, gappy = np.zeros(len(rows), bool), []
    for column in columns:
        if column.problem:
            raise column.problem
        if column.numbers:
            check_numbers(grid, column.index, column.name, column.numbers, rows, options)
        if (gaps := column.gaps(rows)).any():
            incomplete |= gaps
            gappy.append((-int(gaps.sum()), column.index, column.name))
        yield Progress(0.9)
    if not gappy:
        return layout, []
    note = Message(
        "Left out {count:,} of {rows:,} rows for missing values in {columns}: {lines}.",
        count=int(incomplete.sum()),
        rows=len(rows),
        columns=listed([name for *_, name in sorted(gappy)]),
        lines=at_lines(grid.lines[rows[incomplete]]),
    )
    return layout.marking(rows[incomplete], Part.INCOMPLETE), [note]


def _column_remarks(columns: tuple[Column, ...], options: Options) -> Remarks:
    remarks: Remarks = []
    for column in columns:
        said = [column.remark] if column.remark else []
        if column.numbers:
            said += column.numbers.remarks
            if column.index in options.lenient and column.numbers.strays.any():
                said.append(Message("cells that hold no usable number count as missing."))
        if column.categories and column.categories.respelled:
            spellings = listed(column.categories.respelled)
            said.append(Message("counted {others} with the usual spelling.", others=spellings))
        remarks += [(remark, column.name) for remark in said]
    return remarks


def _format_notes(format: Format) -> Iterator[Message]:
    if len(format.sheets) > 1:
        yield Message(
            "Read the sheet {name}, one of {count}.", name=format.sheet, count=len(format.sheets)
        )
    if format.code_page:
        yield Message(
            "Read with the code page {name}. If names look garbled, choose another.",
            name=format.code_page,
        )
