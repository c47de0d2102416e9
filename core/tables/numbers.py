"""A column of cells as numbers. Marks and units are decided for the column, never for a cell."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from core.arrays import Bools, Floats, Ints
from core.messages import Message
from core.tables.cell_grid import Grid
from core.tables.cells import UNSAVED, Kind, Mark, is_currency, unit_in
from core.tables.header import header_fix
from core.tables.options import Fix, Options, Role, TableError
from core.tables.wording import short

LARGEST = 1e100  # the solvers square and sum these
NEEDS_A_LOOK = ~np.isin(list(Mark), (Mark.NONE, Mark.POINT, Mark.STORED, Mark.PADDED))  # by mark
NINES = [10**n - last for n in range(2, 10) for last in (1, 2, 3)]  # surveys also use 98 and 97
CODES = {-9, -9.9, 99.9, -99.9, 999.9, -999.9, 9999.9, *NINES, *(-code for code in NINES)}


@dataclass(frozen=True, eq=False)
class Numbers:
    """One column, over all rows of the grid."""

    values: Floats  # NaN where a cell is missing or stray
    strays: Bools  # data cells that are neither a number nor missing
    unsure: int | None  # a row whose number could be read in two ways
    remarks: tuple[Message, ...]
    codes: tuple[float, ...]  # numbers such as -999 that were taken to mean "missing"


def file_decimal(grid: Grid, rows: Ints) -> str | None:
    """The decimal mark, if the numbers that show one all agree."""
    in_data = np.zeros((grid.height, 1), bool)
    in_data[rows] = True
    point, comma = _shows(grid.marks, grid.values)
    counted = in_data & (grid.kinds == Kind.NUMBER)
    point, comma = (point & counted).any(), (comma & counted).any()
    return None if point == comma else "." if point else ","


def _shows(marks: NDArray[np.uint8], values: Floats) -> tuple[Bools, Bools]:
    """Which cells surely have a decimal point, and which a comma. 0.435 is never 435."""
    small = (values < 1) & (values > -1)
    return (
        (marks == Mark.POINT) | ((marks == Mark.UNSURE_POINT) & small),
        (marks == Mark.COMMA) | ((marks == Mark.UNSURE_COMMA) & small),
    )


def read_numbers(
    grid: Grid, rows: Ints, column: int, options: Options, of_file: str | None
) -> Numbers:
    kinds, marks = grid.kinds[rows, column], grid.marks[rows, column]
    values = grid.values[rows, column]
    good, remarks = _with_one_unit(grid, rows, column, kinds == Kind.NUMBER)
    if (is_duration := kinds == Kind.DURATION).sum() > good.sum():
        good, remarks = (
            is_duration,
            [Message("durations, counted in their last part: 2:05 is 125.")],
        )
    unsure = None
    if options.decimal == "," or NEEDS_A_LOOK[marks].any():
        unsure = _settle_marks(grid, marks, values, good, remarks, options.decimal, of_file)
    good &= np.abs(values) <= LARGEST
    whole, strays = np.full(grid.height, np.nan), np.zeros(grid.height, bool)
    whole[rows[good]] = values[good]
    strays[rows] = ~good & (kinds > Kind.MISSING)
    if column in options.lenient and strays.any():
        remarks.append(Message("cells that hold no usable number count as missing."))
    if codes := () if column in options.literal else _missing_codes(values[good]):
        whole[np.isin(whole, codes)] = np.nan
    return Numbers(
        whole, strays, None if unsure is None else int(rows[unsure]), tuple(remarks), codes
    )


def _settle_marks(
    grid: Grid,
    marks: NDArray[np.uint8],
    values: Floats,
    good: Bools,
    remarks: list[Message],
    chosen: str | None,
    of_file: str | None,
) -> int | None:
    """Amend `values`, `good` and `remarks` for the decimal mark. Returns a cell that is unsure."""
    point, comma = (shown & good for shown in _shows(marks, values))
    open_point = (marks == Mark.UNSURE_POINT) & good & ~point
    open_comma = (marks == Mark.UNSURE_COMMA) & good & ~comma

    own = None if not (point | comma).any() else "." if point.sum() >= comma.sum() else ","
    decimal, unsure = chosen or own or of_file, None
    if decimal is None and (open_point | open_comma).any():
        # Commas between cells speak for the point. So does 1.234, but not beside 640 or a ";".
        decimal, separator = ".", grid.format.separator
        beside_whole = (good & ((marks == Mark.NONE) | (marks == Mark.STORED))).any()
        if separator != "," and (open_comma.any() or beside_whole or separator == ";"):
            unsure = int(np.argmax(open_point | open_comma))
        elif separator != ",":
            remarks.append(Message("the point was read as the decimal mark."))
    grouped = open_point if decimal == "," else open_comma
    values[grouped] = np.round(values[grouped] * 1000)
    good &= ~(point if decimal == "," else comma)

    if decimal == "," and (comma | open_comma).any():
        remarks.append(Message("the comma was read as the decimal mark."))
    if grouped.any() and unsure is None:
        remarks.append(
            Message("“{mark}” was read as a thousands mark.", mark="." if decimal == "," else ",")
        )
    if (good & (marks == Mark.SPACED)).any():
        remarks.append(Message("a space was read as a thousands mark."))
    return unsure


def _missing_codes(values: Floats) -> tuple[float, ...]:
    """Nines that lie far from all the other numbers, or a single negative number that recurs."""
    if not len(values):
        return ()
    least, is_negative = values.min(), values < 0
    is_alone = is_negative.sum() > 1 and values.max(where=is_negative, initial=least) == least
    candidates = CODES | {least} if is_alone and least % 1 == 0 else CODES
    if not {least, values.max()} & candidates:
        return ()
    is_code = np.isin(values, list(candidates))
    others = np.unique(values[~is_code])
    if (~is_code).sum() < max(4, len(values) / 2):
        return ()
    low, high = others[0], others[-1]
    codes, counts = np.unique(values[is_code], return_counts=True)
    gaps = np.maximum(low - codes, codes - high)
    is_far = (gaps > 3 * (high - low)) & np.isin(codes, list(CODES))
    is_low = (codes <= -99) & (codes < 2 * low)
    # A value that recurs need only stand apart, as -1 does among ages or 999 among weights.
    is_apart = (counts > 1) & (len(others) > 4) & (gaps > np.diff(others).max(initial=0))
    return tuple(codes[is_far | is_low | (is_apart & ((codes < 0) | (codes > 2 * high)))].tolist())


def _with_one_unit(
    grid: Grid, rows: Ints, column: int, is_number: Bools
) -> tuple[Bools, list[Message]]:
    """Which cells are numbers in the column's own unit. 850 m among kilometres is not."""
    units, values = grid.units[rows, column], grid.values[rows, column]
    if not units.any():
        return is_number, []
    codes, counts = np.unique(units[units > 0], return_counts=True)
    same, bare = units == codes[counts.argmax()], is_number & (units == 0)
    unit = unit_in(grid.row(rows[same.argmax()])[column])
    remark = Message("the unit “{unit}” was dropped.", unit=unit)
    if is_currency(unit):
        return same | bare, [remark]
    if same.sum() > (bare & (values != 0)).sum():
        return same | (bare & (values == 0)), [remark]
    return bare, []


def check_numbers(
    grid: Grid, column: int, name: str, numbers: Numbers, rows: Ints, options: Options
) -> None:
    """Raise for the first cell among `rows` that cannot be trusted."""
    strays = rows[numbers.strays[rows]] if column not in options.lenient else rows[:0]
    row = numbers.unsure if numbers.unsure is not None else int(strays[0]) if len(strays) else None
    if row is None:
        return
    place = {"name": short(name), "line": grid.lines[row], "text": short(grid.row(row)[column])}
    if numbers.unsure is not None:
        raise TableError(
            Message(
                "Column {name}, line {line}: “{text}” could have a decimal or a thousands mark. "
                "Choose the decimal mark.",
                **place,
            ),
            Fix(Message("Decimal point: 1,234.5"), replace(options, decimal=".")),
            Fix(Message("Decimal comma: 1.234,5"), replace(options, decimal=",")),
            row=row,
            column=column,
        )
    kind = grid.kinds[row, column]
    if place["text"] == UNSAVED:
        message = Message(
            "Column {name}, line {line}: the formula has no saved result. "
            "Open the workbook in a spreadsheet program and save it again.",
            **place,
        )
    elif kind == Kind.INFINITE or abs(grid.values[row, column]) > LARGEST:
        message = Message("Column {name}, line {line}: “{text}” is infinite or too large.", **place)
    elif kind == Kind.NUMBER:
        message = Message(
            "Column {name}, line {line}: “{text}” does not fit the column's unit or decimal mark.",
            **place,
        )
    else:
        message = Message("Column {name}, line {line}: “{text}” is not a number.", **place)
    lenient = replace(options, lenient=options.lenient | {column})
    fixes = [
        Fix(Message("Treat as missing ({count:,})", count=len(strays)), lenient),
        Fix(Message("Make it a category"), options.with_role([column], Role.CATEGORY)),
        Fix(Message("Leave the column out"), options.with_role([column], Role.UNUSED)),
    ]
    if kind >= Kind.DATE and (row == rows[0] or Kind.NUMBER not in grid.kinds[row]):
        fixes.append(header_fix(options, int(grid.lines[row])))
    raise TableError(message, *fixes, row=row, column=column)
