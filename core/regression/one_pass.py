"""Cross-validation from one pass over the data. A fold for which that is inaccurate is left out.

On tall data, sums of products add up over rows. So those that a fold's model is fitted to are the
whole less the fold's own, and the fold's own give its error. On wide data, ridge needs only the
products of pairs of rows, and each fold takes its part of them.
"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple, TypeAlias

import numpy as np

from core import limits
from core.arrays import Floats, Ints, is_constant
from core.regression.lockstep import lasso_paths
from core.regression.problem import Data, Gram, gram_from, moments
from core.regression.results import Layout, Path
from core.regression.shifted import MOST_UNKNOWNS, solve_shifted
from core.regression.solve import path_from_gram
from core.regression.stages import Stage, aside, quietly
from core.work import Progress

_GROUP_CELLS = 1_000_000  # in the matrices of the folds that are solved together
_FEW = 20  # features, up to which an eigendecomposition costs next to nothing

FoldErrors: TypeAlias = dict[int, Floats]  # at each λ; NaN where the fold's path stopped short


class Folds(NamedTuple):
    held_rows: list[Ints]
    lams: Floats  # a row for each fold

    def groups(self, unknowns: int) -> Iterator[range]:
        count, lams = self.lams.shape
        size = max(1, _GROUP_CELLS // max(unknowns * max(unknowns, lams), 1))
        return (range(count)[start : start + size] for start in range(0, count, size))


def tall_errors(data: Data, folds: Folds, penalty: str, most: int | None) -> Stage[FoldErrors]:
    origin, count = data.rough_means(), len(folds.lams)
    whole, own = np.zeros((len(origin) + 1,) * 2), {}
    for fold, rows in enumerate(folds.held_rows):
        sums = yield from quietly(moments(data, origin, rows))
        whole += sums
        if fold * sums.size < limits.CELLS:
            own[fold] = sums
        yield Progress(0.0)

    errors = {}
    for group in folds.groups(data.X.shape[1]):
        done, grams = group.start / count, {}
        for fold in group:
            if fold not in own:  # there was no room for it
                own[fold] = yield from quietly(moments(data, origin, folds.held_rows[fold]), done)
            centring = partial(gram_from, data, whole - own[fold], origin, whole)
            if gram := (yield from aside(whole, centring, done)):
                grams[fold] = gram
        solving = _solve(list(grams.values()), folds.lams[list(grams)], penalty, most)
        for fold, models in zip(grams, (yield from quietly(solving, done)), strict=True):
            if models:
                errors[fold] = _squares(own[fold], origin, *models) / len(folds.held_rows[fold])
        for fold in group:
            del own[fold]
    return errors


def _solve(
    grams: list[Gram], lams: Floats, penalty: str, most: int | None
) -> Stage[list[tuple[Layout, Floats] | None]]:
    """For each fold, its coefficients at each of its λ: together if possible, else one by one."""
    widths, lowest = {len(gram.xy) for gram in grams}, lams.min(axis=1)
    paths: list[Path | None] = [None] * len(grams)
    if penalty == "ridge" and min(widths, default=0) > _FEW and max(widths) <= MOST_UNKNOWNS:
        solved = yield from solve_shifted([(gram.xx, gram.xy) for gram in grams], lams)
        pairs = zip(grams, solved, strict=True)
        return [None if w is None else (gram.layout, w) for gram, w in pairs]
    alike = len(grams) > 2 and len(widths) == 1
    if penalty == "lasso" and alike and 0 < max(widths) <= (most or limits.COLUMNS):
        paths[:] = yield from lasso_paths(grams, lowest)
    models: list[tuple[Layout, Floats] | None] = []
    for gram, path, own_lams in zip(grams, paths, lams, strict=True):
        path = path or (yield from path_from_gram(gram, penalty, own_lams.min(), most))
        if path:
            w = path.coefficients(np.maximum(own_lams, path.lowest))
            w[own_lams < path.lowest] = np.nan
        models.append((path.layout, w) if path else None)
        yield Progress(0.0)
    return models


def _squares(sums: Floats, origin: Floats, layout: Layout, w: Floats) -> Floats:
    """A residual is uᵀ[1, x, y] for some u, so the squared residuals add up to uᵀ sums u."""
    _, columns, x_mean, y_mean = layout
    u = np.zeros((len(sums), len(w)))
    u[0] = y_mean - origin[-1] - w @ (x_mean - origin[columns])
    u[columns + 1] = w.T
    u[-1] = -1
    return np.asarray(np.maximum(np.einsum("jl,jl->l", sums @ u, u), 0))


def wide_ridge_errors(data: Data, folds: Folds) -> Stage[FoldErrors]:
    """With K = XXᵀ, ridge has w = Xᵀa where (K + λI) a = y, so it predicts Ka."""
    X, y, free = data
    if free:
        X = X - X.mean(axis=0)
        X[:, is_constant(data.X)] = 0
    K, errors = X @ X.T, {}
    for group in folds.groups(len(y)):
        systems, tests = [], []
        for fold in group:
            held = folds.held_rows[fold]
            rest = np.delete(np.arange(len(y)), held)
            rows, target = K[:, rest], y - y[rest].mean() * free
            if free:  # centre on the training rows
                rows -= rows[rest].mean(axis=0)
                rows -= rows.mean(axis=1, keepdims=True)
            # That leaves K singular along (1, …, 1), where a has no part. Any value will do there.
            systems.append((rows[rest] + free * K.trace() / K.size, target[rest]))
            tests.append((rows[held], target[held]))
        solving = solve_shifted(systems, folds.lams[group], K.diagonal().max())
        solved = yield from quietly(solving, group.start / len(folds.lams))
        for fold, a, (rows, target) in zip(group, solved, tests, strict=True):
            if a is not None:
                errors[fold] = ((a @ rows.T - target) ** 2).mean(axis=1)
    return errors
