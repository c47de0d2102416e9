"""One text as a vector over a dictionary, and what it costs to predict from such vectors."""

from bisect import bisect_left
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.data.words import WORD
from core.models import Fit


class Piece(NamedTuple):
    text: str
    column: int | None = None  # of a word in the dictionary
    unknown: bool = False  # a word that is not in it


@dataclass(frozen=True, eq=False)
class Sentence:
    pieces: tuple[Piece, ...]  # the words, and what lies between them
    columns: Ints  # where its vector is 1, in order

    def score(self, model: Fit) -> float:
        """Every x is 0 or 1, so w₀ + wᵀx is w₀ plus the weights of the words that are there."""
        return model.intercept + float(model.weights[self.columns].sum())

    def prediction(self, model: Fit) -> float:
        """The score or, for the logistic loss, the probability of class 1."""
        return float(model.loss.prediction(np.array(self.score(model))))


def read_sentence(text: str, dictionary: tuple[str, ...]) -> Sentence:
    """`dictionary` is in alphabetical order, as `bag_of_words` gives it."""
    pieces, end = [], 0
    for match in WORD.finditer(text):
        word = match[0].lower()
        column = bisect_left(dictionary, word)
        known = dictionary[column : column + 1] == (word,)
        pieces.append(Piece(text[end : match.start()]))
        pieces.append(Piece(match[0], column if known else None, not known))
        end = match.end()
    pieces.append(Piece(text[end:]))
    columns = sorted({piece.column for piece in pieces if piece.column is not None})
    return Sentence(tuple(pieces), np.array(columns, np.intp))


class Multiplications(NamedTuple):
    """How many products wⱼxⱼ one prediction takes."""

    plain: int  # one for each weight that the model has to keep
    skipping_zeros: float  # only those where xⱼ is not 0, averaged over the texts


def multiplications(usage: Floats, kept: Ints) -> Multiplications:
    """For a model with weights for the `kept` words. `usage` is each word's share of the texts."""
    return Multiplications(len(kept), float(usage[kept].sum()))
