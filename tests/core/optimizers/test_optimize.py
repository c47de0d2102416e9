import numpy as np
import pytest
from scipy.sparse import csr_array
from sklearn.linear_model import ElasticNet, Lasso, LogisticRegression, Ridge

from core.messages import InputError
from core.models import penalty_of
from core.optimizers import METHODS, optimize
from core.optimizers.plan import batch_for, default_step

LAM = 12.0
PAIRS = [
    (method.name, model)
    for method in METHODS.values()
    for model in (None, "ridge", "lasso", "elastic-net")
    if method.suits(penalty_of(model))
]

# The schedule, the steps, and how near each weight must come. Noise and chatter need a falling
# step, and even then fade slowly; the methods on all rows converge linearly.
PROMISES = {
    "gd": ("constant", 600, 1e-9),
    "sgd": ("halving", 20_000, 2e-2),
    "minibatch": ("halving", 10_000, 2e-2),
    "subgradient": ("halving", 10_000, 1e-3),
    "fobos": ("constant", 600, 1e-9),
    "momentum": ("constant", 600, 1e-9),
    "adagrad": ("constant", 2000, 1e-9),
    "adam": ("constant", 600, 1e-7),
    "fista": ("constant", 600, 1e-9),
    "coordinate": ("constant", 600, 1e-9),
}


def scikit_learn(X, y, model):
    if model == "lasso":
        return Lasso(LAM / (2 * len(y)), tol=1e-14, max_iter=10_000).fit(X, y)
    if model == "elastic-net":  # at the usual mix of a half
        return ElasticNet(0.75 * LAM / len(y), l1_ratio=1 / 3, tol=1e-14).fit(X, y)
    return Ridge(LAM if model else 0.0).fit(X, y)


@pytest.mark.parametrize(("name", "model"), PAIRS)
def test_every_method_reaches_the_optimum_from_its_default_step(small, survey, name, model):
    schedule, steps, tolerance = PROMISES.get(name, ("halving", 20_000, 2e-2))
    landscape = survey(*small, model, LAM)
    batch = batch_for(METHODS[name], landscape.problem.design)
    eta = default_step(METHODS[name], landscape.problem, landscape.curvature.L, batch)
    run = optimize(*small, name, eta, steps, model, LAM, schedule=schedule)
    exact = scikit_learn(*small, model)
    assert not run.diverged
    assert run.weights == pytest.approx(exact.coef_, abs=tolerance)
    assert run.intercept == pytest.approx(exact.intercept_, abs=tolerance)


@pytest.mark.parametrize(("name", "model"), PAIRS)
def test_every_method_reaches_the_logistic_optimum(small, survey, name, model):
    X, t = small[0], 1.0 * (small[1] + np.random.RandomState(0).normal(0, 3, 40) > 1)
    landscape = survey(X, t, model, 2.0, "logistic")
    batch = batch_for(METHODS[name], landscape.problem.design)
    eta = default_step(METHODS[name], landscape.problem, landscape.curvature.L, batch)
    noisy = batch or name == "subgradient"
    options = {"schedule": "halving" if noisy else "constant", "loss": "logistic"}
    run = optimize(X, t, name, eta, 10_000 if noisy else 1000, model, 2.0, **options)
    C, share = {"ridge": (1 / 4, 0), "lasso": (1 / 2, 1), "elastic-net": (1 / 3, 1 / 3)}.get(
        model, (np.inf, 0)
    )
    exact = LogisticRegression(C=C, l1_ratio=share, solver="saga", tol=1e-10, max_iter=9999).fit(
        X, t
    )
    assert run.weights == pytest.approx(exact.coef_[0], abs=0.1 if noisy else 1e-5)
    assert run.objective.min() >= landscape.minimum - 1e-12


@pytest.mark.parametrize("mix", [0, 0.3, 1])
def test_a_coordinate_step_minimises_along_one_weight_and_leaves_the_others(small, mix):
    X, y = np.c_[small[0], np.zeros(40)], small[1]

    def objective(w):
        penalty = mix * np.abs(w[1:]).sum() + (1 - mix) * w[1:] @ w[1:]
        return np.sum((w[0] + X @ w[1:] - y) ** 2) + LAM * penalty

    w = np.r_[np.ones(6), 0]
    for k in range(1, 16):
        run = optimize(
            X, y, "coordinate", None, k, "elastic-net", LAM, mix=mix, start=np.r_[np.ones(6), 0]
        )
        along = np.eye(7)[(k - 1) % 7]
        moved, w = w, np.r_[run.intercept, run.weights]
        assert not ((w - moved) * (1 - along)).any()
        assert objective(w) <= min(objective(w + d * along) for d in (-1e-5, 1e-5))
        assert run.objective[-1] == pytest.approx(objective(w) / 40)


def test_gd_finds_the_wine_weights(wine, reference):
    run = optimize(wine.X, wine.y, "gd", 0.16, 2000)
    assert run.weights == pytest.approx(reference["wine"]["ols"], abs=1e-12)
    assert run.objective[-1] == pytest.approx(reference["wine"]["ols_mse"], rel=1e-13)
    assert run.objective[0] == pytest.approx(np.mean(wine.y**2))
    assert len(run.objective) == 2001


@pytest.mark.parametrize("batch", [1, 7])
def test_sgd_on_ridge_equals_a_plain_loop(small, batch):
    X, y = small
    run = optimize(X, y, "sgd", 0.02, 700, "ridge", LAM, batch_size=batch, schedule="sqrt")
    w, b = np.zeros(5), 0.0
    for k, rows in enumerate(run.plan.rows(run.problem.design, 0, 700), 1):
        r, eta = X[rows] @ w + b - y[rows], 0.02 / k**0.5
        w, b = w - eta * (2 * r @ X[rows] / batch + 2 * LAM / 40 * w), b - eta * 2 * r.mean()
        error = (np.sum((X @ w + b - y) ** 2) + LAM * w @ w) / 40
        assert run.objective[k] == pytest.approx(error, rel=1e-10)
    assert run.weights == pytest.approx(w, rel=1e-10)


def test_fobos_lands_on_zero_where_subgradient_descent_chatters(small):
    fobos = optimize(*small, "fobos", 0.1, 500, "lasso", LAM)
    chatter = optimize(*small, "subgradient", 0.1, 500, "lasso", LAM)
    zero = scikit_learn(*small, "lasso").coef_ == 0
    assert zero.any()
    assert ((fobos.weights == 0) == zero).all()
    assert not chatter.zeros[1:].any()
    assert chatter.next_uphill(0) is not None
    assert fobos.next_uphill(0) is None


@pytest.mark.parametrize(("name", "model"), PAIRS)
def test_sparse_rows_give_the_same_run(small, name, model):
    X, y = small[0] * (small[0] > 0.5), small[1]
    eta = 0.02 if METHODS[name].has_eta else None
    dense, sparse = (optimize(A, y, name, eta, 30, model, LAM) for A in (X, csr_array(X)))
    assert sparse.objective == pytest.approx(dense.objective, rel=1e-9)


def test_gd_diverges_just_past_two_over_L(wine, reference):
    L = reference["wine"]["L_of_E_over_N"]
    assert not optimize(wine.X, wine.y, "gd", 1.99 / L, 3000).diverged
    run = optimize(wine.X, wine.y, "gd", 2.01 / L, 3000)
    assert run.diverged
    assert run.steps < 3000


@pytest.mark.parametrize("eta", [0.05, 1e30, 1e308])
def test_a_diverging_run_keeps_only_finite_numbers(wine, eta):
    run = optimize(wine.X, wine.y, "sgd", eta, 50_000)
    assert run.diverged
    assert np.isfinite([*run.objective, *run.weights]).all()


def test_the_seed_fixes_the_run_and_more_steps_only_extend_it(small):
    short, long, other = (
        optimize(*small, "sgd", 0.01, steps, seed=seed).objective
        for steps, seed in [(90, 1), (5000, 1), (90, 2)]
    )
    assert long[:91] == pytest.approx(short, rel=1e-13)
    assert other != pytest.approx(short)


def test_shuffled_epochs_visit_every_row_once(small):
    run = optimize(*small, "minibatch", 0.01, 0, batch_size=8, shuffle=True)
    epochs = run.plan.rows(run.problem.design, 0, 1500).reshape(-1, 40)
    assert (np.sort(epochs) == np.arange(40)).all()
    assert len(np.unique(epochs, axis=0)) == len(epochs)


def test_halving_leaves_steady_progress_alone_and_calms_noise(small):
    assert optimize(*small, "gd", 0.001, 500, schedule="halving").halved_at == ()
    run = optimize(*small, "sgd", 0.03, 3000, schedule="halving")
    first = run.halved_at[0]
    assert (run.eta(first), run.eta(first + 1)) == (0.03, 0.015)
    assert run.eta(3000) == 0.03 / 2 ** len(run.halved_at)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"step_size": 0}, "step size"),
        ({"step_size": float("nan")}, "step size"),
        ({"step_size": "big"}, "step size"),
        ({"steps": -1}, "steps from 0 to 1,000,000"),
        ({"steps": 10**9}, "steps from 0 to 1,000,000"),
        ({"batch_size": 0}, "batch size"),
        ({"batch_size": 41}, "1 to the 40 rows"),
        ({"batch_size": 2.5}, "batch size"),
        ({"method": "gd", "batch_size": 4}, "always uses all the rows"),
        ({"method": "coordinate"}, "no step size"),
        ({"method": "coordinate", "step_size": None, "schedule": "sqrt"}, "no step size"),
        ({"step_size": None}, "step size"),
        ({"loss": "logistic"}, "0 or 1"),
        ({"penalty": "elastic-net", "mix": 2}, "mix"),
        ({"method": "newton"}, "no method newton"),
        ({"penalty": "lasso", "lam": 1}, "Use subgradient, fobos, fista"),
        ({"penalty": "ridge", "lam": -1}, "λ must"),
        ({"schedule": "cosine"}, "no schedule cosine"),
        ({"seed": -1}, "seed"),
        ({"start": [1, 2]}, "6 finite numbers"),
    ],
)
def test_bad_arguments_are_named(small, change, cause):
    with pytest.raises(InputError, match=cause):
        optimize(*small, **{"method": "sgd", "step_size": 0.01, "steps": 5} | change)


def test_wide_data_has_a_lower_limit_on_steps():
    with pytest.raises(InputError, match="10,000"):
        optimize(np.eye(3, 1001), np.ones(3), "gd", 0.1, 10_001)
