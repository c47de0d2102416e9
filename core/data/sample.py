"""Most of a data set's rows, chosen by a seed."""

from dataclasses import replace
from typing import Any

import numpy as np

from core.data.dataset import Dataset

LEFT_OUT = 0.2


def sampled(dataset: Dataset, seed: int) -> Dataset:
    """Leave out a random fifth of the rows, but no given test row. The rest keep their order."""
    count = len(dataset.y)
    free = np.arange(count) if dataset.is_test is None else np.flatnonzero(~dataset.is_test)
    dropped = np.random.RandomState([seed, 6]).permutation(free)[: int(LEFT_OUT * len(free))]
    rows = np.setdiff1d(np.arange(count), dropped)

    def kept(column: Any) -> Any:
        if isinstance(column, tuple):
            return tuple(column[row] for row in rows)
        return None if column is None else column[rows]

    names = "X", "y", "row_labels", "texts", "is_test", "folds"
    return replace(dataset, **{name: kept(getattr(dataset, name)) for name in names})
