import numpy as np
import pytest

from core.models import LASSO
from core.optimizers import METHODS, optimize
from core.optimizers.inspection import inspecting
from core.optimizers.plan import Plan
from core.optimizers.running import running
from core.work import finish

LAM = 12.0


@pytest.mark.parametrize("schedule", ["inverse", "halving"])
@pytest.mark.parametrize("method", METHODS.values(), ids=list(METHODS))
def test_going_back_and_forward_gives_the_same_bits(small, survey, method, schedule):
    problem = survey(*small, "lasso" if method.suits(LASSO) else "ridge", LAM).problem
    plan = (
        Plan(method, 0.03, 1200, method.batch, schedule)
        if method.has_eta
        else Plan(method, None, 1200)
    )
    run = finish(running(problem, plan, np.ones(6), watch=tuple(range(6))))
    for k in [1199, 700, 699, 700, 500, 499, 0, 1]:
        step = finish(inspecting(run, k))
        assert step.before.w.tobytes() == run.trail[k].tobytes()
        assert step.after.w.tobytes() == run.trail[k + 1].tobytes()


def test_the_numbers_of_an_sgd_step_on_ridge_add_up(small):
    X, y = small
    step = finish(inspecting(optimize(X, y, "sgd", 0.02, 20, "ridge", LAM), 11))
    [n], w = step.rows, step.before.w
    x = np.r_[1, X[n]]
    assert step.scores == pytest.approx([w @ x])
    assert step.residuals == pytest.approx([w @ x - y[n]])
    assert step.loss_gradient == pytest.approx(2 * step.residuals[0] * x)
    assert step.penalty_gradient == pytest.approx(np.r_[0, 2 * LAM / 40 * w[1:]])
    assert (step.after.g == step.loss_gradient + step.penalty_gradient).all()
    assert (step.after.w == w - 0.02 * step.after.g).all()

    gd = optimize(X, y, "gd", 0.02, 1, "ridge", LAM, start=w)
    assert step.all_rows_after.w[1:] == pytest.approx(gd.weights)


def test_a_fobos_step_descends_then_thresholds_all_but_the_intercept(small):
    step = finish(inspecting(optimize(*small, "fobos", 0.1, 60, "lasso", LAM), 50))
    half = step.before.w - 0.1 * step.loss_gradient
    assert step.penalty_gradient is None
    assert step.threshold == pytest.approx(0.1 * LAM / 40)
    assert step.after.w[0] == half[0]
    shrunk = np.sign(half) * np.maximum(np.abs(half) - step.threshold, 0)
    assert step.after.w[1:] == pytest.approx(shrunk[1:], abs=1e-15)


def test_next_uphill_finds_every_rise_and_nothing_else(small):
    run = optimize(*small, "sgd", 0.03, 80)
    found, k = [], -1
    while (k := run.next_uphill(k)) is not None:
        found.append(k)
    assert found
    assert found == np.flatnonzero(np.diff(run.objective) > 0).tolist()
    assert found == [k for k in range(80) if finish(inspecting(run, k)).uphill]
