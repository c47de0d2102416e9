"""Both models at each power of two of scikit-learn's alpha, on one split or on many."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

import numpy as np

from core.arrays import Floats
from core.data.columns import describing
from core.data.dataset import Dataset
from core.data.split import split
from core.messages import InputError
from core.models import LASSO, Penalty
from core.studies.regularization.study import MODELS, FitOptions, Study, studying
from core.work import Work, relay

POWERS = range(-16, 13)  # the plain grid, which suits features and a target of about unit size
MOST_POWER = 900
Kind: TypeAlias = Literal["train", "test", "validation"]


@dataclass(frozen=True, eq=False)
class GridResult:
    """A value for each power; NaN where λ is too small to be solved, or not yet known."""

    powers: range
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
        if kind == "train":
            return int(np.isfinite(errors).argmax())
        empty = tied[self.non_zeros[tied] == 0]  # all one model, so the first stands for them
        return int(empty[0] if len(empty) else tied[-1])

    def is_at_edge(self, kind: Kind) -> bool:
        """Whether this error is least at an end of what was solved, so that less may lie beyond."""
        solved = np.flatnonzero(np.isfinite(self.errors[kind]))
        return len(solved) > 0 and self.best(kind) in (solved[0], solved[-1])

    @property
    def chosen_test_error(self) -> float:
        """At the alpha that cross-validation chooses, without a look at the test rows."""
        chosen = self.best("validation")
        return np.nan if chosen is None else float(self.errors["test"][chosen])


def widening_grid(study: Study) -> Work[range]:
    """The plain grid, widened by fours until it holds the alphas that matter in the data's units.

    Ridge's alpha goes with the square of a feature's unit, and the lasso's with a feature's unit
    times the target's.
    """
    deviations = (yield from relay(describing(study.X))).deviation
    lows, highs = [float(POWERS[0])], [float(POWERS[-1])]
    if deviations.any() and (first := study.lasso.highest):
        small, large = np.log2([deviations[deviations > 0].min(), deviations.max()])
        rows = np.log2(len(study.split.y))
        empty = np.log2(first / study.lam_per_alpha(LASSO))  # no weight is left from here up
        weakest = 2 * small + rows - 10, empty + small - large - 13
        for model, low in zip(MODELS, weakest, strict=True):
            floor = study.floor(model) / study.lam_per_alpha(model)
            lows.append(max(low, np.log2(floor)) if floor else low)
        highs += [POWERS[-1] + round(2 * large), empty + 1]
    low, high = 4 * math.floor(min(lows) / 4), 4 * math.ceil(max(highs) / 4)
    yield range(max(low, -MOST_POWER), min(high, MOST_POWER) + 1)


def searching_grid(
    study: Study, model: Penalty, folds: int, powers: range = POWERS
) -> Work[GridResult]:
    """First without the cross-validated error, which takes the longest, and then with it."""
    lams = 2.0 ** np.array(powers) * study.lam_per_alpha(model)
    path = yield from relay(study.tracing(model), 0, 0.1)
    solved = lams >= path.lowest
    if not solved.any():
        raise InputError("Every alpha of the grid is too small for the scale of this data.")

    def placed(values: Floats | float) -> Floats:
        full = np.full(len(lams), np.nan)
        full[solved] = values
        return full

    train, test = yield from relay(study.errors(path, lams[solved]), 0.1, 0.1)
    non_zeros = placed(np.count_nonzero(path.models_at(lams[solved])[1], axis=1))
    errors: dict[Kind, Floats] = {"train": placed(train), "test": placed(test)}
    yield GridResult(powers, errors | {"validation": placed(np.nan)}, placed(np.nan), non_zeros)
    result = yield from relay(study.cross_validating(model, lams[solved], folds), 0.1, 1)
    errors["validation"] = placed(result.mean)
    yield GridResult(powers, errors, placed(result.standard_error), non_zeros)


class SplitErrors(NamedTuple):
    """The two models' test errors on one split, each with its alpha by cross-validation."""

    seed: int
    ridge: float
    lasso: float
    at_edge: bool  # either alpha lies at an end of the grid, so the contest is not a fair one


def comparing_splits(
    dataset: Dataset,
    test_share: float,
    standardise: bool,
    seeds: Sequence[int],
    options: FitOptions,
    folds: int,
    powers: range = POWERS,
) -> Work[tuple[SplitErrors, ...]]:
    splits: tuple[SplitErrors, ...] = ()
    yield splits
    for done, seed in enumerate(seeds):
        progress = done / len(seeds), done / len(seeds)
        rows = split(dataset, test_share, seed, standardise)
        study = yield from relay(studying(rows, options), *progress)
        results = []
        for model in MODELS:
            work = searching_grid(study, model, folds, powers)
            results.append((yield from relay(work, *progress)))
        ridge, lasso = (it.chosen_test_error for it in results)
        at_edge = any(it.is_at_edge("validation") for it in results)
        splits += (SplitErrors(seed, ridge, lasso, at_edge),)
        yield splits
