"""Scoring every subset by walking a tree, in which a child is its parent plus one later feature.

A node holds two Gram matrices for each fold, G for the training rows and H for the held-out
rows. They cover the later features and the target, with the node's own features regressed out.
So a child costs one small update instead of a fit, and its error is the last entry of H.
Most nodes have few features left, so a subset takes a few dozen operations on average.

Many nodes are updated at once, in an array [G or H, entry, node, fold]. The entries are the upper
triangle, row by row, so the matrix of the last few columns is simply the last few entries.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import combinations
from math import prod
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Ints
from core.linalg import DEPENDENT
from core.selection.scoring import Subset
from core.selection.squared_scorer import SquaredScorer
from core.selection.updates import Residuals, reciprocal

_BATCH = 500_000  # how many numbers a batch of nodes may hold
TRUSTED = 1e-7  # a Gram matrix keeps half the digits of the columns that it came from


class SubsetBatch(NamedTuple):
    """Subsets of one size. `errors[i, n]` is for the features `prefixes[n]` and `lasts[i]`."""

    prefixes: Ints
    lasts: range
    errors: Floats  # NaN where the subset has to be refitted from scratch

    @property
    def size(self) -> int:
        return int(self.prefixes.shape[1]) + 1

    def subsets(self, flat_positions: Ints) -> Ints:
        i, n = np.divmod(flat_positions, len(self.prefixes))
        return np.column_stack([self.prefixes[n], self.lasts.start + i])


def walk(scorer: SquaredScorer, sizes: range) -> Iterator[SubsetBatch]:
    """Every subset whose size is in `sizes`, but the empty one, once each."""
    if not suits_tree(scorer, sizes):
        return _enumerated(scorer.features, sizes[-1])
    zero_pivot = 1e-11 if fits_batch(scorer, scorer.features) and not _has_near_copy(scorer) else 0
    return _Tree(scorer, sizes, zero_pivot).descend(Residuals.start(scorer), ())


def fits_batch(scorer: SquaredScorer, features_left: int) -> bool:
    return 2 * len(scorer.train) * _entries(features_left + 1) <= 2 * _BATCH


def suits_tree(scorer: SquaredScorer, sizes: range) -> bool:
    """Choosing nearly all of very many features would stack up too many large nodes."""
    return sizes[-1] <= 30 or len(scorer.train) * scorer.features**3 <= 40 * _BATCH


def _has_near_copy(scorer: SquaredScorer) -> bool:
    """A Gram matrix cannot tell a copy from a column that is nearly one, but the SVD can."""
    columns = np.concatenate([scorer.train[0, :-1], scorer.held[0, :-1]], axis=1)
    s = np.linalg.svd(columns, compute_uv=False)
    return bool(((s > DEPENDENT) & (s < 1e-4)).any())


def _enumerated(features: int, size: int) -> Iterator[SubsetBatch]:
    for prefix in combinations(range(features - 1), size - 1):
        lasts = range(prefix[-1] + 1, features)
        yield SubsetBatch(np.array([prefix]), lasts, np.full((len(lasts), 1), np.nan))


def _entries(width: int) -> int:
    return width * (width + 1) // 2


@dataclass(frozen=True)
class _Tree:
    scorer: SquaredScorer
    sizes: range
    zero_pivot: float  # a pivot this small, in G and H alike, is that of a copy
    buffers: dict[int, Floats] = field(default_factory=dict)

    def choices(self, first: int, chosen: int) -> range:
        """The features from `first` on that leave enough after them to reach the smallest size."""
        return range(first, self.scorer.features - max(0, self.sizes[0] - chosen - 1))

    def descend(self, left: Residuals, prefix: Subset) -> Iterator[SubsetBatch]:
        """Work on the columns themselves for as long as a Gram matrix would be too large."""
        first, prefixes = prefix[-1] + 1 if prefix else 0, np.array([prefix], dtype=np.intp)
        choices, to_go = self.choices(first, len(prefix)), self.sizes[-1] - len(prefix)
        if not (choices and to_go):
            return
        if to_go > 1 and fits_batch(self.scorer, self.scorer.features - first):
            i, j = np.triu_indices(left.train.shape[1])
            root = np.array([(rows @ rows.mT)[:, i, j].T for rows in (left.train, left.held)])
            yield from self.grow(root[:, :, None], prefixes, first)
            return
        if len(prefix) + 1 in self.sizes:
            yield SubsetBatch(prefixes, choices, left.errors_with()[:, None])
        for feature in choices if to_go > 1 else ():
            column = feature - first
            yield from self.descend(left.adding(column, column + 1), (*prefix, feature))

    def grow(self, nodes: Floats, prefixes: Ints, first: int) -> Iterator[SubsetBatch]:
        """All that descends from `nodes`, whose columns begin at feature `first`.

        The nodes are of one size and in order of their last feature, so the parents that can
        take feature j are the first few.
        """
        features, size, folds = self.scorer.features, prefixes.shape[1] + 1, nodes.shape[-1]
        choices = self.choices(first, size - 1)
        counts = (
            np.searchsorted(prefixes[:, -1], choices).tolist() if size > 1 else [1] * len(choices)
        )
        branches = list(zip(choices, counts, strict=True))
        at_leaves = size + 1 == self.sizes[-1]
        while branches:
            # Gather as many children as fit into a batch, and finish with them before the rest.
            first_j, total = branches[0]
            entries, taken = _entries(features - first_j), 1
            for _, count in branches[1:]:
                if 2 * entries * (total + count) * folds > _BATCH:
                    break
                total, taken = total + count, taken + 1
            children = self.buffer(size, (2, entries, 0 if at_leaves else total, folds))
            child_prefixes, start = np.empty((total, size), dtype=np.int16), 0
            for j, count in branches[:taken]:
                width, place = features - j, slice(start, start + count)
                parents = nodes[:, -_entries(width + 1) :, :count]
                child_prefixes[place, :-1], child_prefixes[place, -1] = prefixes[:count], j
                if at_leaves:
                    errors, leaves = self.last_two(parents, width)
                    yield SubsetBatch(
                        child_prefixes[place], range(j + 1, features), self.mean(leaves)
                    )
                else:
                    errors = self.include(parents, width, children[:, -_entries(width) :, place])
                wanted = slice(None if size in self.sizes else 0)
                yield SubsetBatch(
                    prefixes[:count], range(j, j + 1)[wanted], self.mean(errors[None][wanted])
                )
                start += count
            if not at_leaves:
                yield from self.grow(children, child_prefixes, first_j + 1)
            branches = branches[taken:]

    def buffer(self, size: int, shape: tuple[int, ...]) -> Floats:
        """Space for the nodes of this size. It is reused, since fresh memory is slow to touch."""
        needed = prod(shape)
        if size not in self.buffers or len(self.buffers[size]) < needed:
            self.buffers[size] = np.empty(max(needed, _BATCH))
        return self.buffers[size][:needed].reshape(shape)

    def first_row(self, parents: Floats, width: int) -> tuple[Floats, Floats, Floats]:
        """From the first rows g of G and h of H: g, the slopes b = g / G₀₀, and h - H₀₀ b / 2."""
        (G_00, H_00), (g, h) = parents[:, 0], parents[:, 1 : width + 1]
        b = g * reciprocal(G_00, H_00, TRUSTED, self.zero_pivot)
        return g, b, h - (H_00 / 2) * b

    def include(self, parents: Floats, width: int, children: Floats) -> Floats:
        """Regress the first column out, G ← G - b gᵀ and H ← H - b uᵀ - u bᵀ; give the errors."""
        g, b, u = self.first_row(parents, width)
        (G, H), (G_change, H_change), start = parents[:, width + 1 :], children, 0
        for i in range(width):
            row = slice(start, start + width - i)
            np.multiply(b[i], g[i:], out=G_change[row])
            np.multiply(b[i], u[i:], out=H_change[row])
            H_change[row] += u[i] * b[i:]
            start = row.stop
        np.subtract(G, G_change, out=children[0])
        np.subtract(H, H_change, out=children[1])
        return np.asarray(children[1, -1])

    def last_two(self, parents: Floats, width: int) -> tuple[Floats, Floats]:
        """The errors with the first column added, and with each later one added to that.

        No node follows these, so only the diagonal and the target's column are updated.
        """
        g, b, u = self.first_row(parents, width)
        G, H = parents
        diagonal = np.arange(width + 1, 1, -1).cumsum()
        G_jj, H_jj = G[diagonal] - b * g, H[diagonal] - 2 * b * u
        G_jt = G[diagonal[1:] - 1] - b[:-1] * g[-1]
        H_jt = H[diagonal[1:] - 1] - b[:-1] * u[-1] - u[:-1] * b[-1]
        w = G_jt * reciprocal(G_jj[:-1], H_jj[:-1], TRUSTED, self.zero_pivot)
        return H_jj[-1], H_jj[-1] + w * (w * H_jj[:-1] - 2 * H_jt)

    def mean(self, errors: Floats) -> Floats:
        folds = errors.shape[-1]
        return np.asarray(errors @ np.full(folds, self.scorer.variance / folds))
