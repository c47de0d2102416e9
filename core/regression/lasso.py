"""The exact lasso path of a dense table."""

import math
from collections.abc import Callable

import numpy as np

from core.arrays import Floats, Ints
from core.regression.bases import Basis, FactorBasis, GramBasis
from core.regression.homotopy import follow, is_optimal, tabulate
from core.regression.problem import Factor, Gram
from core.regression.results import LassoPath, Layout
from core.regression.stages import Stage
from core.work import Progress


def gram_path(gram: Gram, lowest: float, most: int) -> Stage[LassoPath | None]:
    layout, xx, xy, yy = gram
    basis = GramBasis(xx, xy, np.sqrt(xx.diagonal()), math.sqrt(yy), min(most, len(xy)))
    path, optimal = yield from _trace(
        layout, basis, lowest, most, lambda used, W: xy - W @ xx[used]
    )
    return path if optimal else None


def factor_path(problem: Factor, lowest: float, most: int) -> Stage[LassoPath]:
    layout, A, b = problem
    basis = FactorBasis(A, b, min(most, *A.shape))
    path, _ = yield from _trace(
        layout, basis, lowest, most, lambda used, W: (b - W @ A[:, used].T) @ A
    )
    return path


def _trace(
    layout: Layout,
    basis: Basis,
    lowest: float,
    most: int,
    correlations: Callable[[Ints, Floats], Floats],
) -> Stage[tuple[LassoPath, bool]]:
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
