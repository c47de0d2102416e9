"""What every comparison starts from: the rows, the lasso's path and the λ worth looking at."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from core.arrays import Floats, Matrix, is_sparse
from core.data.columns import describing
from core.data.split import Split
from core.models import LASSO, RIDGE, SQUARED_ERROR, CrossValidation, Loss, Penalty
from core.solvers.cross_validation import cross_validating
from core.solvers.data import is_large
from core.solvers.fits import tracing_path
from core.solvers.lasso import PATH_WORDS
from core.solvers.paths import Knot, LassoPath, Path
from core.studies.regularization.spans import (
    Span,
    covering,
    down_to_least_squares,
    down_to_separation,
    halving_lam,
    lattice,
    whole_decades,
)
from core.work import Progress, Subtask, Work, relay

MODELS: tuple[Penalty, ...] = (RIDGE, LASSO)  # the two that set the scale of λ for any other
MOST_KNOTS = 60


class FitOptions(NamedTuple):
    off: tuple[int, ...] = ()  # features that no model may use
    penalise_intercept: bool = False
    max_features: int = PATH_WORDS  # where a path with exact zeros stops
    loss: Loss = SQUARED_ERROR

    def tracing(
        self, X: Matrix, y: Floats, model: Penalty, lowest: float | None = None
    ) -> Work[Path]:
        return tracing_path(
            X,
            y,
            model,
            loss=self.loss,
            penalise_intercept=self.penalise_intercept,
            lowest=lowest,
            max_features=self.max_features,
            rough=True,
        )

    def iterates(self, model: Penalty) -> bool:
        """Whether each λ has to be solved, where otherwise a formula gives the whole path."""
        return self.loss.classifies or bool(model.corner and model.curvature)


@dataclass(frozen=True, eq=False)
class Study:
    split: Split
    options: FitOptions
    X: Matrix  # the training rows, with zeros for the features that are off
    paths: dict[Penalty, Path]  # the lasso's and, unless the data is large, ridge's
    spans: dict[Penalty, Span]  # where the weights of each of MODELS change, in whole powers of ten
    baseline: float  # the training error of the best model without weights

    @property
    def lasso(self) -> Path:
        return self.paths[LASSO]

    @property
    def span(self) -> Span:
        return covering(*self.spans.values())

    def span_of(self, model: Penalty) -> Span:
        """A mix of the two penalties has the span of both, whatever the mix."""
        if model.corner and model.curvature:
            return self.span
        return self.spans[RIDGE if model.is_smooth else LASSO]

    def reach(self, model: Penalty) -> Span:
        """Where to look for the best λ: the span, and on down to where nothing changes any more."""
        if not isinstance(self.lasso, LassoPath):  # the weights may change for ever
            return self.span[0] / 10, self.span[1]
        top, depth = self.spans[RIDGE if model.is_smooth else LASSO][1], self.lasso.depth
        # A smooth penalty feels the square of a feature's scale, and a corner the scale itself.
        low = top * 1e-3 * depth**2 if model.is_smooth else top * 1e-2 * depth
        return covering(self.span, whole_decades(low, top))

    def lattice(self, model: Penalty, span: Span) -> Floats:
        """The values of λ at which to sample a model. They are fewer where each takes long."""
        if not self.options.iterates(model):
            return lattice(span)
        return lattice(span, 5 if is_large(self.X) and model.is_smooth else 10)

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

    def preparing(self, model: Penalty) -> Work[Path]:
        """The path, solved at enough values of λ that any other in its span is quick."""
        path = yield from relay(self.tracing(model), 0, 0.5)
        lams = lattice(self.span_of(model), 2)
        yield from relay(path.solving(np.maximum(lams, path.lowest)), 0.5, 1)
        yield path

    def locating_knots(self, model: Penalty, path: Path) -> Work[tuple[Knot, ...]]:
        """The entries and exits from the largest λ down. Where they take solving, the first few."""
        lams: list[float] = []
        if model.corner and self.options.iterates(model):
            for lam in self.lattice(model, self.span_of(model))[::-1]:
                lams.append(max(lam, path.lowest))
                if is_large(self.X) or self.X.shape[1] > MOST_KNOTS:
                    yield from relay(path.solving(lams[-1:]), 0, 0)
                    if lam <= path.lowest or np.count_nonzero(path.at(lam).weights) >= MOST_KNOTS:
                        break
        yield from path.locating_knots(lams)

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
            loss=self.options.loss,
            penalise_intercept=self.options.penalise_intercept,
            max_features=self.options.max_features,
            rough=True,
        )


def studying(split: Split, options: FitOptions) -> Work[Study]:
    X, y, loss = split.X, split.y, options.loss
    if options.off:
        on = ~np.isin(np.arange(X.shape[1]), options.off)
        X = (X * on).tocsr() if is_sparse(X) else X * on
    paths: dict[Penalty, Path] = {LASSO: (yield from relay(options.tracing(X, y, LASSO)))}
    if not is_large(X):
        paths[RIDGE] = yield from relay(options.tracing(X, y, RIDGE), 1, 1)
    baseline = float(loss.value(np.full(len(y), loss.best_constant(y)), y).mean())
    spans: dict[Penalty, Span] = dict.fromkeys(MODELS, (0.1, 1000.0))
    if paths[LASSO].highest:
        spans = yield from _spanning(X, y, options, paths, baseline)
    yield Study(split, options, X, paths, spans, baseline)


def _spanning(
    X: Matrix, y: Floats, options: FitOptions, paths: dict[Penalty, Path], baseline: float
) -> Subtask[dict[Penalty, Span]]:
    lasso, first = paths[LASSO], paths[LASSO].highest
    half = halving_lam(X, y, options.loss, options.penalise_intercept) or 50.0
    yield Progress(1.0)
    spans: dict[Penalty, Span] = {RIDGE: whole_decades(half * 1e-3, half * 20)}
    if isinstance(lasso, LassoPath):
        spans[LASSO] = whole_decades(first * max(lasso.depth / 2, 1e-4), first * 1.5)
        return spans | {it: down_to_least_squares(path, spans[it]) for it, path in paths.items()}

    ratio = 1.0  # of the smallest feature's scale to the largest's
    if not is_large(X):
        deviations = (yield from relay(describing(X), 1, 1)).deviation
        if deviations.any():
            ratio = max(float(deviations[deviations > 0].min() / deviations.max()), 1e-30)
    spans[RIDGE] = whole_decades(half * 1e-3 * ratio**2, half * 20)
    spans[LASSO] = whole_decades(first * 1e-3 * ratio, first * 1.5)
    for model, path in paths.items():
        spans[model] = yield from down_to_separation(path, X, y, spans[model], baseline)
    return spans


def entry_order(study: Study) -> Work[tuple[int, ...]]:
    """The features in the order in which the lasso first takes them."""
    knots = yield from relay(study.locating_knots(LASSO, study.lasso))
    yield tuple(dict.fromkeys(knot.feature for knot in knots))


class Validated(NamedTuple):
    validation: CrossValidation | None  # None until it is done


def validating(study: Study, model: Penalty, span: Span, folds: int) -> Work[Validated]:
    yield Validated(None)
    lams, floor = study.lattice(model, span), study.floor(model)
    if model.corner:  # it may stop sooner, at the most features
        floor = (yield from relay(study.tracing(model), 0, 0)).lowest
    yield Validated((yield from relay(study.cross_validating(model, lams[lams >= floor], folds))))
