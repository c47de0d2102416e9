"""The lasso paths of all folds at once, one corner of each per step.

On a small table a step of the homotopy costs little more than calling numpy, so ten folds cost
little more than one. The notation is that of `bases`. A feature enters or leaves by a sweep of XᵀX
on its column, which takes off one term uuᵀ/d. The terms are kept, and applied only to the column
that is needed next.
"""

from collections.abc import Sequence

import numpy as np

from core.arrays import Floats
from core.regression.homotopy import is_optimal
from core.regression.problem import Gram
from core.regression.results import LassoPath
from core.regression.stages import Stage
from core.work import Progress


def lasso_paths(grams: Sequence[Gram], lowest: Floats) -> Stage[list[LassoPath | None]]:
    """A path down to `lowest` for each fold, or None where it fails the optimality check."""
    xx, xy = np.array([gram.xx for gram in grams]), np.array([gram.xy for gram in grams])
    y_length = np.sqrt([[gram.yy] for gram in grams])
    folds, width = xy.shape
    each, steps = np.arange(folds), 4 * width + 8
    # Sweeps are accurate on columns of length 1. Each weight then has its own price in the penalty.
    price = 1 / np.sqrt(xx.diagonal(axis1=1, axis2=2))
    level, slope = line = np.array([xy * price, np.zeros_like(xy)])
    signs, no_signal = np.zeros_like(xy), 1e-12 * y_length
    terms, inverse_pivots = np.empty((folds, steps, width)), np.empty((folds, steps))
    mu, end = np.full(folds, np.inf), lowest / 2
    mus, corners = [], []

    for step in range(steps):
        outside = signs == 0
        due = np.where(outside, np.abs(level), -signs * level) > no_signal
        rate = slope + np.copysign(outside * price, level)
        when = np.divide(rate, level, out=np.full_like(level, np.inf), where=due)
        at = each, when.argmin(axis=1)
        mu = np.maximum(np.minimum(1 / np.maximum(when[at], 1e-300), mu), end)
        going = mu > end
        weights = (level - mu[:, None] * slope) * price
        weights[outside] = 0
        weights[at] *= ~going
        mus.append(mu)
        corners.append(weights)
        if not going.any():
            break

        old = signs[at]
        enters = old == 0
        new = np.where(going, np.sign(level[at]) * enters, old)
        past = terms[each, :step, at[1]] * inverse_pivots[:, :step]
        u = xx[at] * price * price[at][:, None] - np.vecmat(past, terms[:, :step])
        pivot = u[at] - 2 * ~enters
        u[at] = pivot - np.where(enters, 1, -1)
        terms[:, step], inverse_pivots[:, step] = u, going / pivot
        change = (new - old) * price[at]
        slope[at] += change * enters
        line -= (line[:, *at] * inverse_pivots[:, step])[..., None] * u
        slope[at] += change * ~enters
        signs[at] = new
        if step % 8 == 7:
            yield Progress(np.count_nonzero(signs) / signs.size)

    paths: list[LassoPath | None] = []
    all_mus, tables = np.array(mus).T, np.stack(corners, axis=1)
    for fold, (layout, *_) in enumerate(grams):
        W, lams = tables[fold], 2 * all_mus[fold]
        correlations = xy[fold] - W @ xx[fold]
        sizes = 1 / price[fold], y_length.item(fold)
        optimal = is_optimal(all_mus[fold], slice(None), W, correlations, *sizes).all()
        paths.append(LassoPath(layout, lams[-1], lams, W) if optimal and not going[fold] else None)
        yield Progress(1.0)
    return paths
