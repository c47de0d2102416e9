"""Where a step against the gradient could land, had it drawn other rows.

The gradient of E/N is the mean of the rows' gradients. So the mean of the places is where GD
would land, and the mean of B rows scatters 1/√B as far around it as a single row does.
"""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.optimizers.inspection import Step
from core.optimizers.method import Method
from core.optimizers.rules.descent import Descent
from core.optimizers.rules.fobos import Fobos
from core.optimizers.run import Run

MOST_ARROWS = 150
_MOST_CELLS = 300_000  # arrows times the rows of each


@dataclass(frozen=True, eq=False)
class Fan:
    """Each place is given by two of the weights."""

    start: Floats
    ends: Floats  # a place for each batch
    rows: Ints  # the rows of each batch
    mean: Floats  # where all the rows lead
    spread: float  # the root mean square distance from `mean`, over all possible batches
    single: Floats  # the same as `ends`, for batches of one row
    # How many of `ends` are higher than `start`, if two weights are all and a step ends there.
    uphill: int | None


def has_fan(method: Method) -> bool:
    """Whether its step, or the first half of it, is -ηg."""
    return method.state in (Descent, Fobos)


def fan(run: Run, step: Step, pair: tuple[int, int]) -> Fan:
    design, w, N = run.problem.design, step.before.w, run.problem.design.rows
    assert step.eta
    slopes = design.loss.slope(design.X @ w, design.t)
    gradients = slopes[:, None] * design.dense_columns(pair)
    if step.penalty_gradient is not None:
        gradients += step.penalty_gradient[list(pair)]
    places = w[list(pair)] - step.eta * gradients

    size, mean = run.plan.batch or N, places.mean(axis=0)
    share = 1 / size
    if run.plan.shuffled or size == N:  # no row comes twice, which narrows it further
        share *= (N - size) / max(N - 1, 1)
    rows = _batches(N, size, run.plan.shuffled)
    spread = float(np.sqrt(share * places.var(axis=0).sum()))
    single = places[_batches(N, 1, False)[:, 0]]
    ends, uphill = places[rows].mean(axis=1), None
    if design.weights == 2 and not step.threshold:
        uphill = int((run.problem.objective(ends[:, list(pair)]) > step.error_before).sum())
    return Fan(w[list(pair)], ends, rows, mean, spread, single, uphill)


def _batches(rows: int, size: int, shuffled: bool) -> Ints:
    """Of a few rows, as many batches as rows, in which each row comes `size` times in all."""
    random = np.random.RandomState(0)
    if size == rows:
        return np.arange(rows)[None]
    if size == 1:
        return np.linspace(0, rows - 1, min(rows, MOST_ARROWS)).round().astype(np.intp)[:, None]
    count = min(rows, MOST_ARROWS, max(_MOST_CELLS // size, 10))
    if count < rows and not shuffled:
        return random.randint(rows, size=(count, size))
    epochs = np.concatenate([random.permutation(rows) for _ in range(-(-count * size // rows))])
    stream = epochs if shuffled else random.permutation(epochs)
    return stream[: count * size].reshape(count, size)
