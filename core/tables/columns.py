"""What each column holds, and so what it is used as."""

import re
from collections.abc import Generator, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from core import limits
from core.arrays import Floats, Ints
from core.messages import InputError, Message
from core.tables.categories import SPLIT_WORD, Categories, level_of_test_rows, read_categories
from core.tables.cell_grid import Grid
from core.tables.cells import DITTO, UNSAVED, Kind, Mark
from core.tables.layout import Layout
from core.tables.numbers import Numbers, file_decimal, read_numbers
from core.tables.options import Fix, Level, Note, Options, Role
from core.tables.wording import listed, short
from core.work import Progress, Work, relay

FEW, MANY = 20, 100  # values in a category; the larger limit holds where the table has room
LAST_YEAR = 2100
LAST_WORD = r"(?i)((.*[ _.])?({})\.?|.*({}))( ?\(.*\))?"  # a word, or the end of an unspaced name
IDENTIFIER = re.compile(
    LAST_WORD.format(
        r"#|№|id|idx|rownames?|unnamed: 0.*", r"(?-i:[a-z]Id|[^A-Z]ID|^.ID)|ＩＤ|連番|出席番号|^番"
    )
)
SERIAL = re.compile(
    LAST_WORD.format(
        "no|nr|number|^(index|obs|row|order|case|subject|student|patient)", "番号|[^ -~]no\\.?"
    )
)
CODE = re.compile(
    LAST_WORD.format("(?<!of )code|zip|zipcode|postcode|fips", "コード|郵便番号|(?-i:[a-z]Code)")
)
ALSO_MEASURED = re.compile(r"(?i)code|.+ number")  # an amount of code, or an octane number
FLAG = re.compile(
    LAST_WORD.format("(quality|qc|status|obs).?(flag|code|status)", "品質情報|均質番号|なし情報")
)
FLAG_OF = re.compile(r"(?i)(.+)[ _.](flag|qc|attributes)")
PERSON = re.compile(LAST_WORD.format("name|student|pupil|e-?mail", "氏名|名前|生徒名?|学生名?"))
FOLD = re.compile(r"(?i)(cv|k)?.?fold(s|.?(id|no|number))?|(分割|フォールド)(番号)?")
DATE = re.compile(r"(?i)(.*[ _.])?(date|datum|timestamp|datetime)([ _.].*)?|.*(日付|日時|年月日)")
DATE_NUMBERS = ((15_000, 75_000), (19_000_101, 21_001_231), (5e8, 5e12))  # serial, yyyymmdd, Unix
WORDED_STEP = re.compile(r"\d+(\+| ?[^\d.,]{2})")  # of a survey's scale: 3+, or 5 (very much)
UNSPACED = re.compile(r"[\u0e00-\u0eff\u3040-\u30ff\u4e00-\u9fff]")  # Thai, Lao, kana and kanji


class Guess(NamedTuple):
    """A role and the reason for it. With an `other` role that is also likely, it is a doubt."""

    role: Role
    reason: Message | None = None
    other: Role | None = None


MARGIN = Guess(Role.UNUSED)
EMPTY = Guess(Role.UNUSED, Message("left out, as it is empty."))
SPARSE = Guess(Role.UNUSED, Message("left out, as it is mostly empty."))
SAME = Guess(Role.UNUSED, Message("left out, as it is the same in every row."))
DATES = Guess(Role.UNUSED, Message("left out, as it holds dates."))
VARIED = Guess(Role.UNUSED, Message("left out, as it has many different values."), Role.CATEGORY)
PROSE = Guess(Role.UNUSED, Message("free text, left out. It can be used as a bag of words."))
UNSPLIT = Guess(
    Role.UNUSED, Message("free text, left out. A bag of words needs spaces between the words.")
)
HIDDEN = Guess(Role.UNUSED, Message("left out, as it is hidden in the workbook."), Role.NUMBER)
FLAGS = Guess(Role.UNUSED, Message("left out as flags on other columns."), Role.CATEGORY)
TIMES = Guess(Role.UNUSED, Message("left out as times of day, but may be durations."), Role.NUMBER)
LABELS = Guess(Role.LABEL, Message("row labels, not used as a feature."))
IDENTIFIERS = Guess(
    Role.LABEL, Message("taken for identifiers, so used as row labels."), Role.NUMBER
)
COUNTER = Guess(Role.NUMBER, Message("may be a serial number, and no measurement."), Role.LABEL)
CODES = Guess(Role.CATEGORY, Message("taken for codes, so made a category."), Role.NUMBER)
SCALE = Guess(Role.CATEGORY, Message("mixes numbers and words, so it is a category."), Role.NUMBER)
SPLIT = Guess(Role.TEST, Message("taken for a given split."), Role.CATEGORY)
FOLDS = Guess(Role.FOLDS, Message("taken for the folds of cross-validation."), Role.NUMBER)
OFFERS = {
    Role.NUMBER: Message("Use as numbers"),
    Role.CATEGORY: Message("Make it a category"),
    Role.LABEL: Message("Use as row labels"),
}


@dataclass(frozen=True, eq=False)
class Column:
    index: int
    name: str
    guess: Guess
    numbers: Numbers | None = None
    categories: Categories | None = None
    texts: list[str] | None = None
    problem: InputError | None = None  # why it cannot have the role that was chosen

    @property
    def role(self) -> Role:
        return self.guess.role


def read_columns(
    grid: Grid, layout: Layout, options: Options, target: int | None
) -> Work[tuple[Column, ...]]:
    rows, columns = layout.rows, []
    of_file = file_decimal(grid, rows)
    for index, name in enumerate(layout.names):
        guess = _by_cells(grid, rows, index, layout)
        if index == target:
            is_text = guess == Guess(Role.CATEGORY) or options.roles.get(index) == Role.CATEGORY
            guess = Guess(Role.CATEGORY if is_text else Role.NUMBER)
        elif index in options.roles:
            guess = Guess(options.roles[index])
        elif index in grid.format.hidden_columns:
            guess = HIDDEN._replace(other=Role.CATEGORY) if guess.role == Role.CATEGORY else HIDDEN
        is_numeric = guess.role == Role.NUMBER
        numbers = read_numbers(grid, rows, index, options, of_file) if is_numeric else None
        columns.append(Column(index, name, guess, numbers))
        yield Progress(0.6 * index / grid.width)

    chosen = {target, *options.roles}
    textual = [c.index for c in columns if c.role not in (Role.NUMBER, Role.UNUSED)]
    for index, texts in (yield from relay(grid.texts(textual), 0.6, 0.8)).items():
        for row in range(1, len(texts)) if DITTO in texts else ():
            texts[row] = texts[row - 1] if texts[row] == DITTO else texts[row]
        column, is_chosen = replace(columns[index], texts=texts), index in chosen
        columns[index] = yield from _by_text(grid, rows, column, is_chosen)
    yield tuple(columns)


def _by_cells(grid: Grid, rows: Ints, index: int, layout: Layout) -> Guess:
    """Any text is taken for a category until its values are counted."""
    kinds, name = grid.kinds[rows, index], layout.typed[index]
    count = np.bincount(kinds, minlength=len(Kind))
    numbers, words = count[Kind.NUMBER] + count[Kind.INFINITE], count[Kind.WORD :].sum()
    if count[Kind.EMPTY] == len(rows) or (not name and 2 * count[Kind.EMPTY] > len(rows)):
        return EMPTY if name else SPARSE if count[Kind.EMPTY] < len(rows) else MARGIN
    if FLAG.fullmatch(name) or _flags_numbers(grid, rows, name, layout):
        return FLAGS
    if count[Kind.DATE] and count[Kind.DATE] + count[Kind.DURATION] > numbers + words:
        return DATES
    values = grid.values[rows, index]
    if count[Kind.DURATION] > numbers + words:
        day = 24 * 60 ** grid.row(rows[np.nanargmax(values)])[index].count(":")
        is_clock = np.nanmin(values) >= 0 and np.nanmax(values) < day and index < grid.width - 1
        return TIMES if is_clock else Guess(Role.NUMBER)
    if words:
        units = grid.units[rows[kinds > Kind.MISSING], index]
        worded = [grid.row(row)[index] for row in rows[kinds >= Kind.WORD][:5]]
        alike = np.mean(units == np.median(units)) if units.all() else 0  # 3 rooms, or 7 / 10
        if UNSAVED in worded or alike == 1 or (alike > 0.5 and "/" in worded[0]):
            return Guess(Role.NUMBER)
        is_scale = words > 1 and all(map(WORDED_STEP.match, worded))
        if numbers >= words and is_scale and len(np.unique(values)) <= min(11, len(rows) / 2):
            return SCALE
    if numbers < max(1, words):
        return Guess(Role.CATEGORY)
    if 2 * count[: Kind.NUMBER].sum() > len(rows):
        return SPARSE
    # R and pandas write no name above the index, which may follow a margin or Markdown's bar.
    is_first = index == 0 or (index == 1 and not grid.kinds[rows, 0].any())
    if is_first and not name and any(layout.typed):
        return LABELS
    values = values[np.isfinite(values)]
    if DATE.fullmatch(name) and any(((a <= values) & (values <= b)).all() for a, b in DATE_NUMBERS):
        return DATES
    if not len(values) or (values != values.round()).any():
        return Guess(Role.NUMBER)
    return _by_name(name, values, Mark.PADDED.value in grid.marks[rows, index])


def _flags_numbers(grid: Grid, rows: Ints, name: str, layout: Layout) -> bool:
    """Whether this is "rain QC" in a table with numbers of rain."""
    if not (flag := FLAG_OF.fullmatch(name)) or flag[1] not in layout.typed:
        return False
    return Kind.NUMBER.value in grid.kinds[rows, layout.typed.index(flag[1])]


def _by_name(name: str, values: Floats, is_padded: bool) -> Guess:
    """Whole numbers may be no measurements, and mostly only the column's name can tell."""
    low, high, rows = values.min(), values.max(), len(values)
    if SPLIT_WORD.fullmatch(name) and (low, high) == (0, 1):
        is_test = values == level_of_test_rows(name, ["0", "1"])
        return SPLIT if is_test.mean() <= 0.5 else Guess(Role.NUMBER)
    if FOLD.fullmatch(name) and low < high <= FEW:
        return FOLDS
    counts_up = rows >= 10 and high - low == rows - 1 and (np.diff(values) == 1).all()
    if IDENTIFIER.fullmatch(name) or (counts_up and low > LAST_YEAR):
        return IDENTIFIERS
    if not (is_padded or SERIAL.fullmatch(name) or CODE.fullmatch(name)):
        return COUNTER if counts_up and low < 1000 else Guess(Role.NUMBER)
    # Numbers that were handed out are few, or lie close together, or all have the same length.
    distinct, is_even = len(np.unique(values)), len(f"{low:.0f}") == len(f"{high:.0f}") > 3
    is_assigned = is_padded or is_even or 2 * distinct <= rows or high - low < 1.5 * distinct
    if ALSO_MEASURED.fullmatch(name) and not PERSON.match(name) and not is_assigned:
        return COUNTER
    if SERIAL.fullmatch(name) and distinct == rows:
        return IDENTIFIERS
    return CODES if is_padded or CODE.fullmatch(name) else COUNTER


def _by_text(
    grid: Grid, rows: Ints, column: Column, is_chosen: bool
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
    if column.role in (Role.WORDS, Role.LABEL):
        return column

    room = min(MANY, max(FEW, limits.CELLS // grid.kinds.size), max(2, (len(rows) + 1) // 2))
    given = grid.kinds[rows, column.index] > Kind.MISSING
    most = limits.COLUMNS if is_chosen else room + (not given.all())
    categories = yield from relay(read_categories(column.texts, rows, most), 0.9, 0.9)
    if is_chosen and not categories:
        problem = InputError(
            "Column {name} has more than {limit:,} different values, the limit.",
            name=short(column.name),
            limit=most,
        )
        return replace(column, problem=problem)
    if is_chosen or column.guess in (SPLIT, FOLDS):
        return replace(column, categories=categories)

    levels = categories.levels if categories else ()
    if column.guess == CODES and not categories:
        guess = IDENTIFIERS
    elif len(levels) == 1:
        guess = SAME if given.any() else EMPTY
    elif 0 < given.sum() < min(len(rows) / 2, len(levels) or len(rows)):
        guess = SPARSE  # a remark here and there
    elif IDENTIFIER.fullmatch(column.name) or (len(levels) > FEW and PERSON.fullmatch(column.name)):
        guess = LABELS
    elif categories:
        is_split = len(levels) <= 3 and any(map(SPLIT_WORD.fullmatch, (column.name, *levels)))
        is_split = is_split and level_of_test_rows(column.name, list(levels)) is not None
        guess = SPLIT if is_split else FOLDS if FOLD.fullmatch(column.name) else column.guess
        return replace(column, guess=guess, categories=categories)
    elif spaces >= 3 * len(sample) and not unspaced:
        guess = PROSE
    elif letters >= 12 * len(sample) and unspaced:
        guess = UNSPLIT
    else:
        guess = LABELS if len(set(sample)) >= 0.75 * len(sample) else VARIED
    return replace(column, guess=guess)


def about_columns(said: Iterable[tuple[Guess, Column]], options: Options) -> Iterator[Note]:
    """One note for all the columns of which the same thing is said."""
    alike: dict[tuple[str, Role | None], tuple[Guess, list[Column]]] = {}
    for guess, column in said:
        if guess.reason:
            alike.setdefault((str(guess.reason), guess.other), (guess, []))[1].append(column)
    for (role, reason, other), columns in alike.values():
        names = listed([column.name for column in columns])
        message = Message("{columns}: {remark}", columns=names, remark=reason)
        if other:
            fix = Fix(OFFERS[other], options.with_role((it.index for it in columns), other))
            yield Note(message, Level.DOUBT, fix)
        else:
            yield Note(message, Level.LEFT_OUT if role == Role.UNUSED else Level.ROUTINE)
