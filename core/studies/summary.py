"""What all the rows of a data set say about its columns, alone and in pairs."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints, dense_columns
from core.data.columns import Columns, describing, row_blocks
from core.data.dataset import Dataset
from core.selection.filter import by_strength, pearson
from core.work import Progress, Work, relay

MOST_PAIRED = 50  # features in the table of correlations


@dataclass(frozen=True, eq=False)
class Summary:
    """The target counts as one more column, after the features."""

    columns: Columns
    with_target: Floats  # each column's correlation with the target
    order: Ints  # the features: as in the file or, past MOST_PAIRED of them, strongest first
    paired: Ints  # the first MOST_PAIRED of those, and the target
    correlations: Floats  # among the paired columns; 0 for a constant one

    @property
    def closest_pair(self) -> tuple[int, int, float] | None:
        """The two paired features that are most strongly correlated, and their correlation."""
        among = np.triu(self.correlations[:-1, :-1], 1)
        if not among.any():
            return None
        i, j = divmod(int(np.abs(among).argmax()), len(among))
        return int(self.paired[i]), int(self.paired[j]), float(among[i, j])

    def leading_places(self, most: int, *wanted: int) -> Ints:
        """Where `paired` has the target, the `most` features closest to it, and any `wanted`."""
        closest = by_strength(self.with_target[self.paired[:-1]])[:most]
        return np.union1d(closest, np.flatnonzero(np.isin(self.paired, [*wanted, self.paired[-1]])))

    def correlation(self, x: int, y: int) -> float:
        """Between a column and the target, or between two paired columns."""
        if y == self.paired[-1]:
            return float(self.with_target[x])
        return float(self.correlations[self.paired == x, self.paired == y][0])

    def trend(self, x: int, y: int) -> tuple[Floats, Floats]:
        """The two ends of the least-squares line from column `x` to column `y`."""
        mean, deviation = self.columns.mean, self.columns.deviation
        ends = np.array([self.columns.low[x], self.columns.high[x]])
        slope = self.correlation(x, y) * deviation[y] / (deviation[x] or np.inf)
        return ends, mean[y] + slope * (ends - mean[x])


def summarising(dataset: Dataset) -> Work[Summary]:
    X, y = dataset.X, dataset.y
    rows, features = X.shape
    of_features = yield from relay(describing(X), 0.0, 0.5)
    of_target = yield from relay(describing(y[:, None]), 0.5, 0.5)
    columns = Columns(*map(np.append, vars(of_features).values(), vars(of_target).values()))
    r = pearson(X, y)
    order = by_strength(r) if features > MOST_PAIRED else np.arange(features)
    paired = np.append(order[:MOST_PAIRED], features)

    mean, deviation = columns.mean[paired], columns.deviation[paired]
    scale = np.where(deviation > 0, deviation, np.inf)
    products = np.zeros((len(paired), len(paired)))
    for block in row_blocks(rows, len(paired)):
        Z = (np.column_stack([dense_columns(X[block], paired[:-1]), y[block]]) - mean) / scale
        products += Z.T @ Z
        yield Progress(0.6 + 0.4 * block.start / rows)
    correlations = (products / rows).clip(-1, 1)
    yield Summary(columns, np.append(r, correlations[-1, -1]), order, paired, correlations)
