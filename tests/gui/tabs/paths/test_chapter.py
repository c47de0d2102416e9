"""The claims and right answers of the tab's two chapters, against independent arithmetic."""

import re

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.linear_model import Lasso, Ridge, lars_path

from core.data.shipped import BreastCancer, Wine
from core.data.split import split
from gui.numbers import number, superscript
from gui.spec.context import Context, Pending
from gui.spec.marks import Line
from gui.tabs import TABS, VIEWS
from gui.worker.jobs import Jobs
from tests.gui.lab import scene_of
from tests.gui.tabs.paths.test_models import by_key, net

JOBS = Jobs()


def read(scene, name):
    JOBS.begin_scene(restart=True)
    while True:
        try:
            value = VIEWS[scene.view].readings[name].value(Context(scene, JOBS))
            if not JOBS.running:
                return value
        except Pending:
            pass
        while JOBS.running:
            JOBS.advance(1)


def rows_of(scene):
    data = scene.data
    return split(data.source.load(), data.test_share, data.seed, data.standardise)


def lasso(rows, lam):
    return Lasso(lam / 2 / len(rows.y), tol=1e-12, max_iter=10**6).fit(rows.X, rows.y)


def mse(model, X, y):
    return np.mean((model.predict(X) - y) ** 2)


def curve(card, key):
    return next(it for it in card.body.marks if it.key == key and isinstance(it, Line))


def right(page):
    return page.question.options[page.question.right_option({})].text.en


def test_every_name_that_a_page_uses_exists(course, solved):
    pages = [
        it for it in course.pages if it.chapter.en in ("Regularization paths", "The elastic net")
    ]
    assert sum(bool(it.question) for it in pages) >= 18 and all(it.notes for it in pages)
    for page in filter(lambda it: it.scene, pages):
        parts, named = set(), set()
        for part in (page, *page.moves):
            for key, card in by_key(solved(part.scene)).items():
                keys = [it.key for it in getattr(card.body, "marks", ())]
                parts |= {key, *(f"{key}/{it}" for it in (*keys, "subtitle"))}
            named |= {*part.picture.cards, *part.picture.hidden, *part.picture.highlighted}
            words = [
                part.caption,
                part.notes,
                *([page.question.explanation] if page.question else []),
            ]
            for text in (it for both in words for it in (both.en, both.ja)):
                for name in re.findall(r"\{(.*?)\}", re.sub(r"\$\$?.*?\$\$?", "", text)):
                    assert read(part.scene, name) is not None, (page.title, name)
        assert named <= parts, page.title


@pytest.mark.parametrize("view", [it.key for tab in TABS for it in tab.views if "paths." in it.key])
def test_every_reading_can_be_read_and_is_shown_by_parts_that_exist(view, solved):
    sources = [Wine(), *[BreastCancer()] * (view != "paths.grid")]
    for scene in (scene_of(view, it, folds=2) for it in sources):
        cards = by_key(solved(scene))
        for name, reading in VIEWS[view].readings.items():
            assert reading.text(read(scene, name))
            assert {it.partition("/")[0] for it in reading.shown_by} <= set(cards)


def test_ridge_keeps_every_weight(page):
    it = page("The regularization path of ridge")
    scene, rows = it.scenes[-1], rows_of(it.scene)
    weights = Ridge(scene.settings.lam).fit(rows.X, rows.y).coef_
    assert right(it) == "None" and weights.all() and read(scene, "ridge-non-zeros") == 11
    assert_allclose(weights, rows.X.T @ rows.y / 1e5, atol=0.05 * np.abs(weights).max())


def test_the_lasso_drops_its_weights_one_after_another(page):
    it = page("The regularization path of the lasso")
    rows = rows_of(it.scene)
    counts = [np.count_nonzero(lasso(rows, scene.settings.lam).coef_) for scene in it.scenes]
    assert counts == [read(scene, "lasso-non-zeros") for scene in it.scenes]
    assert (np.diff(counts) < 0).all() and counts[-1] == 0 and "one after another" in right(it)
    assert read(it.scene, "empty-from") == pytest.approx(2 * np.abs(rows.y @ rows.X).max())


def test_three_features_lie_between_the_third_and_the_fourth_knot(page):
    it = page("Selecting features with λ")
    rows, (goal,) = rows_of(it.scene), it.question.conditions
    knots = 2 * len(rows.y) * lars_path(rows.X, rows.y - rows.y.mean(), method="lasso")[0]
    for lam, met in ((it.scene.settings.lam, False), (knots[2:4].mean(), True)):
        count = read(it.scene.edited({"lam": lam}), "lasso-non-zeros")
        assert goal.holds({"lasso-non-zeros": count}) == met


def test_the_most_correlated_feature_enters_first_and_a_sign_misleads(page):
    it = page("Paths for crime rates")
    rows = rows_of(it.scene)
    r = np.corrcoef(rows.X.T, rows.y)[-1, :-1]
    assert read(it.scene, "first-feature") == rows.names[np.abs(r).argmax()]
    assert "most correlated with the target" in right(it)
    assert "high school" in rows.names[0] and r[0] < 0 < np.linalg.lstsq(rows.X, rows.y)[0][0]


def test_fixed_acidity_leaves_after_ph_enters_and_comes_back_in_plain_sight(page):
    it = page("The number of features along the path")
    rows, ((_, zoom),) = rows_of(it.scene), it.moves[0].picture.zooms
    first, gone, back = (lasso(rows, move.scene.settings.lam).coef_[0] for move in it.moves)
    assert gone == 0 and all(0.1 * np.ptp(zoom.y) < w < zoom.y[1] for w in (first, back))
    assert read(it.scene, "leaving-feature") == "fixed acidity" and right(it).startswith("Yes")
    path = lars_path(rows.X, rows.y - rows.y.mean(), method="lasso")[2]
    acid, ph = path[0], path[rows.names.index("pH")]
    assert np.flatnonzero(np.diff(acid) < 0)[0] == np.flatnonzero(ph)[0] - 1


def test_training_error_only_rises_and_test_error_is_lowest_in_between(page, solved):
    it = page("Training and test error along the path")
    card = by_key(solved(it.scene))["lasso-error"]
    train, test = (curve(card, key).y for key in ("train", "test"))
    assert (np.diff(train) > -1e-12).all() and right(it) == "The smallest"
    assert 1.5 * test.min() < min(test[0], test[-1])


def test_cross_validation_and_the_one_standard_error_rule(page):
    it = page("The one-standard-error rule")
    rows, lams = rows_of(it.scene), 10 ** (np.arange(20, 40) / 20)
    errors = [
        [
            mse(
                Lasso(lam / 2 / len(rows.y), tol=1e-9).fit(rows.X[~held], rows.y[~held]),
                rows.X[held],
                rows.y[held],
            )
            for lam in lams
        ]
        for held in rows.folds(10) == np.arange(10)[:, None]
    ]
    mean, se = np.mean(errors, axis=0), np.std(errors, axis=0, ddof=1) / np.sqrt(10)
    best = mean.argmin()
    place = read(page("Choosing λ by cross-validation").scene, "lasso-best-place")
    assert_allclose(place, (lams[best], mean[best]), rtol=1e-6)
    simplest = lams[mean <= mean[best] + se[best]].max()
    assert [read(scene, "strength") for scene in it.scenes[:2]] == pytest.approx(
        [lams[best], simplest]
    )
    assert [read(scene, "lasso-non-zeros") for scene in it.scenes[:2]] == [8, 4]


def test_the_lasso_finds_the_true_features_and_shrinks_them(page):
    it = page("Finding the true features")
    rows = rows_of(it.scene)
    weights = lasso(rows, read(it.scene, "lasso-lam")).coef_
    truth = rows.dataset.true_weights * rows.scale
    assert ((weights != 0) == (truth != 0)).all() and "Closer to 0" in right(it)
    assert (np.abs(weights) < np.abs(truth))[truth != 0].all()
    assert (read(it.scene, "true-kept"), read(it.scene, "false-kept")) == (4, 0)


def test_luck_outweighs_overfitting_on_the_wines(page, solved):
    it, wine = page("When test error is below training error"), Wine().load()
    for scene, below in zip(it.scenes, (True, False), strict=True):
        card = by_key(solved(scene))["ridge-error"]
        assert ((curve(card, "test").y < curve(card, "train").y) == below).all()
    tests = []
    for rows in (split(wine, 0.25, seed, True) for seed in range(60)):
        tests.append(mse(Ridge(10).fit(rows.X, rows.y), rows.X_test, rows.y_test))
    assert round(np.std(tests), 2) == 0.03
    assert round(2 * 12 / len(rows.y) * np.mean(tests), 2) == 0.01  # the optimism of a linear fit


def test_alpha_is_lam_over_twice_the_rows(page):
    it = page("λ and scikit-learn's alpha")
    rows = rows_of(it.scene)
    expected = mse(Lasso(0.2, tol=1e-12).fit(rows.X, rows.y), rows.X, rows.y)
    assert [read(scene, "lasso-train") for scene in it.scenes] == pytest.approx([expected] * 2)
    assert it.question.value == read(it.scene, "lam-per-alpha") / len(rows.y) * 500 * 0.1


@pytest.mark.parametrize("seed", [15, 16])
def test_the_three_errors_choose_three_alphas(page, solved, seed):
    scene = page("Exercise: the best alpha").scene.edited({"data.seed": seed})
    rows, lines = rows_of(scene), solved(scene, "best-alpha").answer.split("\n")
    for line, name, model in zip(lines, ("ridge", "lasso"), (Ridge, Lasso), strict=False):
        fits = [model(2.0**power, tol=1e-10).fit(rows.X, rows.y) for power in range(-16, 13)]
        best = np.argmin([mse(it, rows.X_test, rows.y_test) for it in fits]) - 16
        assert "train 2⁻¹⁶" in line and f"test 2{superscript(best)} " in line
        assert read(scene, f"{name}-best-test") == best != read(scene, f"{name}-best-validation")


def test_the_winner_changes_with_the_split(page):
    scene = page("Ridge or the lasso: which predicts better?").scene
    assert min(read(scene, "ridge-wins"), read(scene, "lasso-wins")) >= 3


def test_the_models_differ_in_the_features_that_the_grid_chose(page, solved):
    scene = page("Exercise: how the two models differ").scene
    rows, answer = rows_of(scene), solved(scene, "models-differ").answer
    power = read(page("Exercise: the best alpha").scene, "lasso-best-validation")
    weights = Lasso(2.0**power, tol=1e-10).fit(rows.X, rows.y).coef_
    dropped = ", ".join(np.array(rows.names)[weights == 0])
    assert dropped and dropped in answer and read(scene, "lasso-dropped") == dropped


def test_the_answer_on_the_paths_gives_the_last_zero_and_explains_alpha(page, solved):
    scene = page("Exercise: how the two paths differ").scene
    rows = rows_of(scene)
    first = 2 * np.abs(rows.y @ rows.X).max()
    assert (
        f"λ = {number(first)}. At that λ, ridge still has 11"
        in solved(scene, "paths-differ").answer
    )
    assert "2N = 2,398" in solved(scene.edited({"alpha": True}), "paths-differ").answer


def test_citric_acid_grows_by_half_the_plot_but_not_without_its_partner(page, solved):
    it = page("Exercise: why some weights grow")
    rows, card = rows_of(it.scene), by_key(solved(it.scene))["ridge-path"]
    assert [read(it.scene, f"ridge-{name}") for name in ("growing", "partner")] == [
        "citric acid",
        "volatile acidity",
    ]
    assert np.ptp(curve(card, "growth").y) > 0.5 * np.ptp(card.body.y.range)
    both, alone = (
        np.array([Ridge(lam).fit(rows.X * on, rows.y).coef_ for lam in (100, 300, 1000)])
        for on in (1, np.arange(11) != 1)
    )
    assert (np.diff(np.abs(both[:, 1])) < 0).all()
    assert (np.diff(alone[:, 2]) < 0).all() and alone[0, 2] > both[:, 2].max()


def test_the_lasso_keeps_one_twin_and_the_net_both(page):
    it = page("The elastic net")
    assert read(it.scene, "lasso-keeps-one") >= 27
    both = [read(scene, "net-keeps-both") for scene in it.scenes]
    assert both == [30, 30, read(it.scene, "lasso-keeps-both")]
    w = np.linspace(0, 2, 201)
    assert page("Why the lasso cannot decide").question.value == w[np.argmin(w**2 + (2 - w) ** 2)]


def test_half_the_mix_doubles_the_lam_that_empties_the_net(page):
    it = page("The path of the elastic net")
    whole, half = it.scenes[:2]
    rows, lam = rows_of(half), read(half, "empty-from")
    assert lam == pytest.approx(it.question.value * read(whole, "empty-from"))
    assert [net(rows.X, rows.y, lam * by, 0.5).coef_.any() for by in (0.99, 1.01)] == [True, False]


def test_real_twins_are_kept_together_more_often_by_the_net(page):
    scene = page("Twins in real data").scene
    rows = rows_of(scene)
    pair = [rows.names.index(read(scene, f"{it}-of-pair")) for it in ("first", "second")]
    assert np.corrcoef(rows.X[:, pair].T)[0, 1] > 0.97
    assert read(scene, "net-keeps-both") > read(scene, "lasso-keeps-both") + 15


def test_freedom_is_how_far_the_predictions_follow_their_targets(page):
    it = page("Degrees of freedom")
    rows = rows_of(it.scene)
    hat = Ridge(it.scene.settings.lam).fit(rows.X, np.eye(len(rows.y))).predict(rows.X)
    assert read(it.scene, "ridge-freedom") == pytest.approx(np.trace(hat) - 1)
    assert it.question.value == np.trace(np.linalg.inv(2 * np.eye(10)))


def test_at_equal_freedom_the_lasso_wins_on_a_sparse_truth(page, solved):
    it = page("Comparing models at equal freedom")
    cards = by_key(solved(it.scene))
    ridge, sparse = (curve(cards[key], "test") for key in ("ridge-error", "lasso-error"))
    assert sparse.y[sparse.x == 5].max() < 0.75 * np.interp(5, ridge.x, ridge.y)
    assert right(it) == "The lasso"
