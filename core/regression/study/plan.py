"""What every comparison starts from: the rows, the lasso's path and the λ worth looking at."""

import math
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias, cast

import numpy as np

from core.arrays import Floats, Matrix, is_sparse, length
from core.data.folds import shuffled_folds
from core.data.split import Split
from core.regression.penalties import PENALTIES, Model
from core.regression.problem import is_large
from core.regression.results import LassoPath, Path
from core.regression.solve import PATH_WORDS, tracing_path
from core.regression.stages import Stage
from core.regression.validation import CrossValidation, cross_validating
from core.work import Progress, Work, relay

MODELS: tuple[Model, ...] = ("ridge", "lasso")
Span: TypeAlias = tuple[float, float]  # from a small λ to a large one

_UNSEEN = 0.02  # of the largest weight: a difference that hardly shows in a plot
_MOST_DECADES = 60


class Plan(NamedTuple):
    off: tuple[int, ...] = ()  # features that neither model may use
    penalise_intercept: bool = False
    max_features: int = PATH_WORDS  # where the lasso's path stops


@dataclass(frozen=True, eq=False)
class Study:
    split: Split
    plan: Plan
    X: Matrix  # the training rows, with zeros for the features that are off
    lasso: LassoPath
    ridge: Path | None  # None on large data, where it is solved while it is drawn
    spans: dict[Model, Span]  # where each model's weights change, in whole powers of ten
    variance: float  # of the target, which is the training error of guessing its mean

    @property
    def span(self) -> Span:
        return covering(*self.spans.values())

    def reach(self, model: Model) -> Span:
        """Where to look for the best λ: the span, and on down to where nothing changes any more."""
        top, depth = self.spans[model][1], self.lasso.depth
        # Ridge feels the square of a feature's scale, and the lasso the scale itself.
        low = top * 1e-3 * depth**2 if model == "ridge" else top * 1e-2 * depth
        return covering(self.span, _whole_decades(low, top))

    def lam_per_alpha(self, model: Model) -> float:
        return PENALTIES[model].lam_per_alpha(len(self.split.y))

    def floor(self, model: Model) -> float:
        """The smallest λ that is solved. Iterating takes ever longer as λ nears 0."""
        if model == "lasso":
            return self.lasso.lowest
        return self.spans[model][0] if is_large(self.X) else 0.0

    def tracing(self, model: Model) -> Work[Path]:
        if model == "lasso":
            yield self.lasso
        elif self.ridge:
            yield self.ridge
        else:
            yield from tracing_path(
                self.X,
                self.split.y,
                model,
                penalise_intercept=self.plan.penalise_intercept,
                lowest=self.floor(model),
            )

    def errors(self, path: Path, lams: Floats) -> Stage[tuple[Floats, Floats]]:
        """The training and test error at each λ."""
        train = yield from relay(path.measuring(self.X, self.split.y, lams), 0, 0.75)
        test = yield from relay(path.measuring(self.split.X_test, self.split.y_test, lams), 0.75, 1)
        return train, test

    def cross_validating(self, model: Model, lams: Floats, folds: int) -> Work[CrossValidation]:
        """Within the training rows. With fewer rows than folds, each row is a fold."""
        y = self.split.y
        return cross_validating(
            self.X,
            y,
            model,
            lams,
            shuffled_folds(len(y), min(folds, len(y)), self.split.seed),
            penalise_intercept=self.plan.penalise_intercept,
            max_features=self.plan.max_features,
        )


def studying(split: Split, plan: Plan) -> Work[Study]:
    X, y = split.X, split.y
    if plan.off:
        on = ~np.isin(np.arange(X.shape[1]), plan.off)
        X = (X * on).tocsr() if is_sparse(X) else X * on
    work = tracing_path(
        X, y, "lasso", penalise_intercept=plan.penalise_intercept, max_features=plan.max_features
    )
    lasso = cast(LassoPath, (yield from relay(work)))
    ridge = None
    if not is_large(X):
        work = tracing_path(X, y, "ridge", penalise_intercept=plan.penalise_intercept)
        ridge = yield from relay(work, 1, 1)
    spans: dict[Model, Span] = {"ridge": (0.1, 1000.0), "lasso": (0.1, 1000.0)}
    if first := lasso.corner_lams[0]:
        last = lasso.corner_lams[lasso.corner_lams > 0][-1]
        spans["lasso"] = _whole_decades(max(last / 2, first * 1e-4), first * 1.5)
        # Ridge halves a weight where λ equals the curvature of the loss in its direction.
        downhill = X.T @ (y - y.mean() * (not plan.penalise_intercept))
        yield Progress(1.0)
        if downhill.any() and (spread := np.var(X @ (downhill / length(downhill)))):
            spans["ridge"] = _whole_decades(len(y) * spread * 1e-3, len(y) * spread * 20)
        spans["lasso"] = _down_to_least_squares(lasso, spans["lasso"])
        if ridge:
            spans["ridge"] = _down_to_least_squares(ridge, spans["ridge"])
    yield Study(split, plan, X, lasso, ridge, spans, float(y.var()))


def _down_to_least_squares(path: Path, span: Span) -> Span:
    """The span, begun early enough that the weights there look like those at λ = 0."""
    if path.lowest:
        return span
    lams = span[0] / 10.0 ** np.arange(_MOST_DECADES)
    unpenalised, *weights = path.models_at([0, *lams])[1]
    misses = np.abs(weights - unpenalised).max(axis=1, initial=0)
    too_strong = lams[misses > _UNSEEN * np.abs(unpenalised).max(initial=0)]
    return (float(f"{too_strong[-1] / 10:.0e}"), span[1]) if len(too_strong) else span


class Verdict(NamedTuple):
    validation: CrossValidation | None  # None until it is done


def validating(study: Study, model: Model, span: Span, folds: int) -> Work[Verdict]:
    yield Verdict(None)
    lams = lattice(span)
    work = study.cross_validating(model, lams[lams >= study.floor(model)], folds)
    yield Verdict((yield from relay(work)))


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
