"""The data as XᵀX and Xᵀy. They are quick to make and to use, but square the condition number."""

from functools import partial
from typing import NamedTuple

import numpy as np

from core.arrays import Floats
from core.background import in_background
from core.linalg.products import rough_means, summing_products
from core.solvers.data import Data, Layout
from core.work import Subtask, relay

# The Gram form is used only if each column keeps this share of its sum of squares after the
# earlier ones are regressed out. About nine digits then survive.
_SAFE_SHARE = 1e-5
_ROUNDING = 4 * np.finfo(float).eps


class Gram(NamedTuple):
    """The products of the centred columns that are not constant."""

    layout: Layout
    xx: Floats
    xy: Floats
    yy: float


def reducing_to_gram(data: Data) -> Subtask[Gram | None]:
    """None for data that is wide, sparse or ill-conditioned."""
    if not data.is_tall:
        return None
    origin = origin_of(data)
    sums = yield from relay(summing_products(data.X, data.y, origin), 0, 0.2)
    return (yield from in_background(sums, partial(gram_from, data, sums, origin, sums), 0.2))


def origin_of(data: Data) -> Floats:
    """The point to take sums about. A penalised intercept forbids any shift."""
    return rough_means(data.X, data.y) if data.free_intercept else np.zeros(data.X.shape[1] + 1)


def gram_from(data: Data, sums: Floats, origin: Floats, whole: Floats) -> Gram | None:
    """The Gram form of some sums of products, or None where it would lose too many digits.

    `whole` are the sums that `sums` was subtracted from, and whose rounding it carries.
    """
    count = sums[0, 0]
    shift = sums[0, 1:] / count * data.free_intercept
    products = sums[1:, 1:] - shift[:, None] * sums[0, 1:]
    means, layout = origin + shift, data.layout(origin + shift)
    size = whole.diagonal()[1:]
    varies = size > count * (_ROUNDING * means) ** 2
    if not varies[-1]:
        products[-1] = products[:, -1] = 0
    elif products[-1, -1] < _SAFE_SHARE * size[-1]:
        return None
    xx, xy, size = products[:-1, :-1], products[-1, :-1], size[:-1]
    if not varies[:-1].all():
        kept = np.flatnonzero(varies[:-1])
        layout, xx, xy, size = layout.only(kept), xx[np.ix_(kept, kept)], xy[kept], size[kept]
    try:
        pivots = np.linalg.cholesky(xx).diagonal()
    except np.linalg.LinAlgError:
        return None
    if (pivots * pivots < _SAFE_SHARE * size).any():
        return None
    return Gram(layout, xx, xy, float(products[-1, -1]))
