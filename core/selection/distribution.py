"""How the errors of very many subsets are distributed, counted in fine bins instead of kept."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints

_PER_OCTAVE = 1024  # so a bin is 0.07% wide
_OCTAVES = 40  # to either side of the target's variance


@dataclass(frozen=True, eq=False)
class Distribution:
    """`below[i]` of the errors are less than `edges[i]`."""

    edges: Floats
    below: Floats

    def count_below(self, errors: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(errors, dtype=float), self.edges, self.below))

    def quantiles(self, shares: ArrayLike) -> Floats:
        ranks = np.maximum(np.multiply(shares, self.below[-1]), 0.5)
        i = np.searchsorted(self.below, ranks)
        return np.asarray((self.edges[i - 1] + self.edges[i]) / 2)

    def histogram(
        self, bins: int, score: Callable[[Floats], Floats] = np.asarray
    ) -> tuple[Floats, Floats]:
        """Edges and counts of equal bins of a score that rises or falls with the error.

        A far tail of very bad errors is left off the end.
        """
        low = self.edges[0]
        high = min(self.edges[-1], low + 4 * (float(self.quantiles(0.9)) - low))
        first, last = score(np.array([low, high]))
        edges = np.linspace(first, last, bins + 1)
        way = 1 if edges[-1] >= edges[0] else -1
        below = np.interp(way * edges, way * score(self.edges), self.below)
        return edges[::way], np.diff(below.round())[::way]


class LogHistogram:
    """Counts of errors in bins of equal ratio, since their range is not known beforehand."""

    def __init__(self, variance: float) -> None:
        self.floor = variance * 2.0**-_OCTAVES
        self.counts = np.zeros(2 * _OCTAVES * _PER_OCTAVE + 1, dtype=np.intp)
        self.first, self.last = len(self.counts), -1

    def add(self, errors: Floats) -> None:
        ratios = np.clip(errors / self.floor, 1, 4.0**_OCTAVES)
        bins: Ints = (np.log2(ratios) * _PER_OCTAVE).astype(np.intp)
        np.add.at(self.counts, bins, 1)
        self.first, self.last = min(self.first, bins.min()), max(self.last, bins.max())


def distribution_of(*histograms: LogHistogram) -> Distribution:
    first, last = min(bins.first for bins in histograms), max(bins.last for bins in histograms)
    counts = np.sum([bins.counts[first : last + 1] for bins in histograms], axis=0)
    edges = histograms[0].floor * 2 ** (np.arange(first, last + 2) / _PER_OCTAVE)
    return Distribution(edges, np.concatenate([[0.0], counts.cumsum()]))
