import numpy as np
import pytest

from core.models import loss_of, penalty_of
from core.optimizers.curvature import measuring_curvature
from core.optimizers.design import designing
from core.optimizers.landscape import finding_optimum
from core.optimizers.problem import Problem
from core.work import finish


@pytest.fixture(scope="session")
def survey():
    def survey(X, y, model=None, lam=0.0, loss="squared"):
        problem = Problem(finish(designing(X, y, loss_of(loss))), penalty_of(model), lam)
        return finish(finding_optimum(problem, finish(measuring_curvature(problem))))

    return survey


@pytest.fixture(scope="session")
def small():
    """Forty rows, off centre, on which only two of the five features matter."""
    random = np.random.RandomState(3)
    X = random.normal(0.3, 1, (40, 5))
    return X, 1 + X @ [2, -1, 0, 0, 0] + random.normal(0, 0.3, 40)
