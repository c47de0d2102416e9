"""Both models at each power of two of scikit-learn's alpha, on one split or on many."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from core.arrays import Floats
from core.data.dataset import Dataset
from core.data.split import split
from core.messages import InputError
from core.regression.penalties import Model
from core.regression.stages import quietly
from core.regression.study.plan import MODELS, Plan, Study, studying
from core.work import Work, relay

POWERS = np.arange(-16, 13)
Kind: TypeAlias = Literal["train", "test", "validation"]


@dataclass(frozen=True, eq=False)
class GridResult:
    """A value for each of POWERS; NaN where λ is too small to be solved, or not yet known."""

    errors: dict[Kind, Floats]
    standard_error: Floats  # of the cross-validated error
    non_zeros: Floats

    def best(self, kind: Kind) -> int | None:
        """Where this error is least. Rounding never decides: training error cannot fall as alpha
        grows, and between other errors that tie the simpler model wins."""
        errors = self.errors[kind]
        if np.isnan(errors).all():
            return None
        tied = np.flatnonzero(errors <= np.nanmin(errors) * (1 + 1e-12))
        return int(np.isfinite(errors).argmax() if kind == "train" else tied[-1])

    @property
    def misses_the_best(self) -> bool:
        """Whether the cross-validated error is still falling at an end of the grid."""
        errors = self.errors["validation"][np.isfinite(self.errors["validation"])]
        if len(errors) < 2 or not np.nanmax(self.non_zeros):
            return len(errors) > 0
        ends = errors[[0, -1]]
        return bool(((ends == errors.min()) & (ends < 0.99 * errors[[1, -2]])).any())

    @property
    def chosen_test_error(self) -> float:
        """At the alpha that cross-validation chooses, without a look at the test rows."""
        chosen = self.best("validation")
        return np.nan if chosen is None else float(self.errors["test"][chosen])


def searching_grid(study: Study, model: Model, folds: int) -> Work[GridResult]:
    """First without the cross-validated error, which takes the longest, and then with it."""
    lams = 2.0**POWERS * study.lam_per_alpha(model)
    path = yield from relay(study.tracing(model), 0, 0.1)
    solved = lams >= path.lowest
    if not solved.any():
        raise InputError("Every alpha of the grid is too small for the scale of this data.")

    def placed(values: Floats | float) -> Floats:
        full = np.full(len(lams), np.nan)
        full[solved] = values
        return full

    train, test = yield from quietly(study.errors(path, lams[solved]), 0.1)
    non_zeros = placed(np.count_nonzero(path.models_at(lams[solved])[1], axis=1))
    errors: dict[Kind, Floats] = {"train": placed(train), "test": placed(test)}
    yield GridResult(errors | {"validation": placed(np.nan)}, placed(np.nan), non_zeros)
    result = yield from relay(study.cross_validating(model, lams[solved], folds), 0.1, 1)
    errors["validation"] = placed(result.mean)
    yield GridResult(errors, placed(result.standard_error), non_zeros)


class Contest(NamedTuple):
    """The two models' test errors on one split, each with its alpha by cross-validation."""

    seed: int
    ridge: float
    lasso: float

    @property
    def winner(self) -> Model | None:
        if abs(self.ridge - self.lasso) <= 1e-12 * self.ridge:
            return None
        return "ridge" if self.ridge < self.lasso else "lasso"


def contesting(
    dataset: Dataset,
    test_share: float,
    standardise: bool,
    seeds: Sequence[int],
    plan: Plan,
    folds: int,
) -> Work[tuple[Contest, ...]]:
    contests: tuple[Contest, ...] = ()
    yield contests
    for done, seed in enumerate(seeds):
        progress = done / len(seeds), done / len(seeds)
        rows = split(dataset, test_share, seed, standardise)
        study = yield from relay(studying(rows, plan), *progress)
        errors = []
        for model in MODELS:
            result = yield from relay(searching_grid(study, model, folds), *progress)
            errors.append(result.chosen_test_error)
        contests += (Contest(seed, *errors),)
        yield contests
