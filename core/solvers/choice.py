"""Which solver fits a model. It goes by what the penalty is, and never by its name."""

from functools import lru_cache

import numpy as np

from core.messages import InputError
from core.models import Penalty
from core.solvers.lasso import LassoSolver
from core.solvers.ridge import RidgeSolver
from core.solvers.solver import Solver

_BY_CORNER_AND_CURVATURE: dict[tuple[float, float], Solver] = {
    (0, 2): RidgeSolver(),
    (1, 0): LassoSolver(),
}


@lru_cache
def solver_for(penalty: Penalty) -> Solver:
    solver = _BY_CORNER_AND_CURVATURE.get((penalty.corner, penalty.curvature))
    if solver is None or not _is_corner_plus_parabola(penalty):
        raise InputError("No solver can fit the penalty “{name}”.", name=penalty.name)
    return solver


def _is_corner_plus_parabola(penalty: Penalty) -> bool:
    """Whether its corner and its curvature tell all, as the solvers assume."""
    w = np.outer(np.geomspace(1e-6, 1e6, 13), [[1, 0.3], [-1, -0.3]]).reshape(-1, 2)
    assumed = penalty.corner * np.abs(w) + penalty.curvature / 2 * w**2
    return bool(np.allclose(penalty.value(w), assumed.sum(axis=1), rtol=1e-12, atol=0))
