"""Cross-validation of tall data from one pass over it.

Sums of products add up over rows. So those that a fold's model is fitted to are the whole less the
fold's own, and the fold's own give its error.
"""

from functools import partial
from typing import NamedTuple

import numpy as np

from core import limits
from core.arrays import Floats, Ints
from core.background import in_background
from core.linalg.products import summing_products
from core.solvers.data import Data, Layout
from core.solvers.gram import gram_from, origin_of
from core.solvers.solver import Extent, Solver
from core.work import Progress, Subtask, relay


class Fold(NamedTuple):
    held: Ints  # the rows that are held out
    lams: Floats  # scaled to the number of other rows
    extent: Extent


def errors_from_sums(data: Data, folds: list[Fold], solver: Solver) -> Subtask[dict[int, Floats]]:
    """The errors by fold number. A fold for which sums are not accurate enough is left out."""
    origin = origin_of(data)
    summing = partial(summing_products, data.X, data.y, origin)
    whole, kept = np.zeros((len(origin) + 1,) * 2), {}
    for k, fold in enumerate(folds):
        own = yield from relay(summing(fold.held), 0, 0)
        whole += own
        if k * own.size < limits.CELLS:  # the others are summed again when their turn comes
            kept[k] = own
        yield Progress(0.0)

    errors = {}
    for k, fold in enumerate(folds):
        done = k / len(folds)
        own = kept.pop(k) if k in kept else (yield from relay(summing(fold.held), done, done))
        centring = partial(gram_from, data, whole - own, origin, whole)
        gram = yield from in_background(whole, centring, done)
        if gram and (path := (yield from relay(solver.from_gram(gram, fold.extent), done, done))):
            reached = np.maximum(fold.lams, path.lowest)
            yield from relay(path.solving(reached), done, done)
            w = path.coefficients(reached)
            squares = _squares(own, origin, path.layout, w)
            errors[k] = np.where(fold.lams < path.lowest, np.nan, squares / len(fold.held))
        yield Progress(done)
    return errors


def _squares(sums: Floats, origin: Floats, layout: Layout, w: Floats) -> Floats:
    """A residual is uᵀ[1, x, y] for some u, so the squared residuals add up to uᵀ sums u."""
    _, columns, x_mean, y_mean, _ = layout
    u = np.zeros((len(sums), len(w)))
    u[0] = y_mean - origin[-1] - w @ (x_mean - origin[columns])
    u[columns + 1] = w.T
    u[-1] = -1
    return np.asarray(np.maximum(np.einsum("jl,jl->l", sums @ u, u), 0))
