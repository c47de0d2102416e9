"""A model fitted to many resamples of the training rows, to see which features it keeps by luck.

A resample draws N rows from the N training rows with replacement: the bootstrap.
"""

import numpy as np

from core.arrays import Floats, Ints, is_sparse
from core.models import Penalty
from core.solvers.paths import Path
from core.studies.regularization.study import Study
from core.work import Progress, Work, relay

RESAMPLES = 30
MOST_VALUES = 500_000  # in the training rows, since each resample may keep a copy


def resampled_rows(study: Study) -> list[Ints]:
    """Classes are drawn apart, so that each keeps its number of rows."""
    y, random = study.split.y, np.random.RandomState([study.split.seed, 5])
    groups = [np.arange(len(y))]
    if study.options.loss.classifies:
        groups = [np.flatnonzero(y == it) for it in np.unique(y)]
    return [np.concatenate([random.choice(it, len(it)) for it in groups]) for _ in range(RESAMPLES)]


def tracing_resamples(study: Study, model: Penalty, count: int) -> Work[tuple[Path, ...]]:
    """The paths of the first `count` resamples."""
    paths = []
    for n, rows in enumerate(resampled_rows(study)[:count]):
        work = study.options.tracing(study.X[rows], study.split.y[rows], model, study.floor(model))
        paths.append((yield from relay(work, n / count, (n + 1) / count)))
    yield tuple(paths)


def weighing_resamples(paths: tuple[Path, ...], lam: float) -> Work[Floats]:
    """A row of weights for each resample."""
    weights = []
    for path in paths:
        weights.append(path.at(lam).weights)
        yield Progress(len(weights) / len(paths))
    yield np.array(weights)


def closest_pair(study: Study, among: tuple[int, ...]) -> tuple[int, int, float] | None:
    """The two of these features that are most correlated, and their correlation."""
    X = study.X[:, list(among)]
    X = X.toarray() if is_sparse(X) else X
    varied = np.flatnonzero(np.ptp(X, axis=0))
    if len(varied) < 2:
        return None
    r = np.corrcoef((X[:, varied] / np.ptp(X[:, varied], axis=0)).T)
    rows, columns = np.triu_indices(len(varied), 1)
    best = np.abs(r[rows, columns]).round(3).argmax()  # the first of those that all but tie
    i, j = rows[best], columns[best]
    return among[varied[i]], among[varied[j]], float(r[i, j])
