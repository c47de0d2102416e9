"""The readings of the two-weight problem. "lasso" is the right panel, whatever its penalty."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np

from core.geometry import Shape, Solution
from core.messages import Message
from gui.spec.context import Context
from gui.spec.readings import Place, Reading
from gui.tabs.geometry.settings import RIDGE_SHAPE, Problem, TwoWeights, problem_of
from gui.tabs.shared.phrases import whole

Readings: TypeAlias = dict[str, Reading[TwoWeights]]


def panel_readings(solve: Callable[[Problem, Shape], Solution]) -> Readings:
    """Those of a view with two panels, each of which shows what `solve` gives."""

    def ridge(context: Context[TwoWeights]) -> Solution:
        return solve(problem_of(context), RIDGE_SHAPE)

    def lasso(context: Context[TwoWeights]) -> Solution:
        return solve(problem_of(context), context.settings.shape)

    left, right = _showing_the_solution("ridge"), _showing_the_solution("lasso")
    return {
        "optimum": Reading(
            Message("the least-squares solution"),
            lambda context: Place(*problem_of(context).loss.center.tolist()),
            card="lasso",
            shown_by=("ridge/optimum", "lasso/optimum"),
        ),
        "ridge_solution": Reading(
            Message("ridge's solution"),
            lambda context: Place(*ridge(context).weights.tolist()),
            card="ridge",
            shown_by=left,
        ),
        "ridge_first": Reading(
            Message("ridge's first weight"), lambda it: float(ridge(it).weights[0]), shown_by=left
        ),
        "ridge_second": Reading(
            Message("ridge's second weight"), lambda it: float(ridge(it).weights[1]), shown_by=left
        ),
        "ridge_lam": Reading(Message("λ in the left panel"), lambda it: ridge(it).lam),
        "ridge_bound": Reading(Message("c in the left panel"), lambda it: ridge(it).bound),
        "lasso_solution": Reading(
            Message("the solution in the right panel"),
            lambda context: Place(*lasso(context).weights.tolist()),
            card="lasso",
            shown_by=right,
        ),
        "lasso_first": Reading(
            Message("the first weight in the right panel"),
            lambda context: float(lasso(context).weights[0]),
            shown_by=right,
        ),
        "lasso_second": Reading(
            Message("the second weight in the right panel"),
            lambda context: float(lasso(context).weights[1]),
            shown_by=right,
        ),
        "lasso_zeros": Reading(
            Message("the number of weights that are 0 in the right panel"),
            lambda context: int(np.sum(lasso(context).weights == 0)),
            whole,
            shown_by=right,
        ),
        "mix": Reading(
            Message("the mix m"), lambda it: it.settings.mix if it.settings.net else None
        ),
        "lasso_lam": Reading(Message("λ in the right panel"), lambda it: lasso(it).lam),
        "lasso_bound": Reading(Message("c in the right panel"), lambda it: lasso(it).bound),
    }


def _showing_the_solution(panel: str) -> tuple[str, ...]:
    marks = (
        "solution",
        "trail",
        "touching-contour",
        "objective",
        "local-minima",
        "zeros",
        "arrows",
    )
    return (*(f"{panel}/{mark}" for mark in marks), f"line/{panel}")
