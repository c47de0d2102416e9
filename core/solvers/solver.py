"""What every solver does: pick the form of the data that is quickest while still accurate."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from core.arrays import is_sparse
from core.models import Fit
from core.solvers.data import Data
from core.solvers.factor import Factor, reducing_to_factor
from core.solvers.gram import Gram, reducing_to_gram
from core.solvers.paths import Path
from core.work import Subtask, Work, relay


class Extent(NamedTuple):
    """How much of a path is wanted. None leaves it to the solver."""

    lowest: float | None = None  # the smallest λ
    max_features: int | None = None  # the most weights that may be non-zero
    rough: bool = False  # whether a solver that iterates may stop at about three digits


class Solver(ABC):
    @abstractmethod
    def from_gram(self, gram: Gram, extent: Extent) -> Subtask[Path | None]:
        """The quick way, or None if it is not accurate enough for this data."""

    @abstractmethod
    def from_factor(self, factor: Factor, extent: Extent) -> Subtask[Path]:
        """The careful way."""

    @abstractmethod
    def only_multiplies(self, data: Data, extent: Extent) -> bool:
        """Whether to leave X whole: it is sparse, or large with just part of its path wanted."""

    @abstractmethod
    def by_multiplying(self, data: Data, extent: Extent) -> Work[Path]:
        """Paths that reach further and further down."""

    def reaches(self, path: Path, extent: Extent) -> bool:
        """Whether the path goes as far as was wanted."""
        return path.lowest <= (extent.lowest or 0.0)

    def narrowing(self, data: Data) -> Work[Data]:
        """Wide data in fewer columns, if the model then predicts the same from any of its rows."""
        yield data

    def fitting(self, data: Data, lam: float) -> Work[Fit]:
        path = yield from relay(self.tracing(data, Extent(lam)))
        yield from relay(path.solving([lam]), 1, 1)
        yield path.at(lam)

    def tracing(self, data: Data, extent: Extent) -> Work[Path]:
        gram = None if self.only_multiplies(data, extent) else (yield from reducing_to_gram(data))
        if gram and (path := (yield from self.from_gram(gram, extent))):
            yield path
        else:
            yield from self.from_rows(data, extent)

    def from_rows(self, data: Data, extent: Extent) -> Work[Path]:
        """The path without the Gram form."""
        if self.only_multiplies(data, extent):
            for item in self.by_multiplying(data, extent):
                yield item
                if isinstance(item, Path):
                    path = item
            if is_sparse(data.X) or self.reaches(path, extent):
                return  # otherwise it was too ill-conditioned, and is reduced after all
        factor = yield from reducing_to_factor(data)
        path = yield from self.from_factor(factor, extent)
        yield path
