"""What an exhaustive search will cost, known before it starts."""

from math import comb, log10

import numpy as np

from core import limits
from core.arrays import Floats, Ints
from core.linalg import DEPENDENT
from core.messages import InputError, Message
from core.selection.scoring import checked_size
from core.selection.squared_scorer import SquaredScorer
from core.selection.tree import TRUSTED, fits_batch, suits_tree

_OPERATIONS_PER_SECOND = 0.9e9  # what numpy gets from one core of an ordinary laptop
_SAMPLES = 16
_CLEAR = (TRUSTED / 10) ** 0.5  # columns whose singular values pass this need no refit


def subset_count(features: int, size: int | None) -> int:
    return 1 << features if size is None else comb(features, size)


def growth(most_features: int, size: int | None) -> tuple[Ints, Floats]:
    """Each number of features D up to the given one, and the number of subsets there."""
    features = np.arange(size or 1, most_features + 1)
    return features, np.array([float(subset_count(int(D), size)) for D in features])


def most_features(size: int | None, subsets: int = limits.SUBSETS) -> int:
    """The largest D at which a search has no more than this many subsets."""
    features = size or 0
    while features < limits.COLUMNS and subset_count(features + 1, size) <= subsets:
        features += 1
    return features


def largest_size(features: int) -> int:
    """The size up to which every search is within the limit."""
    return next((M for M in range(features) if comb(features, M + 1) > limits.SUBSETS), features)


def refusal(features: int, size: int | None) -> Message | None:
    """Why a search is too large to try, and what to try instead."""
    count = subset_count(features, checked_size(size, features))
    if count <= limits.SUBSETS:
        return None
    return Message(
        "That is {count} subsets, past the limit of {limit:,}. Fix the size at {size} or less, "
        "filter the candidates down to {features}, or use a greedy search or the lasso.",
        count=spelled(count),
        limit=limits.SUBSETS,
        size=largest_size(features),
        features=most_features(size),
    )


def check_count(features: int, size: int | None) -> None:
    if reason := refusal(features, size):
        raise InputError(reason.template, **reason.fields)


def spelled(count: int) -> str:
    """A count in full, or in powers of ten once it is too long to read."""
    if count < 10**15:
        return f"{count:,}"
    exponent = int(log10(count * 1005 // 1000))
    power = str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{count / 10**exponent:.1f} × 10{power}"


def estimated_seconds(scorer: SquaredScorer, size: int | None) -> float:
    """A rough time, from the number of operations. It does not depend on the machine."""
    D, folds = scorer.features, scorer.folds
    sizes = scorer.sizes(size)
    count = subset_count(D, size)
    if not suits_tree(scorer, sizes):
        operations = count * scorer.refit_work(sizes[-1])
    elif not fits_batch(scorer, D) and sizes[-1] <= 2:
        operations = 2 * count * (scorer.train[:, 0].size + scorer.held[:, 0].size)
    else:
        operations = 20 * count + folds * (15 * count + 4 * _entries_updated(D, size))
    return (operations + count * _mean_refit_work(scorer, size)) / _OPERATIONS_PER_SECOND


def _mean_refit_work(scorer: SquaredScorer, size: int | None) -> float:
    """The tree cannot score nearly dependent features. See how many of a sample are so."""
    if not scorer.features:
        return 0.0
    if np.linalg.matrix_rank(scorer.train[:2, :-1], tol=_CLEAR).min() == scorer.features:
        return 0.0
    random, work = np.random.RandomState(0), 0
    for _ in range(_SAMPLES):
        M = random.binomial(scorer.features, 0.5) if size is None else size
        subset = random.permutation(scorer.features)[:M]
        train, held = scorer.train[:2, subset], scorer.held[:2, subset]
        clear = np.linalg.matrix_rank(train, tol=_CLEAR) if M else 0
        distinct = np.linalg.matrix_rank(np.dstack([train, held]), tol=DEPENDENT) if M else 0
        work += scorer.refit_work(M) * bool(np.any(clear < distinct))
    return work / _SAMPLES


def _entries_updated(D: int, size: int | None) -> int:
    """The entries of all the tree's matrices. A node whose last feature is j has D - j columns."""
    total = 0
    for j in range(D):
        if size is None:
            nodes = 1 << j
        else:
            nodes = sum(comb(j, k - 1) for k in range(max(1, size - (D - j - 1)), size - 1))
        total += nodes * (D - j) * (D - j + 1) // 2
    return total
