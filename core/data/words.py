"""Text as a bag of words: a 0/1 feature per word, which says only whether the word is there."""

import heapq
import re
from collections.abc import Sequence

import numpy as np

from core.arrays import Matrix
from core.work import Progress, Work, finish

WORD = re.compile(r"[^\W\d_]{2,}")  # two or more letters

_CHUNK = 20_000  # letters read between yields


def bag_of_words(texts: Sequence[str], most: int | None = None) -> tuple[Matrix, tuple[str, ...]]:
    """A sparse matrix with a row per text, and the word of each column, in alphabetical order.

    With `most`, the dictionary keeps that many words: those in the most texts, then the earliest.
    """
    return finish(bagging(texts, most))


def bagging(texts: Sequence[str], most: int | None = None) -> Work[tuple[Matrix, tuple[str, ...]]]:
    from scipy.sparse import csr_array

    number: dict[str, int] = {}  # of each word, in the order that they turn up
    chunks, chunk, starts, letters = [], [], [0], 0
    for text in texts:
        distinct = dict.fromkeys(map(str.lower, WORD.findall(text)))
        chunk += [number.setdefault(word, len(number)) for word in distinct]
        starts.append(starts[-1] + len(distinct))
        letters += len(text) + 20
        if letters > _CHUNK:
            chunks.append(np.array(chunk, np.int32))
            chunk, letters = [], 0
            yield Progress((len(starts) - 1) / len(texts))
    found = np.concatenate([*chunks, np.array(chunk, np.int32)])
    words = list(number)
    commonest = np.argsort(-np.bincount(found), kind="stable")[:most]
    # Sorted in pieces and merged, since one sort of a huge dictionary would hold up the window.
    pieces = np.array_split(commonest, 1 + len(words) // _CHUNK)
    in_order = (sorted(piece.tolist(), key=words.__getitem__) for piece in pieces)
    kept = np.fromiter(heapq.merge(*in_order, key=words.__getitem__), np.int32)
    yield Progress(1.0)
    parts = np.ones(len(found)), found, np.array(starts, np.int32)
    X = csr_array(parts, shape=(len(texts), len(words)))[:, kept]
    X.sort_indices()
    yield X, tuple(words[j] for j in kept.tolist())
