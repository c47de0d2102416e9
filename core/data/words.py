"""Text as a bag of words: a 0/1 feature per word, which says only whether the word is there."""

import re
from collections.abc import Sequence
from itertools import chain

import numpy as np

from core.arrays import Matrix

WORD = re.compile(r"[^\W\d_]{2,}")  # two or more letters


def words_in(text: str) -> set[str]:
    return set(map(str.lower, WORD.findall(text)))


def bag_of_words(texts: Sequence[str]) -> tuple[Matrix, tuple[str, ...]]:
    """A sparse matrix with a row per text, and the word of each column, in alphabetical order."""
    from scipy.sparse import csr_array

    bags = [words_in(text) for text in texts]
    vocabulary = tuple(sorted(set(chain.from_iterable(bags))))
    column = {word: j for j, word in enumerate(vocabulary)}
    columns = np.array([j for bag in bags for j in sorted(map(column.__getitem__, bag))], np.int32)
    starts = np.cumsum([0, *map(len, bags)], dtype=np.int32)
    shape = (len(texts), len(vocabulary))
    return csr_array((np.ones(len(columns)), columns, starts), shape=shape), vocabulary
