"""Which rows each step sees.

The rows form one endless stream, fixed by the seed, and step k takes the k-th batch from it.
The stream is made in blocks that each have a seed of their own, so that any step's rows can be
found without drawing all those before it.
"""

from functools import lru_cache

import numpy as np

from core.arrays import Ints

BLOCK = 4096  # rows, rounded up to whole epochs


def drawn_rows(rows: int, batch: int, shuffled: bool, seed: int, first: int, last: int) -> Ints:
    """The batches that lead from step `first` to step `last`, one to a row."""
    epochs = -(-BLOCK // rows)
    size = epochs * rows
    start, stop = first * batch, last * batch
    pieces = [
        _block(rows, epochs, shuffled, seed, number)[max(0, start - at) : stop - at]
        for number in range(start // size, -(-stop // size))
        for at in [number * size]
    ]
    return np.concatenate(pieces).reshape(-1, batch)


@lru_cache(maxsize=8)
def _block(rows: int, epochs: int, shuffled: bool, seed: int, number: int) -> Ints:
    random = np.random.RandomState([seed, number])
    if shuffled:
        return np.concatenate([random.permutation(rows) for _ in range(epochs)])
    return random.randint(rows, size=epochs * rows, dtype=np.int32).astype(np.intp)
