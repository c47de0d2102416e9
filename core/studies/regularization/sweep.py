"""A path sampled for drawing: weights, their norm and the errors across a span of λ."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, length
from core.models import Penalty
from core.solvers.paths import Path
from core.studies.regularization.growth import Growth, growths
from core.studies.regularization.study import Span, Study, lattice
from core.work import Progress, Work

MOST_CURVES = 60


@dataclass(frozen=True, eq=False)
class Sweep:
    path: Path
    lams: Floats  # rising; the last lies far past the span, where all weights are near 0
    features: Ints  # those with the largest weights
    weights: Floats  # a row per λ and a column for each of those
    norms: Floats  # the norm that the model penalises, as a share of its value at the first λ
    train: Floats
    test: Floats
    growths: tuple[Growth, ...]

    def curve(self, feature: int) -> Floats:
        return np.asarray(self.weights[:, np.searchsorted(self.features, feature)])

    def norm_at(self, lams: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(lams, float), self.lams, self.norms))

    def lam_at(self, norm: float) -> float:
        """The smallest λ with this relative norm."""
        falling = slice(int(self.norms.argmin()), None, -1)
        return float(np.interp(norm, self.norms[falling], self.lams[falling]))


def sweeping(study: Study, model: Penalty, span: Span, wanted: tuple[int, ...]) -> Work[Sweep]:
    """Sweeps that reach further down as the solver does. They always hold the `wanted` features."""
    lams = lattice(span)
    if model.corner:
        corners = study.lasso.corner_lams
        lams = np.union1d(lams, corners[(span[0] < corners) & (corners < span[1])])
    lams = np.append(lams, 1000 * max(lams[-1], study.span[1]))
    for path in study.tracing(model):
        if isinstance(path, Progress):
            yield path
            continue
        solved = np.union1d(lams[lams >= path.lowest], [max(lams[0], path.lowest)])
        used, values, intercepts = path.models_at(solved)
        yield Progress(1.0)
        sizes = np.abs(values)
        penalised = np.abs(intercepts) * study.options.penalise_intercept
        if model.corner:
            norms = sizes.sum(axis=1) + penalised
        else:
            norms = np.hypot(length(values), penalised)
        peaks = sizes.max(axis=0)
        largest = np.argsort(-peaks)[: min(MOST_CURVES, np.count_nonzero(peaks))]
        grown = yield from growths(study.X, solved, used, values, largest)

        features = np.unique([*used[largest], *wanted, *(it.partner for it in grown)]).astype(int)
        weights = np.zeros((len(solved), len(features)))
        weights[:, np.isin(features, used)] = values[:, np.isin(used, features)]
        train, test = yield from study.errors(path, solved)
        yield Sweep(path, solved, features, weights, norms / (norms[0] or 1), train, test, grown)
