"""Reading a table from start to end, with an account of what was understood."""

import warnings
from collections.abc import Iterator
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path
from stat import S_ISREG

import numpy as np

from core.arrays import Ints
from core.data.dataset import Dataset
from core.messages import InputError, Message
from core.tables.cell_grid import Grid, read_grid
from core.tables.columns import MARGIN, PROSE, Column, Guess, about_columns, read_columns
from core.tables.features import build_dataset
from core.tables.gaps import incomplete_rows
from core.tables.layout import Layout, Part, find_layout, layout_notes
from core.tables.numbers import check_numbers
from core.tables.options import Fix, Level, Note, Options, Role, TableWarning
from core.tables.sheet import Format, Sheet, check_bytes
from core.tables.summaries import computed_summaries
from core.tables.text import text_sheet
from core.tables.wording import at_lines, listed, short
from core.tables.workbook import is_workbook, workbook_sheet
from core.work import Progress, Work, finish, relay

Origin = Path | str | Sheet  # a file, pasted cells, or rows that are already cut into cells


@dataclass(frozen=True, eq=False)
class Reading:
    """As much as could be understood. It has either a `dataset` or a `problem`."""

    options: Options
    format: Format | None = None
    grid: Grid | None = None
    layout: Layout | None = None
    columns: tuple[Column, ...] = ()
    target: int | None = None
    is_target_guessed: bool = False  # neither chosen nor the table's last column
    notes: tuple[Note, ...] = ()  # what was skipped, changed or guessed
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
    Raises `InputError`, a `ValueError`, that names the cause and the place. Gives a
    `TableWarning` for whatever was left out or is in doubt.
    """
    options = Options(code_page, sheet, separator, decimal, header, target)
    reading = finish(read(Path(path), options))
    if reading.dataset is None:
        raise reading.problem or AssertionError()
    for note in reading.notes:
        if note.level >= Level.LEFT_OUT:
            warnings.warn(str(note), TableWarning, stacklevel=2)
    return reading.dataset


def read(origin: Origin, options: Options, earlier: Reading | None = None) -> Work[Reading]:
    """Read a table. An `earlier` reading of it may save time."""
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
        notes = (
            *_format_notes(reading.grid.format),
            *layout_notes(reading.grid, reading.layout, options),
        )
        reading = replace(reading, notes=(*notes, *reading.notes))
    yield reading


def _check_options(options: Options) -> None:
    if options.decimal not in (None, ".", ","):
        raise InputError("The decimal mark must be a point or a comma.")
    if options.separator and (len(options.separator) > 1 or options.separator in '"\r\n'):
        raise InputError("The separator must be one character, and no quotation mark or line end.")


def _stages(origin: Origin, reading: Reading, earlier: Reading | None) -> Work[Reading]:
    """Yields the reading after each stage, so that an error leaves what came before it."""
    options = reading.options
    if earlier and earlier.grid and _same_cells(earlier.options, options):
        grid = earlier.grid
    elif isinstance(origin, Sheet):
        grid = yield from relay(read_grid(origin), 0, 0.8)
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


def _interpret(grid: Grid, layout: Layout, reading: Reading) -> Work[Reading]:
    options = reading.options
    target = _named_target(layout, options)
    columns = yield from relay(read_columns(grid, layout, options, target), 0.8, 0.9)
    totals, suspicions = yield from relay(_summaries(grid, layout, columns, options), 0.9, 0.9)
    if len(totals):
        layout = layout.marking(totals, Part.TOTAL)
        columns = yield from relay(read_columns(grid, layout, options, target), 0.9, 0.9)
    yield (reading := replace(reading, layout=layout, columns=columns))

    doubts: list[Note] = []
    if target is None:
        target, doubts = _default_target(columns, options)
    used = (Role.NUMBER, Role.CATEGORY, Role.WORDS)
    if sum(column.role in used for column in columns) == 1:  # free text is all there is to go by
        columns = tuple(
            replace(c, guess=Guess(Role.WORDS)) if c.guess == PROSE else c for c in columns
        )
    notes = (*doubts, *suspicions, *about_columns(_remarks(columns), options))
    reading = replace(reading, columns=columns, target=target, is_target_guessed=bool(doubts))
    yield replace(reading, notes=notes)

    rows = layout.rows
    for column in columns:
        if column.problem:
            raise column.problem
        if column.numbers:
            check_numbers(grid, column.index, column.name, column.numbers, rows, options)
        yield Progress(0.9)
    stage = incomplete_rows(grid, rows, columns, columns[target], options)
    incomplete, gaps = yield from relay(stage, 0.9, 0.9)
    layout = layout.marking(incomplete, Part.INCOMPLETE)
    yield (reading := replace(reading, layout=layout, notes=(*notes, *gaps)))
    left_out = int(np.isin(layout.parts, (Part.INCOMPLETE, Part.HIDDEN, Part.STRUCK)).sum())
    left_out += grid.format.left_out
    dataset, more = yield from relay(build_dataset(columns, target, layout.rows, left_out), 0.92, 1)
    yield replace(reading, dataset=dataset, notes=(*reading.notes, *about_columns(more, options)))


def _summaries(
    grid: Grid, layout: Layout, columns: tuple[Column, ...], options: Options
) -> Work[tuple[Ints, list[Note]]]:
    """A summary also covers the rows that are hidden or struck out, so they count here."""
    rows = np.flatnonzero(np.isin(layout.parts, (Part.DATA, Part.TOTAL, Part.HIDDEN, Part.STRUCK)))
    is_data = layout.parts == Part.DATA
    numeric = [(it.numbers.values, it.index) for it in columns if it.numbers][-30:]
    if not numeric:
        yield rows[:0], []
        return
    values = np.column_stack([np.where(is_data, it, grid.values[:, j])[rows] for it, j in numeric])
    stage = computed_summaries(values, grid.kinds[rows], layout.parts[rows] == Part.TOTAL)
    is_total, is_suspect = yield from relay(stage, 0, 0)
    is_open = is_data[rows] & ~np.isin(grid.lines[rows], list(options.lines))
    notes = []
    if len(suspects := rows[is_suspect & is_open]):
        lines = grid.lines[suspects]
        labels = listed([next(filter(None, grid.row(row))) for row in suspects])
        said = Message(
            "Kept, but may be averages or full marks: {lines} ({labels}).",
            lines=at_lines(lines),
            labels=labels,
        )
        fix = Fix(Message("Leave out the rows"), options.with_lines(lines, used=False))
        notes.append(Note(said, Level.DOUBT, fix))
    yield rows[is_total & is_open], notes


def _named_target(layout: Layout, options: Options) -> int | None:
    target, names = options.target, layout.names
    if target is None:
        return None
    if isinstance(target, str) and target in names:
        return names.index(target)
    if isinstance(target, int | np.integer) and -len(names) <= target < len(names):
        return int(target) % len(names)
    raise InputError(
        "There is no column {target}. The columns are {names}.",
        target=short(str(target)),
        names=listed(names),
    )


def _default_target(columns: tuple[Column, ...], options: Options) -> tuple[int, list[Note]]:
    """The last column of numbers. Unless the table ends with it, that is a guess to ask about."""
    numeric = [column for column in columns if column.numbers]
    numeric = [column for column in numeric if column.index not in options.roles] or numeric
    if not numeric:
        raise InputError("No column holds numbers to predict. Check the separator and the header.")
    last = next(column for column in reversed(columns) if column.guess != MARGIN)
    if last is numeric[-1]:
        return last.index, []
    is_outcome = last.role == Role.CATEGORY and last.categories and len(last.categories.levels) <= 3
    fixes = (
        Fix(Message("Predict {name}", name=short(it.name)), replace(options, target=it.index))
        for it in dict.fromkeys([*[last] * bool(is_outcome), numeric[-1], numeric[0]])
    )
    question = Message(
        "Which column is the target? The last one is {last}, and the last of numbers is {name}.",
        last=short(last.name),
        name=short(numeric[-1].name),
    )
    return numeric[-1].index, [Note(question, Level.QUESTION, *fixes)]


def _remarks(columns: tuple[Column, ...]) -> Iterator[tuple[Guess, Column]]:
    for column in columns:
        yield column.guess, column
        for remark in column.numbers.remarks if column.numbers else ():
            yield Guess(column.role, remark), column
        if column.categories and column.categories.respelled:
            others = listed(column.categories.respelled)
            remark = Message("counted {others} with the usual spelling.", others=others)
            yield Guess(column.role, remark), column


def _format_notes(format: Format) -> Iterator[Note]:
    if (count := len(format.sheets)) > 1:
        yield Note(
            Message("Read the sheet {name}, one of {count}.", name=format.sheet, count=count)
        )
    if name := format.code_page:
        yield Note(
            Message(
                "Read with the code page {name}. If names look garbled, choose another.", name=name
            )
        )
