"""Which solver fits a model. It goes by what the loss and the penalty are, never by their names."""

from functools import lru_cache

import numpy as np

from core.messages import InputError
from core.models import LOGISTIC, SQUARED_ERROR, Loss, Penalty
from core.solvers.iterative import IterativeSolver
from core.solvers.lasso import LassoSolver
from core.solvers.ridge import RidgeSolver
from core.solvers.solver import Solver

_EXACT_BY_CORNER_AND_CURVATURE: dict[tuple[float, float], Solver] = {
    (0, 2): RidgeSolver(),
    (1, 0): LassoSolver(),
}


@lru_cache
def solver_for(loss: Loss, penalty: Penalty) -> Solver:
    shape = penalty.corner, penalty.curvature
    known = min(shape) >= 0 and max(shape) > 0 and _is_corner_plus_parabola(penalty)
    if not known or loss not in (SQUARED_ERROR, LOGISTIC):
        raise InputError(
            "No solver can fit the loss “{loss}” with the penalty “{penalty}”.",
            loss=loss.name,
            penalty=penalty.name,
        )
    exact = _EXACT_BY_CORNER_AND_CURVATURE.get(shape) if loss == SQUARED_ERROR else None
    return exact or IterativeSolver(loss, penalty)


def _is_corner_plus_parabola(penalty: Penalty) -> bool:
    """Whether its corner and its curvature tell all, as the solvers assume."""
    w = np.outer(np.geomspace(1e-6, 1e6, 13), [[1, 0.3], [-1, -0.3]]).reshape(-1, 2)
    assumed = penalty.corner * np.abs(w) + penalty.curvature / 2 * w**2
    return bool(np.allclose(penalty.value(w), assumed.sum(axis=1), rtol=1e-12, atol=0))
