"""A column of text as a few values, and as a 0/1 feature for each."""

import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

import numpy as np

from core.arrays import Bools, Ints
from core.work import Progress, Work

CHUNK = 2_000
MEANS_NOTHING = ("none", "nil", "-")  # a gap among numbers, but a value such as "no garage" here


@dataclass(frozen=True, eq=False)
class Categories:
    codes: Ints  # per row of the grid: a place in `levels`, or -1 where there is no value
    levels: tuple[str, ...]  # in order, each in its commonest spelling
    respelled: tuple[str, ...]  # other spellings that were counted with one of these


def _key(text: str) -> str:
    """ "Gas", "gas." and "ｇａｓ" are one value."""
    words = unicodedata.normalize("NFKC", text).casefold().split()
    return " ".join(words).removesuffix(".").removesuffix("。")


def _order(key: str) -> tuple[float, str]:
    return (float(key) if re.fullmatch(r"-?\d+(\.\d+)?", key) else np.inf), key


def read_categories(
    texts: list[str], rows: Ints, is_gap: Bools, most: int
) -> Work[Categories | None]:
    """None if the column has more than `most` values."""
    spellings: dict[str, Counter[str]] = {}
    place: dict[str, int] = {}
    codes = np.full(len(texts), -1)
    for start in range(0, len(rows), CHUNK):
        chunk = rows[start : start + CHUNK]
        cells = [texts[row] for row in chunk.tolist()]
        gaps = dict(zip(cells, is_gap[chunk].tolist(), strict=True))
        code = {}
        for cell, count in Counter(cells).items():
            key = _key(cell)
            if key in MEANS_NOTHING or not gaps[cell]:
                spelling = unicodedata.normalize("NFC", " ".join(cell.split()))
                spellings.setdefault(key, Counter())[spelling] += count
                code[cell] = place.setdefault(key, len(place))
        if len(place) > most:
            yield None
            return
        codes[chunk] = [code.get(cell, -1) for cell in cells]
        yield Progress(start / len(rows))

    keys = sorted(place, key=_order)
    rank = np.full(len(keys) + 1, -1)  # the last entry keeps -1 as it is
    rank[[place[key] for key in keys]] = range(len(keys))
    ranked = [[spelling for spelling, _ in spellings[key].most_common()] for key in keys]
    others = tuple(spelling for each in ranked for spelling in each[1:])
    yield Categories(rank[codes], tuple(each[0] for each in ranked), others)
