"""One step of a run, taken apart so that it can be checked by hand."""

from dataclasses import dataclass

import numpy as np

from core.arrays import Floats, Ints
from core.optimizers.method import ProximalState, State, weight_in_turn
from core.optimizers.run import Run, advance, rises
from core.work import Work, relay

MOST_DRAWN = 400  # rows


@dataclass(frozen=True, eq=False)
class Step:
    """The step from state k to state k + 1."""

    k: int
    eta: float | None
    weight: int | None  # the one that it moves, if the weights take turns
    before: State
    after: State
    rows: Ints | None  # the training rows that it drew; None for all of them
    scores: Floats  # w·xₙ on those rows
    residuals: Floats  # the predictions less the targets
    loss_gradient: Floats
    penalty_gradient: Floats | None  # if the rule includes it
    threshold: float | None  # the strength of shrinking, such as ηλ/N, if the rule shrinks instead
    error_before: float
    error_after: float
    uphill: bool
    backdrop: Ints  # rows spread evenly through the data, few enough to draw
    backdrop_scores: Floats
    all_rows_after: State  # where the same step would have led, had it seen every row


def inspecting(run: Run, k: int) -> Work[Step]:
    problem, design, eta = run.problem, run.problem.design, run.eta(k + 1)
    before = yield from relay(run.replaying(k))
    etas = run.etas(k, k + 1)
    [after] = advance(problem, run.plan, before, k, etas)
    weight = weight_in_turn(k + 1, design.weights) if run.plan.method.one_weight else None
    length = etas[0] if weight is None else 1 / float(design.bends[weight])

    drawn = run.plan.rows(design, k, k + 1)
    rows = None if drawn is None else drawn[0]
    X, t = (design.X, design.t) if rows is None else (design.X[rows], design.t[rows])
    scores = np.asarray(X @ before.probe)
    evenly = slice(None, None, -(-design.rows // MOST_DRAWN))
    shrinks = isinstance(after, ProximalState)
    yield Step(
        k=k,
        eta=eta,
        weight=weight,
        before=before,
        after=after,
        rows=rows,
        scores=scores,
        residuals=design.loss.slope(scores, t) / design.loss.slope_per_residual,
        loss_gradient=next(problem.batches(drawn)).loss_gradient(before.probe),
        penalty_gradient=problem.penalty_gradient(before.probe)
        if problem.lam and not shrinks
        else None,
        threshold=length * problem.strength if shrinks else None,
        error_before=float(run.objective[k]),
        error_after=float(run.objective[k + 1]),
        uphill=bool(rises(run.objective[k : k + 2])[0]),
        backdrop=np.arange(design.rows)[evenly],
        backdrop_scores=design.X[evenly] @ before.probe,
        all_rows_after=before.step(problem.all_rows, etas[0], k + 1),
    )
