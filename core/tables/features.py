"""From columns with roles to a data set."""

from collections.abc import Generator, Sequence
from dataclasses import replace
from unicodedata import normalize

import numpy as np

from core.arrays import Bools, Floats, Ints, is_constant
from core.data.dataset import Dataset
from core.data.words import bagging
from core.messages import InputError, Message
from core.tables.categories import level_of_test_rows, pooled
from core.tables.columns import SAME, Column, Guess
from core.tables.header import column_names
from core.tables.options import Role
from core.tables.sheet import check_size
from core.tables.wording import listed, short
from core.work import Progress, Work, relay

FEWEST_ROWS = 3
MOST_FOLDS = 20

Remarks = list[tuple[Guess, Column]]


def build_dataset(
    columns: Sequence[Column], target: int, rows: Ints, left_out: int
) -> Work[tuple[Dataset, Remarks]]:
    """The data set of these rows, and what there is to say about its columns."""
    if len(rows) < FEWEST_ROWS:
        raise InputError(
            "Too few complete rows: {count}, where at least {fewest} are needed.",
            count=len(rows),
            fewest=FEWEST_ROWS,
        )
    remarks: Remarks = []
    y, classes = _target(columns[target], rows, remarks)
    others = [column for column in columns if column.index != target]
    given = {column.role: column for column in others}
    is_test = _test_rows(given[Role.TEST], rows, remarks) if Role.TEST in given else None
    training = np.ones(len(rows), bool) if is_test is None else ~is_test
    folds = _folds(given[Role.FOLDS], rows, training) if Role.FOLDS in given else None
    X, names, sources = yield from _dense(others, rows, training, remarks)

    texts = None
    if worded := [column for column in others if column.role == Role.WORDS]:
        from scipy.sparse import csr_array, hstack

        texts = yield from _joined(worded, rows)
        bag, words = yield from relay(bagging(texts), 0.5, 1)
        remark = Message("became a bag of {count:,} words.", count=len(words))
        remarks += [(Guess(Role.WORDS, remark), column) for column in worded]
        if names:
            texts = None  # a row is now more than its text
            yield from _bring_to_the_scale_of_words(X, names, sources, remarks)
        X, names = hstack([csr_array(X), bag], format="csr"), [*names, *words]
    if not names:
        raise InputError(
            "No column is left to predict {name} from. Check the separator and the columns' roles.",
            name=short(columns[target].name),
        )
    labelled = [column for column in others if column.role == Role.LABEL]
    labels = (yield from _joined(labelled[:1], rows)) if labelled else None
    data = Dataset(X, y, column_names(names), columns[target].name, labels, texts)
    yield (
        replace(data, class_names=classes, is_test=is_test, folds=folds, left_out=left_out),
        remarks,
    )


def _bring_to_the_scale_of_words(
    X: Floats, names: list[str], sources: list[Column], remarks: Remarks
) -> Generator[Progress, None, None]:
    """A bag is never standardised, and no λ would suit both its 0/1 words and a price in yen."""
    remark = Message("rescaled by a power of ten, so that one λ suits it and the words.")
    for j, x in enumerate(X.T):
        power = 0 if is_constant(x) or np.isin(x, (0, 1)).all() else round(np.log10(x.std()))
        if power:
            x /= 10.0**power
            remarks.append((Guess(Role.NUMBER, remark), sources[j]))
            names[j] += f" {'÷' if power > 0 else '×'} {10 ** abs(power):,}"
        yield Progress(1.0)


def _target(column: Column, rows: Ints, remarks: Remarks) -> tuple[Floats, tuple[str, str] | None]:
    classes = None
    if column.numbers:
        y = column.numbers.values[rows]
    else:
        levels, codes = _levels(column, rows)
        if len(levels) > 2:
            raise InputError(
                "The target must hold numbers or just two values, but {name} holds {values}.",
                name=short(column.name),
                values=listed(levels),
            )
        y, classes = codes.astype(float), (levels[0], levels[-1])
        zero, one = short(levels[0]), short(levels[-1])
        remark = Message("“{zero}” is 0 and “{one}” is 1.", zero=zero, one=one)
        remarks.append((Guess(column.role, remark), column))
    if is_constant(y):
        raise InputError(
            "The target, {name}, is the same in every row, so there is nothing to predict. "
            "Choose another target.",
            name=short(column.name),
        )
    return y, classes


def _levels(column: Column, rows: Ints) -> tuple[list[str], Ints]:
    """The values that these rows have, and which of them each row has."""
    assert column.categories is not None
    codes = column.categories.codes[rows]
    present = np.bincount(codes) > 0
    levels = [column.categories.levels[code] for code in np.flatnonzero(present)]
    return levels, (np.cumsum(present) - 1)[codes]


def _test_rows(column: Column, rows: Ints, remarks: Remarks) -> Bools:
    levels, codes = _levels(column, rows)
    level = level_of_test_rows(column.name, levels)
    if level is None and len(levels) == 2:
        level = int(np.bincount(codes).argmin())
    if level is None or (codes != level).sum() < 2:
        raise InputError(
            "To mark the test rows, {name} needs two values. It holds {values}.",
            name=short(column.name),
            values=listed(levels),
        )
    remark = Message("“{value}” marks the test rows.", value=short(levels[level]))
    remarks.append((Guess(column.role, remark), column))
    return np.asarray(codes == level)


def _folds(column: Column, rows: Ints, training: Bools) -> Ints:
    _, codes = _levels(column, rows)
    if not 2 <= len(np.unique(codes[training])) <= MOST_FOLDS:
        raise InputError(
            "To give the folds, {name} needs from 2 to {most} values among the training rows.",
            name=short(column.name),
            most=MOST_FOLDS,
        )
    return codes


def _dense(
    columns: Sequence[Column], rows: Ints, training: Bools, remarks: Remarks
) -> Generator[Progress, None, tuple[Floats, list[str], list[Column]]]:
    """The features other than words, their names, and the column that each came from."""
    names: list[str] = []
    sources: list[Column] = []
    starts: dict[Column, int] = {}
    for column in (it for it in columns if it.role in (Role.NUMBER, Role.CATEGORY)):
        starts[column] = len(names)
        names += [column.name] if column.numbers else _indicators(column, rows, remarks)
        sources += [column] * (len(names) - len(sources))
        yield Progress(0)
    check_size(len(rows), len(names), margin=0)

    X = np.zeros((len(rows), len(names)))
    for column, start in starts.items():
        if column.numbers:
            x = column.numbers.values[rows]
            if (gaps := np.isnan(x)).any():  # the median knows neither the target nor a test row
                known = x[training & ~gaps]
                x[gaps] = np.median(known) if len(known) else 0
            X[:, start] = x
        else:
            _, codes, _ = pooled(*_levels(column, rows))
            ones = np.flatnonzero(codes)
            X[ones, start + codes[ones] - 1] = 1
        yield Progress(0.5 * start / max(1, len(names)))
    return X, names, sources


def _indicators(column: Column, rows: Ints, remarks: Remarks) -> list[str]:
    """With an intercept, a feature for every value would be one too many."""
    (base, *levels), _, rare = pooled(*_levels(column, rows))
    remark = Message(
        "became a 0/1 feature for {values}; “{base}” is the baseline.",
        values=listed(levels),
        base=short(base),
    )
    remarks.append((Guess(column.role, remark) if levels else SAME, column))
    if rare:
        remark = Message("the rare values {values} were pooled as “(other)”.", values=listed(rare))
        remarks.append((Guess(column.role, remark), column))
    return [f"{column.name} = {level}" for level in levels]


def _joined(columns: Sequence[Column], rows: Ints) -> Generator[Progress, None, tuple[str, ...]]:
    sources = [column.texts for column in columns if column.texts]
    joined: list[str] = []
    for chunk in np.array_split(rows, len(rows) // 5_000 + 1):
        cells = ([texts[row] for row in chunk.tolist()] for texts in sources)
        joined += (normalize("NFC", " ".join(row).strip()) for row in zip(*cells, strict=True))
        yield Progress(0.5)
    return tuple(joined)
