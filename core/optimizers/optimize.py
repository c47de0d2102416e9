"""Run one optimizer to the end, for use from a notebook."""

import numpy as np
from numpy.typing import ArrayLike

from core.arrays import Floats, Matrix
from core.messages import InputError
from core.models import Loss, Penalty, loss_of, penalty_of
from core.optimizers.design import designing
from core.optimizers.plan import Plan, batch_for
from core.optimizers.problem import Problem
from core.optimizers.rules import method_named
from core.optimizers.run import Run
from core.optimizers.running import running
from core.work import finish


def optimize(
    X: Matrix,
    y: ArrayLike,
    method: str,
    step_size: float | None,
    steps: int,
    penalty: Penalty | str | None = None,
    lam: float = 0.0,
    seed: int = 0,
    *,
    mix: float | None = None,
    loss: Loss | str = "squared",
    batch_size: int | None = None,
    schedule: str = "constant",
    shuffle: bool = False,
    start: ArrayLike | None = None,
) -> Run:
    """Descend on E/N, where E = Σ loss(w₀ + wᵀx, t) + λ penalty(w), as in `fit`.

    The result has `.weights` and `.intercept` at the end, and `.objective`: E/N at the start and
    after each step. A run that blows up stops there, with `.diverged` set.

    "sgd" takes one row a step, "minibatch" 32 (at most a quarter of the rows) and the other methods
    all of them, unless given a `batch_size`. Rows are drawn with replacement, or by epochs with
    `shuffle`. `start` lists the intercept first, and is zero if left out.

    "coordinate" moves one weight a step, starting with the intercept. Its `step_size` is None.
    """
    design = finish(designing(X, y, loss_of(loss)))
    rule = method_named(method)
    plan = Plan(
        rule, step_size, steps, batch_for(rule, design, batch_size), schedule, shuffle, seed
    )
    problem = Problem(design, penalty_of(penalty, mix), lam)
    return finish(running(problem, plan, _checked_start(start, design.weights)))


def _checked_start(start: ArrayLike | None, weights: int) -> Floats:
    w = np.zeros(weights) if start is None else np.array(start, dtype=float)
    if w.shape != (weights,) or not np.isfinite(w).all():
        raise InputError(
            "The start must be {count} finite numbers: the intercept, then the weights.",
            count=weights,
        )
    return w
