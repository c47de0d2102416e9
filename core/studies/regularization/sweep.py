"""A path sampled for drawing: weights, their norm and the errors across a span of λ."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Ints, length
from core.models import Penalty
from core.solvers.paths import Knot, Path
from core.studies.regularization.growth import Growth, growths
from core.studies.regularization.spans import Span
from core.studies.regularization.study import Study
from core.work import Progress, Subtask, Work, relay

MOST_CURVES = 60


class Complexity(NamedTuple):
    """A measure of a model that falls as λ rises, such as its norm, at each of these λ."""

    lams: Floats
    values: Floats

    def at(self, lams: ArrayLike) -> Floats:
        return np.asarray(np.interp(np.asarray(lams, float), self.lams, self.values))

    def lam_at(self, value: float) -> float:
        """The smallest λ at which it is down to this value."""
        lowest_so_far = np.minimum.accumulate(self.values)
        falling = slice(int(lowest_so_far.argmin()), None, -1)
        return float(np.interp(value, lowest_so_far[falling], self.lams[falling]))


@dataclass(frozen=True, eq=False)
class Sweep:
    path: Path
    lams: Floats  # rising; the last lies far past the span, where all weights are near 0
    features: Ints  # those with the largest weights
    weights: Floats  # a row per λ and a column for each of those
    norm: Complexity  # ‖w‖₁ for a penalty with a corner, or ‖w‖₂, as a share of the first
    train: Floats
    test: Floats
    knots: tuple[Knot, ...]
    growths: tuple[Growth, ...]

    def curve(self, feature: int) -> Floats:
        return np.asarray(self.weights[:, np.searchsorted(self.features, feature)])


def sweeping(study: Study, model: Penalty, span: Span, wanted: tuple[int, ...]) -> Work[Sweep]:
    """Sweeps that reach further down as the solver does. They always hold the `wanted` features."""
    lattice = study.lattice(model, span)
    lattice = np.append(lattice, 1000 * max(lattice[-1], study.span[1]))
    for path in study.tracing(model):
        if isinstance(path, Progress):
            yield path
            continue
        solved = np.union1d(lattice[lattice >= path.lowest], [max(lattice[0], path.lowest)])
        yield from relay(path.solving(solved), 0, 0.6)
        if model.corner and study.options.iterates(model):  # then the knots take the longest
            yield (yield from _sampling(study, model, path, solved, wanted, ()))
        knots = yield from relay(study.locating_knots(model, path), 0.6, 1)
        solved = np.union1d(solved, [it.lam for it in knots if span[0] < it.lam < span[1]])
        yield (yield from _sampling(study, model, path, solved, wanted, knots))


def _sampling(
    study: Study,
    model: Penalty,
    path: Path,
    lams: Floats,
    wanted: tuple[int, ...],
    knots: tuple[Knot, ...],
) -> Subtask[Sweep]:
    used, values, intercepts = path.models_at(lams)
    yield Progress(1.0)
    sizes = np.abs(values)
    penalised = np.abs(intercepts) * study.options.penalise_intercept
    norms = sizes.sum(axis=1) + penalised if model.corner else np.hypot(length(values), penalised)
    peaks = sizes.max(axis=0)
    largest = np.argsort(-peaks)[: min(MOST_CURVES, np.count_nonzero(peaks))]
    grown = yield from growths(study.X, lams, used, values, largest)

    features = np.unique([*used[largest], *wanted, *(it.partner for it in grown)]).astype(int)
    weights = np.zeros((len(lams), len(features)))
    weights[:, np.isin(features, used)] = values[:, np.isin(used, features)]
    train, test = yield from study.errors(path, lams)
    norm = Complexity(lams, norms / (norms[0] or 1))
    return Sweep(path, lams, features, weights, norm, train, test, knots, grown)
