"""What every comparison starts from: the rows, the lasso's path and the λ worth looking at."""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from core.arrays import Floats, Matrix, is_sparse, length
from core.data.split import Split
from core.models import LASSO, RIDGE, CrossValidation, Penalty
from core.solvers.cross_validation import cross_validating
from core.solvers.data import is_large
from core.solvers.fits import tracing_path
from core.solvers.lasso import PATH_WORDS
from core.solvers.paths import LassoPath, Path
from core.work import Progress, Subtask, Work, relay

MODELS: tuple[Penalty, ...] = (RIDGE, LASSO)  # the two that set the scale of λ for any other
Span: TypeAlias = tuple[float, float]  # from a small λ to a large one

_UNSEEN = 0.02  # of the largest weight: a difference that hardly shows in a plot
_MOST_DECADES = 60


class FitOptions(NamedTuple):
    off: tuple[int, ...] = ()  # features that neither model may use
    penalise_intercept: bool = False
    max_features: int = PATH_WORDS  # where the lasso's path stops

    def tracing(
        self, X: Matrix, y: Floats, model: Penalty, lowest: float | None = None
    ) -> Work[Path]:
        return tracing_path(
            X,
            y,
            model,
            penalise_intercept=self.penalise_intercept,
            lowest=lowest,
            max_features=self.max_features,
        )


@dataclass(frozen=True, eq=False)
class Study:
    split: Split
    options: FitOptions
    X: Matrix  # the training rows, with zeros for the features that are off
    paths: dict[Penalty, Path]  # the lasso's and, unless the data is large, ridge's
    spans: dict[Penalty, Span]  # where the weights of each of MODELS change, in whole powers of ten
    variance: float  # of the target, which is the training error of guessing its mean

    @property
    def lasso(self) -> LassoPath:
        return cast(LassoPath, self.paths[LASSO])

    @property
    def span(self) -> Span:
        return covering(*self.spans.values())

    def span_of(self, model: Penalty) -> Span:
        return self.spans[RIDGE if model.is_smooth else LASSO]

    def reach(self, model: Penalty) -> Span:
        """Where to look for the best λ: the span, and on down to where nothing changes any more."""
        top, depth = self.span_of(model)[1], self.lasso.depth
        # A smooth penalty feels the square of a feature's scale, and a corner the scale itself.
        low = top * 1e-3 * depth**2 if model.is_smooth else top * 1e-2 * depth
        return covering(self.span, _whole_decades(low, top))

    def lam_per_alpha(self, model: Penalty) -> float:
        return model.lam_per_alpha(len(self.split.y))

    def floor(self, model: Penalty) -> float:
        """The smallest λ that is solved. Iterating takes ever longer as λ nears 0."""
        if model in self.paths:
            return self.paths[model].lowest
        return self.span_of(model)[0] if is_large(self.X) else 0.0

    def tracing(self, model: Penalty) -> Work[Path]:
        if model in self.paths:
            yield self.paths[model]
        else:
            yield from self.options.tracing(self.X, self.split.y, model, self.floor(model))

    def errors(self, path: Path, lams: Floats) -> Subtask[tuple[Floats, Floats]]:
        """The training and test error at each λ."""
        train = yield from relay(path.measuring(self.X, self.split.y, lams), 0, 0.75)
        test = yield from relay(path.measuring(self.split.X_test, self.split.y_test, lams), 0.75, 1)
        return train, test

    def cross_validating(self, model: Penalty, lams: Floats, folds: int) -> Work[CrossValidation]:
        """Within the training rows. With fewer rows than folds, each row is a fold."""
        return cross_validating(
            self.X,
            self.split.y,
            model,
            lams,
            self.split.folds(folds),
            penalise_intercept=self.options.penalise_intercept,
            max_features=self.options.max_features,
        )


def studying(split: Split, options: FitOptions) -> Work[Study]:
    X, y = split.X, split.y
    if options.off:
        on = ~np.isin(np.arange(X.shape[1]), options.off)
        X = (X * on).tocsr() if is_sparse(X) else X * on
    lasso = cast(LassoPath, (yield from relay(options.tracing(X, y, LASSO))))
    paths: dict[Penalty, Path] = {LASSO: lasso}
    if not is_large(X):
        paths[RIDGE] = yield from relay(options.tracing(X, y, RIDGE), 1, 1)
    spans: dict[Penalty, Span] = {RIDGE: (0.1, 1000.0), LASSO: (0.1, 1000.0)}
    if first := lasso.corner_lams[0]:
        last = lasso.corner_lams[lasso.corner_lams > 0][-1]
        spans[LASSO] = _whole_decades(max(last / 2, first * 1e-4), first * 1.5)
        # Ridge halves a weight where λ equals the curvature of the loss in its direction.
        downhill = X.T @ (y - y.mean() * (not options.penalise_intercept))
        yield Progress(1.0)
        if downhill.any() and (spread := np.var(X @ (downhill / length(downhill)))):
            spans[RIDGE] = _whole_decades(len(y) * spread * 1e-3, len(y) * spread * 20)
        spans |= {it: _down_to_least_squares(path, spans[it]) for it, path in paths.items()}
    yield Study(split, options, X, paths, spans, float(y.var()))


def _down_to_least_squares(path: Path, span: Span) -> Span:
    """The span, begun early enough that the weights there look like those at λ = 0."""
    if path.lowest:
        return span
    lams = span[0] / 10.0 ** np.arange(_MOST_DECADES)
    unpenalised, *weights = path.models_at([0, *lams])[1]
    misses = np.abs(weights - unpenalised).max(axis=1, initial=0)
    too_strong = lams[misses > _UNSEEN * np.abs(unpenalised).max(initial=0)]
    return (float(f"{too_strong[-1] / 10:.0e}"), span[1]) if len(too_strong) else span


class Validated(NamedTuple):
    validation: CrossValidation | None  # None until it is done


def validating(study: Study, model: Penalty, span: Span, folds: int) -> Work[Validated]:
    yield Validated(None)
    lams = lattice(span)
    work = study.cross_validating(model, lams[lams >= study.floor(model)], folds)
    yield Validated((yield from relay(work)))


def covering(*spans: Span) -> Span:
    return min(low for low, _ in spans), max(high for _, high in spans)


def lattice(span: Span) -> Floats:
    """Values of λ across the span: 20 a decade, the same wherever spans overlap, or fewer."""
    low, high = np.log10(span)
    per_decade = 20 / math.ceil(max(high - low, 1) / 20)
    steps = np.arange(math.floor(low * per_decade + 1e-9), math.ceil(high * per_decade - 1e-9) + 1)
    return np.asarray(10.0 ** (steps / per_decade))


def _whole_decades(low: float, high: float) -> Span:
    return 10.0 ** math.floor(math.log10(low)), 10.0 ** math.ceil(math.log10(high))
