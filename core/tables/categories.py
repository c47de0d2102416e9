"""A column as a few values: the levels of a category, or the marks of a given split."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.arrays import Ints
from core.work import Progress, Work

CHUNK = 2_000
BLANK, OTHER = "(blank)", "(other)"
RARE_ROWS, RARE_SHARE = 10, 0.02  # a value is rare if it is under both
TEST, TRAIN, VALIDATION = (
    re.compile(rf"(?i)(is.?)?({english})(.?(set|data))?\??|({japanese})(用|データ)?")
    for english, japanese in (
        ("test(ing)?|hold.?out", "テスト|評価"),
        ("train(ing)?", "訓練|学習"),
        ("val(id(ation)?)?", "検証"),
    )
)
# A column named just "test" is more often a result or a mark than a split.
SPLIT_WORD = re.compile(rf"{TRAIN.pattern}|is.?test|test.?set|hold.?out")
NO, YES = re.compile(r"(?i)f|false|0|no?"), re.compile(r"(?i)t|true|1|y(es)?")


@dataclass(frozen=True, eq=False)
class Categories:
    codes: Ints  # per row of the grid: a place in `levels`, or -1 outside the data
    levels: tuple[str, ...]  # in order, each in its commonest spelling
    respelled: tuple[str, ...]  # other spellings that were counted with one of these


def _key(text: str) -> str:
    """ "Gas", "gas." and "ｇａｓ" are one value."""
    words = unicodedata.normalize("NFKC", text).casefold().split()
    return " ".join(words).removesuffix(".").removesuffix("。")


def _order(key: str) -> tuple[float, str]:
    number = re.match(r"-?\d+(\.\d+)?", key)
    return (float(number[0]) if number else np.inf), key


def read_categories(texts: list[str], rows: Ints, most: int) -> Work[Categories | None]:
    """None if the column has more than `most` values. "NA" and a blank count as values."""
    spellings: dict[str, Counter[str]] = {}
    place: dict[str, int] = {}
    codes = np.full(len(texts), -1)
    for start in range(0, len(rows), CHUNK):
        chunk = rows[start : start + CHUNK]
        cells = [texts[row] for row in chunk.tolist()]
        code = {}
        for cell, count in Counter(cells).items():
            key, spelling = _key(cell), unicodedata.normalize("NFC", " ".join(cell.split()))
            spellings.setdefault(key, Counter())[spelling or BLANK] += count
            code[cell] = place.setdefault(key, len(place))
        if len(place) > most:
            yield None
            return
        codes[chunk] = [code[cell] for cell in cells]
        yield Progress(start / len(rows))

    keys = sorted(place, key=_order)
    rank = np.full(len(keys) + 1, -1)  # the last entry keeps -1 as it is
    rank[[place[key] for key in keys]] = range(len(keys))
    ranked = [[spelling for spelling, _ in spellings[key].most_common()] for key in keys]
    others = tuple(spelling for each in ranked for spelling in each[1:])
    yield Categories(rank[codes], tuple(each[0] for each in ranked), others)


def pooled(levels: list[str], codes: Ints) -> tuple[list[str], Ints, list[str]]:
    """The levels with the commonest first and the rare ones as one, the new codes, and the rare."""
    counts = np.bincount(codes)
    is_rare = counts < min(RARE_ROWS, RARE_SHARE * len(codes))
    is_rare &= 1 < is_rare.sum() < len(levels)
    kept = sorted(np.flatnonzero(~is_rare), key=lambda code: code != counts.argmax())
    place = np.full(len(levels), len(kept))
    place[kept] = range(len(kept))
    rare = [levels[code] for code in np.flatnonzero(is_rare)]
    return [levels[code] for code in kept] + [OTHER] * bool(rare), place[codes], rare


def level_of_test_rows(name: str, levels: list[str]) -> int | None:
    """Which value marks the test rows, where the values or the column's name say so."""
    by_name = NO if TRAIN.fullmatch(name) else YES if TEST.fullmatch(name) else TEST
    words = (TEST, by_name, VALIDATION)
    return next((i for word in words for i, it in enumerate(levels) if word.fullmatch(it)), None)
