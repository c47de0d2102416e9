"""What each column holds, and so what it is used as."""

import re
from collections.abc import Generator
from dataclasses import dataclass, replace

import numpy as np

from core import limits
from core.arrays import Bools, Floats, Ints
from core.messages import InputError, Message
from core.tables.categories import Categories, read_categories
from core.tables.cells import Kind
from core.tables.grid import Grid
from core.tables.layout import Layout
from core.tables.numbers import Numbers, file_decimal, read_numbers
from core.tables.options import Options, Role
from core.tables.wording import listed, short
from core.work import Progress, Work, relay

FEW = 20  # values in a column that becomes 0/1 features unasked
ROW_NUMBER = re.compile(
    r"(?i:#|№|no\.?|nr\.?|id|index|idx|obs|row|rownames?|unnamed: 0(\.\d+)?|(.*[ _.])id)|"
    r".*[a-z](Id|ID)|.*(番号|[^\x00-\x7f](ID|ＩＤ))|連番"
)
DATE_NAME = re.compile(
    r"(?i)(.*[ _.])?(date|datum|timestamp|datetime)([ _.].*)?|.*(日付|日時|年月日)"
)
DATE_NUMBERS = ((15_000, 75_000), (19_000_101, 21_001_231), (5e8, 5e12))  # serial, yyyymmdd, Unix
UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]")  # Thai, Lao, kana and kanji


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    name: str
    role: Role
    remark: Message | None = None  # why it is not used
    numbers: Numbers | None = None
    categories: Categories | None = None
    texts: list[str] | None = None
    is_prose: bool = False
    problem: InputError | None = None  # why it cannot have the role that was chosen

    def gaps(self, rows: Ints | int) -> Bools:
        """Which rows lack a value that is needed. An empty text is just a text with no words."""
        if self.numbers:
            return np.asarray(np.isnan(self.numbers.values[rows]))
        if self.categories:
            return np.asarray(self.categories.codes[rows] < 0)
        return np.zeros_like(rows, bool)


def read_columns(grid: Grid, layout: Layout, options: Options) -> Work[tuple[Column, ...]]:
    rows, target = layout.rows, named_target(layout, options)
    of_file = file_decimal(grid, rows)
    columns = []
    for index, name in enumerate(layout.names):
        column = _by_kind(grid, rows, Column(index, name, Role.NUMBER), layout)
        if index == target:
            is_text = column.role == Role.CATEGORY
            column = Column(index, name, Role.CATEGORY if is_text else Role.NUMBER)
        elif index in options.roles:
            column = Column(index, name, options.roles[index])
        if column.role == Role.NUMBER:
            numbers = read_numbers(grid, rows, index, options.decimal, of_file)
            column = replace(column, numbers=numbers)
        columns.append(column)
        yield Progress(0.6 * index / grid.width)

    textual = [c.index for c in columns if c.role not in (Role.NUMBER, Role.UNUSED)]
    texts = yield from relay(grid.texts(textual), 0.6, 0.8)
    for index in textual:
        chosen = index == target or index in options.roles
        column = replace(columns[index], texts=texts[index])
        columns[index] = yield from _by_text(grid, rows, column, chosen)
    yield tuple(columns)


def named_target(layout: Layout, options: Options) -> int | None:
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


def _by_kind(grid: Grid, rows: Ints, column: Column, layout: Layout) -> Column:
    """Numbers, dates or gaps. Any text is taken for categories until its values are counted."""
    kinds = grid.kinds[rows, column.index]
    count = np.bincount(kinds, minlength=len(Kind))
    numbers, dates = count[Kind.NUMBER] + count[Kind.INFINITE], count[Kind.DATE]
    words, typed = count[Kind.WORD :].sum(), layout.typed[column.index]
    if not numbers + dates + words:
        remark = Message("left out, as it is empty.") if typed else None
        return replace(column, role=Role.UNUSED, remark=remark)
    # Among text, "none" and "-" may be values, so only the empty cells count as gaps so far.
    if 2 * (count[Kind.EMPTY] + (count[Kind.MISSING] if numbers >= words else 0)) > len(rows):
        return _mostly_empty(column)
    values = grid.values[rows, column.index]
    if dates > numbers + words or (numbers > words and _are_dates(typed, values)):
        return replace(column, role=Role.UNUSED, remark=Message("left out, as it holds dates."))

    units = grid.units[rows[kinds > Kind.MISSING], column.index]
    one_unit = units.all() and (units == units[0]).all()  # "3 rooms", "5 rooms"
    if numbers < words and not one_unit:
        return replace(column, role=Role.CATEGORY)
    # R and pandas write no name above the index, which may follow a margin or Markdown's bar.
    is_first = column.index == 0 or (column.index == 1 and not grid.kinds[rows, 0].any())
    is_index = is_first and not typed and any(layout.typed)
    if is_index or (ROW_NUMBER.fullmatch(typed) and _are_serial(values)):
        return _as_labels(column)
    return column


def _are_dates(name: str, values: Floats) -> bool:
    if not DATE_NAME.fullmatch(name):
        return False
    values = values[~np.isnan(values)]
    return any(((low <= values) & (values <= high)).all() for low, high in DATE_NUMBERS)


def _are_serial(values: Floats) -> bool:
    return bool((values == values.round()).all() and np.diff(np.sort(values.clip(max=1e300))).all())


def _mostly_empty(column: Column) -> Column:
    return replace(column, role=Role.UNUSED, remark=Message("left out, as it is mostly empty."))


def _as_labels(column: Column) -> Column:
    return replace(column, role=Role.LABEL, remark=Message("row labels, not used as a feature."))


def _by_text(
    grid: Grid, rows: Ints, column: Column, chosen: bool
) -> Generator[Progress, None, Column]:
    assert column.texts is not None
    sample = [column.texts[row] for row in rows[:: max(1, len(rows) // 200)]]
    sample = [text[:200] for text in sample if text.strip()]
    letters, spaces = sum(map(len, sample)), sum(len(text.split()) - 1 for text in sample)
    unspaced = sum(len(UNSPACED.findall(text)) for text in sample) > 8 * spaces
    if column.role == Role.WORDS and (unspaced or not spaces):
        problem = InputError(
            "Column {name} has no spaces between its words, so it cannot become a bag of words.",
            name=short(column.name),
        )
        return replace(column, problem=problem)
    if column.role != Role.CATEGORY:
        return column

    most = limits.COLUMNS if chosen else min(FEW, max(2, (len(rows) + 1) // 2))
    is_gap = grid.kinds[:, column.index] <= Kind.MISSING
    categories = yield from relay(read_categories(column.texts, rows, is_gap, most), 0.9, 0.9)
    if categories and chosen:
        return replace(column, categories=categories)
    if categories and 2 * (categories.codes[rows] < 0).sum() > len(rows):
        return _mostly_empty(column)
    if categories and len(categories.levels) > 1:
        return replace(column, categories=categories)
    if chosen:
        problem = InputError(
            "Column {name} has more than {limit:,} different values, the limit.",
            name=short(column.name),
            limit=most,
        )
        return replace(column, problem=problem)

    is_prose = not categories and not unspaced and spaces >= 3 * len(sample)
    if categories:
        remark = Message("left out, as it is the same in every row.")
    elif is_prose:
        remark = Message("free text, left out. It can be used as a bag of words.")
    elif unspaced and letters >= 12 * len(sample):
        remark = Message("free text, left out. A bag of words needs spaces between the words.")
    elif len(set(sample)) >= 0.9 * len(sample):
        return _as_labels(column)
    else:
        remark = Message("left out, as it has too many different values for 0/1 features.")
    return replace(column, role=Role.UNUSED, remark=remark, is_prose=is_prose)


def default_target(columns: tuple[Column, ...], options: Options) -> int | None:
    """The last column of numbers, passing over one that the user has made a feature."""
    numeric = [column.index for column in columns if column.role == Role.NUMBER]
    free = [index for index in numeric if index not in options.roles]
    return max(free or numeric, default=None)


def with_a_feature(columns: tuple[Column, ...], target: int) -> tuple[Column, ...]:
    """Where free text is all there is to predict from, use its words."""
    features = (Role.NUMBER, Role.CATEGORY, Role.WORDS)
    if any(column.role in features and column.index != target for column in columns):
        return columns
    return tuple(replace(c, role=Role.WORDS, remark=None) if c.is_prose else c for c in columns)
