import numpy as np
import pytest

from core.data.generated import Line
from core.models import penalty_of
from core.optimizers import METHODS, optimize
from core.optimizers.design import designing
from core.optimizers.landscape import default_lam
from core.optimizers.plan import Plan, batch_for, default_step
from core.optimizers.race import Status, ranked, sampled_steps, standing, steps_for_rows
from core.optimizers.running import running, sweeping
from core.optimizers.stopping import Tolerances, stops
from core.optimizers.typical_steps import typical_steps
from core.work import finish


def test_runs_are_judged_and_ranked(small, survey):
    landscape = survey(*small)
    plans = [
        Plan(METHODS["gd"], 5.0, 900),
        Plan(METHODS["sgd"], 0.02, 900, 1),
        Plan(METHODS["gd"], 0.2, 900),
        Plan(METHODS["gd"], 1e-4, 900),
    ]
    runs = [finish(running(landscape.problem, plan, np.zeros(6))) for plan in plans]
    standings = [standing(landscape, run, 900) for run in runs]
    assert [entry.status for entry in standings] == [
        Status.DIVERGED,
        Status.HOVERING,
        Status.ARRIVED,
        Status.DESCENDING,
    ]
    assert ranked(standings, [1] * 4) == [2, 1, 3, 0]
    gap = runs[2].objective - landscape.minimum
    assert gap[standings[2].arrival] <= 1e-9 * gap[0] < gap[standings[2].arrival - 1]
    assert [entry.rows_touched for entry in standings[1:3]] == [900, 900 * 40]


RANDOM = np.random.RandomState(0)
BASE, TARGET = RANDOM.normal(1, 1, (15, 3)), RANDOM.normal(2, 1, 15)
AWKWARD = {
    "no features": (BASE[:, :0], TARGET),
    "three rows": (BASE[:3], TARGET[:3]),
    "constant and repeated": (np.c_[BASE, BASE[:, 0], np.full(15, 0.1), np.zeros(15)], TARGET),
    "wide": (RANDOM.normal(size=(6, 600)), TARGET[:6]),
    "mixed scales": (BASE * [1e-12, 1, 1e12], TARGET),
    "tiny target": (BASE, TARGET * 1e-12),
    "huge target": (BASE, TARGET * 1e12),
    "zero target": (BASE, TARGET * 0),
    "one far row": (np.r_[BASE, [[300, 0, 0]]], np.r_[TARGET, 1]),
}


@pytest.mark.parametrize("model", ["ridge", "lasso"])
@pytest.mark.parametrize("data", AWKWARD)
def test_nothing_diverges_unasked(survey, data, model):
    design = finish(designing(*AWKWARD[data]))
    for lam in default_lam(design, penalty_of(model)) * np.array([1e-3, 1, 1e6]):
        landscape = survey(*AWKWARD[data], model, lam)
        for method in (method for method in METHODS.values() if method.suits(penalty_of(model))):
            for batch in {batch_for(method, design), 1 if method.any_batch else None}:
                eta = default_step(method, landscape.problem, landscape.curvature.L, batch)
                plan = Plan(method, eta, 100, batch)
                run = finish(running(landscape.problem, plan, np.zeros(design.weights)))
                assert not run.diverged, (method.name, batch, lam)
                assert np.isfinite(standing(landscape, run, 100).gap)


@pytest.mark.parametrize("name", ["gd", "sgd", "minibatch", "momentum", "fista"])
def test_only_the_top_of_the_ladder_diverges(wine, survey, name):
    line = Line().load()
    for X, y in (wine.X, wine.y), (line.X, line.y):
        landscape = survey(X, y)
        batch = batch_for(METHODS[name], landscape.problem.design)
        etas = typical_steps(METHODS[name], landscape.problem, landscape.curvature.L, batch)
        assert list(etas) == sorted(etas)
        assert [optimize(X, y, name, eta, 1000).diverged for eta in etas] == [0, 0, 0, 1]


def test_each_stop_rule_fires_where_a_plain_loop_would(small, survey):
    problem = survey(*small, "ridge", 3.0).problem
    plan = Plan(METHODS["sgd"], 0.004, 3000, 1)
    run = finish(running(problem, plan, np.zeros(6), tuple(range(6)), gradient_norm=True))
    fired = stops(run, Tolerances(change=1e-3, gradient=0.1, window=25, patience=2))

    E, A = run.objective, np.c_[np.ones(40), small[0]]
    assert fired["change"] == next(k for k in range(1, 3000) if abs(E[k] - E[k - 1]) < 1e-3)
    slopes = [2 * ((A @ w - small[1]) @ A + 3 * np.r_[0, w[1:]]) / 40 for w in run.trail]
    assert fired["gradient"] == next(k for k, g in enumerate(slopes) if np.linalg.norm(g) < 0.1)
    best, failures, k = np.inf, 0, 0
    while failures < 2:
        k += 25
        average = E[k - 24 : k + 1].mean()
        failures = failures + 1 if average > best - 1e-3 else 0
        best = min(best, average)
    assert fired["patience"] == k


def test_the_gradient_rule_knows_the_lassos_corners(small, survey):
    problem = survey(*small, "lasso", 12.0).problem
    fobos, chatter = (
        finish(running(problem, Plan(METHODS[name], 0.1, 400), np.zeros(6), gradient_norm=True))
        for name in ("fobos", "subgradient")
    )
    assert fobos.gradient_norm[-1] < 1e-9
    assert stops(chatter, Tolerances())["gradient"] is None


@pytest.mark.parametrize("schedule", ["sqrt", "halving"])
@pytest.mark.parametrize("name", [name for name, it in METHODS.items() if it.has_eta])
def test_runs_stepped_as_one_array_are_the_runs_stepped_alone(small, survey, name, schedule):
    model = "lasso" if name in ("subgradient", "fobos", "fista") else "ridge"
    plan = Plan(METHODS[name], None, 300, METHODS[name].batch, schedule)
    etas = [0.001, 50.0, 0.02, 1e200]
    runs = finish(sweeping(survey(*small, model, 3.0).problem, plan, etas, np.zeros(6)))
    for eta, run in zip(etas, runs, strict=True):
        options = {"schedule": schedule, "batch_size": plan.batch}
        alone = optimize(*small, name, eta, 300, model, 3.0, **options)
        assert (run.diverged, run.steps) == (alone.diverged, alone.steps)
        if eta < 1:
            assert run.objective == pytest.approx(alone.objective, rel=1e-9)
            assert run.weights == pytest.approx(alone.weights, abs=1e-6)


def test_a_sweep_of_coordinate_descent_costs_one_epoch(small, survey):
    landscape = survey(*small)
    plans = [
        Plan(METHODS["coordinate"], None, 0),
        Plan(METHODS["gd"], 0.1, 0),
        Plan(METHODS["sgd"], 0.1, 0, 1),
    ]
    assert steps_for_rows(landscape.problem.design, plans, 3 * 40) == [3 * 6, 3, 3 * 40]
    assert standing(landscape, optimize(*small, "coordinate", None, 18), 18).rows_touched == 3 * 40


def test_the_change_rule_waits_for_a_whole_sweep(wine):
    run = optimize(
        wine.X, wine.y, "coordinate", None, 600, start=np.r_[wine.y.mean(), np.zeros(11)]
    )
    E = run.objective
    assert E[1] == pytest.approx(E[0])
    assert stops(run, Tolerances())["change"] == next(
        k for k in range(12, 600) if E[k - 12] - E[k] < 1e-5
    )


def test_sampled_steps_are_few_and_do_not_flicker():
    early, late = sampled_steps(5000, 10**6), sampled_steps(10**6, 10**6)
    assert len(late) < 500
    assert (early[0], early[-1], late[-1]) == (0, 5000, 10**6)
    assert set(early[:-1]) <= set(late)
