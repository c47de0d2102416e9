"""The elastic net and the logistic loss, on well-behaved and on degenerate data."""

from dataclasses import dataclass

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose, assert_array_equal
from scipy.optimize import linprog
from scipy.sparse import csr_array
from scipy.special import expit

from core import InputError, cross_validate, fit, regularization_path
from core.data.shipped import BreastCancer, Reviews
from core.models import LOGISTIC, SeparableClasses, penalty_of
from core.models.loss import SquaredError
from core.solvers import cross_validating, newton, tracing_path
from core.work import Progress, finish

KINDS = ["normal", "words", "signs", "rank two", "any units"]
MODELS = [("squared", 0.5), ("squared", 0.99), ("logistic", 0), ("logistic", 0.3), ("logistic", 1)]


@pytest.fixture(scope="module")
def cancer():
    data = BreastCancer().load()
    return (data.X - data.X.mean(axis=0)) / data.X.std(axis=0), data.y


def degenerate(seed, kind, most_features=20):
    """Small data full of ties, with duplicate and constant columns, and often a rare class."""
    random = np.random.RandomState(seed)
    rows, features = random.randint(2, 40), random.randint(0, most_features)
    X = {
        "normal": random.randn(rows, features),
        "words": 1.0 * (random.rand(rows, features) < 0.3),
        "signs": 1.0 * random.randint(-1, 2, (rows, features)),
        "rank two": random.randn(rows, 2) @ random.randn(2, features),
        "any units": random.randn(rows, features) * 10.0 ** random.randint(-6, 7, features),
    }[kind]
    if features > 3:
        X[:, 0] = X[:, 1] * random.choice([1, -1, 2])
        X[:, 2] = 0.1
    y = 1.0 * (random.rand(rows) < random.choice([0.05, 0.5]))
    y[:2] = 0, 1
    return X, y


def assert_optimal(X, y, model, lam, mix, penalise_intercept=False):
    X, z = csr_array(X), X @ model.weights + model.intercept
    slopes = expit(z) - y if model.loss == LOGISTIC else 2 * (z - y)
    w = np.append(model.weights, model.intercept)
    lams = lam * np.append(np.ones(X.shape[1]), penalise_intercept)
    gradient = np.append(slopes @ X, slopes.sum()) + 2 * lams * (1 - mix) * w
    miss = np.abs(gradient + lams * mix * np.sign(w)) - lams * mix * (w == 0)
    lengths = np.sqrt(np.append((X * X).sum(axis=0), len(y)))
    assert (miss <= lengths * (1e-7 * np.linalg.norm(slopes) + 1e-10) + 1e-12 * lam).all()


@settings(max_examples=200)
@given(
    st.integers(0, 10**6),
    st.sampled_from(KINDS),
    st.sampled_from(MODELS),
    st.booleans(),
    st.booleans(),
)
def test_any_lam_in_any_order_is_optimal_on_degenerate_data(seed, kind, model, sparse, penalise):
    (X, y), (loss, mix) = degenerate(seed, kind, 60), model
    options = {"mix": mix, "loss": loss, "penalise_intercept": penalise, "lowest": 1e-3}
    path = regularization_path(csr_array(X) if sparse else X, y, "elastic-net", **options)
    for lam in 10 ** np.random.RandomState(seed).uniform(-3, 2, 6):
        assert_optimal(X, y, path.at(lam), lam, mix, penalise)


def is_separable(X, y):
    """By linear programming: is there a direction in which some row gains and none loses?"""
    A = (2 * y - 1)[:, None] * np.c_[X / np.abs(X).max(axis=0, initial=1e-99), np.ones(len(y))]
    return linprog(-A.sum(axis=0), -A, np.zeros(len(y)), bounds=(-1, 1)).fun < -1e-6


@settings(max_examples=150)
@given(st.integers(0, 10**6), st.sampled_from(KINDS), st.booleans())
def test_without_a_penalty_there_is_a_minimum_unless_classes_separate(seed, kind, sparse):
    X, y = degenerate(seed, kind, 9)
    given_X = csr_array(X) if sparse else X
    if is_separable(X, y):
        with pytest.raises(SeparableClasses):
            fit(given_X, y, loss="logistic")
    else:
        assert_optimal(X, y, fit(given_X, y, loss="logistic"), 0, 0)


def test_separable_classes_are_held_by_any_lam(cancer):
    touching = np.array([[0.0], [1], [2], [2], [3], [4]]), np.array([0.0, 0, 0, 1, 1, 1])
    for X, y in cancer, touching:
        path = regularization_path(X, y, "ridge", loss="logistic")
        assert (np.diff(np.linalg.norm(path.weights_at([1, 1e-3, 1e-6, 1e-9]), axis=1)) > 0).all()
        assert_optimal(X, y, path.at(1e-9), 1e-9, 0)
        with pytest.raises(SeparableClasses, match="λ above 0"):
            path.at(0)


def test_the_answers_of_r(cancer):
    """From glmnet 4.1.6, with X the first six standardised columns and t the seventh:

    tight <- list(standardize = FALSE, thresh = 1e-20, maxit = 1e7), given to each glmnet call
    glmnet(X, malignant, "binomial", alpha = a, lambda = 5 * 2 / (1 + a) / 569), a = 1, 0, 1/3
    glmnet(X, t, alpha = 1/3, lambda = 50 * 0.75 / 569)
    glm(malignant ~ X, family = binomial, control = list(epsilon = 1e-14))
    cv.glmnet(X, malignant, family = "binomial", lambda = c(50, 5, 0.5) / 569,
              foldid = (0:568) %% 5 + 1)$cvm / 2
    """
    X, t, y = cancer[0][:, :6], cancer[0][:, 6], cancer[1]
    for model, expected in [
        (
            fit(X, y, "lasso", 5, loss="logistic"),
            [-0.7697863, 0.0000000, 1.0472925, 3.1674895, 0.3022129, 1.0031452, 0.4772850],
        ),
        (
            fit(X, y, "ridge", 5, loss="logistic"),
            [-0.6874017, 0.9509834, 0.8518133, 0.9673261, 0.9258702, 0.7299646, 0.6893158],
        ),
        (
            fit(X, y, "elastic-net", 5, loss="logistic"),
            [-0.6954434, 1.0118504, 0.9188079, 1.0482768, 0.9943151, 0.8041144, 0.6837117],
        ),
        (
            fit(X, t, "elastic-net", 50),
            [0.0000000, 0.0000000, 0.0207489, 0.0829267, 0.2353442, 0.0067978, 0.6592891],
        ),
        (
            fit(X, y, loss="logistic"),
            [0.4700707, -23.9628140, 1.5652577, 16.7593456, 14.6446456, 1.6990562, -0.1615327],
        ),
    ]:
        assert_allclose([model.intercept, *model.weights], expected, atol=1e-5)
    folds = np.arange(569) % 5
    errors = cross_validate(X, y, "lasso", [50, 5, 0.5], folds, loss="logistic").fold_errors
    assert_allclose(
        np.bincount(folds) @ errors / 569, [0.31219857, 0.17580630, 0.16567448], rtol=1e-5
    )


def test_the_ends_of_the_mix_are_ridge_and_the_lasso(wine):
    for mix, name in (0, "ridge"), (1, "lasso"):
        expected = fit(wine.X, wine.y, name, 50).weights
        assert_array_equal(fit(wine.X, wine.y, "elastic-net", 50, mix=mix).weights, expected)
        nearly = fit(wine.X, wine.y, "elastic-net", 50, mix=abs(mix - 1e-9))
        assert_allclose(nearly.weights, expected, atol=1e-8)


@pytest.mark.parametrize("loss", ["squared", "logistic"])
def test_twins_share_their_weight_except_under_the_lasso(cancer, loss):
    X, y = cancer[0][:, [0, 1, 0, 4]], cancer[1]
    for penalty, lam in ("elastic-net", 3), ("elastic-net", 0), (None, 0):
        w = fit(X, y, penalty, lam, loss=loss).weights
        assert w[0] == pytest.approx(w[2], rel=1e-6) and w[0] > 0
    assert np.count_nonzero(fit(X, y, "lasso", 3, loss=loss).weights[[0, 2]]) == 1


def test_units_and_origins_do_not_change_an_unpenalised_fit(cancer):
    X, y, units = cancer[0][:, :6], cancer[1], 10.0 ** np.array([-12, 12, 0, 5, -5, 9])
    expected = fit(X, y, loss="logistic")
    moved = fit((X + 1000) * units, y, loss="logistic")
    assert_allclose(moved.weights * units, expected.weights, rtol=1e-6)
    assert_allclose(moved.predict((X + 1000) * units), expected.predict(X), atol=1e-7)


@pytest.mark.parametrize(("loss", "mix"), [("squared", 0.5), ("logistic", 1), ("squared", 1)])
def test_where_features_enter_and_leave(cancer, loss, mix):
    path = regularization_path(*cancer, "elastic-net", mix=mix, loss=loss)
    assert not path.at(path.highest).weights.any() and path.at(path.highest * 0.9999).weights.any()
    lams = np.geomspace(path.highest, 1, 60)
    knots = [it for it in finish(path.locating_knots(lams)) if it.lam > 1]
    assert knots[0].lam == path.highest
    inside = set()
    for lam, feature, enters in knots:
        below, above = path.weights_at([lam / 1.0101, lam * (1 + 1e-9)])[:, feature] != 0
        assert (below, above) == (enters, not enters)
        inside ^= {feature}
    assert inside == set(np.flatnonzero(path.at(1).weights))


@pytest.mark.parametrize("penalty", ["ridge", "lasso"])
def test_a_rough_path_is_close_and_still_gives_the_optimum_at_one_lam(cancer, penalty):
    lams = np.geomspace(0.1, 300, 100)
    fine, rough = (
        finish(regularization_path(*cancer, penalty, loss="logistic", rough=it).solving(lams))
        for it in (False, True)
    )
    expected = fine.weights_at(lams)
    assert_allclose(rough.weights_at(lams), expected, atol=1e-3 * np.abs(expected).max())
    for lam in *lams[::9], 0.777:
        assert_optimal(*cancer, rough.at(lam), lam, penalty == "lasso")


def test_a_path_stops_at_the_most_features(cancer):
    path = regularization_path(*cancer, "lasso", loss="logistic", max_features=5)
    assert np.count_nonzero(path.at(path.lowest).weights) <= 5
    assert np.count_nonzero(fit(*cancer, "lasso", path.lowest / 1.01, loss="logistic").weights) > 5
    with pytest.raises(InputError, match="solved only down to"):
        path.at(path.lowest / 2)
    result = cross_validate(*cancer, "lasso", [1, 100], 3, loss="logistic", max_features=5)
    assert np.isnan(result.mean).tolist() == [True, False]


def test_the_reviews():
    data = Reviews().load()
    X, y = data.X[:1500], data.y[:1500]
    for loss, mix, lam in ("logistic", 0, 1), ("logistic", 0.05, 6), ("squared", 0.5, 10):
        assert_optimal(X, y, fit(X, y, "elastic-net", lam, mix=mix, loss=loss), lam, mix)
    path = regularization_path(X, y, "lasso", loss="logistic")
    assert 280 < np.count_nonzero(path.at(path.lowest).weights) <= 300
    assert_optimal(X, y, path.at(path.lowest * 1.1), path.lowest * 1.1, 1)
    for penalty in None, "lasso":
        with pytest.raises(SeparableClasses):
            fit(X, y, penalty, 0, loss="logistic")


def test_folds_with_one_class(cancer):
    X, y = cancer[0][:12, :2], np.array([0.0] * 6 + [1.0] * 6)
    assert np.isfinite(cross_validate(X, y, "ridge", [1], 4, loss="logistic").mean).all()
    with pytest.raises(InputError, match="All rows of class 0 are in one fold"):
        cross_validate(X, y, "ridge", [1], 2, loss="logistic")


def test_work_can_be_dropped_and_taken_up_again(cancer):
    path = finish(tracing_path(*cancer, "lasso", loss="logistic"))
    paused = path.solving(np.geomspace(1, 100, 20))
    assert all(isinstance(next(paused), Progress) for _ in range(9))
    assert_optimal(*cancer, path.at(3), 3, 1)
    done = [it.done for it in paused if isinstance(it, Progress)]
    assert done == sorted(done)
    assert_optimal(*cancer, path.at(1), 1, 1)
    assert len(list(cross_validating(*cancer, "lasso", [1, 10], 3, loss="logistic"))) > 10


def test_a_fit_that_fails_its_check_is_not_given(cancer, monkeypatch):
    monkeypatch.setattr(newton, "minimum", lambda hessian, w, *_: w)
    for loss in "squared", "logistic":
        with pytest.raises(InputError, match="did not settle"):
            fit(*cancer, "elastic-net", 1, loss=loss)


@dataclass(frozen=True)
class Other(SquaredError):
    name = "other"


@pytest.mark.parametrize(
    ("y", "options", "words"),
    [
        ([1, 2, 1], {"loss": "logistic"}, "must be 0 or 1 .* holds 2"),
        ([1, 1, 1], {"loss": "logistic"}, "of class 1"),
        ([0, 1, 1], {"loss": "hinge"}, "no loss hinge"),
        ([0, 1, 1], {"loss": Other()}, "“other” with the penalty “elastic-net”"),
        ([0, 1, 1], {"mix": 1.5}, "from 0 to 1"),
        ([0, 1, 1], {"mix": np.nan}, "from 0 to 1"),
        ([0, 1, 1], {"mix": "half"}, "from 0 to 1"),
    ],
)
def test_refusals_name_their_cause(y, options, words):
    for call in fit, regularization_path:
        with pytest.raises(InputError, match=words):
            call(np.eye(3), y, "elastic-net", **options)


def test_what_a_fit_measures(cancer):
    X, y = cancer
    path = regularization_path(X, y, penalty_of("elastic-net", 0.2), loss="logistic")
    model = path.at(4)
    p = expit(model.scores(X))
    log_loss = -np.log(np.where(y, p, 1 - p)).mean()
    assert_allclose(model.predict(X), p)
    assert_allclose([model.error(X, y), *path.error_at(X, y, [4])], log_loss)
    assert model.accuracy(X, y) == (p.round() == y).mean()
    assert np.isnan(model.accuracy(X[:0], y[:0]))
    for measure in model.error, model.accuracy:
        with pytest.raises(InputError, match="0 or 1"):
            measure(X, 2 * y - 1)
