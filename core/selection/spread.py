"""How the scores of very many subsets are spread, counted in fine bins instead of kept."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints

_PER_OCTAVE = 1024  # so a bin is 0.07% wide
_OCTAVES = 40  # to either side of the target's variance


@dataclass(frozen=True, eq=False)
class Spread:
    """`below[i]` of the scores are less than `edges[i]`."""

    edges: Floats
    below: Floats

    def count_below(self, scores: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(scores, dtype=float), self.edges, self.below))

    def quantiles(self, shares: ArrayLike) -> Floats:
        ranks = np.maximum(np.multiply(shares, self.below[-1]), 0.5)
        i = np.searchsorted(self.below, ranks)
        return np.asarray((self.edges[i - 1] + self.edges[i]) / 2)

    def histogram(self, bins: int) -> tuple[Floats, Floats]:
        """Edges and counts of equal bins. A far tail of very bad scores is left off the end."""
        low = self.edges[0]
        high = min(self.edges[-1], low + 4 * (float(self.quantiles(0.9)) - low))
        edges = np.linspace(low, high, bins + 1)
        return edges, np.diff(self.count_below(edges).round())


class Bins:
    """Counts of scores in bins of equal ratio, since their range is not known beforehand."""

    def __init__(self, variance: float) -> None:
        self.floor = variance * 2.0**-_OCTAVES
        self.counts = np.zeros(2 * _OCTAVES * _PER_OCTAVE + 1, dtype=np.intp)
        self.first, self.last = len(self.counts), -1

    def add(self, scores: Floats) -> None:
        ratios = np.clip(scores / self.floor, 1, 4.0**_OCTAVES)
        bins: Ints = (np.log2(ratios) * _PER_OCTAVE).astype(np.intp)
        np.add.at(self.counts, bins, 1)
        self.first, self.last = min(self.first, bins.min()), max(self.last, bins.max())


def spread_of(*all_bins: Bins) -> Spread:
    first, last = min(bins.first for bins in all_bins), max(bins.last for bins in all_bins)
    counts = np.sum([bins.counts[first : last + 1] for bins in all_bins], axis=0)
    edges = all_bins[0].floor * 2 ** (np.arange(first, last + 2) / _PER_OCTAVE)
    return Spread(edges, np.concatenate([[0.0], counts.cumsum()]))
