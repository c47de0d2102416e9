"""The lasso solver. Its path is straight between corners, and is followed exactly."""

import math
from collections.abc import Callable

import numpy as np

from core.arrays import Floats, Ints, is_sparse
from core.solvers.bases import Basis, FactorBasis, GramBasis
from core.solvers.data import Data, Layout, is_large
from core.solvers.factor import Factor
from core.solvers.gram import Gram
from core.solvers.homotopy import follow, is_optimal, tabulate
from core.solvers.paths import LassoPath, Path
from core.solvers.solver import Extent, Solver
from core.solvers.sparse_lasso import working_set_path
from core.work import Progress, Subtask, Work

# On sparse data the lasso stops at this many non-zero weights, unless told another number:
PATH_WORDS = 300  # when no λ is asked for
_MOST_WORDS = 2000  # on the way to a given λ


def most_words(extent: Extent) -> int:
    return extent.max_features or (PATH_WORDS if extent.lowest is None else _MOST_WORDS)


class LassoSolver(Solver):
    def from_gram(self, gram: Gram, extent: Extent) -> Subtask[Path | None]:
        layout, xx, xy, yy = gram
        most = extent.max_features or len(xy)
        basis = GramBasis(xx, xy, np.sqrt(xx.diagonal()), math.sqrt(yy), min(most, len(xy)))
        path, optimal = yield from _trace(
            layout, basis, extent.lowest or 0.0, most, lambda used, W: xy - W @ xx[used]
        )
        return path if optimal else None

    def from_factor(self, factor: Factor, extent: Extent) -> Subtask[Path]:
        layout, A, b = factor
        most = extent.max_features or layout.features + 1
        basis = FactorBasis(A, b, min(most, *A.shape))
        path, _ = yield from _trace(
            layout, basis, extent.lowest or 0.0, most, lambda used, W: (b - W @ A[:, used].T) @ A
        )
        return path

    def only_multiplies(self, data: Data, extent: Extent) -> bool:
        few = 2 * (extent.max_features or math.inf) < min(data.X.shape)
        return is_sparse(data.X) or (few and is_large(data.X))

    def by_multiplying(self, data: Data, extent: Extent) -> Work[Path]:
        return working_set_path(data, extent.lowest or 0.0, most_words(extent))

    def reaches(self, path: Path, extent: Extent) -> bool:
        kept = int(np.count_nonzero(path.at(path.lowest).weights))
        return super().reaches(path, extent) or kept + 1 >= (extent.max_features or math.inf)


def _trace(
    layout: Layout,
    basis: Basis,
    lowest: float,
    most: int,
    correlations: Callable[[Ints, Floats], Floats],
) -> Subtask[tuple[LassoPath, bool]]:
    """The path as far as it passes the optimality check, and whether all of it does."""
    corners = []
    for corner in follow(basis, math.inf, lowest / 2, most):
        corners.append(corner)
        if len(corners) % 16 == 0 or basis.rows.size > 100_000:
            yield Progress(0.2 + 0.7 * basis.size / len(basis.rows))
    sizes = basis.lengths, basis.y_length
    mus, used, table = tabulate(corners, *sizes)

    good = 0
    while good < len(mus):
        part = slice(good, good + 64)
        optimal = is_optimal(mus[part], used, table[part], correlations(used, table[part]), *sizes)
        if not optimal.all():
            good += int(optimal.argmin())
            break
        good += len(optimal)
        yield Progress(0.9 + 0.1 * good / len(mus))
    lams = 2 * mus[:good]
    return LassoPath(layout.only(used), float(lams[-1]), lams, table[:good]), good == len(mus)
